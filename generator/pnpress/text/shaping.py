"""Shapes marked-up text into chunks: runs of glyphs and icons between which a line may break."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import filterfalse, groupby
from math import fsum
from operator import attrgetter

from pnpress.graphics.glyphs import Word
from pnpress.markup.inline import Span
from pnpress.markup.languages import NO_BREAK
from pnpress.text.break_tokens import break_tokens
from pnpress.text.chunks import Chunk, IconDetails, Part
from pnpress.text.families import FontFamilies
from pnpress.text.font_choice import FontChooser
from pnpress.text.fonts import Font
from pnpress.text.missing_glyphs import MissingGlyph
from pnpress.text.scripts import (
    JOINED,
    MAYBE_UNSPACED,
    SOFT_HYPHEN,
    STACKED,
    ZERO_WIDTH_SPACE,
    word_breaks,
)
from pnpress.text.style import ShapingStyle, SpanStyle, combined

_ICON_PADDING = 0.04
_NUMBERED_ICON_SCALE = 1.2
_SCRIPT_SCALE, _SUPERSCRIPT_RISE, _SUBSCRIPT_RISE = 0.66, 0.34, -0.14
_THAI_SPACE, _INDIC_SPACE = 0.4, 0.26
_WIDEST_SPACE = 0.6
"""The space of an emoji font is wider, and is not meant for text."""
_MAX_CACHED_WORDS = 50_000
_CONTEXT = 5
"""How many characters on each side HarfBuzz reads to join letters."""
_LEVEL = attrgetter("level")


class Shaper(dict[str, Chunk]):
    """Shapes text in one style, with font fallback.

    It is also a cache, from each word without markup to its chunk.
    """

    def __init__(
        self,
        families: FontFamilies,
        shaping_style: ShapingStyle,
        fallback: Sequence[str],
        icon: Callable[[str], tuple[str, float]],
    ) -> None:
        """`icon` returns the file name and the aspect ratio of a named icon."""
        self.families, self.shaping_style, self.icon = families, shaping_style, icon
        self._own_fallback, self._variants = fallback, dict[ShapingStyle, Shaper]()
        self._fonts = FontChooser(families, shaping_style, fallback)
        self._chunks_by_spans: dict[tuple[Span, ...], Chunk] = {}
        self._splits: dict[tuple[tuple[Span, ...], bool], list[tuple[Chunk, Chunk]]] = {}
        self.font, self._in_regular_font = self._fonts.regular, self._fonts.in_regular
        self.space = self.font.space.width if self.font.space else 0.25

    def __missing__(self, word: str) -> Chunk:
        if len(self) > _MAX_CACHED_WORDS:
            self.clear()
        if self.font.space and self._in_regular_font.issuperset(word):
            shaped = _shape_word(self.font, word)
            part = Part(shaped.width, False, self.font, shaped)
            self[word] = chunk = Chunk(shaped.width, self.space, (part,), (Span(word),), shaped)
        else:
            self[word] = chunk = self._shape_chunk((Span(word),))
        return chunk

    def shape_ahead(self, text: str) -> None:
        """Caches the text's plain words. Any fault is left to be found where the word is printed."""
        with suppress(MissingGlyph):
            for word in filterfalse(self.__contains__, text.split(" ")):
                if word.rstrip(".,").isalnum() and self._in_regular_font.issuperset(word):
                    self[word]

    def paragraphs(self, spans: Sequence[Span]) -> list[list[Chunk]]:
        """The chunks of each paragraph. A newline starts a paragraph."""
        if len(spans) == 1 and not any(spans[0][1:]) and ZERO_WIDTH_SPACE not in spans[0].text:
            text = spans[0].text
            if not MAYBE_UNSPACED.search(text):
                return [list(map(self.__getitem__, filter(None, line.split(" ")))) for line in text.split("\n")]
        paragraphs: list[list[Chunk]] = [[]]
        pending: list[Span] = []
        for token, is_separator in (*break_tokens(spans), (Span("\n"), True)):
            if not is_separator:
                pending.append(token)
                continue
            if pending:
                chunk = self.chunk(tuple(pending))
                if token.text == ZERO_WIDTH_SPACE:
                    chunk = chunk._replace(gap=0.0, word=None)
                elif token.styles:
                    style = combined(token.styles)
                    gap = max(self._variant(style).space, chunk.gap if token.level else 0.0) * _scale_and_rise(style)[0]
                    chunk = chunk._replace(gap=gap, word=None, gap_style=style)
                paragraphs[-1].append(chunk._replace(word=None, gap_level=token.level) if token.level else chunk)
                pending = []
            if token.text == "\n":
                paragraphs.append([])
        return paragraphs[:-1]

    def missing_style(self, spans: Sequence[Span]) -> tuple[str, str] | None:
        """Returns `bold` or `italic`, and the family, if the text uses that style and the family does not have it."""
        for span in (span for span in spans if not span.icon):
            shaper = self._variant(combined(span.styles)) if span.styles else self
            style = shaper.shaping_style
            for family in shaper._fonts.families_used(span):
                regular, file = (
                    shaper._fonts.font(family, *each).font_face.file
                    for each in ((False, False), (span.bold, span.italic))
                )
                if span.bold and file.weight < 600 and file.weight <= regular.weight:
                    return "bold", family
                # Many scripts have no italic, so in a fallback font only marked words count.
                if span.italic != style.italic and not file.italic and (span.italic or family == style.family):
                    return "italic", family
        return None

    def splits(self, chunk: Chunk, hyphenate: bool) -> list[tuple[Chunk, Chunk]]:
        """The ways to split a chunk across two lines, with the longest first part first."""
        key = (chunk.spans, hyphenate)
        if key not in self._splits:
            splits = []
            for index, span in enumerate(chunk.spans):
                for position, hyphen in (
                    () if span.icon else word_breaks(span.text, self.shaping_style.language, hyphenate)
                ):
                    head = (*chunk.spans[:index], span._replace(text=span.text[:position] + hyphen))
                    tail = (span._replace(text=span.text[position:]), *chunk.spans[index + 1 :])
                    splits.append((self.chunk(head), self.chunk(tail)))
            self._splits[key] = splits[::-1]
        return self._splits[key]

    def _variant(self, style: SpanStyle) -> "Shaper":
        """The shaper for the text of a styled span."""
        keys = {key: getattr(style, key) for key in ("weight", "italic", "features", "tracking", "icon_size")}
        changes = {key: value for key, value in keys.items() if value is not None}
        wanted = self.shaping_style._replace(family=style.font or self.shaping_style.family, **changes)
        if wanted != self.shaping_style and wanted not in self._variants:
            self._variants[wanted] = Shaper(self.families, wanted, self._own_fallback, self.icon)
        return self._variants.get(wanted, self)

    def chunk(self, spans: tuple[Span, ...]) -> Chunk:
        """Shapes spans between which no line may break."""
        if spans not in self._chunks_by_spans:
            self._chunks_by_spans[spans] = self._shape_chunk(spans)
        return self._chunks_by_spans[spans]

    def _shape_chunk(self, spans: tuple[Span, ...]) -> Chunk:
        if any(map(_LEVEL, spans)):
            parts = tuple(self._shape_with_levels(spans))
            # A Latin font's space is too narrow between the words of a fallback font.
            fonts = (part.font for part in parts if part.font and part.font.right_to_left)
            spaces = (font.space.width for font in fonts if font.space)
            gap = max([self.space, *(width for width in spaces if width < _WIDEST_SPACE)])
            return Chunk(fsum(part.width for part in parts), gap, parts, spans, None)
        parts = tuple(part for span in spans for part in self._shape_span(span))
        if len(parts) == 1 and parts[0].font is self.font and not (parts[0].bold or parts[0].style) and self.font.space:
            word = parts[0].content
            return Chunk(parts[0].width, self.space, parts, spans, word if isinstance(word, Word) else None)
        return Chunk(fsum(part.width for part in parts), self._gap_after(parts), parts, spans, None)

    def _gap_after(self, parts: Sequence[Part]) -> float:
        """The width of a space after these parts. A Latin font's is too narrow for Thai, where it ends a phrase."""
        for _, _, font, word, *_ in parts if self.families.has_extra_fonts else ():
            letter = font and self.families.is_extra(font.font_face.file) and isinstance(word, Word) and word.text[:1]
            if letter and STACKED.match(letter):
                return max(self.space, _THAI_SPACE if letter >= "\u0e00" else _INDIC_SPACE)
        return self.space

    def _shape_with_levels(self, spans: tuple[Span, ...]) -> Iterator[Part]:
        """Shapes each span knowing its neighbours, so that a change of style does not part joined letters."""
        texts = [" " if span.icon else span.text for span in spans]
        for index, span in enumerate(spans):
            before, after = "".join(texts[max(0, index - _CONTEXT) : index]), "".join(texts[index + 1 :][:_CONTEXT])
            yield from (part._replace(level=span.level) for part in self._shape_span(span, before, after))

    def _shape_span(self, span: Span, before: str = "", after: str = "") -> Iterator[Part]:
        if span.styles:
            style = combined(span.styles)
            scale, rise = _scale_and_rise(style)
            for part in self._variant(style)._shape_span(span._replace(styles=()), before, after):
                yield part._replace(width=part.width * scale, style=style, scale=part.scale * scale, rise=rise)
            return
        if span.icon:
            file, aspect = self.icon(span.text)
            height = self.shaping_style.icon_size * (_NUMBERED_ICON_SCALE if span.number else 1)
            parts = self._variant(SpanStyle(italic=False))._shape_span(Span(span.number, True)) if span.number else ()
            number = tuple((part.font, part.content) for part in parts if part.font and isinstance(part.content, Word))
            yield Part(height * aspect + 2 * _ICON_PADDING, span.bold, None, file, icon=IconDetails(height, number))
            return
        if self.shaping_style.tracking and (JOINED.search(span.text) or STACKED.search(span.text)):
            yield from self._variant(SpanStyle(tracking=0.0))._shape_span(span, before, after)
            return
        text = span.text.replace(NO_BREAK, " ").replace(SOFT_HYPHEN, "").replace("\u2011", "-")
        if not span.bold and not span.italic and self._in_regular_font.issuperset(text):
            runs = [(self.font, text)]
        else:
            chosen = groupby(self._fonts.choose(text, span), lambda pair: pair[0])
            runs = [(font, "".join(cluster for _, cluster in pairs)) for font, pairs in chosen]
        end = 0
        for font, letters in runs:
            is_own = font is self.font or font is self._fonts.font(self.shaping_style.family, span.bold, span.italic)
            scale = 1.0 if is_own else self.families.fallback_scale(font.font_face)
            if span.level % 2:
                if letters == " ":  # A space that ties two words is as wide as any other beside them.
                    font = max((each for each, _ in runs), key=lambda each: each.space.width if each.space else 0)
                start, end = end, end + len(letters)
                around = (before + text[:start])[-_CONTEXT:], (text[end:] + after)[:_CONTEXT]
                word = _complete(font.from_right.shape(letters, *around), font, letters)
                yield Part(word.width * scale, span.bold, font.from_right, word, None, scale)
            else:
                word = _shape_word(font, letters)
                yield Part(word.width * scale, span.bold, font, word, None, scale)


def _scale_and_rise(style: SpanStyle) -> tuple[float, float]:
    scale = style.scale or 1.0
    if style.superscript or style.subscript:
        return scale * _SCRIPT_SCALE, scale * (_SUPERSCRIPT_RISE if style.superscript else _SUBSCRIPT_RISE)
    return scale, 0.0


def _shape_word(font: Font, letters: str) -> Word:
    return _complete(font.shape(letters), font, letters)


def _complete(word: Word, font: Font, letters: str) -> Word:
    """The word, if the font had a glyph for each of its letters."""
    for glyph in word.glyphs:
        if not glyph.id:
            raise MissingGlyph(glyph.text[:1] or letters[0], font.font_face.file.family)
    return word
