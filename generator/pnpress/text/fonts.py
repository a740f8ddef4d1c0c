"""Shapes words with a font. Lengths are in ems, so one shaping serves every size."""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from operator import attrgetter

import uharfbuzz as hb

from pnpress.graphics.extent import glyph_extent
from pnpress.graphics.glyph_paths import glyph_path
from pnpress.graphics.glyphs import FontFace, Glyph, Word
from pnpress.problems import Refusal
from pnpress.text.ligatures import AUTOMATIC_FEATURES, changed_ranges

_CLUSTER, _GLYPH_ID, _POSITION = attrgetter("cluster"), attrgetter("codepoint"), attrgetter("position")
_BUFFER_FLAGS = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
NO_WORD = Word(())
"""An empty word. It ends a glyph run with a space, so that text copied from the PDF keeps that space."""
_OVERHANG = 0.1


class Font:
    """A font face with the OpenType features, letter spacing and language to shape text with."""

    right_to_left = False

    def __init__(self, font_face: FontFace, features: tuple[str, ...], tracking: float, language: str) -> None:
        self.font_face, self.tracking, self.language = font_face, tracking, language
        # Letter spacing turns ligatures off.
        self.features = {"liga": not tracking} | {tag.lstrip("+-"): not tag.startswith("-") for tag in features}
        named = {tag.lstrip("+-") for tag in features} | ({"liga"} if tracking else set())
        self._unasked = [tag for tag in AUTOMATIC_FEATURES if tag not in named]
        self._glyph = cache(self._new_glyph)  # Words share their glyphs, which saves both time and memory.
        self._as_typed: set[Glyph] = set()
        """The glyphs that are known to show the characters that they stand for."""
        self.space = self.shape(" ") if font_face.has(" ") else None

    def shape(self, text: str) -> Word:
        """Turns text into positioned glyphs, each with the characters that it stands for."""
        word = self._shape(text, self.features)
        if text.isalpha() or not self._unasked or self._as_typed.issuperset(word.glyphs):
            return word
        if ranges := list(changed_ranges(word, self.font_face)):
            off = {tag: [(start, end, False) for start, end in ranges] for tag in self._unasked}
            return self._shape(text, self.features | off)
        self._as_typed.update(word.glyphs)
        return word

    @cached_property
    def from_right(self) -> "RightToLeftFont":
        """This font, for right-to-left text."""
        return RightToLeftFont(self)

    def joins(self, cluster: str) -> bool:
        """Whether the font prints an emoji sequence as one picture."""
        return sum(bool(glyph.advance) for glyph in self.shape(cluster).glyphs) == 1

    def check_colours(self, cluster: str) -> None:
        """Raises `Refusal` if a colour font would print nothing for the cluster, having it in another format."""
        face = self.font_face
        if not face.has_pictures or unicodedata.category(cluster[0])[0] in "ZC":
            return
        if not any(
            glyph_path(face, glyph.id) or face.has_colours_for(glyph.id) for glyph in self.shape(cluster).glyphs
        ):
            kind = "SVG" if face.handle.face.has_color_svg else "a kind of picture"
            raise Refusal(
                f"the font {face.file.family} has `{cluster}` only as {kind} that pnpress cannot print; "
                "use a colour font in the format COLR, CBDT or sbix (with PNG pictures)",
                "colour-font",
                value=cluster,
            )

    def fits(self, text: str) -> bool:
        """Whether the glyphs of the text stay within its width, and so clear of its neighbours."""
        word, pen = self.shape(text), 0.0
        for glyph in word.glyphs:
            ink = glyph_extent(self.font_face, glyph.id)
            if ink and not -_OVERHANG <= pen + glyph.x + ink.x <= word.width + _OVERHANG - ink.width:
                return False
            pen += glyph.advance
        return True

    def _shape(self, text: str, features: Mapping[str, object]) -> Word:
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.direction = "ltr"
        self._shape_buffer(buffer, features)
        infos = buffer.glyph_infos
        clusters = list(map(_CLUSTER, infos))
        letters: Iterable[str] = text if clusters == list(range(len(text))) else _letters(text, clusters)
        positions = map(_POSITION, buffer.glyph_positions or ())
        return Word(tuple(map(self._glyph, map(_GLYPH_ID, infos), positions, letters)))

    def _shape_buffer(self, buffer: hb.Buffer, features: Mapping[str, object]) -> None:
        buffer.language = self.language
        buffer.flags = _BUFFER_FLAGS
        buffer.guess_segment_properties()
        hb.shape(self.font_face.handle, buffer, features)

    def _new_glyph(self, glyph_id: int, position: tuple[int, int, int, int], letters: str) -> Glyph:
        (x, y, advance, _), em = position, self.font_face.em
        return Glyph(glyph_id, advance / em + self.tracking if advance else 0.0, x / em, y / em, letters)


class RightToLeftFont(Font):
    """A font that shapes right-to-left text. The glyphs of a word are still listed from left to right."""

    right_to_left = True

    def __init__(self, font: Font) -> None:
        vars(self).update(vars(font))

    def shape(self, text: str, before: str = "", after: str = "") -> Word:
        """The letters join those of `before` and `after`."""
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, before + text + after)), len(before), len(text))
        buffer.direction = "rtl"
        self._shape_buffer(buffer, self.features)
        infos, positions = buffer.glyph_infos[::-1], (buffer.glyph_positions or [])[::-1]
        letters = _letters(text, [each.cluster - len(before) for each in infos])
        return Word(tuple(map(self._glyph, map(_GLYPH_ID, infos), map(_POSITION, positions), letters))[::-1])


def _letters(text: str, clusters: list[int]) -> list[str]:
    """The characters of each glyph, from where its cluster starts. Only the first glyph of a cluster has any."""
    ends = dict(zip(clusters, [*clusters[1:], len(text)], strict=False))
    return [
        text[start : ends[start]] * (start != previous)
        for start, previous in zip(clusters, [-1, *clusters], strict=False)
    ]
