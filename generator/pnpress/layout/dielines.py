"""Reads an item's dieline from the `cut` of its component or template, and the template's `folds`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from pnpress.graphics.dieline import Dieline, make_dieline
from pnpress.graphics.display_list import Group, Node, Shape
from pnpress.graphics.extent import path_extent
from pnpress.graphics.geometry import (
    IDENTITY,
    Box,
    Matrix,
    Subpath,
    VectorPath,
    box_to_box,
    fit_box,
    multiply,
    rectangle,
    transform_path,
)
from pnpress.graphics.path_data import read_path, write_path
from pnpress.graphics.polygons import largest_box_inside
from pnpress.layout.face_state import FaceState
from pnpress.layout.frame import Frame
from pnpress.markup.scope import Scope, to_text
from pnpress.patterns import lazy_pattern
from pnpress.problems import Refusal
from pnpress.project.model import Component, Template, Text
from pnpress.project.views import view

_OVERHANG = 0.05
_FILE_NAME = lazy_pattern(r"\.[a-z]{3,4}(#.*)?$", re.IGNORECASE)


def read_dieline(
    state: FaceState, component: Component, template: Template, scope: Scope, frame: Frame
) -> Dieline | None:
    """The dieline of the front, or None if its expressions give nothing. `frame` is that of the template's canvas."""
    source, trim = component.cut or template.cut, Box(0, 0, *state.cut.size)
    cut, folds = (_evaluate(each, scope) for each in (source, template.folds))
    if not cut and not folds:
        return None
    if component.outline != "rect":
        raise Refusal(f"`{component.id}` has its own cut, so leave out its `shape`", place=component.place)
    with _errors_of("folds", template.folds, folds, state):
        fold_path = _from_path_data(folds, frame.matrix, trim) if folds else ()
    with _errors_of("cut", source, cut, state):
        if _FILE_NAME.search(cut):
            return make_dieline(_from_svg(state, cut, trim), fold_path)
        matrix = IDENTITY if component.cut else frame.matrix
        return make_dieline(_from_path_data(cut, matrix, trim) if cut else rectangle(trim), fold_path)


def dieline_variables(dieline: Dieline, frame: Frame) -> dict[str, Any]:
    """What a dieline adds to `face`, in the coordinates of the template's canvas."""
    unit = Box(0, 0, 1, 1)
    cut = transform_path(dieline.cut, box_to_box(unit, frame.from_face(unit)))
    inner = frame.from_face(largest_box_inside(dieline.polygons))
    return {"cut": write_path(cut), "inner": list(inner)}


def _evaluate(source: Text | None, scope: Scope) -> str:
    text = to_text(view(source, scope, None), False).strip() if source else ""
    return "" if text == "none" else str(text)


@contextmanager
def _errors_of(key: str, source: Text | None, value: str, state: FaceState) -> Iterator[None]:
    """Gives an error its key, line and value, so that it can be traced to the field of an item."""
    try:
        yield
    except Refusal as refusal:
        message = state.context.files.explain(refusal)
        file = f"in `{value}`, " if _FILE_NAME.search(value) and value not in message else ""
        raise Refusal(f"`{key}`: {file}{message}", refusal.code, source and source.place, value=value) from None


def _from_path_data(text: str, matrix: Matrix, trim: Box) -> VectorPath:
    path = transform_path(read_path(text), matrix)
    if (area := path_extent(path)) is None:
        raise Refusal(f"`{text[:50]}` draws no line; write it like `M 0 0 L 10 0 L 5 8 Z`")
    if max(-area.x, -area.y, area.right - trim.right, area.bottom - trim.bottom) > _OVERHANG:
        raise Refusal(
            f"this path runs from {area.x:.1f}, {area.y:.1f} to {area.right:.1f}, {area.bottom:.1f} mm, which is "
            f"outside the size of {trim.width:g} × {trim.height:g} mm; change the path, or the component's `size`"
        )
    return path


def _from_svg(state: FaceState, name: str, trim: Box) -> VectorPath:
    """The outlines of a drawing's shapes, as large as fits the trim."""
    nodes = getattr(state.context.image_loader.open(name), "content", None)
    if not isinstance(nodes, tuple):
        raise Refusal(f"`{name}` is not an SVG of plain shapes; save only its outline, with no text, image or effect")
    path = tuple(dict.fromkeys(_subpaths(nodes, IDENTITY)))
    if (area := path_extent(path)) is None or min(area.width, area.height) < 1e-9:
        raise Refusal(f"`{name}` has no shape to cut along; give its outline a fill or a stroke")
    return transform_path(path, box_to_box(area, fit_box(area.width / area.height, trim, False, (0.5, 0.5))))


def _subpaths(nodes: Iterable[Node], matrix: Matrix) -> Iterator[Subpath]:
    for node in nodes:
        if isinstance(node, Group):
            yield from _subpaths(node.nodes, multiply(matrix, node.matrix))
        elif isinstance(node, Shape):
            for segments, is_closed in transform_path(node.path, matrix):
                yield segments, is_closed or node.fill is not None
