"""Draws a line that has right-to-left text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import fsum
from operator import attrgetter

from pnpress.graphics.display_list import Node
from pnpress.graphics.glyphs import Word
from pnpress.text.bidi import visual_order
from pnpress.text.chunks import Chunk, Part
from pnpress.text.mixed_lines import PlaceIcon, mixed_line_nodes
from pnpress.text.shaping import Shaper
from pnpress.text.style import Style


def reordered_line_nodes(
    chunks: Sequence[Chunk], shaper: Shaper, style: Style, em: float, x: float, y: float, spread: float, icon: PlaceIcon
) -> list[Node]:
    """Does what `mixed_line_nodes` does, for chunks in reading order. The nodes are in reading order too."""
    runs = [tuple(run) for _, run in groupby(_parts_and_spaces(chunks, shaper, spread / em), attrgetter("level"))]
    drawn: dict[int, list[Node]] = {}
    for index in visual_order([run[0].level for run in runs]):
        parts = runs[index]
        step, width = -1 if parts[0].level % 2 else 1, fsum(part.width for part in parts)
        chunk = Chunk(width, 0.0, parts[::step], (), None)
        drawn[index] = mixed_line_nodes([chunk], shaper, style, em, x, y, 0.0, icon)[::step]
        x += width * em
    return [node for index in sorted(drawn) for node in drawn[index]]


def _parts_and_spaces(chunks: Sequence[Chunk], shaper: Shaper, spread: float) -> Iterator[Part]:
    """A space is a part too, since it has a level. It starts the next run, where PDF readers copy it most reliably."""
    for chunk, following in zip(chunks, [*chunks[1:], None], strict=True):
        yield from chunk.parts
        if chunk.gap and following:
            after, level, width = following.parts[0], chunk.gap_level, chunk.gap + spread
            font, scale = shaper.font.from_right if level % 2 else shaper.font, 1.0
            if after.font and after.font.space and after.level == level:
                font, scale = after.font, after.scale
            word = Word((replace(font.space.glyphs[0], advance=width / scale),) if font.space else ())
            yield Part(width, after.bold, font, word, chunk.gap_style, scale, level=level)
