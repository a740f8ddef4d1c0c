"""Finds a game's engine among the entry points of installed packages."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from pnpress.problems import Problem, ProjectError, problem, suggest
from pnpress.project.model import Game
from pnpress.rules.reading import UNKNOWN_CARD

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from pnpress.rules.engine import Engine

ENTRY_POINT_GROUP = "pnpress.engines"
_HOW_TO_START = "name a Python file with `--engine`, such as the one that `pnpress new DIR --engine` writes"


def find_engine(game: Game) -> "Engine | None":
    """Returns the game's engine, or None if it names none or it cannot be loaded; `engine_problems` says why."""
    try:
        return require_engine(game) if game.engine else None
    except ProjectError:
        return None


def engine_problems(game: Game) -> list[Problem]:
    """Returns the problems that stop the game's engine from playing it."""
    try:
        if game.engine:
            require_engine(game).read(game)
    except ProjectError as error:
        return list(error.problems)
    return []


def for_printing(game: Game) -> tuple[Game, list[Problem]]:
    """Returns the game without the cards that its engine does not know, and the engine's problems.

    Unknown cards are only warnings here, since they can still be printed.
    """
    problems = engine_problems(game)
    unknown = {(found.item, found.file) for found in problems if found.code == UNKNOWN_CARD}
    if not unknown:
        return game, problems
    components = {
        key: replace(
            component, items=tuple(item for item in component.items if (item.id, item.place.file) not in unknown)
        )
        for key, component in game.components.items()
    }
    playable, prefix = replace(game, components=components), "`simulate` cannot play this game, since "
    warnings = [
        replace(found, severity="warning", message=prefix + found.message)
        for found in problems
        if found.code == UNKNOWN_CARD
    ]
    return playable, warnings + engine_problems(playable)


def require_engine(game: Game) -> "Engine":
    """Loads the game's engine, or raises `ProjectError`."""
    from pnpress.rules.engine import Engine

    def failure(code: str, message: str) -> ProjectError:
        return ProjectError(problem(code, message, game.engine.place if game.engine else game.place, game=game.id))

    if game.engine is None:
        raise failure("no-engine", f"`{game.id}` names no `engine`, so it cannot be played; {_HOW_TO_START}")
    name = game.engine.value
    entry = next((candidate for candidate in _entry_points(game) if candidate.name == name), None)
    if entry is None:
        hint = suggest(name, (candidate.name for candidate in _entry_points(game)))
        raise failure("unknown-engine", f"no installed package has the engine `{name}`; {hint}")
    try:
        engine = entry.load()
    except Exception as error:  # Another package's import can fail in any way.
        raise failure("broken-engine", f"the engine `{name}` does not load ({error}); install it again") from error
    if not isinstance(engine, Engine):
        raise failure("broken-engine", f"`{entry.value}` is not a `pnpress.rules.engine.Engine`; see docs/engines.md")
    return engine.loaded_by(entry.load)


def _entry_points(game: Game) -> Iterator["EntryPoint"]:
    from importlib.metadata import distributions

    # `python -m` puts the working folder on the path, where a project could pose as an installed package.
    untrusted = {Path.cwd().resolve(), Path(game.place.file).resolve().parent}
    path = [folder for folder in sys.path if Path(folder).resolve() not in untrusted]
    # Ours come first, so most builds need not read every package's metadata.
    for package in chain(distributions(name="pnpress", path=path), distributions(path=path)):
        yield from package.entry_points.select(group=ENTRY_POINT_GROUP)
