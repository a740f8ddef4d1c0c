"""Adds the cut lines and fold lines of the pieces that have a dieline to their sheets."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from pnpress.graphics.dieline import Dieline
from pnpress.graphics.geometry import bounds, closed
from pnpress.graphics.polygons import flatten, transform_points
from pnpress.impose.geometry import segment_inside
from pnpress.impose.sheet import Imposition, Line, Piece, Sheet, Slot
from pnpress.project.model import MarkStyle


def with_dielines(imposition: Imposition, pieces: Iterable[Piece], mark_style: MarkStyle) -> Imposition:
    """Pieces are placed as rectangles. This draws each one's dieline over its front."""
    dielines = {each.key: each.dieline for each in pieces if each.dieline}
    if not dielines or mark_style == "none":
        return imposition
    return imposition._replace(sheets=tuple(_with_lines(each, dielines) for each in imposition.sheets))


def _with_lines(sheet: Sheet, dielines: Mapping[Hashable, Dieline]) -> Sheet:
    lines = (line for slot in sheet.slots if slot.key in dielines for line in _lines(dielines[slot.key], slot))
    return replace(sheet, marks=(*sheet.marks, *lines))


def _lines(dieline: Dieline, slot: Slot) -> Iterator[Line]:
    lines = [Line("die", closed(each)) for each in dieline.polygons]
    for segments, is_closed in dieline.folds:
        end = segments[0 if is_closed else -1]
        lines.append(Line("fold", (*flatten(segments), (end[-2], end[-1]))))
    for kind, points in lines:
        on_page = transform_points(points, slot.matrix)
        if slot.tile_area is None:
            yield Line(kind, on_page)
        else:
            parts = (segment_inside(*side, bounds(slot.polygon)) for side in pairwise(on_page))
            yield from (Line(kind, part) for part in parts if part)
