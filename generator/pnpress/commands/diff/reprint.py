"""Runs `reprint`: writes the changed copies and the list of cards to take out, replacing older reprints."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from pnpress.commands.diff.baselines import Baselines, DiffRequest, open_plan
from pnpress.commands.diff.difference import Difference, compare_edition, has_large_job
from pnpress.commands.diff.removal_list import removal_list_text
from pnpress.i18n.edition import PrintedText
from pnpress.layout.context import LayoutContext
from pnpress.layout.fingerprint import digest
from pnpress.output.inputs import ProjectState
from pnpress.output.manifest import MANIFEST, File, Inputs, Manifest, source_of
from pnpress.output.manifest_json import manifest_bytes
from pnpress.output.manifest_update import inputs_in_use, last_manifest, with_inputs
from pnpress.output.pdf_files import write_role_pdf
from pnpress.output.site_entries import REMOVAL_LIST, ExtraFile
from pnpress.output.staging import Staging, is_untouched, staged, write_file
from pnpress.parallel import Progress, share_cores
from pnpress.pipeline.audit import layout_and_audit
from pnpress.pipeline.edition import EditionLayout
from pnpress.pipeline.jobs import BuildJob, deduplicate, folds
from pnpress.pipeline.roles import RoleDocument, role_document
from pnpress.pipeline.sections import Sections
from pnpress.problems import Problem, ProjectError, has_errors, stop_if_strict
from pnpress.project.model import PrintOptions, Project
from pnpress.project.options import options_as_json, override_options
from pnpress.project.reads import Reads
from pnpress.project.sizes import Paper

ROLE = "reprint"


@dataclass(frozen=True, slots=True)
class Reprint:
    """The reprint of one game in one language."""

    difference: Difference
    problems: list[Problem]
    files: list[File] = field(default_factory=list)
    removal_list: ExtraFile | None = None
    reads: Reads = field(default_factory=dict)


class ReprintResult(NamedTuple):
    """The reprints that were written, and the paths of older ones that were removed."""

    folder: Path
    reprints: list[Reprint]
    removed: list[str]
    problems: tuple[Problem, ...]


class _ReprintFlags(NamedTuple):
    overrides: Mapping[str, Any]
    gutterfold: bool | None
    draft: bool


def reprint(
    request: DiffRequest,
    overrides: Mapping[str, Any],
    gutterfold: bool | None = None,
    draft: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> ReprintResult:
    """Writes the reprint of each edition. `overrides` replaces print options of the earlier build.

    The manifest's record of each card is not changed.
    """
    override_options(PrintOptions(), overrides)  # Reports an invalid flag even if there is nothing to print.
    with open_plan(request) as plan, staged(plan.folder) as staging:
        old = last_manifest(plan.folder)
        work = partial(_reprint_edition, _ReprintFlags(overrides, gutterfold, draft), staging.folder)
        reprints = share_cores(work, plan.editions, jobs, has_large_job(plan.editions), progress)
        problems = [*plan.problems, *(each for result in reprints for each in result.problems)]
        if has_errors(problems):
            raise ProjectError(*deduplicate(problems))
        problems += _unused_options(plan.project, [each for result in reprints for each in result.files], overrides)
        stop_if_strict(deduplicate(problems), request.strict)
        state, inputs = ProjectState(plan.project), dict[str, Inputs]()
        reprints = [replace(each, files=with_inputs(state, each.files, each.reads, inputs)) for each in reprints]
        removed = _commit(staging, old, reprints, inputs)
    return ReprintResult(plan.folder, reprints, removed, deduplicate(problems))


def _reprint_edition(
    flags: _ReprintFlags, folder: Path, baselines: Baselines, workers: int, _progress: Progress | None
) -> Reprint:
    difference, baseline_job = compare_edition(baselines, workers)[:2]
    if has_errors(difference.problems) or not difference.changes:
        return Reprint(difference, difference.problems)
    counts = {each.key: each.print for each in difference.changes if each.print}
    job = replace(baseline_job, options=_reprint_options(baseline_job.options, flags), draft=flags.draft)

    def lay_out(
        context: LayoutContext,
    ) -> tuple[tuple[EditionLayout, dict[Paper, RoleDocument], str], list[Problem], list[PrintedText]]:
        layout = EditionLayout(job, context, workers=workers)
        by_paper = {paper: role_document(ROLE, Sections(layout, paper, counts)) for paper in job.options.papers}
        text = removal_list_text(difference, layout.labels)
        documents = {paper: each for paper, each in by_paper.items() if each}
        return (layout, documents, text), layout.problems, layout.printed

    reads: Reads = {}
    (layout, documents, text), problems = layout_and_audit(job, lay_out, reads=reads)
    problems += (each for each in difference.problems if each.severity == "note")
    if has_errors(problems):
        return Reprint(difference, problems)
    source = source_of(job.game)
    reprint_options = {ROLE: _copies_digest(difference), "gutterfold": bool(job.options.only)}
    files = [write_role_pdf(folder, layout, paper, ROLE, each, source) for paper, each in documents.items()]
    files = [replace(each, options=each.options | reprint_options) for each in files]
    return Reprint(difference, problems, files, _write_removal_list(folder, job, text, layout.low_ink, source), reads)


def _reprint_options(old: PrintOptions, flags: _ReprintFlags) -> PrintOptions:
    """Returns the reprint's print options. It is a gutterfold by default if the earlier build had no other backs."""
    folded = folds(old.only) if flags.gutterfold is None else flags.gutterfold
    return replace(override_options(old, flags.overrides), only=("gutterfold",) if folded else ())


