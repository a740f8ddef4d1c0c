"""The structure of a template file. Any value may be an expression, so values are checked later, in `layout`."""

from typing import Any, NamedTuple

from pnpress.problems import Problem
from pnpress.project.cards_format import KIND, read_language
from pnpress.project.model import Value
from pnpress.project.options import SIZE
from pnpress.project.schema import Anything, ListOf, MapOf, Record, Scalar, Validator, one_of
from pnpress.project.template_properties import LAYER_KINDS, PROPERTIES, Property

_KEYS_OF_OTHER_TOOLS = {
    "x y w h left top position": "write `box: [x, y, width, height]`",
    "image img src file icon svg": "write `picture`",
    "bold": "write `weight: bold`",
    "alpha transparency": "write `opacity`",
    "blend_mode mix-blend-mode": "write `blend`",
    "drop_shadow box-shadow text-shadow text_shadow": "write `shadow`",
    "curve bend": "write `arc`",
    "gradient": "write `fill: {gradient: [gold, red]}`",
    "background": "give a group or a stack a `fill`, or draw a `shape` before it",
    "border outline": "give a shape or a text `stroke` and `stroke_width`",
    "font_size font-size fontsize": "write `size`",
    "font_family font-family": "write `font`",
    "line_height line-height": "write `leading`",
    "flex flex_grow flex-grow": "write `grow`",
    "direction row column": "write `stack: right` or `stack: down`",
    "angle rotation": "write `rotate`",
    "when visible condition": "write `if`",
    "type kind": "a layer's own key says what it is: `text`, `picture` or `shape`",
}
_HINTS = {key: hint for keys, hint in _KEYS_OF_OTHER_TOOLS.items() for key in keys.split()}


class _PropertyValidator(NamedTuple):
    """Keeps a property's value as written, and gives its JSON Schema. Kinds of layer may have a row each."""

    rows: list[Property]

    def read(self, node: Value, name: str, problems: list[Problem]) -> Value:
        return node

    def json(self) -> dict[str, Any]:
        first, *others = self.rows
        schema = {"anyOf": [row.type.json() for row in self.rows]} if others else first.type.json()
        has_default = first.default is not None and all(row.default == first.default for row in others)
        return {**schema, "default": first.default} if has_default else schema


def _record_of(*owners: str) -> Record:
    by_name: dict[str, list[Property]] = {}
    for row in PROPERTIES:
        if not set(owners).isdisjoint(row.owners):
            by_name.setdefault(row.name, []).append(row)
    keys: dict[str, tuple[Validator, str]] = {
        name: (_PropertyValidator(rows), "; or ".join(row.description for row in rows))
        for name, rows in by_name.items()
    }
    return Record(keys, hints=_HINTS)


ANY_LAYER = _record_of(*LAYER_KINDS, "override")
STYLE = _record_of("style")
_BODY: dict[str, tuple[Validator, str]] = {
    "let": (MapOf(Anything()), "named values"),
    "styles": (MapOf(STYLE), "named text styles"),
    "layers": (ListOf(Anything({"$ref": "#/$defs/layer"})), "the layers, drawn in order"),
}
_DEFAULTS = Record(
    {
        "kind": (KIND, "cards, tokens or board"),
        "size": (SIZE, "a named size, or width x height"),
        "back": (one_of("same", "none"), "same draws the back with this template too"),
    }
)
TEMPLATE = Record(
    {
        "extends": (Scalar(), "a template to start from"),
        "starter_version": (one_of("2"), "2 always extends today's starter, never that of the first release"),
        "canvas": (SIZE, "the size that it is drawn for"),
        "cut": (Scalar(), "the outline to cut along: SVG path data, or an SVG file"),
        "folds": (Scalar(), "the lines to fold along, as SVG path data"),
        "defaults": (_DEFAULTS, "the keys that a component with this template has, unless it gives its own"),
        **_BODY,
        "languages": (MapOf(Record(_BODY), read_language), "what differs, by language"),
    }
)
