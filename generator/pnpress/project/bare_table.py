"""Makes a game of a table or a folder of pictures that is built on its own, with no cards.yaml."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pnpress.markup.languages import is_right_to_left
from pnpress.problems import Place, Problem
from pnpress.project.cards_format import RESERVED_COMPONENTS, read_language
from pnpress.project.files import Files
from pnpress.project.games import read_game
from pnpress.project.ids import slug
from pnpress.project.model import Game, Text, texts_in
from pnpress.project.pictures.finished import FRONT_TEMPLATE
from pnpress.project.schema import Fields
from pnpress.project.tables.columns import find_columns
from pnpress.project.tables.language import LANGUAGE_NAMES, guess_language
from pnpress.project.tables.sheets import card_sheets
from pnpress.project.tables.titles import title_from
from pnpress.project.template_loader import TemplateLoader
from pnpress.project.totals import Totals
from pnpress.project.yaml_source import YamlMapping


def read_bare_table(file: Path, flags: Mapping[str, Any], wanted: Sequence[str], templates: TemplateLoader) -> Game:
    """`flags` are the table keywords of `load`, and `wanted` the languages asked for."""
    place = Place(templates.files.label(file), 1)
    game_id, game_keys = _id_and_keys(file.stem, place, wanted, templates.files)
    components = {}
    for component_id, keys in table_components(templates.files, file, flags).items():
        fields = components[component_id] = Fields(keys, source=Text(f"./{file.name}", place))
        fields.node, fields.valid = YamlMapping(place), True
        if "picture_bleed" in keys:
            fields.setdefault("template", FRONT_TEMPLATE)
        fields.update(
            {key: Text(fields[key], place) for key in ("title", "template", "picture_bleed") if key in fields}
        )
    game = read_game(game_id, game_keys | {"components": components}, place, templates, Totals())
    if not wanted and (language := _language_of(game)) != game.language:
        message = f"the text looks like {LANGUAGE_NAMES[language]}, "
        if is_right_to_left(language):  # As English, its cards would be laid out the wrong way round.
            game = replace(game, language=language, languages=(language,))
            message += f"so it is built as `{language}`, from right to left; `--lang` sets another language"
        else:
            message += f"but is labelled `en`; build it with `--lang {language}`, "
            message += "which sets its quotation marks and the language of the PDF"
        templates.problems.append(Problem("note", "table-language", message, game.place.file))
    templates.problems[:] = [replace(each, game=game_id) for each in templates.problems]
    return game


def read_picture_folder(bleed: str | None, wanted: Sequence[str], templates: TemplateLoader) -> Game:
    """Makes a game of the pictures in the project's folder. `bleed` is what they include, if the user said so."""
    from pnpress.project.pictures.folder import read_folder

    files = templates.files
    place, decks = Place(files.label(files.root), 0), read_folder(files, bleed, templates.problems)
    game_id, keys = _id_and_keys(files.root.name, place, wanted, files)
    game = read_game(game_id, keys | {"components": {}}, place, templates, Totals(), decks=decks)
    templates.problems[:] = [replace(each, game=game_id) for each in templates.problems]
    return game


def _id_and_keys(name: str, place: Place, wanted: Sequence[str], files: Files) -> tuple[str, dict[str, Any]]:
    """Returns a game's id, with its title and its language: the first one wanted that has no PO file."""
    game_id = name.strip(". ") or "deck"
    languages = [read_language(each) for each in wanted]
    translated = [each for each in languages if (files.root / "locales" / game_id / f"{each}.po").exists()]
    own = next((each for each in languages if each not in (*translated, "pseudo")), "en")
    return game_id, {"title": Text(title_from(game_id) or "Cards", place), "language": own}


def table_components(files: Files, file: Path, flags: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """Returns the keys of each component, by its id: one `deck`, or with `all_sheets` one for each sheet of cards."""
    keys = {key: value for key, value in flags.items() if value and key != "all_sheets"}
    sheets = card_sheets(files.read(file), keys.get("columns", {}).values()) if flags.get("all_sheets") else {}
    if len(sheets) < 2:
        return {"deck": keys}
    components: dict[str, dict[str, Any]] = {}
    for sheet, headers in sheets.items():
        # A flag applies to the sheets that have its column. One that fits no sheet stays, and is reported.
        def applies(header: str, own: Sequence[str] = headers) -> bool:
            return _has(own, header) or not any(_has(each, header) for each in sheets.values())

        own_keys: dict[str, Any] = {"title": title_from(sheet), "sheet": sheet}
        own_keys |= {key: keys.get(key) for key in ("headers", "picture_bleed", "template")}
        own_keys["columns"] = {name: header for name, header in keys.get("columns", {}).items() if applies(header)}
        for key in ("skip", "lists"):
            entries = (
                part for each in keys.get(key, ()) for part in ([each] if _has(headers, each) else each.split(","))
            )
            own_keys[key] = list(filter(applies, entries))
        component_id = slug(sheet) or "sheet"
        while component_id in (*components, *RESERVED_COMPONENTS):
            component_id += "-2"
        components[component_id] = {key: value for key, value in own_keys.items() if value}
    return components


def _has(headers: Sequence[str], header: str) -> bool:
    return bool(find_columns(header, dict(enumerate(headers))))


def _language_of(game: Game) -> str:
    components = game.components.values()
    return guess_language(
        (label.value for each in components for label in each.labels.values()),
        (
            text.value
            for each in components
            for item in each.items
            for name in each.labels
            if name not in ("picture", "back_picture", *each.unlisted)
            for text in texts_in(item.fields[name])
        ),
    )