def _copies_digest(difference: Difference) -> str:
    """Returns a digest that is equal for reprints of the same copies."""
    return digest(repr((each.key, each.print, each.new.appearance_key)) for each in difference.changes if each.new)


def _write_removal_list(folder: Path, job: BuildJob, text: str, low_ink: bool, source: str) -> ExtraFile:
    path, data = replace(job, draft=False).path(ROLE, REMOVAL_LIST, False, ".txt"), text.encode(errors="replace")
    write_file(folder, path, data)
    return ExtraFile(
        path, job.game.id, job.language, REMOVAL_LIST, hashlib.sha256(data).hexdigest(), len(data), source, low_ink
    )


def _commit(staging: Staging, old: Manifest, reprints: Sequence[Reprint], inputs: Mapping[str, Inputs]) -> list[str]:
    """Commits the staged files with an updated manifest, and returns the paths that were removed.

    An older reprint of these editions stays only if it has the same copies, on another paper or with another `low_ink`.
    """
    digests = {(each.difference.game, each.difference.language): _copies_digest(each.difference) for each in reprints}
    stale: list[File | ExtraFile] = [
        each
        for each in old.files
        if each.role == ROLE
        and (current := digests.get((each.game, each.language)))
        and each.options.get(ROLE) != current
    ]
    stale += (each for each in old.extras if each.kind == REMOVAL_LIST and (each.game, each.language) in digests)
    files = {each.path: each for each in old.files if each not in stale}
    files |= {each.path: each for result in reprints for each in result.files}
    extras = {each.path: each for each in old.extras if each not in stale}
    extras |= {each.removal_list.path: each.removal_list for each in reprints if each.removal_list}
    new = replace(old, files=[files[key] for key in sorted(files)], extras=[extras[key] for key in sorted(extras)])
    kept = {each.path for each in new.files if each in old.files}
    new = replace(
        new,
        inputs=inputs_in_use(new.files, {**old.inputs, **inputs}),
        outdated=[path for path in old.outdated if path in kept],
    )
    if new != old:
        staging.write(MANIFEST, manifest_bytes(new))
    # A file that the user has edited is never replaced or removed.
    owned = [each.path for each in stale if is_untouched(staging.out, each.path, each.sha256)]
    remove = [path for path in owned if path not in files and path not in extras]
    staging.commit({MANIFEST, *owned}, remove)
    return remove


def _unused_options(project: Project, files: Sequence[File], overrides: Mapping[str, Any]) -> list[Problem]:
    """Returns a note for each printer setting under `print:` that differs from the earlier build's."""
    current, defaults = options_as_json(project.options), options_as_json(PrintOptions())
    keys = [
        key
        for key in ("flip", "back_offset", "bleed", "marks", "revision_marks")
        if overrides.get(key) is None
        and current[key] != defaults[key]
        and any(each.options[key] != current[key] for each in files)
    ]
    message = "this keeps the earlier build's `{0}`, not the one under `print:`; `--{1}` overrides it"
    return [Problem("note", "earlier-option", message.format(key, key.replace("_", "-"))) for key in keys]
