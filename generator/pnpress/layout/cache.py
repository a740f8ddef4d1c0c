"""Caches faces, layers and variables between items, keyed by the values that they read."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from pnpress.graphics.display_list import Group, Node
from pnpress.i18n.edition import PrintedText
from pnpress.layout import fingerprint_format
from pnpress.layout.adaptive_cache import MAX_ENTRIES, AdaptiveCache, IdentityKey
from pnpress.layout.face_state import FaceState
from pnpress.layout.template.dependencies import ANYTHING, Dependencies, LayerInputs
from pnpress.markup.scope import Scope, TranslatableText
from pnpress.problems import Refusal
from pnpress.project.model import ITEM_ATTRIBUTES, Layer, Text
from pnpress.project.views import ItemView, View


class Checkpoint(NamedTuple):
    """How much a face's state held at one moment."""

    drawn: int
    made_of: int
    printed: int
    placed: dict[str, Any]

    @classmethod
    def of(cls, state: FaceState, placed: dict[str, Any]) -> "Checkpoint":
        return cls(len(state.drawn), len(state.made_of), len(state.printed), dict(placed))


class DrawnLayer(NamedTuple):
    """A drawn layer, with everything that drawing it added to the face's state."""

    nodes: list[Node]
    drawn: str
    made_of: list[str]
    printed: list[PrintedText]
    placed: dict[str, Any]

    @classmethod
    def between(cls, state: FaceState, start: Checkpoint, end: Checkpoint, nodes: list[Node]) -> "DrawnLayer":
        """These nodes, to cache, in a group that is marked as reused, with what drawing them added to the state."""
        is_marked = len(nodes) == 1 and type(nodes[0]) is Group and nodes[0].reused
        return cls(
            nodes if is_marked or not nodes else [Group(tuple(nodes), reused=True)],
            fingerprint_format.SEPARATOR.join(state.drawn[start.drawn : end.drawn]),
            state.made_of[start.made_of : end.made_of],
            state.printed[start.printed : end.printed],
            {name: where for name, where in end.placed.items() if start.placed.get(name) is not where},
        )

    def replay(self, state: FaceState, placed: dict[str, Any]) -> None:
        """Updates another face's state as if the layer had been drawn on it."""
        state.made_of += self.made_of
        state.printed += self.printed
        placed.update(self.placed)

    def draw_again(self, state: FaceState, placed: dict[str, Any]) -> list[Node]:
        """Replays a layer inside another, and returns its nodes."""
        self.replay(state, placed)
        if self.drawn:
            state.drawn.append(self.drawn)
        return self.nodes


class CacheGroup(NamedTuple):
    """Cached variables and layers for items whose repeating fields are equal."""

    variables: list[tuple[frozenset[str], dict[str, Any]]]
    """Sets of variables that read the same fields, each with the values computed so far."""
    layers: dict[int, DrawnLayer | None]
    """By index, the layers that read no other field."""


