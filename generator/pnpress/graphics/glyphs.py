"""The data in a glyph run: font files, glyphs and shaped words. Lengths are in ems."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from math import fsum
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import uharfbuzz as hb

_ADVANCE = attrgetter("advance")


class FontFile(NamedTuple):
    """One weight of one face in a font file: enough for another process to open it again."""

    path: Path
    number: int
    family: str
    weight: int
    italic: bool
    width: int = 100

    def open(self) -> Any:
        """Returns a HarfBuzz font, set to this weight if it is variable."""
        font = hb.Font(hb.Face(hb.Blob.from_file_path(str(self.path)), self.number))
        if font.face.has_var_data:
            font.set_variations({"wght": self.weight})
        return font


@dataclass(slots=True, eq=False)
class Glyph:
    """One shaped glyph, with its advance and its offset from the pen position. A font's words share their glyphs."""

    id: int
    advance: float
    x: float
    y: float
    text: str
    """The characters that it stands for; empty for all but the first glyph of a cluster."""


class Word:
    """The glyphs of one shaped word, and their total width."""

    __slots__ = ("glyphs", "width")

    def __init__(self, glyphs: tuple[Glyph, ...]) -> None:
        self.glyphs = glyphs
        self.width = fsum(map(_ADVANCE, glyphs))  # `sum` rounds differently from Python 3.12 on.

    @property
    def text(self) -> str:
        return "".join(glyph.text for glyph in self.glyphs)


class FontFace:
    """An open font file, with its metrics."""

    def __init__(self, file: FontFile, grey: bool = False) -> None:
        """With `grey`, a colour font prints in greys."""
        self.file, self.grey = file, grey
        self.handle = file.open()
        self.em: int = self.handle.face.upem
        self.cap_height: float = self.handle.get_metric_position_with_fallback(hb.OTMetricsTag.CAP_HEIGHT) / self.em
        face = self.handle.face
        self.is_colour: bool = face.has_color_layers or face.has_color_paint or face.has_color_png
        """Whether it has colours in a format that can be printed."""
        self.has_pictures: bool = face.has_color_png or face.has_color_svg

    @cached_property
    def digest(self) -> str:
        digest = hashlib.sha256(self.file.path.read_bytes())
        digest.update(f"{self.file.number} {self.file.weight}".encode())
        return digest.hexdigest()[:24]

    def has(self, character: str) -> bool:
        return bool(self.handle.get_nominal_glyph(ord(character)))

    def png(self, glyph: int) -> bytes:
        """The largest picture of a glyph in a bitmap colour font. It is empty for any other glyph."""
        return bytes(self.handle.get_glyph_color_png(glyph).data)

    def has_colours_for(self, glyph: int) -> bool:
        face = self.handle.face
        return bool(face.glyph_has_color_paint(glyph) or face.get_glyph_color_layers(glyph) or self.png(glyph))

    def advance(self, glyph: int) -> float:
        return float(self.handle.get_glyph_h_advance(glyph) / self.em)


class RunFont(Protocol):
    """What drawing a glyph run needs from the font that shaped it."""

    font_face: FontFace
    space: Word | None
    """The shaped space, or None if the font has none."""
    right_to_left: bool
    """If set, its words are read from their last glyph to their first, so an accent comes before its letter."""
