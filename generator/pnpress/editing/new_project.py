"""Gives a bare table a cards.yaml, with which it prints the same."""

import os
import re
from pathlib import Path
from typing import Any

from pnpress.editing.saving import FileChange
from pnpress.editing.snapshot import ProjectEdit, Snapshot, path_of, take_snapshot, typed_value
from pnpress.editing.text_file import misread
from pnpress.editing.yaml_writing import block_entry, inline_yaml
from pnpress.i18n.catalogs import project_po_path, translated_languages
from pnpress.problems import Place, Refusal, has_errors
from pnpress.project.bare_table import table_components
from pnpress.project.files import CARDS_FILE_NAME
from pnpress.project.ids import slug
from pnpress.project.model import Game

_TABLE_KEYWORDS = ("sheet", "columns", "encoding", "picture_bleed", "template", "skip", "lists", "headers")


def make_project(snapshot: Snapshot) -> ProjectEdit:
    """Writes a cards.yaml beside a bare table, with the flags that it was read with.

    The table stays where it is. Load the new project with the `path` and `keywords` of the edit's `after`.
    """
    project, files = snapshot.project, snapshot.project.files
    table, file = Path(project.file).name, files.root / CARDS_FILE_NAME
    if not files.bare or path_of(project.file) == files.root:
        raise Refusal("only a table can be made a project here; for a folder of pictures, run `pnpress new`")
    if os.path.lexists(file):
        message = "this is already there; add the table to it as a `source`, or move the table to a folder of its own"
        raise Refusal(message, "exists", Place(files.label(file), 0))
    if error := next((each for each in project.problems if each.severity == "error"), None):
        raise Refusal(error.message, error.code, Place(error.file or "", error.line or 0))
    (game,) = project.games.values()
    game_id = game.id if re.fullmatch(r"[^\W_][\w-]{0,63}", game.id) else slug(game.id) or "game"
    languages = translated_languages(files, game)
    contents = {file: _cards_file(snapshot, game, game_id, table).encode()}
    for source in (project_po_path(files, game, each) for each in languages if game_id != game.id):
        if data := snapshot.read(source):  # Translations are found by the game's id.
            contents[files.root / "locales" / game_id / source.name] = data
    changes = tuple(FileChange(path, None, data) for path, data in contents.items() if not os.path.lexists(path))
    unsaved = {**files.unsaved, **{each.path: contents[each.path] for each in changes}}
    after = take_snapshot(file, fonts=files.fonts, unsaved=unsaved)
    if has_errors(after.project.problems) or _printed(after.game(game_id)) != _printed(game):
        raise misread(files.label(file))
    notes = ["the project still needs `--font`; put the font in `fonts`, and name it in `fallback_fonts`"]
    return ProjectEdit(f"Make a project of `{table}`", changes, after, tuple(notes * bool(files.fonts)))


def _cards_file(snapshot: Snapshot, game: Game, game_id: str, table: str) -> str:
    files, given = snapshot.project.files, snapshot.keywords
    flags: dict[str, Any] = {key: given[key] for key in _TABLE_KEYWORDS if given.get(key) is not None}
    flags = {key: str(value) if key == "picture_bleed" else value for key, value in flags.items()}
    flags |= {key: [flags[key]] for key in ("skip", "lists", "headers") if isinstance(flags.get(key), str)}
    flags["all_sheets"] = given.get("all_sheets") and not given.get("sheet")
    lines = ["format: 1", "games:", f"  {inline_yaml(game_id)}:", f"    title: {inline_yaml(game.title.value)}"]
    lines += [f"    language: {inline_yaml(game.language)}", "    components:"]
    # A name alone is looked for in `templates` first.
    source = table if files.find(table) == files.own(table) else f"../{table}"
    for name, keys in table_components(files, files.own(table), flags).items():
        keys = {"source": source, **keys, "template": game.components[name].template.value}
        lines += [f"      {inline_yaml(name)}:", *(" " * 8 + block_entry(key, each, 8) for key, each in keys.items())]
    return "\n".join(lines) + "\n"


def _printed(game: Game) -> list[object]:
    return [
        (each.id, each.size, item.id, item.count, typed_value(dict(item.fields)), front.value, back and back.value)
        for each in game.components.values()
        for item in each.items
        for front, back in [(each.front_of(item), each.back_of(item))]
    ]
