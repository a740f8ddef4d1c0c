"""Finds the ligatures and contextual forms of a font that would print other characters than were typed."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from pnpress.graphics.glyphs import FontFace, Word
from pnpress.patterns import lazy_pattern

AUTOMATIC_FEATURES = ("liga", "clig", "calt")

ACCENT_BEFORE_LETTER = lazy_pattern(r"[~^`¨¯´¸\u02c6-\u02dd\u0300-\u036f][^\W\d_]")


def changed_ranges(word: Word, font_face: FontFace) -> Iterator[tuple[int, int]]:
    """The start and end of each run of characters that was turned into another, like `~g` to `g̃` or `->` to `→`.

    The ligatures of an icon font are left alone: their glyphs are private characters, or none at all.
    """
    start = 0
    for glyph in word.glyphs:
        text = glyph.text
        if len(text) > 1 and ACCENT_BEFORE_LETTER.search(text):
            yield start, start + len(text)
        elif (
            text
            and text.isascii()
            and not (len(text) == 1 and font_face.handle.get_nominal_glyph(ord(text)) == glyph.id)
        ):
            others = _characters(font_face).get(glyph.id, "")
            is_icon = any(unicodedata.category(each) == "Co" for each in others)
            if others and not is_icon and not (text.isalpha() and all(map(str.isalpha, others))):
                yield start, start + len(text)
        start += len(text)


@lru_cache(maxsize=32)
def _characters(font_face: FontFace) -> dict[int, str]:
    """The characters that each glyph stands for."""
    found: dict[int, str] = {}
    for code in font_face.handle.face.unicodes:
        glyph = font_face.handle.get_nominal_glyph(code)
        found[glyph] = found.get(glyph, "") + chr(code)
    return found
