"""Evaluates what all layers have (variables, condition, box, rotation, style), and calls the module for each kind."""

import math
from collections.abc import Callable, Mapping

from pnpress.graphics.display_list import Group, LayerTag, Node
from pnpress.graphics.geometry import Box, Matrix
from pnpress.layout import fingerprint_format
from pnpress.layout.cache import SharedLayers
from pnpress.layout.context import InvalidTemplate
from pnpress.layout.face_state import FaceState
from pnpress.layout.frame import Cut, Frame
from pnpress.layout.layers import face, picture, qr, repeat, shape, text, use
from pnpress.layout.layers.effects import EFFECT_KEYS, draw_with_effects
from pnpress.layout.layers.instance import WORK_PER_LAYER, FaceOf, LayerInstance, Placed, TemplateInstance, transformed
from pnpress.layout.layers.stack.draw import draw_group
from pnpress.layout.layers.stack.replay import draw_or_replay
from pnpress.layout.template.properties import Properties
from pnpress.layout.template.stencils import read_stencil
from pnpress.layout.template.styles import with_style
from pnpress.markup.scope import Scope
from pnpress.problems import FatalRefusal, Refusal
from pnpress.project.model import Layer, Template
from pnpress.project.templates import layer_id, walk_layers
from pnpress.text.style import side_of

DRAW_BY_KIND: Mapping[str, Callable[[LayerInstance], list[Node]]] = {
    "shape": shape.draw,
    "picture": picture.draw,
    "text": text.draw,
    "qr": qr.draw,
    "use": use.draw,
    "face": face.draw,
    "repeat": repeat.draw,
    "grid": repeat.draw,
    "stack": draw_or_replay,
    "layers": draw_group,
}

_TOUCHING = 0.01


class Painter:
    """Draws layers, keeping their parsed properties from one face to the next."""

    def __init__(self, face_of: FaceOf) -> None:
        self.face_of = face_of
        self._properties: dict[int, Properties] = {}
        self._styled_properties: dict[tuple[int, int, str], Properties] = {}
        self._stencils: dict[tuple[str, int], Layer] = {}
        self._layer_ids: dict[int, frozenset[str]] = {}

    def instance(
        self, state: FaceState, template: Template, depth: int = 0, shared: SharedLayers | None = None
    ) -> TemplateInstance:
        """Starts one use of a template, inside `depth` others."""
        if id(template) not in self._layer_ids:
            self._layer_ids[id(template)] = frozenset(map(layer_id, walk_layers(template.layers)))
        placed = Placed()
        placed.optional, placed.budget = self._layer_ids[id(template)], state.context.names.scope.budget
        return TemplateInstance(self, state, template, placed, depth, shared)

    def layer(self, instance: TemplateInstance, layer: Layer, scope: Scope, frame: Frame) -> list[Node]:
        """Draws a layer. One with an error is reported and left out, so that the others are checked too."""
        try:
            resolved = self.resolve(instance, layer, scope, frame)
            return self.paint(resolved) if resolved else []
        except InvalidTemplate:
            return []
        except FatalRefusal as refusal:
            raise refusal.at(layer.place) from None
        except Refusal as refusal:
            instance.report(refusal, layer, scope)
            return []

    def stencil(self, key: str, layer: Layer) -> Layer:
        """The layer that draws this layer's `clip` or `mask`."""
        if (key, id(layer)) not in self._stencils:
            self._stencils[key, id(layer)] = read_stencil(key, layer)
        return self._stencils[key, id(layer)]

    def resolve(self, instance: TemplateInstance, layer: Layer, scope: Scope, frame: Frame) -> LayerInstance | None:
        """Evaluates a layer's variables, condition, box and style. Returns None if the condition is false."""
        scope.budget.charge(WORK_PER_LAYER)
        state, properties = instance.state, self._properties.get(id(layer))
        if properties is None:
            properties = self._properties[id(layer)] = Properties(layer.kind, layer.properties)
        scope = instance.with_variables(layer, scope)
        if not properties.get("if", scope):
            return None
        box = _box(state, properties, scope, frame)
        if "anchor" in properties.source:
            side = side_of(properties.get("anchor", scope), state.context.right_to_left)
            box = box._replace(x=frame.width - box.right) if side == "right" else box
        if "into_bleed" in properties.source and properties.get("into_bleed", scope):
            box = _into_bleed(box, state.cut, frame)
        if "style" in properties.source:
            properties = self._styled(instance.template, layer, properties.get("style", scope))
        return LayerInstance(instance, state, layer, properties, scope, box, frame)

    def paint(self, layer: LayerInstance, draw: Callable[[LayerInstance], list[Node]] | None = None) -> list[Node]:
        """Draws a resolved layer, with `draw` if a stack has already laid it out."""
        state, properties, scope, box, rotation = layer.state, layer.properties, layer.scope, layer.box, None
        if "rotate" in properties.source and (degrees := layer["rotate"]):
            rotation = _rotation(degrees, box)
            layer.frame = layer.frame.inner(layer.frame.width, layer.frame.height, rotation)
        if is_watermark := "watermark" in properties.source and layer["watermark"]:
            layer.frame = layer.frame._replace(is_watermark=True)
        draw = draw or DRAW_BY_KIND[layer.source.kind]
        nodes = draw(layer) if EFFECT_KEYS.isdisjoint(properties.source) else draw_with_effects(layer, draw)
        if "id" in properties.source and layer.source.kind != "text":
            layer.parent.placed.add(layer_id(layer.source), layer.box)
        if nodes and properties.added and (changed := properties.changed_added(scope)):
            state.drawn.append(fingerprint_format.added_properties(box, changed))
        nodes = transformed(state, nodes, rotation) if rotation else nodes
        return [Group(tuple(nodes), tag=LayerTag(layer.source, is_watermark))] if nodes else []

    def _styled(self, template: Template, layer: Layer, style: str) -> Properties:
        if (key := (id(template), id(layer), style)) not in self._styled_properties:
            self._styled_properties[key] = Properties(layer.kind, with_style(template, style, layer.properties))
        return self._styled_properties[key]


