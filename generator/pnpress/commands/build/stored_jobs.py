"""Keeps each job's result in the cache, and gives it back while nothing that it was made from has changed.

An entry has the digests of the job's files, but not the files: those in the output folder are used if they still match.
"""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache
from hashlib import sha256
from operator import attrgetter
from pathlib import Path
from typing import Any

from pnpress.cache.store import Store
from pnpress.cache.version import folder_version, program_version
from pnpress.commands.build.run import JobResult
from pnpress.i18n.catalogs import po_path
from pnpress.output.manifest import EditionRecord, File
from pnpress.output.site_entries import ExtraFile, Listing
from pnpress.output.staging import Staging
from pnpress.pipeline.jobs import BuildJob
from pnpress.problems import Cause, Problem, has_errors
from pnpress.project.files import Files, bundled_root
from pnpress.project.font_files import FONT_SUFFIXES
from pnpress.project.model import Game, keys_in
from pnpress.rules.registry import find_engine
from pnpress.text.families import FONT_KEY


class StoredJobs:
    """The cached results of one project's jobs. Without `staging` they are those of a check, which has no files."""

    def __init__(self, store: Store, files: Files, staging: Staging | None) -> None:
        self._store, self._files, self._staging = store, files, staging
        self._digest_of, self._size_of = cache(files.digest_of), cache(files.size_of)
        self._games: dict[str, str] = {}
        self._project = ""

    def key_of(self, job: BuildJob) -> str | None:
        """Returns a digest of all that is known before layout, or None if the job's result must not be kept."""
        if self._store.is_temporary or self._files.unsaved or _has_foreign_engine(job.game):
            return None
        if job.game.id not in self._games:
            self._games[job.game.id] = _digest([job.game, *_unlisted_parts(self._files, job.game)])
        self._project = self._project or _project_digest(self._files)
        languages = filter(None, (job.language, job.options.back_language))
        catalogs = [
            _file_state(self._files, path) for each in languages if (path := po_path(job.files, job.game, each))
        ]
        settings = {each.name: getattr(job, each.name) for each in fields(job) if each.name not in ("game", "copies")}
        copies = job.copies and list(job.copies.items())
        return _digest([self._project, self._games[job.game.id], catalogs, settings, copies])

    def get(self, key: str | None) -> JobResult | None:
        """Returns the earlier result if it still holds, and then stages its files."""
        for kind in () if key is None else ("build",) if self._staging else ("build", "check"):
            if (entry := self._store.get(f"{kind} {key}")) and (result := self._if_current(entry)):
                outputs = {each.path: each.sha256 for group in (result.files, result.pictures) for each in group}
                return result if not self._staging or self._staging.keep(outputs) else None
        return None

    def put(self, key: str | None, job: BuildJob, result: JobResult) -> None:
        """Keeps a result, unless it has errors: their advice depends on more than the files that were read."""
        # The key is another if a translation was saved while the job ran.
        if key is None or has_errors(result.problems) or key != self.key_of(job):
            return
        sizes = {name: self._size_of(name) for name in result.reads if not name.startswith(FONT_KEY)}
        self._store.put(f"{'build' if self._staging else 'check'} {key}", _as_json([sizes, result]))

    def _if_current(self, entry: bytes) -> JobResult | None:
        sizes, data = json.loads(entry)
        result = JobResult(*data)
        # A digest ignores the kind of newline, which a size does not.
        if any(self._size_of(key) != size or self._digest_of(key) != result.reads[key] for key, size in sizes.items()):
            return None
        return _from_data(result)


def _from_data(stored: Any) -> JobResult:
    """Rebuilds the parts of a result that JSON has turned into lists."""
    result: JobResult = replace(
        stored,
        problems=[Problem(*values, cause=cause and Cause(*cause)) for *values, cause in stored.problems],  # type: ignore[misc]
        files=[File(*each) for each in stored.files],
        records=[EditionRecord(*each) for each in stored.records],
        listing=stored.listing and Listing(*stored.listing),
        pictures=[ExtraFile(*each) for each in stored.pictures],
    )
    return result


def _has_foreign_engine(game: Game) -> bool:
    """Whether the rules' examples are played by code that can change without pnpress knowing."""
    engine = find_engine(game) if game.booklet else None
    return engine is not None and not type(engine).__module__.startswith("pnpress.")


def _project_digest(files: Files) -> str:
    """Covers the program and every font that could be chosen, and the working folder, which problems' paths use."""
    own = files.root / "fonts"
    found = () if files.root == bundled_root() else own.rglob("*")
    fonts = [_file_state(files, each) for each in sorted(found) if each.suffix.lower() in FONT_SUFFIXES]
    given = [sha256(each.read_bytes()).hexdigest() for each in files.fonts]
    bundled = [folder_version(bundled_root() / each) for each in ("fonts", "templates")]
    return _digest([program_version(), bundled, fonts, given, Path.cwd()])


def _unlisted_parts(files: Files, game: Game) -> Iterator[object]:
    """Yields what JSON leaves out of a game: its tables' cells as they were typed, and the places of keys."""
    yield list(keys_in(dict(game.values)))
    for component in game.components.values():
        if component.table:
            yield _file_state(files, component.table.path)
        yield [list(keys_in(dict(each.fields))) for each in component.items if each.entry is not None]


def _file_state(files: Files, path: Path) -> tuple[Path, str, str]:
    digest = ""
    with suppress(ValueError):
        digest = sha256(files.read(path)).hexdigest()
    return path, os.path.realpath(path), digest


def _digest(value: object) -> str:
    return sha256(_as_json(value)).hexdigest()


def _as_json(value: object) -> bytes:
    return json.dumps(value, default=_as_data, ensure_ascii=False, check_circular=False).encode(errors="surrogatepass")


def _as_data(value: Any) -> object:
    """Converts a value that JSON does not know. Each field of a dataclass is kept, in order."""
    kind: Any = type(value)
    if hasattr(kind, "__dataclass_fields__"):
        return _fields_getter(kind)(value)
    if isinstance(value, Mapping):
        return dict(value)
    return sorted(value) if isinstance(value, (set, frozenset)) else os.fspath(value)


@cache
def _fields_getter(kind: Any) -> Callable[[Any], object]:
    return attrgetter(*(each.name for each in fields(kind)))
