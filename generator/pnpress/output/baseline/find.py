"""Finds the earlier version that `--since` or `--against` names: a manifest, a project, or a git revision."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pnpress.output.baseline.git import unpack
from pnpress.output.manifest import MANIFEST
from pnpress.problems import Problem, ProjectError, Refusal
from pnpress.project.files import CARDS_FILE_NAME
from pnpress.project.loader import is_picture_folder, load
from pnpress.project.model import Project
from pnpress.project.tables.sheets import SUFFIXES


@contextmanager
def find_baseline(old: str, current: Project, read: Callable[[Path], Project] = load) -> Iterator[Project | Path]:
    """Provides the path of a manifest, or a project whose files exist until the block ends.

    If `old` names both a path and a revision, the path is used. `read` is `load` with the options of a bare table. In
    the problems of a revision, and of a `ProjectError` that leaves the block, files are named as git names them:
    `HEAD~1:cards.yaml`.
    """
    if path := _existing_file(old):
        yield path if path.suffix.lower() == ".json" else read(path)
        return
    if Path(old).suffix.lower() in (".json", ".yaml", ".yml", *SUFFIXES):
        raise Refusal(f"there is no file `{old}`; name an earlier {MANIFEST}, a {CARDS_FILE_NAME} or a git revision")
    name = Path(current.file).name if (current.files.root / Path(current.file).name).is_file() else ""
    with TemporaryDirectory(prefix="pnpress-") as temporary:
        folder = Path(temporary).resolve()
        unpack(old, current.files.root, name, folder)
        prefix = current.files.label(folder) + "/"
        try:
            project = read(folder / name)
            yield replace(project, problems=_with_revision_paths(project.problems, prefix, f"{old}:"))
        except ProjectError as error:
            raise ProjectError(*_with_revision_paths(error.problems, prefix, f"{old}:")) from None


def _existing_file(old: str) -> Path | None:
    """Returns the path that `old` names. A folder must be a project or have a manifest: a branch may share its name."""
    paths = (Path(old), Path(old, CARDS_FILE_NAME), Path(old, MANIFEST)) if old else ()
    return next(filter(os.path.isfile, paths), Path(old) if old and is_picture_folder(Path(old)) else None)


def _with_revision_paths(problems: Iterable[Problem], prefix: str, revision: str) -> tuple[Problem, ...]:
    """Replaces the temporary folder's path with the revision's name."""
    return tuple(
        replace(
            each, file=each.file and each.file.replace(prefix, revision), message=each.message.replace(prefix, revision)
        )
        for each in problems
    )
