"""Warns of other tools' markup in a table, which would print as typed."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache

from pnpress.markup.lint import find_single_braces
from pnpress.problems import Problem, problem
from pnpress.project.files import Files
from pnpress.project.icons import icon_names
from pnpress.project.model import ConvertedText, Game, Text, texts_in
from pnpress.project.tables.runs import EXPRESSION

_SUSPECT = re.compile(r"[<\[{@$%~\\]")
_OURS = re.compile(rf"{EXPRESSION.pattern}|\[\[[^\[\]]*\]\]|(?<=\])\{{[\w :-]+\}}")
_TAGS = "span|font|color|colour|size|img|icon|sprite|b|i|u|s|strong|em|del|strike|sup|sub|small|big|center|hr|h[1-6]"
_KINDS = {
    "icon": r"@\[[^\[\]\n]{1,40}\]|\{[\w/+:. -]{1,40}\}|!\[[^\[\]\n]*\]\([^()\n]*\)"
    r"|<(?:img|icon|sprite|i class)\b[^<>]*>",
    "style": rf"<(?:{_TAGS})(?: ?/|=[^<>]+|\s[^<>=]*=[^<>]*)?>|</[a-z][\w-]*>|\[/[a-z]+\]"
    r"|\\(?:text[a-z]+|emph)\{[^{}]*\}|~~[^~\s][^~]*~~|(?<!\w)__[^\W_][^_]*__(?!\w)",
    "escape": r"\\[qc](?![\w\\ -]*\.(?:png|jpe?g|svg|webp))",
    "name": r"\[[\w-]+\]|<[\w-]+ ?/?>|\$[\w-]+\$|%[\w-]+%|(?<!\w)@[\w-]+",
}
"""A `name` is ordinary text, unless there is an icon with that name."""
_MARKUP = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items())
_STYLE_ADVICE = "remove it, or write `**bold**`, `*italic*` or `[words]{style}`"


def other_markup_warnings(files: Files, game: Game, components: Iterable[str]) -> Iterator[Problem]:
    """Yields one warning for each table of these components that holds such markup."""
    icons = cache(lambda: {name.casefold(): name for name in icon_names(files, game)})
    check = cache(lambda text: dict(_findings(text, icons)))
    first: dict[str, Text] = {}
    examples: dict[str, dict[str, str]] = {}
    cells: Counter[str] = Counter()
    items = (item for key in components for item in game.components[key].items if item.count)
    for text in (text for item in items for value in item.fields.values() for text in texts_in(value)):
        is_escaped = isinstance(text.value, ConvertedText) and "&lt;" in text.value.typed
        if (_SUSPECT.search(text.value) or "__" in text.value) and not is_escaped and (found := check(text.value)):
            first.setdefault(text.place.file, text)
            cells[text.place.file] += 1
            for kind, example in found.items():
                examples.setdefault(text.place.file, {}).setdefault(kind, example)
    for file, text in first.items():
        count = "1 cell holds" if cells[file] == 1 else f"{cells[file]:,} cells hold"
        message = f"{count} another tool's markup, which prints as typed. " + ". ".join(examples[file].values())
        yield problem("other-markup", message, text.place, "warning")


def _findings(text: str, icons: Callable[[], Mapping[str, str]]) -> Iterator[tuple[str, str]]:
    """Yields the kind of each piece of markup, last first, with advice on how to write it."""
    for match in reversed(list(re.finditer(_MARKUP, _OURS.sub(" ", text), re.IGNORECASE))):
        typed = match[0][:60]
        if message := find_single_braces(typed):
            yield "expression", message
            continue
        if match.lastgroup == "escape":  # CardMaker's way to write these two characters.
            yield "escape", "For `\\q` and `\\c`, write the quotation mark and the comma themselves"
            continue
        if match.lastgroup == "style":
            yield "style", f"For `{typed}`, {_STYLE_ADVICE}"
            continue
        word = match[0].strip("@[]{}<>/$% ").casefold()
        if word in icons():
            yield "icon", f"For `{typed}`, write `:{icons()[word]}:`"
        elif match.lastgroup == "icon":
            name = word if re.fullmatch(r"[^\W\d_][\w-]*", word) else "name"
            yield "icon", f"For `{typed}`, write `:{name}:` and add the image `icons/{name}.svg` or `.png`"
