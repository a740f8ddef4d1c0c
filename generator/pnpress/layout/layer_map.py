"""Lays out one face and records where each layer went, for an editor. A build does not use it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from pnpress.graphics.display_list import Node
from pnpress.graphics.geometry import Box
from pnpress.layout.cache import SharedLayers
from pnpress.layout.context import LayoutContext
from pnpress.layout.engine import LayoutEngine
from pnpress.layout.face_state import FaceState
from pnpress.layout.frame import Cut, Frame
from pnpress.layout.layers.instance import FaceOf, LayerInstance
from pnpress.layout.layers.painter import Painter
from pnpress.layout.result import LayoutResult
from pnpress.markup.scope import Scope
from pnpress.problems import Problem, Refusal
from pnpress.project.model import Component, Item, Layer, Template
from pnpress.project.templates import layer_id


@dataclass(slots=True)
class Placement:
    """One time that a layer was drawn."""

    layer: LayerInstance
    uses: tuple[Layer, ...]
    """The `use` layers that it is inside."""
    box: Box
    """The box that it was given. That of `layer` may have shrunk to its content."""
    frame: Frame
    """That of `box`, without the layer's own rotation."""
    nodes: tuple[Node, ...] = ()
    font_size: float | None = None
    """The size at which a text fitted."""


class LayerMap(NamedTuple):
    """A face's template, and the placements of its layers from the bottom up."""

    template: Template
    frame: Frame
    placements: list[Placement]
    problems: list[Problem]


def map_layers(
    context: LayoutContext, low_ink: bool, component: Component, item: Item, side: str, cut: Cut
) -> LayerMap:
    """Lays out one side of an item. Raises `Refusal` if its template does not draw it."""
    engine = _RecordingEngine(context, low_ink)
    result = engine.unchecked_item(component, item, side, cut)
    if result is None:
        raise Refusal("this card has no back", "unknown-name")
    if found := next((each for face, each in engine.maps if face.face is result.face), None):
        return found
    if result.has_errors or not result.face.nodes:
        raise Refusal("this card cannot be drawn; correct its errors first")
    raise Refusal("this card only fits in an older version of its template; shorten its text, or open another card")


class _RecordingPainter(Painter):
    def __init__(self, face_of: FaceOf) -> None:
        super().__init__(face_of)
        self.placements: list[Placement] = []
        self.uses: tuple[Layer, ...] = ()

    def paint(self, layer: LayerInstance, draw: Callable[[LayerInstance], list[Node]] | None = None) -> list[Node]:
        self.placements.append(placement := Placement(layer, self.uses, layer.box, layer.frame))
        self.uses += (layer.source,) if layer.source.kind == "use" else ()
        try:
            nodes = super().paint(layer, draw)
        finally:
            self.uses = placement.uses
        placement.nodes = tuple(nodes)
        if nodes and layer.source.kind == "text":
            position: dict[str, Any] = layer.parent.placed.get(layer_id(layer.source), {})
            placement.font_size = position.get("size")
        return nodes


class _RecordingEngine(LayoutEngine):
    def __init__(self, context: LayoutContext, low_ink: bool) -> None:
        super().__init__(context, low_ink)
        self.painter = self._recorder = _RecordingPainter(self.face_of)
        self.maps: list[tuple[LayoutResult, LayerMap]] = []

    def _draw_face(
        self, state: FaceState, template: Template, outer: Scope, shared: SharedLayers | None
    ) -> LayoutResult:
        """Draws without the cache, from which a layer would come without being painted."""
        result = super()._draw_face(state, template, outer, None)
        placements = [each for each in self._recorder.placements if each.layer.state is state]
        frame = self._root_frame(template, state.cut).frame
        self.maps.append((result, LayerMap(template, frame, placements, result.problems)))
        return result
