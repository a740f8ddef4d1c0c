"""Notices that a table's text is not in English, and guesses its language."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from pnpress.project.tables.headers import FIELDS, normalize_header, words_by_language

LANGUAGE_NAMES = {
    **{"ar": "Arabic", "cs": "Czech", "de": "German", "el": "Greek", "es": "Spanish", "fa": "Persian", "fr": "French"},
    **{"he": "Hebrew", "hi": "Hindi", "hy": "Armenian", "it": "Italian", "ja": "Japanese", "ka": "Georgian"},
    **{"ko": "Korean", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese", "ru": "Russian", "sv": "Swedish"},
    **{"th": "Thai", "uk": "Ukrainian", "ur": "Urdu", "zh": "Chinese"},
}
"""Each language that can be guessed, besides English. Babel has the names too, but takes 20 ms to load them."""
_SCRIPTS = {
    **{"CYRILLIC": "ru", "GREEK": "el", "HEBREW": "he", "ARABIC": "ar", "THAI": "th", "DEVANAGARI": "hi"},
    **{"HIRAGANA": "ja", "KATAKANA": "ja", "HANGUL": "ko", "CJK": "zh", "ARMENIAN": "hy", "GEORGIAN": "ka"},
}
_SAME_SCRIPT = {"ru": [("uk", "[іїєґ]")], "ar": [("ur", "[\u0679\u0688\u0691\u06ba\u06d2]"), ("fa", "[\u06a9\u06cc]")]}
"""Other languages with the script of these, and the letters that show them."""
_SAMPLE_CELLS = 600


def guess_language(headers: Iterable[str], cells: Iterable[str]) -> str:
    """Returns the likeliest language: by script, or else by common words and the headers. Without signs, `en`."""
    text = " ".join(cell[:300] for cell in islice(cells, _SAMPLE_CELLS)).lower()
    scripts: Counter[str] = Counter()
    for letter, times in Counter(filter(str.isalpha, text)).items():
        scripts[_SCRIPTS.get(unicodedata.name(letter, "").partition(" ")[0], "")] += times
    if scripts[""] < scripts.total() / 2:
        language = "ja" if scripts["ja"] else max(filter(None, scripts), key=scripts.__getitem__)
        return next((code for code, letters in _SAME_SCRIPT.get(language, ()) if re.search(letters, text)), language)
    words = set(re.findall(r"[^\W\d_]+", text))
    scores = Counter({code: len(words.intersection(common)) for code, common in words_by_language("common").items()})
    named = set(map(normalize_header, headers))
    for field in FIELDS:
        for code, known in words_by_language(field).items():
            scores[code] += not named.isdisjoint(map(normalize_header, known))
    language, score = scores.most_common(1)[0]
    return language if score >= 2 and score > 1.5 * scores["en"] else "en"
