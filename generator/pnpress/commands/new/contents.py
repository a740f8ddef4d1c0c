"""Chooses the files of a new project: a starter game, a copy of a bundled game, or a project for a table."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path
from string import Template

from pnpress.commands.new.assets import find_assets, find_fonts
from pnpress.problems import Problem, ProjectError, Refusal, has_errors, suggest
from pnpress.project.bare_table import table_components
from pnpress.project.files import CARDS_FILE_NAME, bundled_root
from pnpress.project.ids import slug
from pnpress.project.model import Component, Project, Text
from pnpress.project.pictures.finished import FRONT_TEMPLATE
from pnpress.project.pictures.report import picture_size_problems
from pnpress.project.tables.titles import title_from

Contents = dict[str, bytes | Path]
"""By path in the new folder: what to write, or the file to copy."""

_GAME = re.compile(r"^(?: {2}#.*\n)* {2}([\w-]+):.*\n(?:(?: {3}.*)?\n)*", re.MULTILINE)


def starter_game(folder: Path) -> Contents:
    """Returns the files of a small example game, named after `folder`."""
    return {
        "templates/card.yaml": fill_in("card.yaml", template="starter/prototype"),
        "rules.md": fill_in("rules.md"),
        CARDS_FILE_NAME: fill_in("game.yaml", **id_and_title(folder)),
    }


def bundled_game(game: str) -> Contents:
    """Returns a copy of a bundled game. It keeps its id, so its files override the bundled ones."""
    root = bundled_root()
    preamble, _, rest = (root / CARDS_FILE_NAME).read_text(encoding="utf-8").partition("\ngames:\n")
    games = {found[1]: found[0] for found in _GAME.finditer(rest)}
    if game not in games:
        raise Refusal(f"`{game}` is neither a table (CSV, TSV, XLSX, ODS) nor a bundled game; {suggest(game, games)}")
    folders = (root / "templates" / game, root / "locales" / game)
    files = (each for folder in folders for each in sorted(folder.rglob("*")) if each.is_file())
    heading = f"# Your copy of a bundled game. Its look and rules are in templates/{game}, its translations in locales."
    text = "\n".join([heading, preamble[preamble.index("format:") :], "games:", games[game].rstrip(), ""])
    return {**{each.relative_to(root).as_posix(): each for each in files}, CARDS_FILE_NAME: text.encode()}


def table_project(folder: Path, table: Project, read_options: Mapping[str, object]) -> tuple[Contents, list[Problem]]:
    """Returns the files of a project for a table, and any warnings.

    `read_options` holds the keywords of `load` that the table was read with.
    """
    if has_errors(table.problems):
        raise ProjectError(*table.problems)
    (game,) = table.games.values()
    names, file = id_and_title(folder), Path(table.file).name
    copies, problems = find_assets(table.files, game, names["id"])
    contents: Contents = {file: table.files.own(file), **copies}
    numbered = (f"card-{number}" if number > 1 else "card" for number in count(1))
    unused_names = (name for name in numbered if not table.files.find(f"{name}.yaml"))
    looks = {
        starter: next(unused_names)
        for starter in dict.fromkeys(each.template.value for each in game.components.values())
        if starter != FRONT_TEMPLATE
    }
    contents |= {f"templates/{name}.yaml": fill_in("card.yaml", template=starter) for starter, name in looks.items()}
    components = b""
    for key, keys in table_components(table.files, table.files.own(file), read_options).items():
        keys.pop("template", None)  # The project's own template extends it.
        source = "\n".join(f"{' ' * 8}{name}: {_quoted(value)}" for name, value in {"source": file, **keys}.items())
        deck = game.components[key]
        if look := looks.get(deck.template.value):
            design = {"size": "standard", "look": look, "look_note": f"templates/{look}.yaml"}
        else:
            design = {"size": _size_text(deck), "look": FRONT_TEMPLATE, "look_note": "each picture is a whole card"}
        components += fill_in("table-deck.yaml", id=key, **design, source=source, total=str(deck.total))
    font_files, families = find_fonts(table.files, game.language)
    contents |= font_files
    fonts = f"    fallback_fonts: {_quoted(families)}  # for characters that other fonts lack\n" if families else ""
    contents[CARDS_FILE_NAME] = fill_in(
        "table.yaml", **names, language=game.language, fonts=fonts, components=components.decode().rstrip()
    )
    return contents, [*table.problems, *problems]


def pictures_project(folder: Path, pictures: Project, bleed: str | None) -> tuple[Contents, list[Problem]]:
    """Returns the files of a project for a folder of finished pictures, and any warnings."""
    problems = list(pictures.problems)
    for game in pictures.games.values():
        problems += picture_size_problems(replace(pictures.files, bare=False), game)
    if has_errors(pictures.problems):
        raise ProjectError(*problems)
    (game,), lines = pictures.games.values(), list[str]()
    contents: Contents = {}
    prefix = "" if folder.resolve() == pictures.files.root else "cards/"
    for deck in game.components.values():
        lines += [f"{deck.id}:", f"  template: {deck.template.value}", "  back: none"]
        lines += [f"  # size: {_size_text(deck)}  # by default, that of the pictures"]
        lines += [
            f"  picture_bleed: {_quoted(bleed or 'auto')}  # the mm of bleed that the pictures include",
            "  items:",
        ]
        for item in deck.items:
            texts = {key: value.value for key, value in item.fields.items() if isinstance(value, Text)}
            entry = {"id": item.id, "name": texts["name"], "count": item.count}
            for key, field in (("picture", "picture"), ("back", "back_picture")):
                if name := texts[field].removeprefix("./"):
                    contents[prefix + name], entry[key] = pictures.files.own(name), prefix + name
            lines.append("    - {" + ", ".join(f"{key}: {_quoted(value)}" for key, value in entry.items()) + "}")
    components = "\n".join(" " * 6 + line for line in lines)
    cards = fill_in("pictures.yaml", **id_and_title(folder), language=game.language, components=components)
    # The project is where a size can be given, so a size that is unknown does not stop it from being made.
    warnings = [replace(each, severity="warning") if each.severity == "error" else each for each in problems]
    return contents | {CARDS_FILE_NAME: cards}, warnings


def _size_text(deck: Component) -> str:
    return f"{deck.size.width:g}x{deck.size.height:g}"


def id_and_title(folder: Path) -> dict[str, str]:
    name = Path(os.path.abspath(folder)).name  # noqa: PTH100 (it removes `..` and follows no link)
    words = re.findall(r"[^\W_]+(?:['’][^\W_]+)?", title_from(name))
    title = " ".join(each[0].upper() + each[1:] for each in words) or "My Game"
    return {"id": slug(name) or slug(title), "title": title}


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def fill_in(name: str, **values: str) -> bytes:
    """Returns a file of `templates/new` with its `$` placeholders filled in."""
    text = (bundled_root() / "templates" / "new" / f"{name}.in").read_text(encoding="utf-8")
    return Template(text).substitute(values).encode()
