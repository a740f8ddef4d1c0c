"""Loads a project from a cards.yaml, its folder, a bare table, a folder of card pictures, or the bundled games."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pnpress.problems import Place, Problem, Refusal, has_errors, problem
from pnpress.project.bare_table import read_bare_table, read_picture_folder
from pnpress.project.cards_format import CARDS_FILE
from pnpress.project.files import CARDS_FILE_NAME, Files, bundled_root
from pnpress.project.font_files import given_fonts
from pnpress.project.foreign import read_project_file
from pnpress.project.games import read_game
from pnpress.project.model import Game, PrintOptions, Project, Text
from pnpress.project.options import with_options
from pnpress.project.sheet_address import is_address
from pnpress.project.tables.sheets import SUFFIXES
from pnpress.project.template_loader import TemplateLoader
from pnpress.project.totals import Totals


def load(
    path: str | os.PathLike[str] | None = None,
    *,
    sheet: str | None = None,
    columns: dict[str, str] | None = None,
    encoding: str | None = None,
    picture_bleed: float | str | None = None,
    languages: Sequence[str] = (),
    skip: Sequence[str] = (),
    all_sheets: bool = False,
    lists: Sequence[str] = (),
    headers: Sequence[str] = (),
    template: str | None = None,
    fonts: Sequence[str | os.PathLike[str]] = (),
    unsaved: Mapping[Path, bytes] | None = None,
) -> Project:
    """Reads a project. Anything wrong with it is in its `problems`; nothing is raised.

    The keywords are for a bare table: its sheet, its fields by header, its encoding, and the languages wanted, of
    which the first that has no PO file is the table's own. `skip`, `lists`, `headers` and `template` are a component's
    keys of those names, and `all_sheets` makes a component of each sheet of cards. `picture_bleed` is the mm of bleed
    that finished card pictures include, or `auto`; with it, a table's pictures are whole cards. `fonts` are files of
    fallback fonts, for any project. `unsaved` has, by resolved path, contents to read in place of the files.
    """
    problems: list[Problem] = []
    home = None
    if path is None and not os.path.lexists(CARDS_FILE_NAME):
        problems.append(
            Problem("note", "bundled", f"there is no {CARDS_FILE_NAME} here, so these are the bundled games")
        )
        path, home = bundled_root(), Path.cwd().resolve()
    given = Path(path or CARDS_FILE_NAME)
    is_pictures, bleed = is_picture_folder(given), None if picture_bleed is None else str(picture_bleed)
    given = given / CARDS_FILE_NAME if os.path.isdir(given) else given  # noqa: PTH112 (it takes over-long names)
    is_bare = is_pictures or given.suffix.lower() in SUFFIXES
    files = Files(Path(os.path.realpath(given.parent)), home, bare=is_bare, unsaved=unsaved or {})
    if fonts:
        files = replace(files, fonts=given_fonts([fonts] if isinstance(fonts, (str, Path)) else fonts, problems))
    file = files.root if is_pictures else files.root / given.name
    if has_errors(problems):  # Without one of its fonts, every card would be an error too.
        return Project(files.label(file), files, {}, PrintOptions(), tuple(problems))
    loader, options, games = TemplateLoader(files, problems), PrintOptions(), {}
    try:
        if is_address(str(given)):
            message = 'this is a web address; download the sheet with `pnpress pull "ADDRESS"`, then name the file'
            raise Refusal(message, "missing-file", Place("", 0))
        if not os.path.lexists(file) and file not in files.unsaved:
            message = f"there is no such file; name a {CARDS_FILE_NAME}, its folder, a table or a folder of pictures"
            raise Refusal(message, "missing-file")
        if is_pictures:
            game = read_picture_folder(bleed, languages, loader)
            games = {game.id: game}
        elif file.suffix.lower() in SUFFIXES:
            flags: dict[str, object] = {
                "sheet": sheet,
                "columns": columns,
                "encoding": encoding,
                "picture_bleed": bleed,
                "template": template,
            }
            for key, names in {"skip": skip, "lists": lists, "headers": headers}.items():
                flags[key] = [names] if isinstance(names, str) else list(names)
            game = read_bare_table(file, {**flags, "all_sheets": all_sheets and not sheet}, languages, loader)
            games = {game.id: game}
        else:
            options, games = _read_cards_file(file, loader)
    except Refusal as refusal:
        problems.append(refusal.problem(Place(files.label(file), 1)))
    return Project(files.label(file), files, games, options, tuple(dict.fromkeys(problems)))


def is_picture_folder(path: Path) -> bool:
    """Whether the path is a folder with pictures in it and no cards.yaml, under that name or a mistaken one."""
    if not os.path.isdir(path):  # noqa: PTH112 - it takes over-long names
        return False
    from pnpress.project.pictures.folder import pictures_in

    if not pictures_in(path):
        return False
    return not any(each.name.lower().startswith((CARDS_FILE_NAME, "cards.yml")) for each in path.iterdir())


def _read_cards_file(file: Path, loader: TemplateLoader) -> tuple[PrintOptions, dict[str, Game]]:
    problems = loader.problems
    fields = CARDS_FILE.read(read_project_file(loader.files, file, problems), file.name, problems)
    if fields is None or ("format" in fields.node and "format" not in fields):
        return PrintOptions(), {}
    if not fields.node["games"] or isinstance(fields.node["games"], Text):
        problems.append(
            problem("missing-key", "`games` is empty; describe a game under it", fields.node.places["games"])
        )
    games: dict[str, Game] = {}
    totals = Totals()
    totals.add_written(fields["games"].values())
    for game_id, each in fields["games"].items():
        first_problem, place = len(problems), fields.node["games"].places[game_id]
        if game_id.casefold() in map(str.casefold, games):
            message = f"`{game_id}` differs from another game's id only in letter case, so they could share a folder"
            problems.append(problem("duplicate-id", message, place))
        games[game_id] = read_game(game_id, each, place, loader, totals)
        problems[first_problem:] = [replace(found, game=game_id) for found in problems[first_problem:]]
    return with_options(PrintOptions(), fields.get("print", {})), games