def _box(state: FaceState, properties: Properties, scope: Scope, frame: Frame) -> Box:
    if "box" not in properties.source:
        return Box(0.0, 0.0, frame.width, frame.height)
    lengths = properties.cached(("box",), scope, lambda: properties.get("box", scope))
    if isinstance(lengths, str):
        return frame.from_face(Box(0.0, 0.0, *state.cut.size).grown(state.cut.bleed if lengths == "bleed" else 0.0))
    (x, x_is_fraction), (y, y_is_fraction), (width, width_is_fraction), (height, height_is_fraction) = lengths
    return Box(
        x * frame.width if x_is_fraction else x,
        y * frame.height if y_is_fraction else y,
        width * frame.width if width_is_fraction else width,
        height * frame.height if height_is_fraction else height,
    )


def _into_bleed(box: Box, cut: Cut, frame: Frame) -> Box:
    trim = Box(0.0, 0.0, *cut.size)
    inner, outer = frame.from_face(trim), frame.from_face(trim.grown(cut.bleed))
    left = min(box.x, outer.x) if box.x < inner.x + _TOUCHING else box.x
    top = min(box.y, outer.y) if box.y < inner.y + _TOUCHING else box.y
    right = max(box.right, outer.right) if box.right > inner.right - _TOUCHING else box.right
    bottom = max(box.bottom, outer.bottom) if box.bottom > inner.bottom - _TOUCHING else box.bottom
    return Box(left, top, right - left, bottom - top)


def _rotation(degrees: float, box: Box) -> Matrix:
    cos, sin = round(math.cos(math.radians(degrees)), 12), round(math.sin(math.radians(degrees)), 12)
    x, y = box.x + box.width / 2, box.y + box.height / 2
    return (cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y)
