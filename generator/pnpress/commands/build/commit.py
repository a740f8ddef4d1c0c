"""Moves a build's files into the output folder, with the download page and the manifest."""

from collections.abc import Sequence
from dataclasses import replace

from pnpress.commands.build.run import JobResult
from pnpress.output.format_1 import with_current_fingerprints
from pnpress.output.inputs import ProjectState
from pnpress.output.manifest import MANIFEST, PREVIOUS, EditionRecord, File, Inputs, Manifest
from pnpress.output.manifest_json import manifest_bytes
from pnpress.output.manifest_update import inputs_in_use, update_manifest, with_inputs
from pnpress.output.origins import origin_of
from pnpress.output.outdated import find_outdated, outdated_notes
from pnpress.output.site_entries import SPREADSHEET, ExtraFile
from pnpress.output.staging import Staging, is_untouched
from pnpress.pipeline.jobs import BuildJob
from pnpress.problems import Problem
from pnpress.project.model import Project
from pnpress.site.update import update_site


def commit_build(
    staging: Staging,
    old: Manifest,
    project: Project,
    build_jobs: Sequence[BuildJob],
    results: Sequence[JobResult],
    is_full_build: bool,
) -> tuple[list[File], list[Problem]]:
    """Returns the files as the manifest lists them, and notes on the folder's other files."""
    state, files, pictures, inputs = ProjectState(project), list[File](), list[ExtraFile](), dict[str, Inputs]()
    for result in results:
        files += with_inputs(state, result.files, result.reads, inputs)
        pictures += (replace(each, inputs=files[-1].inputs) for each in result.pictures)
    records = [each for result in results for each in result.records]
    comparable = _in_current_starters(old, records, build_jobs)
    update = update_manifest(comparable, staging.out, state, build_jobs, files, inputs, records, is_full_build)
    listings = [result.listing for result in results if result.listing]
    manifest, obsolete = update_site(update.manifest, old, staging, project, files, listings, pictures)
    if update.changed:
        staging.write(PREVIOUS, (staging.out / MANIFEST).read_bytes())
    staging.write(MANIFEST, manifest_bytes(manifest))
    # A spreadsheet that was filled in where it lies is its translator's.
    extras = (
        each for each in old.extras if each.kind != SPREADSHEET or is_untouched(staging.out, each.path, each.sha256)
    )
    owned = {MANIFEST, *(each.path for each in old.files), *(each.path for each in extras)}
    staging.commit(owned, [*update.remove, *obsolete])
    return files, update.notes


def _in_current_starters(old: Manifest, records: Sequence[EditionRecord], build_jobs: Sequence[BuildJob]) -> Manifest:
    """The old manifest, in which a face that only a rewritten starter has changed counts as unchanged."""
    jobs = {(job.game.id, job.language, job.low_ink): job for each in build_jobs for job in each.with_low_ink_kit()}
    new = {each.key: each for each in records}
    editions = [
        with_current_fingerprints(each, new[each.key], jobs[each.key]) if each.key in new else each
        for each in old.editions
    ]
    return replace(old, editions=editions)


def commit_selection(
    staging: Staging, old: Manifest, project: Project, results: Sequence[JobResult]
) -> tuple[list[File], list[Problem]]:
    """Commits a selection's PDFs. The manifest lists them, but the page and the record of each card do not change."""
    state, inputs = ProjectState(project), dict(old.inputs)
    files = [each for result in results for each in with_inputs(state, result.files, result.reads, inputs)]
    written = {each.path for each in files}
    listed = sorted([*files, *(each for each in old.files if each.path not in written)], key=lambda each: each.path)
    origins = {each.game: origin_of(project, project.games[each.game], staging.out) for each in files} | old.origins
    manifest = replace(
        old,
        files=listed,
        origins=dict(sorted(origins.items())),
        inputs=inputs_in_use(listed, inputs),
        outdated=[path for path in old.outdated if path not in written],
    )
    staging.write(MANIFEST, manifest_bytes(manifest))
    staging.commit({MANIFEST, *(each.path for each in old.files)})
    outdated = find_outdated(state, old, [each for each in old.files if each.path not in written], staging.out)
    return files, outdated_notes(outdated, project, staging.out, page_updated=False)
