"""Defines validators for YAML values. Each reads a node, reports every error at its line, and gives its JSON Schema."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from pnpress.problems import Problem, Refusal, problem, suggest
from pnpress.project.model import Text, Value
from pnpress.project.yaml_source import YamlMapping, place_of

ANY_SCALAR = {"type": ["string", "number", "boolean"]}


class Validator(Protocol):
    """Checks and converts one kind of YAML value."""

    def read(self, node: Value, name: str, problems: list[Problem]) -> Any:
        """Returns the converted value, or None after adding an error to `problems`."""

    def json(self) -> dict[str, Any]: ...


class Scalar(NamedTuple):
    """Validates a single value, optionally converting it."""

    convert: Callable[[str], Any] | None = None
    """Converts the text. Without it, the value is the `Text` itself."""
    schema: Mapping[str, Any] = ANY_SCALAR

    def read(self, node: Value, name: str, problems: list[Problem]) -> Any:
        if not isinstance(node, Text):
            return _report_wrong_type(node, name, "one value; if it is text, put it in quotes", problems)
        try:
            return self.convert(node.value.strip()) if self.convert else node
        except Refusal as refusal:
            problems.append(problem(refusal.code, f"`{name}`: {refusal}", node.place))
            return None

    def json(self) -> dict[str, Any]:
        return dict(self.schema)


class Anything(NamedTuple):
    """Accepts any value unchanged."""

    schema: Mapping[str, Any] = {}

    def read(self, node: Value, name: str, problems: list[Problem]) -> Any:
        return node

    def json(self) -> dict[str, Any]:
        return dict(self.schema)


class ListOf(NamedTuple):
    """Validates a list. A single value counts as a list of one."""

    entry: Validator

    def read(self, node: Value, name: str, problems: list[Problem]) -> Any:
        if isinstance(node, dict):
            return _report_wrong_type(node, name, "a list; begin each entry with `- `", problems)
        nodes = [] if _is_empty(node) else [node] if isinstance(node, Text) else node
        return tuple(value for each in nodes if (value := self.entry.read(each, name, problems)) is not None)

    def json(self) -> dict[str, Any]:
        return {"anyOf": [{"type": "array", "items": self.entry.json()}, self.entry.json()]}


class MapOf(NamedTuple):
    """Validates a mapping whose keys the user chooses."""

    entry: Validator
    key: Callable[[str], str] = str

    def read(self, node: Value, name: str, problems: list[Problem]) -> Any:
        if not isinstance(node, YamlMapping):
            return (
                {}
                if _is_empty(node)
                else _report_wrong_type(node, name, "names with values, as `name: value`", problems)
            )
        found = {}
        for key, each in node.items():
            checked = Scalar(self.key).read(Text(key, node.places[key]), name, problems)
            if (value := self.entry.read(each, key, problems)) is not None and checked is not None:
                found[checked] = value
        return found

    def json(self) -> dict[str, Any]:
        return {"type": "object", "additionalProperties": self.entry.json()}


class Fields(dict[str, Any]):
    """The valid values that a `Record` read. `node` has their lines, and `valid` is false if any was rejected."""

    node: YamlMapping
    valid: bool


class Record(NamedTuple):
    """Validates a mapping with known keys."""

    keys: Mapping[str, tuple[Validator, str]]
    """Each key's validator and description."""
    required: Sequence[str] = ()
    open: bool = False
    """Whether unknown keys are accepted, unchanged."""
    short_for: str | None = None
    """The key that gets the value when a scalar is given in place of the mapping."""
    hints: Mapping[str, str] = {}
    """For keys that other tools have, what to write here."""
    example: str = ""
    """What to write, for a user who gave a list or one value."""

    def read(self, node: Value, name: str, problems: list[Problem]) -> Any:
        if isinstance(node, Text) and (self.short_for or _is_empty(node)):
            scalar, node = node, YamlMapping(node.place)
            if self.short_for:
                node[self.short_for], node.places[self.short_for] = scalar, scalar.place
        if not isinstance(node, YamlMapping):
            expected = "keys with values, such as " + ", ".join(list(self.keys)[:3])
            return _report_wrong_type(node, name, f"{expected}; {self.example}" if self.example else expected, problems)
        found = Fields()
        found.node, found.valid = node, True
        for key, each in node.items():
            if key in self.keys:
                if (value := self.keys[key][0].read(each, key, problems)) is not None:
                    found[key] = value
                found.valid &= value is not None
            elif self.open and not key.startswith("_"):
                found[key] = each
            else:
                owner = name if " " in name else f"`{name}`"
                message = f"`{key}` is not a key of {owner}; {self.hints.get(key) or suggest(key, self.keys)}"
                problems.append(problem("unknown-key", message, node.places[key]))
                found.valid = False
        for key in (each for each in self.required if each not in node):
            problems.append(problem("missing-key", f"`{name}` needs `{key}` ({self.keys[key][1]})", node.place))
        return found if all(key in found for key in self.required) else None

    def json(self) -> dict[str, Any]:
        schema = {
            "type": "object",
            "properties": {
                key: {**validator.json(), "description": description}
                for key, (validator, description) in self.keys.items()
            },
            "required": list(self.required),
            "additionalProperties": self.open,
        }
        return {"anyOf": [schema, {"type": "string"}]} if self.short_for else schema


def one_of(*choices: str) -> Scalar:
    """Returns a validator that accepts one of these words, in any letter case."""
    return Scalar(lambda text: read_choice(text, choices), {"enum": list(choices)})


def read_choice(text: str, choices: Sequence[str]) -> str:
    if text.lower() not in choices:
        raise Refusal(f"`{text}` is not one of the choices; {suggest(text, choices)}", value=text)
    return text.lower()


def read_id(text: str) -> str:
    if not re.fullmatch(r"[^\W_][\w-]{0,63}", text):
        raise Refusal(f"`{text[:70]}` cannot be an id; use up to 64 letters, digits, `-` and `_`", "bad-id")
    return text


def read_flag(text: str) -> bool:
    return read_choice(text, ("true", "false", "yes", "no")) in ("true", "yes")


def number_between(minimum: float, maximum: float, read: Callable[[str], float] = float) -> Callable[[str], float]:
    """Returns a function that parses a number and checks that it is in range."""

    def convert(text: str) -> float:
        try:
            number = read(text)
        except Refusal:
            raise
        except ValueError:
            raise Refusal(f"`{text}` is not a number") from None
        if not minimum <= number <= maximum:
            raise Refusal(f"`{text}` is out of range; give from {minimum:g} to {maximum:g}")
        return number

    return convert


def _is_empty(node: Value) -> bool:
    return isinstance(node, Text) and not node.value


def _report_wrong_type(node: Value, name: str, expected: str, problems: list[Problem]) -> Any:
    problems.append(problem("bad-value", f"`{name}` takes {expected}", place_of(node)))
    return None
