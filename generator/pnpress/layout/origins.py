"""Follows a bad value from a bundled starter template back to the line where the user wrote it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pnpress.layout.template.dependencies import paths_in
from pnpress.layout.template.styles import with_style
from pnpress.problems import Place, Refusal
from pnpress.project.files import bundled_root
from pnpress.project.format_1 import FOLDER
from pnpress.project.model import Game, Item, Template, Text, Value, texts_in
from pnpress.project.templates import values_of, walk_layers


class ValueOrigin(NamedTuple):
    """A value that the user wrote, and the name that it has there."""

    name: str
    text: Text
    in_item: bool = False


def is_starter(place: Place) -> bool:
    """Whether the place is in a bundled starter template, which the user cannot edit."""
    return Path(place.file).absolute().parent in _starter_folders()


@cache
def _starter_folders() -> tuple[Path, ...]:
    templates = bundled_root() / "templates"
    return templates / "starter", templates / FOLDER / "starter"


def find_origin(
    game: Game, templates: Sequence[Template], item: Item | None, place: Place, keys: Sequence[str], value: str | None
) -> ValueOrigin | None:
    """Returns the user's value that reaches `place` in the first of `templates` where one does.

    `keys` narrows a layer to some of its properties. One that is exactly `value` comes first, and an item's field last.
    """
    for template in templates:
        reached = _reached(game, template, item, _values_at(template, place, keys))
        if own := [each for each in reached if not is_starter(each.text.place)]:
            return min(own, key=lambda each: (each.text.value.strip() != value, each.in_item))
    # A template that is drawn with `use` gets its values from the `let` of another.
    written = (pair for template in templates for pair in _variables(template))
    origins = (ValueOrigin(name, text) for name, each in written for text in texts_in(each))
    return next((each for each in origins if each.text.value == value and not is_starter(each.text.place)), None)


def _values_at(template: Template, place: Place, keys: Sequence[str]) -> list[tuple[str, Value]]:
    """The properties named by `keys` of the layer that starts at `place`, or else the values written on that line."""
    for layer in (each for each in walk_layers(template.layers) if keys and each.place == place):
        style, properties = layer.properties.get("style"), dict(layer.properties)
        with suppress(Refusal):
            properties = with_style(template, style.value if isinstance(style, Text) else "", properties)
        return [(key, properties[key]) for key in keys if key in properties]
    on_line = [pair for pair in values_of(template) if any(text.place == place for text in texts_in(pair[1]))]
    return [pair for pair in on_line if pair[0] in keys] or on_line


def _variables(template: Template) -> Iterator[tuple[str, Value]]:
    yield from template.let.items()
    for layer in walk_layers(template.layers):
        if isinstance(let := layer.properties.get("let"), dict):
            yield from let.items()


def _reached(
    game: Game, template: Template, item: Item | None, start: Iterable[tuple[str, Value]]
) -> Iterator[ValueOrigin]:
    """Yields the texts of these values and of all that they read, nearest first."""
    pending, seen = [(name, value, False) for name, value in start], set[tuple[str, ...]]()
    variables = list(_variables(template))
    for name, value, in_item in pending:  # The loop also visits what it appends.
        yield from (ValueOrigin(name, text, in_item) for text in texts_in(value))
        for path in sorted({each[:2] for each in paths_in([(name, value)])} - seen):
            seen.add(path)
            pending += ((key, each, False) for key, each in variables if key == path[0])
            fields = game.values if path[0] == "values" else item.fields if item and path[0] == "item" else {}
            if path[-1] in fields:
                pending.append((path[-1], fields[path[-1]], path[0] == "item"))
