"""Presents a game to expressions as `values`, `game`, `item` and the components."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from pnpress.markup.filters import to_list
from pnpress.markup.functions import FUNCTIONS
from pnpress.markup.inline import unmarked
from pnpress.markup.interpolation import has_expressions, has_words, parse
from pnpress.markup.limits import Budget
from pnpress.markup.scalars import parse_scalar
from pnpress.markup.scope import (
    BlankCell,
    DerivedText,
    ItemMapping,
    Scope,
    TranslatableKeys,
    TranslatableText,
    UnknownName,
    apply_to_text,
)
from pnpress.problems import Refusal
from pnpress.project.cards_format import ABOUT
from pnpress.project.model import ITEM_ATTRIBUTES, Component, Game, Item, KeyedMapping, Text, Value
from pnpress.project.tiles import fields_without_room, most_tiles
from pnpress.project.unused import fields_named

Translate = Callable[[Text], tuple[Text, str]]
"""Returns the translation to print for a source text, and the language that it is in."""

_WORK_PER_PHRASE = 5
_MAX_SHORT_LABEL = 14
_MAX_SHORT_VALUE = 10


class Phrase(TranslatableText):
    """A translatable text from a user's file, with the scope of its expressions."""

    __slots__ = ("_source", "scope", "text", "translate")

    def __init__(self, text: Text, scope: Scope, translate: Translate | None) -> None:
        self.text, self.scope, self.translate = text, scope, translate
        self._source = None if "{" in text.value else text.value

    def as_text(self, printing: bool) -> str:
        if printing and self.translate:
            translation, language = self.translate(self.text)
            if "{" not in translation.value:
                return translation.value
            return _evaluate(translation, self.scope.in_language(language), has_statements(self.text), True)
        if self._source is None:
            self._source = _evaluate(self.text, self.scope, has_statements(self.text), False)
        return self._source


def _evaluate(text: Text, scope: Scope, statements: bool, printing: bool) -> str:
    if not has_expressions(text.value, statements):
        return text.value
    try:
        scope.budget.charge(_WORK_PER_PHRASE)
        return parse(text.value, statements).fill(scope, printing)
    except Refusal as refusal:
        raise refusal.at(text.place) from None


def has_statements(text: Text) -> bool:
    """Returns whether `{% … %}` works in this text, which it does only in a booklet."""
    return text.context.startswith("rules/")


def view(value: Value, scope: Scope, translate: Translate | None) -> Any:
    """Returns a model value as expressions see it.

    A scalar becomes a number, translatable text, or the value of its single expression. Lists and mappings contain such
    values.
    """
    if not isinstance(value, Text):
        return (
            [view(each, scope, translate) for each in value]
            if isinstance(value, list)
            else MappingView(value, scope, translate)
        )
    text, statements = value.value, has_statements(value)
    try:
        if not has_expressions(text, statements):
            return Phrase(value, scope, translate) if has_words(text) else parse_scalar(text)
        parsed = parse(text, statements)
        if parsed.has_words:
            if parsed.is_choice:
                with suppress(Refusal):  # The phrase reports it, if it is ever used.
                    if isinstance(chosen := parsed.value(scope), list | Mapping):
                        return chosen
            return Phrase(value, scope, translate)
        if parsed.whole:
            return parsed.value(scope)
    except Refusal as refusal:
        raise refusal.at(value.place) from None
    return DerivedText(lambda printing: _evaluate(value, scope, statements, printing))


