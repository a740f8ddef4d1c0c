"""The types that a template property can have, and the JSON Schema of each.

A type only describes values. `layout.template.values` reads them, because colours and paths belong to a later stage.
"""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, assert_never

from pnpress.project.sizes import LENGTH_PATTERN

MAX_NUMBER = 100_000
"""No number in a template is larger. Lengths are in mm."""
MAX_STOPS, MAX_BLUR = 64, 50
GRADIENT_KEYS = ("gradient", "stops", "angle", "radial", "centre", "radius")

TypeName = Literal[
    "string",
    "flag",
    "choice",
    "number",
    "numbers",
    "colour",
    "visible_colour",
    "colour_map",
    "paint",
    "visible_paint",
    "shadow",
    "fraction",
    "clip",
    "mask",
    "box",
    "points",
    "path",
    "focus",
    "dashes",
    "spaces",
    "size",
    "grid",
    "entries",
    "optional_width",
    "font_size",
    "font_weight",
    "font_features",
    "condition",
    "text",
    "variables",
    "layers",
]


class PropertyType(NamedTuple):
    """What a property accepts. An expression may replace the value, or any entry of a list."""

    name: TypeName
    minimum: float = -MAX_NUMBER
    maximum: float = MAX_NUMBER
    choices: tuple[str, ...] = ()
    lengths: tuple[int, ...] = ()
    """How many entries a list of numbers may have; any number of them if this is empty."""

    def json(self) -> dict[str, Any]:
        """The JSON Schema of a value of this type."""
        number = {"type": "number", "minimum": self.minimum, "maximum": self.maximum}
        length = _value(number, _LENGTH)
        match self.name:
            case "string" | "text" | "condition":
                return {"type": ["string", "number", "boolean", "null"]}
            case "flag":
                return _value({"type": ["boolean", "null"]}, {"enum": [0, 1]}, *_words(("true", "false", "yes", "no")))
            case "choice":
                return _value(*_words((*self.choices, "centre") if "center" in self.choices else self.choices))
            case "number" | "font_size":
                return length
            case "optional_width":
                return _value(number, _LENGTH, {"enum": [False, None, "", "false", "no"]})
            case "numbers" | "focus" | "dashes" | "spaces" | "grid":
                single = [length] if 1 in (self.lengths or (1,)) else []
                return _value(*single, *(_list(length, count) for count in self.lengths or (None,)))
            case "colour":
                return _value(_COLOUR, *_words(("none", "transparent", "")), {"type": "null"})
            case "visible_colour":
                return _value(_COLOUR)
            case "paint" | "visible_paint":
                return {
                    "anyOf": [PropertyType("colour" if self.name == "paint" else "visible_colour").json(), _gradient()]
                }
            case "shadow":
                parts = {**_list(_value({"type": "number"}, _LENGTH, _COLOUR)), "minItems": 2, "maxItems": 4}
                return _value(parts, {"enum": [False, None, "", "none"]})
            case "fraction":
                return _value(number, _PERCENTAGE)
            case "clip":
                return _value(*_words((*self.choices, "none")), {"type": "object", "required": ["shape"]})
            case "mask":
                return {"type": ["string", "object", "null"]}
            case "colour_map":
                return _value({"type": "object", "additionalProperties": PropertyType("colour").json()})
            case "box":
                return _value(*_words(self.choices), _list(_value(number, _LENGTH, _PERCENTAGE), 4))
            case "size":
                return _value(number, _LENGTH, _PERCENTAGE, {"enum": [None, ""]})
            case "points":
                return _value(_list(_value(_list(length, 2))))
            case "path":
                return _value(_matching(r"[Mm][\s\S]*"))
            case "entries":
                return _value({**number, "type": "integer"}, _matching(r"\d*"), {"type": ["array", "object"]})
            case "font_weight":
                return _value(number, _matching(r"[1-9]\d\d"), *_words(self.choices))
            case "font_features":
                tags = _value(_matching(r"([+-]?[A-Za-z0-9]{4}\s*)*"))
                return _value(tags, _list(tags))
            case "variables":
                return {"type": "object"}
            case "layers":
                return _list({"$ref": "#/$defs/layer"})
        assert_never(self.name)


def colour_schema() -> dict[str, Any]:
    """The JSON Schema of a colour that can be seen; the types refer to it as `#/$defs/colour`."""
    from PIL import ImageColor

    hexadecimal = _matching("#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})")
    return {"anyOf": [hexadecimal, _matching(r"[Rr][Gg][Bb][Aa]?\(.*\)"), *_words(sorted(ImageColor.colormap))]}


def _gradient() -> dict[str, Any]:
    fraction = PropertyType("fraction", -1, 4).json()
    keys = {
        "gradient": _value({**_list(PropertyType("colour").json()), "minItems": 2, "maxItems": MAX_STOPS}),
        "stops": _value(_list(PropertyType("fraction", 0, 1).json())),
        "angle": PropertyType("number").json(),
        "radial": PropertyType("flag").json(),
        **dict.fromkeys(("centre", "center"), _value(_list(fraction, 2))),
        "radius": fraction,
    }
    return {"type": "object", "properties": keys, "required": ["gradient"], "additionalProperties": False}


def _value(*literals: dict[str, Any]) -> dict[str, Any]:
    return {"anyOf": [*literals, {"type": "string", "pattern": r"\{\{"}]}


def _list(entry: dict[str, Any], length: int | None = None) -> dict[str, Any]:
    return {"type": "array", "items": entry, **({"minItems": length, "maxItems": length} if length else {})}


def _matching(pattern: str) -> dict[str, Any]:
    return {"type": "string", "pattern": rf"^\s*({pattern})\s*$"}


def _words(words: Iterable[str]) -> tuple[dict[str, Any], ...]:
    """A list for an editor to suggest from, and a pattern that accepts the same words in any letter case."""
    listed = list(words)
    any_case = ("".join(f"[{letter}{letter.upper()}]" for letter in word) for word in listed)
    return {"enum": listed}, _matching("|".join(any_case))


_LENGTH = _matching(LENGTH_PATTERN)
_PERCENTAGE = _matching(r"[+-]?[\d.]+\s*%")
_COLOUR = {"$ref": "#/$defs/colour"}
