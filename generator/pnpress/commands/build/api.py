"""Provides `check` and `build`, for the Python API and for the commands of the same names."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pnpress.cache.location import using_cache
from pnpress.commands.build.schedule import run_jobs
from pnpress.output.manifest import File
from pnpress.output.manifest_update import last_manifest
from pnpress.output.staging import output_folder, staged
from pnpress.parallel import Progress
from pnpress.pipeline.jobs import BuildJob, deduplicate, plan_jobs
from pnpress.pipeline.selection import Selection
from pnpress.problems import FatalRefusal, Problem, ProjectError, Refusal, has_errors, strict_errors
from pnpress.project.model import Project

ProjectOrPath = Project | str | os.PathLike[str] | None


@dataclass(frozen=True, slots=True)
class CheckResult:
    """The problems that `check` found, and the number of copies of each item."""

    problems: tuple[Problem, ...]
    counts: dict[str, dict[str, dict[str, int]]]
    """By game, component and item."""

    @property
    def ok(self) -> bool:
        return not has_errors(self.problems)


@dataclass(frozen=True, slots=True)
class BuildResult:
    """The output folder, and the PDFs that `build` wrote to it."""

    folder: Path
    files: tuple[File, ...]
    problems: tuple[Problem, ...]
    """Warnings and notes."""


def check(
    project: ProjectOrPath = None,
    *,
    games: Sequence[str] = (),
    languages: Sequence[str] = (),
    cards: Sequence[str] = (),
    components: Sequence[str] = (),
    where: str | None = None,
    one_each: bool = False,
    draft: bool = False,
    strict: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
    cache: bool = True,
    **options: Any,
) -> CheckResult:
    """Finds every problem that `build` would find, and writes nothing. `options` are the keys of `print:`."""
    project = _loaded(project, languages)
    selection = Selection(_as_list(cards), _as_list(components), where, one_each)
    try:
        build_jobs, problems = plan_jobs(project, _as_list(games), _as_list(languages), draft, options, selection)
    except ProjectError as error:
        return CheckResult(error.problems, {})
    try:
        problems += _layout_problems(build_jobs, jobs, progress, cache, has_errors(problems))
    except FatalRefusal as refusal:
        problems += refusal.problems
    problems += strict_errors(problems, strict)
    return CheckResult(deduplicate(problems), {job.game.id: _counts(job) for job in build_jobs})


def _counts(job: BuildJob) -> dict[str, dict[str, int]]:
    if job.copies:
        return {each.id: {item.id: item.count for item in each.items if item.count} for each in job.to_print}
    return {key: {item.id: item.count for item in each.items} for key, each in job.game.components.items()}


def build(
    project: ProjectOrPath = None,
    out: str | os.PathLike[str] | None = None,
    *,
    games: Sequence[str] = (),
    languages: Sequence[str] = (),
    cards: Sequence[str] = (),
    components: Sequence[str] = (),
    where: str | None = None,
    one_each: bool = False,
    draft: bool = False,
    strict: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
    cache: bool = True,
    **options: Any,
) -> BuildResult:
    """Checks the project, then writes its files.

    With `cards`, `components`, `where` or `one_each`, it writes only those copies, as the role `selection`.
    On any error, or with `strict` any warning, it raises `ProjectError` and leaves the earlier output unchanged.
    """
    project = _loaded(project, languages)
    selection = Selection(_as_list(cards), _as_list(components), where, one_each)
    build_jobs, problems = plan_jobs(project, _as_list(games), _as_list(languages), draft, options, selection)
    folder = output_folder(project.files, out)
    if has_errors(problems):
        problems += _layout_problems(build_jobs, jobs, progress, cache, has_failed=True)
        raise ProjectError(*deduplicate(problems))
    with using_cache(cache), staged(folder) as staging:
        try:
            old = last_manifest(folder)
        except Refusal as refusal:
            problems.append(refusal.problem())
        has_failed = has_errors(problems)
        results = run_jobs(build_jobs, None if has_failed else staging, jobs, progress, has_failed)
        problems += (each for result in results for each in result.problems)
        problems += strict_errors(problems, strict)
        if has_errors(problems):
            raise ProjectError(*deduplicate(problems))
        from pnpress.commands.build.commit import commit_build, commit_selection

        is_partial = games or languages or draft or any(options.get(key) for key in ("paper", "only", "low_ink"))
        if selection:
            files, notes = commit_selection(staging, old, project, results)
        else:
            files, notes = commit_build(staging, old, project, build_jobs, results, not is_partial)
    return BuildResult(folder, tuple(files), deduplicate([*problems, *notes]))


def _loaded(project: ProjectOrPath, languages: Sequence[str]) -> Project:
    if isinstance(project, Project):
        return project
    from pnpress.project.loader import load

    return load(project, languages=_as_list(languages))


def _layout_problems(
    build_jobs: Sequence[BuildJob], jobs: int | None, progress: Progress | None, cache: bool, has_failed: bool
) -> list[Problem]:
    with using_cache(cache):
        return [each for result in run_jobs(build_jobs, None, jobs, progress, has_failed) for each in result.problems]


def _as_list(names: Sequence[str]) -> Sequence[str]:
    return [names] if isinstance(names, str) else names
