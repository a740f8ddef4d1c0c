"""Defines the names and values that an expression can read, with translatable text."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

from pnpress.markup.limits import Budget, check_length
from pnpress.markup.scalars import format_scalar, parse_scalar
from pnpress.problems import Refusal, nearest, suggest

_AS_FILTER = {"len": "x | length", "str": "x | string"} | {
    name: f"x | {name}" for name in ("int", "round", "abs", "sum")
}
_NAMES_ELSEWHERE = _AS_FILTER | dict.fromkeys(("card", "row", "this", "data", "self"), "item")
"""What pnpress has for names that other tools and languages use."""


class UnknownName(Refusal):
    """Raised for an undefined name.

    An `optional` name exists elsewhere, such as on other items. It is not a typo, and is false in a condition.
    """

    def __init__(self, name: str, known: Iterable[Any], owner: str = "", optional: bool = False) -> None:
        super().__init__(name, "unknown-name")
        self.name, self.known, self.owner, self.optional = name, known, owner, optional

    def __str__(self) -> str:
        if self.optional:
            return f"this item has no `{self.name}`; give it one, or guard it with `if` or `| default('')`"
        missing = f"`{self.owner}` has no `{self.name}`" if self.owner else f"`{self.name}` is not defined"
        if self.owner:
            return f"{missing}; {suggest(self.name, map(str, self.known))}"
        known = list(map(str, self.known))
        if self.name in _NAMES_ELSEWHERE and (_NAMES_ELSEWHERE[self.name] in known or self.name in _AS_FILTER):
            return f"{missing}; write `{_NAMES_ELSEWHERE[self.name]}`"
        if self.name[:1].isupper() and not nearest(self.name, known, 0.75):
            return f"{missing}; if it is a text, put it in quotes: '{self.name}'"
        return f"{missing}; {suggest(self.name, known)}"


class NoFields(UnknownName):
    """Raised when an expression reads a field of a text or a list."""

    def __str__(self) -> str:
        subject = f"`{self.owner}`" if self.owner else "this"
        remedy = "give it keys with values or, to loop over a component's items, write its `.items`"
        return f"{subject} is a text or a list, and has no `{self.name}`; {remedy}"


class BlankCell(str):
    """An empty cell of a table. It prints as nothing, and is not `defined`."""

    name = ""
    item: object = None

    def of(self, name: str, item: object) -> Self:
        self.name, self.item = name, item
        return self

    def refusal(self) -> "BlankNumber":
        message = f"the cell `{self.name}` is blank, and a number is needed; fill it in, or add `| default(0)`"
        refusal = BlankNumber(message, value="")
        refusal.name, refusal.item = self.name, self.item
        return refusal

    def _text_to_order(self, other: object) -> Any:
        if isinstance(other, (int, float)):
            raise self.refusal()
        return str(other) if isinstance(other, str) else other

    def __lt__(self, other: object) -> Any:
        return self._text_to_order(other) > ""

    def __le__(self, other: object) -> Any:
        return self._text_to_order(other) >= ""

    def __gt__(self, other: object) -> Any:
        return self._text_to_order(other) < ""

    def __ge__(self, other: object) -> Any:
        return self._text_to_order(other) <= ""


class BlankNumber(Refusal):
    """Raised when an expression computes with a blank cell, or compares it with a number."""

    name = ""


class ItemMapping:
    """Marks the mapping that an expression sees as an item, so that an error in a loop can name the item."""

    __slots__ = ()


class UnprintableList(Refusal):
    """A list was given where text is needed."""

    def __init__(self) -> None:
        super().__init__("a list cannot be printed as it is; write `| join(', ')` after it, or put `[text]` in quotes")


class TranslatableText:
    """Text that computes and compares as its source, and prints as its translation."""

    __slots__ = ()

    def as_text(self, printing: bool) -> str:
        """Returns the translation if `printing` is set, and the source otherwise."""
        raise NotImplementedError

    def __str__(self) -> str:
        return self.as_text(False)

    def __bool__(self) -> bool:
        return bool(source_value(self))

    def __eq__(self, other: object) -> bool:
        return bool(source_value(self) == source_value(other))

    def __hash__(self) -> int:
        return hash(source_value(self))


class TranslatableKeys:
    """A mapping whose keys are translatable text when an expression lists them."""

    __slots__ = ()

    def printable_keys(self) -> list[Any]:
        raise NotImplementedError


class DerivedText(TranslatableText):
    """The result of a string operation on translatable text, computed on demand for source or translation."""

    __slots__ = ("_compute", "_source")

    def __init__(self, compute: Callable[[bool], str]) -> None:
        self._compute = compute
        self._source: str | None = None

    def as_text(self, printing: bool) -> str:
        if printing:
            return check_length(self._compute(True))
        if self._source is None:
            self._source = check_length(self._compute(False))
        return self._source


class Lazy:
    """A value that is computed when its name is looked up."""

    __slots__ = ()

    def get(self) -> Any:
        raise NotImplementedError


class Scope:
    """The names that an expression can read, with its language and budget. Other names come from the parent."""

    __slots__ = ("budget", "language", "names", "parent")

    def __init__(self, names: Mapping[str, Any], language: str, budget: Budget, parent: "Scope | None" = None) -> None:
        self.names, self.language, self.budget, self.parent = names, language, budget, parent

    def child(self, names: Mapping[str, Any]) -> "Scope":
        return Scope(names, self.language, self.budget, self)

    def in_language(self, language: str) -> "Scope":
        return self if language == self.language else Scope(self.names, language, self.budget, self.parent)

    def lookup(self, name: str) -> Any:
        scope: Scope | None = self
        while scope is not None:
            if name in scope.names:
                value = scope.names[name]
                return value.get() if isinstance(value, Lazy) else value
            scope = scope.parent
        raise UnknownName(name, self._visible_names(name))

    def nearest_item(self) -> ItemMapping | None:
        """Returns the item that was named last, as by the innermost loop over items."""
        if type(self.names) is dict:
            for value in self.names.values():
                if isinstance(value, ItemMapping):
                    return value
        return self.parent.nearest_item() if self.parent else None

    def _visible_names(self, wanted: str) -> list[str]:
        """The names to suggest. A function is among them only if it begins like the wanted name."""
        values = self.names if type(self.names) is dict else {}
        own = [
            name for name in self.names if not callable(values.get(name)) or (len(name) > 3 and name[:3] == wanted[:3])
        ]
        return [*own, *(self.parent._visible_names(wanted) if self.parent else ())]


def source_value(value: Any) -> Any:
    """Returns translatable text as its source, parsed for computing, and any other value unchanged."""
    return parse_scalar(value.as_text(False)) if isinstance(value, TranslatableText) else value


def to_text(value: Any, printing: bool) -> str:
    """Converts a value to text, translated if `printing` is set. Lists, mappings and functions are refused."""
    if type(value) is str:
        return value
    if isinstance(value, TranslatableText):
        return value.as_text(printing)
    if isinstance(value, (list, tuple)):
        raise UnprintableList
    if isinstance(value, Mapping):
        raise Refusal(f"a mapping cannot be printed as it is; name one of its keys: {', '.join(map(str, value))}")
    if callable(value):
        raise Refusal("a function cannot be printed; call it with `(…)`")
    return format_scalar(value)


def apply_to_text(operation: Callable[..., str], values: Iterable[Any], budget: Budget) -> Any:
    """Applies a string operation to values. The result is translatable if any of them is."""
    operands = list(values)

    def compute(printing: bool) -> str:
        if not budget.active:
            with budget.task():
                return compute(printing)
        budget.charge(len(operands))
        result: str = budget.charge_for(operation(*(budget.charge_for(to_text(each, printing)) for each in operands)))
        return result

    return DerivedText(compute) if any(isinstance(each, TranslatableText) for each in operands) else compute(False)


def get_member(base: Any, key: Any, owner: str = "") -> Any:
    """Returns `base.key` or `base[key]`. It reads only data, never an attribute of a Python object."""
    if type(key) is not str:
        key = source_value(key)
        if callable(key):
            raise Refusal("a function cannot be a key; call it with `(…)`")
    if isinstance(base, (list, tuple, str, TranslatableText)):
        sequence = base.as_text(False) if isinstance(base, TranslatableText) else base
        if isinstance(key, slice) or (isinstance(key, int) and -len(sequence) <= key < len(sequence)):
            if isinstance(base, TranslatableText) and isinstance(key, slice):
                return DerivedText(lambda printing: base.as_text(printing)[key])
            return sequence[key]
        if isinstance(key, str):
            raise NoFields(key, (), owner)
        raise UnknownName(str(key), range(min(len(sequence), 9)), owner)
    if type(base) is not dict and not isinstance(base, Mapping):
        raise UnknownName(str(key), (), owner)
    try:
        return base[key]
    except KeyError:
        if type(key) is not str and str(key) in base:
            return base[str(key)]
        optional = key in getattr(base, "optional", ())
        missing = UnknownName(str(key), base, owner, optional)
        missing.item = base if optional and isinstance(base, ItemMapping) else None
        raise missing from None
