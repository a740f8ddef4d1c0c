"""Finds the outdated files in an output folder, whichever project wrote them, and says how to renew them."""

import shlex
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pnpress.output.inputs import ProjectState
from pnpress.output.manifest import File, Manifest
from pnpress.output.origins import former_games, project_path
from pnpress.problems import Problem
from pnpress.project.files import CARDS_FILE_NAME, display_path
from pnpress.project.model import Project


class Outdated(NamedTuple):
    """The outdated files of this project and of others, and the games that could not be checked."""

    own: list[File]
    others: dict[Path, list[File]]
    """By the path of their project."""
    unchecked: list[str]


def find_outdated(state: ProjectState, manifest: Manifest, files: Sequence[File], out: Path) -> Outdated:
    """Checks these files of the manifest. Another project is looked for beside this one and beside `out`."""
    own_games = {*state.project.games, *former_games(state.project, manifest, out)}
    own_path, found = project_path(state.project), Outdated([], {}, [])

    @cache
    def other_project(game: str, language: str) -> ProjectState | None:
        from pnpress.project.loader import load

        origin = manifest.origins.get(game)
        name = Path(origin.project).name if origin else ""
        for path in (own_path.parent / name, out.parent / name) if name else ():
            if path.exists() and not path.samefile(own_path):
                other = ProjectState(load(path, languages=[language]))
                if other.project.files.bare or game in other.project.games:
                    return other
        return None

    for file in files:
        inputs = manifest.inputs.get(file.inputs)
        if file.game in own_games:
            if state.is_outdated(file, inputs):
                found.own.append(file)
        elif other := other_project(file.game, file.language):
            if other.is_outdated(file, inputs, same_flags=False):
                found.others.setdefault(project_path(other.project), []).append(file)
        elif file.game not in found.unchecked:
            found.unchecked.append(file.game)
    return found


def outdated_notes(outdated: Outdated, project: Project, out: Path, page_updated: bool = True) -> list[Problem]:
    """Returns a note for each project with outdated files, and for each game that could not be checked."""
    notes, on_page = [], "and left off" if page_updated else "and may still be on"
    for path, files in ((None, outdated.own), *outdated.others.items()):
        if paths := [each.path for each in files if not each.draft]:
            verb = "is" if len(paths) == 1 else "are"
            message = (
                f"{name_files(paths)} {verb} outdated, {on_page} the download page; "
                f"a full build renews or removes such files: `{_build_command(project, path, out)}`"
            )
            notes.append(Problem("note", "outdated-files", message))
    for game in outdated.unchecked:
        message = (
            f"`{game}` is kept on the download page, but its project is not here, so it may be outdated; "
            "to take it off, delete its folder and build again"
        )
        notes.append(Problem("note", "other-project", message, display_path(out)))
    return notes


def name_files(paths: Sequence[str]) -> str:
    return paths[0] if len(paths) == 1 else f"{paths[0]} and {len(paths) - 1} more"


def _build_command(project: Project, other: Path | None, out: Path) -> str:
    """Returns the command for a full build into `out`, of this project or of the `other`."""
    home = None if other else project.files.home
    path = other or project_path(project)
    words = ["pnpress", "build"]
    if not home and display_path(path) != CARDS_FILE_NAME:
        words.append(display_path(path))
    if out != (home or (path if path.is_dir() else path.parent)) / "output":
        words += ["--out", display_path(out)]
    return shlex.join(words)
