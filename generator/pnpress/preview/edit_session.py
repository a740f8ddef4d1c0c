"""Saves the page's edits to a live project, with one history for all of them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from typing import Any

from pnpress.editing.history import History, SavedEdit
from pnpress.editing.saving import FileChange
from pnpress.editing.snapshot import ProjectEdit, Snapshot, Source, take_snapshot, version_of
from pnpress.preview.live_project import LiveProject
from pnpress.problems import ProjectError, Refusal
from pnpress.project.files import CARDS_FILE_NAME
from pnpress.project.model import Project


class EditSession:
    """The edits that are made through one preview."""

    def __init__(self, live: LiveProject) -> None:
        self._live, self._history = live, History()
        self._start: tuple[SavedEdit | None, str, Snapshot] | None = None
        """The project from before a step, which holds for as long as the live project has this version."""

    @property
    def steps(self) -> dict[str, str | None]:
        """The summaries of what undo and redo would do."""
        return {"undo": self._history.next_undo, "redo": self._history.next_redo}

    @contextmanager
    def current(self) -> Iterator[Snapshot]:
        """Yields the project as it is on disk, and holds off other requests. Raises if the page shows an older one."""
        with self._live.current():
            if not self._live.snapshot:
                raise Refusal("this preview changes no files; start it with `--edit`")
            if self._live.snapshot.project is not self._live.project:
                raise ProjectError(*self._live.load_errors)
            yield self._live.snapshot

    def retype(
        self, snapshot: Snapshot, group: str, address: Any, operation: Callable[[Snapshot, Any], ProjectEdit]
    ) -> ProjectEdit:
        """Makes an edit from the files and the address as they were before its group, a run of typing, began.

        So a text on the way, such as an empty one, leaves no trace in the file's quoting, comments or formats.
        """
        step = self._history.open_step(group)
        if not step or any(each.before is None or snapshot.read(each.path) != each.after for each in step.changes):
            return operation(snapshot, address)
        if not self._start or self._start[:2] != (step, self._live.version):
            earlier = {each.path: each.before for each in step.changes}
            start = take_snapshot(snapshot.path, **{**snapshot.keywords, "unsaved": earlier})
            self._start = step, self._live.version, start
        back = tuple(FileChange(path, after, before) for path, before, after in step.changes)
        return ProjectEdit("", back, self._start[2]).then(operation(self._start[2], step.selections[0]))

    def save(
        self, edit: ProjectEdit, shown: Mapping[str, str], group: str | None, addresses: tuple[object, object]
    ) -> dict[str, Any]:
        """Writes an edit that was made inside `current`, and returns the answer for the page."""
        step, version = self._history.open_step(group), self._live.version
        self._history.save(edit, shown, group, addresses)
        if edit.after.project.file != self._live.project.file:
            self._live.load = partial(_load_made_project, edit.after, self._live.load)
        if edit.changes:
            self._live.reload(edit)
        if step and self._start and self._start[:2] == (step, version):
            self._start = self._history.open_step(group), self._live.version, self._start[2]
        label = edit.after.project.files.label
        versions = {label(each.path): version_of(each.after) for each in edit.changes}
        places = {"item": edit.item, "template": edit.template, "layer": edit.layer}
        return self._answer(edit.summary) | places | {"notes": edit.notes, "versions": versions}

    def undo(self) -> dict[str, Any]:
        return self._reverse(self._history.undo)

    def redo(self) -> dict[str, Any]:
        return self._reverse(self._history.redo)

    def _reverse(self, step: Callable[[], str]) -> dict[str, Any]:
        with self._live.current():
            summary = step()
            self._live.reload()
            return self._answer(summary) | {"address": self._history.selection}

    def _answer(self, summary: str) -> dict[str, Any]:
        return {"summary": summary, "version": self._live.version, "steps": self.steps}


def source_json(source: Source) -> dict[str, Any]:
    """Returns a value with its place for the page, as `Source` in `types.js`."""
    return {
        "typed": source.typed,
        "file": source.place.file,
        "line": source.place.line,
        "version": source.version,
        "locked": source.locked and asdict(source.locked.problem(source.place)),
        "note": source.note,
    }


def _load_made_project(made: Snapshot, load_table: Callable[[], Project | Snapshot]) -> Project | Snapshot:
    """Loads the project that was made of a bare table, or the table again once that has been undone."""
    if not made.project.files.own(CARDS_FILE_NAME).exists():
        return load_table()
    return take_snapshot(made.path, **{**made.keywords, "unsaved": None})
