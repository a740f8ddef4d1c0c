"""Parses the rich text of cards and booklets into a flat list of spans, in reading order.

Anything that is not plainly markup prints as typed.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from pnpress.markup import languages
from pnpress.markup.spans import FindStyle, StyleRange, remove_brackets, without_spans
from pnpress.patterns import lazy_pattern

_LETTER = r"[^\W\d](?<=[\0-\u2e7f])"  # Not Chinese or Japanese, which put no spaces around an icon.
ICON = lazy_pattern(rf":(?<!{_LETTER}:)(?<!\\:)((?!_){_LETTER}[\w-]{{0,40}}):(?!{_LETTER})")
_TOKEN = rf"\\([*:])|(\*+)|{ICON.pattern}"


class Span(NamedTuple):
    """A piece of text in one style, or one icon."""

    text: str
    bold: bool = False
    italic: bool = False
    icon: bool = False
    """If set, `text` is the icon's name."""
    styles: tuple[Any, ...] = ()
    """The styles of the styled spans that it is in, from the outermost to the innermost."""
    number: str = ""
    """What is printed on the icon."""
    level: int = 0
    """Its level in the bidirectional algorithm; odd is right to left. See `text.bidi`."""


def read_spans(text: str, language: str, find_style: FindStyle) -> list[Span]:
    """Parses all inline markup, and applies the language's quotes and ties. A span of no known style stays as typed."""
    if "]{" not in text:
        return parse_spans(languages.typeset(text, language))
    text, ranges = remove_brackets(text, find_style)
    typeset = languages.typeset(text, language)
    if len(typeset) != len(text):  # A French quote comes with a space.
        offsets = [0]
        for character in text:
            offsets.append(offsets[-1] + (2 if character == '"' != typeset[offsets[-1]] else 1))
        ranges = [each._replace(start=offsets[each.start]) for each in ranges]
    return parse_spans(typeset, ranges)


def unmarked(text: str) -> str:
    """Returns the text without its bold and italic markers and its icons."""
    return "".join(span.text for span in parse_spans(text) if not span.icon)


def plain_line(text: str, keep_icons: bool = False, find_style: FindStyle = bool) -> str:
    """Returns the text as one line without markup, for a title or a bookmark. `keep_icons` leaves each `:icon:` in."""
    spans = parse_spans(without_spans(text, find_style))
    parts = (f":{span.text}:" if span.icon else span.text for span in spans if keep_icons or not span.icon)
    return " ".join("".join(parts).split())


def parse_spans(text: str, ranges: Sequence[StyleRange] = ()) -> list[Span]:
    """Splits text into spans, at its stars and icons and where a range starts."""
    if not ranges and "*" not in text and text.count(":") < 2 and "\\:" not in text:
        return [Span(text)]
    pieces = _pieces(text)
    return list(_merge_spans(_in_ranges(pieces, ranges) if ranges else (span for _, span in pieces)))


def _pieces(text: str) -> Iterator[tuple[int, Span]]:
    """The text between stars and icons, and those themselves, each with its position."""
    tokens = list(re.finditer(_TOKEN, text))
    toggles = _pair_asterisks(text, tokens)
    bold = italic = offset = 0
    for token in tokens:
        yield offset, Span(text[offset : token.start()], bold > 0, italic > 0)
        offset = token.end()
        if not token[2]:
            yield token.start(), Span(token[1] or token[3], bold > 0, italic > 0, icon=bool(token[3]))
            continue
        changes = toggles.get(token.start(), [])
        unpaired = "*" * (len(token[2]) - sum(map(abs, changes)))
        before = Span(unpaired, bold > 0, italic > 0)
        bold += sum(each // 2 for each in changes if abs(each) == 2)
        italic += sum(each for each in changes if abs(each) == 1)
        yield token.start(), before if changes and changes[0] > 0 else Span(unpaired, bold > 0, italic > 0)
    yield offset, Span(text[offset:], bold > 0, italic > 0)


def _in_ranges(pieces: Iterable[tuple[int, Span]], ranges: Sequence[StyleRange]) -> Iterator[Span]:
    """Splits the pieces where a range starts, and gives each part the styles of its range."""
    ranges = [StyleRange(0, (), ""), *ranges]
    starts = [each.start for each in ranges]
    for position, span in pieces:
        index, text = bisect_right(starts, position) - 1, span.text
        while text:
            _, styles, icon = ranges[index]
            index += 1
            length = len(text) if span.icon or index == len(starts) else starts[index] - position
            part, text, position = text[:length], text[length:], position + length
            if icon and part:
                yield span._replace(text=icon, icon=True, styles=styles, number=part)
            else:
                yield span._replace(text=part, styles=styles)


def _pair_asterisks(text: str, tokens: list[re.Match[str]]) -> dict[int, list[int]]:
    """Maps the position of each group of asterisks to its effects: +1 opens italic, +2 bold, negatives close."""
    toggles: dict[int, list[int]] = {}
    unclosed: list[list[int]] = []
    for token in tokens:
        if not token[2] or len(token[2]) > 3:
            continue
        before, after = text[token.start() - 1 : token.start()] or " ", text[token.end() : token.end() + 1] or " "
        if (
            len(token[2]) == 1 and before.isalnum() and after.isalnum() and max(before, after) < "\u2e80"
        ):  # 2*3*4, ATK*2
            continue
        remaining = len(token[2])
        while remaining and unclosed and not before.isspace() and not (before in "([«“" and after.isalnum()):
            position, open_count = unclosed[-1]
            if remaining == 2 and open_count == 1 and after.isalnum():
                break
            used = min(remaining, open_count, 2)
            toggles.setdefault(position, []).append(used)
            toggles.setdefault(token.start(), []).append(-used)
            remaining -= used
            unclosed[-1][1] -= used
            if not unclosed[-1][1]:
                unclosed.pop()
        if remaining and not after.isspace() and (remaining > 1 or not before.isalnum() or before >= "\u2e80"):
            unclosed.append([token.start(), remaining])
    return toggles


def _merge_spans(spans: Iterable[Span]) -> Iterator[Span]:
    """Drops empty spans and joins neighbours of the same style."""
    pending: Span | None = None
    for span in filter(lambda each: each.text, spans):
        if pending and not span.icon and pending[1:] == span[1:]:
            pending = pending._replace(text=pending.text + span.text)
            continue
        if pending:
            yield pending
        pending = span
    if pending:
        yield pending