class View(Mapping[str, Any]):
    """A read-only mapping over part of a game. Views compare by identity, so comparing never evaluates a whole game."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class MappingView(View, TranslatableKeys):
    """A YAML mapping whose values are evaluated when they are read."""

    __slots__ = ("_scope", "_translate", "_values")

    def __init__(self, values: Mapping[str, Value], scope: Scope, translate: Translate | None) -> None:
        self._values, self._scope, self._translate = values, scope, translate

    def __getitem__(self, key: str) -> Any:
        self._scope.budget.charge(1)
        return view(self._values[key], self._scope, self._translate)

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def printable_keys(self) -> list[Any]:
        texts = self._values.key_texts if isinstance(self._values, KeyedMapping) else {}
        return [
            Phrase(texts[key], self._scope, self._translate)
            if key in texts and "{{" not in key and has_words(key)
            else key
            for key in self._values
        ]


class ItemView(View, ItemMapping):
    """An item as expressions see it: its fields, `id`, `count`, `_number` and `_others`."""

    __slots__ = ("_others", "component", "item", "scope")

    def __init__(self, component: "ComponentView", item: Item) -> None:
        self.component, self.item = component, item
        self._others: tuple[str, ...] | None = None
        self.scope = component.names.scope.child({"item": self, "component": component})

    @property
    def optional(self) -> frozenset[str]:
        """The fields that any item of the component has. Reading one that this item lacks is not a typo."""
        return self.component.fields()

    def __getitem__(self, key: str) -> Any:
        if key in self.item.fields:
            self.scope.budget.charge(1)
            value = self.item.fields[key]
            if isinstance(value, Text) and not value.value and self.component.component.is_cell(key, value):
                return BlankCell().of(key, self)
            return view(value, self.scope, self.component.names.translate)
        if key == "_others":
            return [self._other(name) for name in self.others()]
        return getattr(self.item, ITEM_ATTRIBUTES[key])

    def __iter__(self) -> Iterator[str]:
        return iter(("id", "count", *self.item.fields))

    def others(self) -> tuple[str, ...]:
        """Returns the non-empty fields that the item's templates do not read by name."""
        if self._others is None:
            component = self.component.component
            named = self.component.names.fields_read_by(component.front_of(self.item), component.back_of(self.item))
            named |= component.unlisted
            unnamed = [each for each in self.item.fields.items() if each[0] not in named]
            self._others = tuple(name for name, value in unnamed if _is_filled(value, name in component.labels))
        return self._others

    def _other(self, name: str) -> dict[str, Any]:
        component, budget = self.component.component, self.scope.budget
        default_label = name.replace("_", " ").capitalize()
        header = component.labels.get(name) or Text(default_label, self.item.place, f"{component.id}/_labels/{name}")
        label, value = view(header, self.scope, self.component.names.translate), _join_values(self[name], budget)
        line = apply_to_text(_label_line, (label, value), budget)
        short = len(header.value) <= _MAX_SHORT_LABEL and self.component.is_short(name)
        tile = short and name not in self.component.without_tile()
        return {"name": name, "label": label, "value": value, "line": line, "short": short, "tile": tile}


def _is_filled(value: Value, from_table: bool) -> bool:
    return bool(value.value) if isinstance(value, Text) else bool(value) or not from_table


def _label_line(label: str, value: str) -> str:
    """Returns `**Label:** value`, escaping an asterisk in the label, as in `Attack*`, so that the bold stays open."""
    plain = unmarked(label) if label.count("*") > 1 else label
    return "**" + plain.rstrip(":").replace("*", "\\*") + f":** {value}"


def _join_values(value: Any, budget: Budget) -> Any:
    """Converts a list or a mapping to comma-separated text."""
    if isinstance(value, Mapping):
        value = [
            apply_to_text("{} {}".format, (key, _join_values(value[key], budget)), budget) for key in to_list(value)
        ]
    if isinstance(value, list):
        return apply_to_text(lambda *parts: ", ".join(parts), [_join_values(each, budget) for each in value], budget)
    return value


