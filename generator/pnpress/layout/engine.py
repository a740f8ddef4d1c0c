"""Lays out a face from an item and its template, or from a template alone. This is the entry point of `layout`."""

from collections.abc import Mapping
from contextlib import nullcontext
from functools import cached_property, lru_cache, partial
from typing import Any

from pnpress.graphics.colour import is_light
from pnpress.graphics.display_list import Face, Group, Node
from pnpress.graphics.geometry import IDENTITY
from pnpress.layout import fingerprint_format
from pnpress.layout.cache import CacheGroup, Checkpoint, DrawnLayer, LayerCache, SharedLayers
from pnpress.layout.context import InvalidTemplate, LayoutContext
from pnpress.layout.continuation import PLACEHOLDER, SHRINK_STEPS
from pnpress.layout.dielines import read_dieline
from pnpress.layout.face_state import FaceState
from pnpress.layout.fingerprint import (
    appearance,
    digest,
    fields_read,
    fingerprint,
    of_rewritten_starter,
    shortened,
    sources,
)
from pnpress.layout.frame import Cut, Frame
from pnpress.layout.layers.instance import TemplateInstance
from pnpress.layout.layers.painter import Painter
from pnpress.layout.layers.text_continuation import check_continued_back
from pnpress.layout.legibility.checker import LegibilityChecker
from pnpress.layout.legibility.findings import report
from pnpress.layout.result import LayoutResult, empty_result
from pnpress.layout.root_frame import RootFrame, root_frame
from pnpress.layout.template.dependencies import dependencies_of
from pnpress.layout.template.variables import Variables
from pnpress.markup.scope import Scope
from pnpress.problems import Refusal, suggest
from pnpress.project.model import Component, Item, Template, Text
from pnpress.project.tables.colours import COLOURS_FIELD
from pnpress.project.templates import MAX_TEMPLATE_DEPTH, may_continue, walk_layers
from pnpress.project.views import ItemView

SAFE_MARGIN = 3.0
"""The safe zone: the distance in mm that a card's text should keep from the cut."""


def cut_of(component: Component, bleed: float, safe: float = SAFE_MARGIN) -> Cut:
    """How a component's faces are cut out. Only cards have a safe zone."""
    return Cut(component.size, bleed, component.outline, safe if component.kind == "cards" else 0.0)


