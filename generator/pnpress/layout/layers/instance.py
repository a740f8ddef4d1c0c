"""What the module for a kind of layer is given to draw with."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from pnpress.graphics.display_list import Face, Group, Node
from pnpress.graphics.geometry import Box, Matrix
from pnpress.layout import fingerprint_format
from pnpress.layout.cache import SharedLayers
from pnpress.layout.face_state import FaceState
from pnpress.layout.frame import Frame
from pnpress.layout.template.properties import Properties
from pnpress.layout.template.variables import Variables
from pnpress.markup.limits import Budget
from pnpress.markup.scope import Scope, UnknownName
from pnpress.problems import Refusal
from pnpress.project.model import Layer, Template

WORK_PER_LAYER = 100

FaceOf = Callable[[FaceState, str, str], tuple[Face, str]]
"""Gives the face of `component/item` on one side, and a key that is equal for equal faces."""


class Placed(dict[str, Any]):
    """The positions of the layers drawn so far, by id. A skipped layer's id is optional, not a typo."""

    optional: frozenset[str]
    budget: Budget

    def __missing__(self, name: str) -> Any:
        self.budget.early_reads += 1
        raise KeyError(name)

    def add(self, name: str, box: Box) -> None:
        """Records a layer that is not a text. It does not replace a text with the same id."""
        if "lines" not in self.get(name, ()):
            self[name] = position_of(box)


class LayerPainter(Protocol):
    """What a layer needs from the painter to draw other layers, templates and faces inside itself."""

    face_of: FaceOf

    def instance(self, state: FaceState, template: Template, depth: int = 0) -> "TemplateInstance": ...

    def layer(self, instance: "TemplateInstance", layer: Layer, scope: Scope, frame: Frame) -> list[Node]: ...

    def resolve(
        self, instance: "TemplateInstance", layer: Layer, scope: Scope, frame: Frame
    ) -> "LayerInstance | None": ...

    def paint(
        self, layer: "LayerInstance", draw: "Callable[[LayerInstance], list[Node]] | None" = None
    ) -> list[Node]: ...

    def stencil(self, key: str, layer: Layer) -> Layer: ...


class TemplateInstance(NamedTuple):
    """One use of a template on one face."""

    painter: LayerPainter
    state: FaceState
    template: Template
    placed: Placed
    depth: int
    shared: SharedLayers | None = None
    """The caches for its layers, if it is an item's own template."""

    def report(self, refusal: Refusal, layer: Layer, scope: Scope) -> None:
        """Reports a layer's error, or raises it if the rest of the face cannot be drawn either."""
        if scope.budget.left < 0 or refusal.code == "circular":
            raise refusal.at(layer.place) from None
        # A layer that failed earlier is missing from `placed`; that is not a second error.
        if not (self.state.problems and isinstance(refusal, UnknownName) and refusal.owner == "placed"):
            self.state.report_refusal(refusal, layer.place)

    def draw(self, layers: tuple[Layer, ...], scope: Scope, frame: Frame, matrix: Matrix) -> list[Node]:
        """Draws layers in `frame`, which `matrix` maps to their parent's coordinates."""
        nodes = [node for layer in layers for node in self.painter.layer(self, layer, scope, frame)]
        return transformed(self.state, nodes, matrix)

    def with_variables(self, layer: Layer, scope: Scope) -> Scope:
        """Adds the layer's `let` to the scope."""
        source = layer.properties.get("let")
        if not isinstance(source, dict):
            return scope
        return Variables(source, scope, self.state.context.localizer.translate).scope


@dataclass(slots=True)
class LayerInstance:
    """One layer that is about to be drawn: its condition holds, and its style and box are known."""

    parent: TemplateInstance
    state: FaceState
    source: Layer
    properties: Properties
    scope: Scope
    box: Box
    """Drawing may make it smaller, to fit the content. `placed` has that box."""
    frame: Frame

    def __getitem__(self, name: str) -> Any:
        """The value of a property, in the type that the property table gives it, or its default."""
        return self.properties.get(name, self.scope)


def transformed(state: FaceState, nodes: list[Node], matrix: Matrix) -> list[Node]:
    """Wraps the nodes in a group with this matrix, unless that would change nothing."""
    if not nodes or matrix == (1, 0, 0, 1, 0, 0):
        return nodes
    state.drawn.append(fingerprint_format.group(_count(nodes), matrix))
    return [Group(tuple(nodes), matrix)]


def _count(nodes: Iterable[Node]) -> int:
    """The number of nodes as fingerprints count them, to which a group that only tags its nodes adds nothing."""
    return sum([_count(each.nodes) if type(each) is Group and each.tag else 1 for each in nodes])


def position_of(box: Box) -> dict[str, Any]:
    """What expressions see as `placed.ID`."""
    x, y, width, height = box
    return {"left": x, "top": y, "right": x + width, "bottom": y + height, "width": width, "height": height}


def size_of(frame: Frame) -> dict[str, float]:
    """What expressions see as `box`."""
    return {"width": frame.width, "height": frame.height}