class LayerCache:
    """The caches for one template on one component at one size."""

    def __init__(self, dependencies: Dependencies, records_texts: bool) -> None:
        """With `records_texts`, equal texts of two items are not the same: each has its own translation."""
        self.dependencies, self.records_texts = dependencies, records_texts
        self.faces = AdaptiveCache()
        self.layers = [AdaptiveCache() for _ in dependencies.layers]
        self.stacked = {key: AdaptiveCache() for key in dependencies.stacked}
        self.recordings = {key: AdaptiveCache() for key in dependencies.stacks}
        self._variables = [
            (
                fields,
                frozenset(name for name, read in dependencies.variables.items() if read == fields),
                AdaptiveCache(),
            )
            for fields in dict.fromkeys(dependencies.variables.values())
        ]
        self._groups, self._repeating = AdaptiveCache(), self._repeating_fields()
        self._frozen: dict[int, tuple[Any, Hashable]] = {}

    def key(self, item: ItemView, fields: tuple[str, ...]) -> tuple[Hashable, ...] | None:
        """A cache key for these fields of the item; None if they may depend on other fields."""
        found: list[Hashable] = []
        values = item.item.fields
        for name in fields:
            value = values.get(name)
            if type(value) is Text:
                if "{{" in value.value:
                    return None
                found.append(
                    value if self.records_texts else value.value or (value.place.file,)
                )  # A blank cell is not `''`.
            elif value is not None or name == ANYTHING:
                return None
            elif name == "_others":
                others = item.others()
                if (key := self.key(item, others) if others else ()) is None:
                    return None
                found.append((others, key))
            else:
                found.append(getattr(item.item, ITEM_ATTRIBUTES[name]) if name in ITEM_ATTRIBUTES else None)
        return tuple(found)

    def cache_group(self, item: ItemView) -> CacheGroup:
        """Finds or starts the group of the item. Fields that turn out not to repeat stop counting."""
        key = self.key(item, self._repeating) if self._groups.miss_budget > 0 else None
        cache_group: CacheGroup | None = None if key is None else self._groups.find(key)
        if cache_group:
            return cache_group
        repeating, layers = set(self._repeating), enumerate(self.dependencies.layers)
        shared = [index for index, each in layers if key is not None and each and each.all_fields <= repeating]
        cache_group = CacheGroup([], dict.fromkeys(shared))
        for fields, names, value_cache in self._variables:
            if value_cache.miss_budget > 0 and (fields_key := self.key(item, fields)) is not None:
                if (store := value_cache.find(fields_key)) is None:
                    value_cache.keep(fields_key, store := {})
                cache_group.variables.append((names, store))
        if (repeating_now := self._repeating_fields()) != self._repeating:
            self._groups, self._repeating = AdaptiveCache(), repeating_now
        elif key is not None:
            self._groups.keep(key, cache_group)
        return cache_group

    def _repeating_fields(self) -> tuple[str, ...]:
        return tuple(
            sorted(
                {name for fields, _, value_cache in self._variables if value_cache.miss_budget > 0 for name in fields}
            )
        )

    def layer_key(
        self, item: ItemView, inputs: LayerInputs, scope: Scope, placed: Mapping[str, Any]
    ) -> Hashable | None:
        """A cache key for everything that a layer reads; None if it cannot be cached for this item."""
        fields = self.key(item, inputs.fields) if inputs.fields else ()
        if fields is None:
            return None
        try:
            values = map(scope.lookup, inputs.variables)
            frozen = self._frozen
            variables = [
                each if type(each) is float else (frozen.get(id(each)) or self._freeze_and_remember(each))[1]
                for each in values
            ]
        except Refusal:  # It may be behind a condition; if not, drawing the layer reports it.
            return None
        return (
            *fields,
            *variables,
            *[placed[layer].get(key) if layer in placed else None for layer, key in inputs.placed],
        )

    def _freeze_and_remember(self, value: Any) -> tuple[Any, Hashable]:
        """Freezes a value and remembers the result. The value is kept so that its `id` is not reused."""
        if len(self._frozen) >= MAX_ENTRIES:
            self._frozen.clear()
        self._frozen[id(value)] = pair = value, self._freeze(value)
        return pair

    def _freeze(self, value: Any) -> Hashable:
        kind = type(value)
        if kind is float or kind is str or isinstance(value, View):
            frozen: Hashable = value
            return frozen
        if isinstance(value, TranslatableText):
            return IdentityKey(value) if self.records_texts else (TranslatableText, value.as_text(False))
        if kind is list:
            return (list, *map(self._freeze, value))
        if kind is dict:
            return (dict, *value, *map(self._freeze, value.values()))
        return (id(kind), str(value)) if value is None or isinstance(value, (int, float, str)) else IdentityKey(value)


class SharedLayers(NamedTuple):
    """Finds the caches of a template's layers, for one item."""

    cache: LayerCache
    item: ItemView
    unshared: frozenset[int] = frozenset()
    """The `id()` of each layer that must be drawn afresh."""

    def outermost_store(
        self, index: int, scope: Scope, placed: Mapping[str, Any]
    ) -> tuple[AdaptiveCache | None, Hashable]:
        """The cache of one of the template's outermost layers and its key there; None if it is not worth caching."""
        store, inputs = self.cache.layers[index], self.cache.dependencies.layers[index]
        key = self.cache.layer_key(self.item, inputs, scope, placed) if inputs and store.miss_budget > 0 else None
        return (None, None) if key is None else (store, key)

    def store_for(self, layer: Layer, scope: Scope, where: Hashable) -> tuple[AdaptiveCache | None, Hashable]:
        """The cache of a layer in a stack and its key there; None if it is not worth caching."""
        store = self.cache.stacked.get(id(layer))
        if store is None or store.miss_budget <= 0 or id(layer) in self.unshared:
            return None, None
        key = self.cache.layer_key(self.item, self.cache.dependencies.stacked[id(layer)], scope, {})
        return (None, None) if key is None else (store, (key, where))

    def recordings_for(self, stack: Layer, scope: Scope) -> tuple[AdaptiveCache | None, Hashable]:
        """The stack's recordings, and a key for all that it reads except its varying texts; None if not worthwhile."""
        store = self.cache.recordings.get(id(stack))
        if store is None or store.miss_budget <= 0:
            return None, None
        key = self.cache.layer_key(self.item, self.cache.dependencies.stacks[id(stack)].inputs, scope, {})
        return (None, None) if key is None else (store, key)