class LayoutEngine:
    """Lays out the faces of one edition, in full colour or in low ink."""

    def __init__(self, context: LayoutContext, low_ink: bool = False) -> None:
        self.context, self.low_ink = context, low_ink
        context.families.grey = low_ink
        self.painter = Painter(self.face_of)
        self._caches: dict[tuple[int, str, Cut], tuple[LayerCache, str]] = {}
        self._failed_templates: set[tuple[str, str]] = set()
        self._embedded_faces: dict[tuple[str, str], LayoutResult | None] = {}
        self._root_frames: dict[tuple[int, Cut], RootFrame] = {}
        self._may_continue = lru_cache(maxsize=None)(partial(may_continue, context.game))
        self._depth = 0
        self._legibility = LegibilityChecker()
        self._uses_format_1: dict[str, bool] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return LayoutEngine, (self.context, self.low_ink)

    @cached_property
    def format_1(self) -> "LayoutEngine | None":
        """An engine for the starters as the first release had them; None if the game uses none that has changed."""
        has_changed = any(each.format_1 for each in self.context.game.templates.values())
        return LayoutEngine(self.context.in_format_1(), self.low_ink) if has_changed else None

    def item(self, component: Component, item: Item, side: str, cut: Cut) -> LayoutResult | None:
        """Lays out the `front` or the `back` of an item. Returns None if it has no back."""
        result = self.unchecked_item(component, item, side, cut)
        return result and self.with_legibility(result, cut, component, item)

    def with_legibility(
        self, result: LayoutResult, cut: Cut, component: Component | None, item: Item | None, template: str = ""
    ) -> LayoutResult:
        """Adds a warning for each text that cannot be read. A face with an error lacks layers, and is not judged."""
        if (result.problems and result.has_errors) or self.context.image_loader.is_survey:
            return result
        if not (findings := self._legibility.findings(result.face)):
            return result
        state = FaceState(self.context, cut, component, item, [*result.problems])
        report(state, findings, template, self.low_ink)
        return result._replace(problems=state.problems)

    def unchecked_item(self, component: Component, item: Item, side: str, cut: Cut) -> LayoutResult | None:
        """Does what `item` does, without the check of legibility."""
        front = component.front_of(item)
        template = self.context.game.templates.get(front.value)
        if template and (component.cut or template.cut or template.folds):
            state = FaceState(self.context, cut, component, item)
            cut = self._with_dieline(state, component, item)
            if state.problems:
                return empty_result(cut, state.problems)
        if side == "front":
            return self._item_face(component, item, front, cut)
        if self._may_continue(front.value) and (back := self._item_face(component, item, front, cut).continued_back):
            return back
        name = component.back_of(item)
        result = None if name is None else self._item_face(component, item, name, cut.from_behind())
        if result and result.continued_back:
            state = FaceState(self.context, cut, component, item, [*result.problems])
            state.report("overflow", f"a text does not fit the back of {state.subject}; shorten it", item.place)
            return result._replace(problems=state.problems)
        return result

    def _with_dieline(self, state: FaceState, component: Component, item: Item) -> Cut:
        """The cut with the dieline of the item's front. Errors are reported to `state`."""
        template = self.context.template(component.front_of(item))
        outer = self.context.names.item(component.id, item).scope
        try:
            with nullcontext() if self._depth else outer.budget.task():
                scope, root, _ = self.scope(state, template, outer)
                scope = Variables(template.let, scope, self.context.localizer.translate).scope
                return state.cut._replace(dieline=read_dieline(state, component, template, scope, root.frame))
        except Refusal as refusal:
            state.report_refusal(refusal, template.place)
            return state.cut

    def _item_face(self, component: Component, item: Item, name: Text, cut: Cut) -> LayoutResult:
        """Lays out an item with this template."""
        base_template = self.context.game.templates.get(name.value)
        if base_template is None or (base_template.name, component.id) in self._failed_templates:
            return empty_result(cut)
        template, view = self.context.template(name), self.context.names.item(component.id, item)
        cache, sources_digest = self._cache_for(template, component, cut)
        cache_key = cache.key(view, cache.dependencies.fields) if cache.faces.miss_budget > 0 else None
        result: LayoutResult | None = None if cache_key is None else cache.faces.find(cache_key)
        if result is None:
            made_of = (sources_digest, fields_read(item, cache.dependencies.fields))
            state = FaceState(self.context, cut, component, item, made_of=[*made_of])
            result = self._layout_face(state, template, view.scope, SharedLayers(cache, view))
            if state.continuation:
                result = self._with_continued_back(state, template, view, made_of)
            elif result.problems and (template.name, component.id) not in self._failed_templates:
                # Cached layers came from another item. Redo the face, so that problems point at this item's lines.
                result = self._layout_face(
                    FaceState(self.context, cut, component, item, made_of=[*made_of]), template, view.scope
                )
            if self._differs_in_format_1(name.value):
                result = result._replace(fingerprint=of_rewritten_starter(result.fingerprint))
                if {each.code for each in result.problems if each.severity == "error"} == {"overflow"}:
                    result = self._in_format_1_if_it_fits(component, item, name, cut) or result
            if cache_key is not None and not result.problems and not state.continuation:
                cache.faces.keep(cache_key, result)
        return result

    def _differs_in_format_1(self, name: str) -> bool:
        """Whether the template is or uses a rewritten starter, or shows faces that may."""
        if name not in self._uses_format_1:
            game = self.context.game
            self._uses_format_1[name] = any(each.format_1 for each in game.templates.values()) and any(
                each.format_1 or any(layer.kind == "face" for layer in walk_layers(each.layers))
                for each in dependencies_of(game, game.templates[name]).templates
            )
        return self._uses_format_1[name]

    def _in_format_1_if_it_fits(self, component: Component, item: Item, name: Text, cut: Cut) -> LayoutResult | None:
        """Lays out a face that overflows with the old starter, so that what printed before still prints."""
        old = None if self.context.right_to_left else self.format_1  # Those starters do not follow the direction.
        result = old._item_face(component, item, name, cut) if old else None
        if result is None or result.has_errors:
            return None
        state = FaceState(self.context, cut, component, item, [*result.problems])
        if item.fields.get(COLOURS_FIELD):
            message = f"{state.subject} only fits in a layout that does not use its colour; shorten its text"
            state.report("uncoloured", message, item.place, "warning")
        return result._replace(problems=state.problems)

    def _with_continued_back(
        self, first: FaceState, template: Template, view: ItemView, made_of: tuple[str, ...]
    ) -> LayoutResult:
        """Lays out a front whose text continues, and its back, at the largest size at which both fit."""
        component, item = view.component.component, view.item
        for shrink in SHRINK_STEPS:
            state = FaceState(self.context, first.cut, component, item, made_of=[*made_of], shrink=shrink)
            front = self._layout_face(state, template, view.scope)
            if (rest := state.continuation) is None or rest.template not in self.context.game.templates:
                if rest:
                    state.report("unknown-name", f"there is no template `{rest.template}` to continue on", rest.place)
                return front
            back_state = FaceState(
                self.context, first.cut.from_behind(), component, item, made_of=[front.fingerprint], continued=rest
            )
            scope = view.scope.child({"continued": {"text": PLACEHOLDER, "size": rest.size}})
            back = self._layout_face(back_state, self.context.template(rest.template), scope)
            if not any(each.code == "overflow" for each in back.problems):
                break
        check_continued_back(back_state)
        # The rest is shaped in the style of the front, so the back looks the same only if the front does.
        drawn = (appearance(front.fingerprint), appearance(back.fingerprint))
        return front._replace(continued_back=back._replace(fingerprint=fingerprint(drawn, back_state.made_of)))

    def _cache_for(self, template: Template, component: Component, cut: Cut) -> tuple[LayerCache, str]:
        """The template's layer cache, and a digest of everything that it may read except the item itself."""
        if (cached := self._caches.get(key := (id(template), component.id, cut))) is None:
            dependencies = dependencies_of(self.context.game, template)
            sources_digest = sources(self.context.game, dependencies.templates, dependencies.other_items)
            if cut.dieline:
                sources_digest = digest([sources_digest, cut.dieline.key])
            cached = self._caches[key] = LayerCache(dependencies, self.context.records_texts), sources_digest
        return cached

    def template(
        self, name: Text, cut: Cut, names: Mapping[str, Any], parent_scope: Scope | None = None
    ) -> LayoutResult:
        """Lays out a face that belongs to no item, such as a box panel, a page or a figure."""
        try:
            scope = (parent_scope or self.context.names.scope).child(names)
            result = self._layout_face(FaceState(self.context, cut), self.context.template(name), scope)
            return self.with_legibility(result, cut, None, None, name.value)
        except InvalidTemplate:
            return empty_result(cut)

    def scope(
        self, state: FaceState, template: Template, outer: Scope, shared: SharedLayers | None = None
    ) -> tuple[Scope, RootFrame, TemplateInstance]:
        """The scope, frame and instance for drawing a template on a face. The scope lacks its `let` variables."""
        root = self._root_frame(template, state.cut)
        instance = self.painter.instance(state, template, 0, shared)
        return outer.child({**root.names, "placed": instance.placed, "is_light": is_light}), root, instance

    def _root_frame(self, template: Template, cut: Cut) -> RootFrame:
        if (root := self._root_frames.get(key := (id(template), cut))) is None:
            root = self._root_frames[key] = root_frame(template, cut, self.low_ink, self.context.right_to_left)
        return root

    def _layout_face(
        self, state: FaceState, template: Template, outer: Scope, shared: SharedLayers | None = None
    ) -> LayoutResult:
        """Lays out a face within one work limit. A face inside another shares the limit of the outer one."""
        with nullcontext() if self._depth else outer.budget.task():
            return self._draw_face(state, template, outer, shared)

    def _draw_face(
        self, state: FaceState, template: Template, outer: Scope, shared: SharedLayers | None
    ) -> LayoutResult:
        """Draws all of a template's layers, reusing cached layers where possible."""
        scope, root, instance = self.scope(state, template, outer, shared)
        variables, group_layers = shared.cache.cache_group(shared.item) if shared else CacheGroup([], {})
        scope = Variables(template.let, scope, self.context.localizer.translate, variables).scope
        nodes: list[Node] = []
        drawn, frame = [root.drawn], root.frame
        try:
            for index in range(len(template.layers)):
                if layer := group_layers.get(index):
                    layer.replay(state, instance.placed)
                else:
                    layer = self._layout_layer(instance, index, scope, frame, group_layers)
                if layer.nodes:
                    nodes += layer.nodes
                    drawn.append(layer.drawn)
        except Refusal as refusal:
            state.report_refusal(refusal, template.place)
            if state.component and state.item:  # Skip the other items, which would be as slow to fail.
                self._failed_templates.add((template.name, state.component.id))
        face_nodes = tuple(nodes) if frame.matrix is IDENTITY else (Group(tuple(nodes), frame.matrix),)
        face = Face(state.cut.size, state.cut.bleed, face_nodes, state.cut.outline, state.cut.dieline)
        return LayoutResult(face, fingerprint(drawn, state.made_of), state.problems, state.printed)

    def _layout_layer(
        self,
        instance: TemplateInstance,
        index: int,
        scope: Scope,
        frame: Frame,
        group_layers: dict[int, DrawnLayer | None],
    ) -> DrawnLayer:
        """Draws one top-level layer, or takes it from the cache. It is added to `group_layers` if it belongs there."""
        state, placed, shared = instance.state, instance.placed, instance.shared
        state.layer_is_cacheable, state.drawn = True, []
        store, key = shared.outermost_store(index, scope, placed) if shared else (None, None)
        kept: DrawnLayer | None = None if store is None else store.find(key)
        if layer := kept:
            layer.replay(state, placed)
        else:
            start = Checkpoint.of(state, placed) if store is not None or index in group_layers else None
            problem_count = len(state.problems)
            nodes = self.painter.layer(instance, instance.template.layers[index], scope, frame)
            layer = DrawnLayer(nodes, shortened(fingerprint_format.layer(state.drawn)), [], [], {})
            if start and len(state.problems) == problem_count and state.layer_is_cacheable:
                kept = DrawnLayer.between(state, start, Checkpoint.of(state, placed), nodes)._replace(drawn=layer.drawn)
                if store is not None:
                    store.keep(key, kept)
        if index in group_layers and not state.problems:
            group_layers[index] = kept
        return layer

    def face_of(self, state: FaceState, target: str, side: str) -> tuple[Face, str]:
        """The face of a `component/item` that another face shows, and the digest of its appearance.

        Its problems are not reported here, but when that item itself is laid out.
        """
        if (target, side) not in self._embedded_faces:
            components = self.context.game.components
            name, _, item_id = target.partition("/")
            if name not in components:
                raise Refusal(f"`{target}` is not a `component/item`; {suggest(name, components)}", "unknown-name")
            component = components[name]
            item = next((item for item in component.items if item.id == item_id), None)
            if item is None:
                hint = suggest(item_id, (item.id for item in component.items))
                raise Refusal(f"`{name}` has no item `{item_id}`; {hint}", "unknown-name")
            if self._depth >= MAX_TEMPLATE_DEPTH // 4:
                raise Refusal(f"the face of `{target}` shows itself; remove the circular reference", "circular")
            self._depth += 1
            try:
                result = self.unchecked_item(component, item, side, cut_of(component, 0.0))
            finally:
                self._depth -= 1
            if (
                cycle := next((problem for problem in result.problems if problem.code == "circular"), None)
                if result
                else None
            ):
                raise Refusal(cycle.message, "circular")
            self._embedded_faces[target, side] = result
        result = self._embedded_faces[target, side]
        if result is None:
            raise Refusal(f"`{target}` has no back to show", "unknown-name")
        state.printed += result.printed
        return result.face, appearance(result.fingerprint)