class ComponentView(View):
    """A component as expressions see it: its properties, `items`, and each item by id."""

    __slots__ = ("_fields", "_items", "_short", "_types", "_without_tile", "component", "names")

    def __init__(self, names: "GameNames", component: Component) -> None:
        self.names, self.component = names, component
        self._items: dict[str, ItemView] = {}
        self._fields: frozenset[str] | None = None
        self._short: dict[str, bool] = {}
        self._types: list[str] | None = None
        self._without_tile: set[str] | None = None

    def without_tile(self) -> set[str]:
        """Returns the short fields for which some item has no room among its tiles."""
        if self._without_tile is None:
            component, room = self.component, most_tiles(self.component.size)
            labels = {
                name: component.labels[name].value if name in component.labels else name for name in self.fields()
            }
            short = {name for name, label in labels.items() if len(label) <= _MAX_SHORT_LABEL and self.is_short(name)}
            items = component.items if len(short) > room else ()
            cards = (tuple(name for name in ItemView(self, item).others() if name in short) for item in items)
            self._without_tile = fields_without_room(cards, room)
        return self._without_tile

    def is_short(self, field: str) -> bool:
        """Returns whether the field is short in every item, so that all cards can show it the same way."""
        if field not in self._short:
            values = (item.fields[field] for item in self.component.items if field in item.fields)
            self._short[field] = all(
                isinstance(each, Text) and len(each.value) <= _MAX_SHORT_VALUE and "\n" not in each.value
                for each in values
            )
        return self._short[field]

    def types(self) -> list[str]:
        """Returns the distinct values of the items' `type` field, sorted."""
        if self._types is None:
            values = (item.fields.get("type") for item in self.component.items)
            self._types = sorted({each.value for each in values if isinstance(each, Text) and each.value})
        return self._types

    def fields(self) -> frozenset[str]:
        """Returns the name of every field that any item has."""
        if self._fields is None:
            self._fields = frozenset(name for item in self.component.items for name in item.fields)
        return self._fields

    def __getitem__(self, key: str) -> Any:
        component = self.component
        match key:
            case "id" | "kind":
                return getattr(component, key)
            case "total":
                self.names.scope.budget.charge(len(component.items) // 64)
                return component.total
            case "last_number":
                return len(component.items) + component.left_out
            case "types":
                return self.types()
            case "width" | "height":
                return getattr(component.size, key)
            case "title":
                return view(component.title, self.names.scope, self.names.translate) if component.title else ""
        if not self._items:
            self._items = {item.id: ItemView(self, item) for item in component.items}
        if key == "items":
            self.names.scope.budget.charge(len(component.items))
            return list(self._items.values())
        return self._items[str(key)]

    def __iter__(self) -> Iterator[str]:
        return iter(("total", "items", "title", *(item.id for item in self.component.items)))


class GameNames:
    """The top-level names of one game's expressions. With `translate`, its texts print in `language`."""

    def __init__(self, game: Game, translate: Translate | None = None, language: str | None = None) -> None:
        self.game, self.translate = game, translate
        self.known: dict[str, Any] = {}
        self.scope = Scope(self.known, game.language, Budget())
        self.components = {key: ComponentView(self, each) for key, each in game.components.items()}
        self._fields_read: dict[tuple[str, ...], frozenset[str]] = {}
        about_texts = {**dict.fromkeys(ABOUT, Text("", game.place)), **game.about, "title": game.title}
        about: Any = MappingView(about_texts, self.scope, translate)
        self.known |= self.components | dict(FUNCTIONS)
        self.known |= {
            "values": MappingView(game.values, self.scope, translate),
            "game": ChainMap({"id": game.id, "language": language or game.language}, about),
            "components": self.components,
            "press": self.press,
        }

    def item(self, component: str, item: Item) -> ItemView:
        return ItemView(self.components[component], item)

    def press(self, key: str, **names: Any) -> Phrase:
        """Returns one of pnpress's built-in texts, whose source language is English."""
        if key not in self.game.press:
            raise UnknownName(key, self.game.press, "press")
        return Phrase(self.game.press[key]["en"], self.scope.child(names).in_language("en"), self.translate)

    def fields_read_by(self, *templates: Text | None) -> frozenset[str]:
        """Returns the item fields that these templates read by name."""
        names = tuple(each.value for each in templates if each)
        if names not in self._fields_read:
            self._fields_read[names] = fields_named(self.game, names)
        return self._fields_read[names]
