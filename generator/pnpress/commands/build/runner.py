"""Runs jobs on all cores. If they need many new pictures, it lists those and prepares each once, before layout."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path

from pnpress.cache.store import Store
from pnpress.commands.build.run import JobResult, run_job
from pnpress.images.loader import ImageLoader, OpenedFiles
from pnpress.images.preparing import ManyPictures, PictureTask, Preparer, Survey, allowance_for
from pnpress.markup.languages import plural_examples
from pnpress.output.staging import Staging
from pnpress.parallel import Meanwhile, Progress, can_import_meanwhile, core_count, parallel_map, share_cores
from pnpress.pipeline.items import is_large
from pnpress.pipeline.jobs import BuildJob

_PDF_WRITER = "pnpress.render.pdf"


class JobRunner:
    """Runs some jobs of one project. Pictures that do not fit in memory are kept in the folder `spool`."""

    def __init__(
        self,
        jobs: Sequence[BuildJob],
        staging: Staging | None,
        spool: Path,
        store: Store,
        workers: int | None,
        progress: Progress | None,
    ) -> None:
        self._jobs, self._spool, self._store = jobs, spool, store
        self._folder = staging.folder if staging else None
        self._workers, self._progress, self._shown = workers or core_count(), progress, 0.0
        self._tasks: dict[str, PictureTask] = {}
        self._opened: OpenedFiles = {}

    def run_if_few_pictures(self) -> list[JobResult] | None:
        """Returns the results, or None as soon as a job needs many pictures that the cache does not have."""
        with suppress(ManyPictures):
            return self._run(is_prepared=False)
        return None

    def survey(self) -> list[JobResult]:
        """Lays the jobs out with stand-ins for their pictures, and returns what that finds."""
        results, work = [], partial(_survey, self._store, self._jobs, {})
        for result, tasks, opened in parallel_map(work, range(len(self._jobs)), self._workers):
            results.append(result)
            self._tasks |= tasks
            self._opened |= opened
        return results

    def prepare_and_run(self) -> list[JobResult]:
        """Prepares the pictures that `survey` found, and then runs the jobs."""
        Survey(self._store, tasks=self._tasks).prepare_all(
            self._workers, lambda done, total: self._advance(done, 2 * total)
        )
        return self._run(is_prepared=True)

    def _run(self, is_prepared: bool) -> list[JobResult]:
        if not (jobs := self._jobs):
            return []

        def on_progress(done: int, total: int) -> None:
            if self._folder:
                _preload(jobs[0].language)
            self._advance(*((total + done, 2 * total) if is_prepared else (done, total)))

        loader = ImageLoader(jobs[0].files, preparer=Preparer(self._store))
        loader.add_raster_files(self._opened)
        meanwhile = partial(_preload, jobs[0].language) if self._can_preload_on_spare_core() else None
        work = partial(_run, self._folder, self._spool, loader, is_prepared, meanwhile)
        return share_cores(work, jobs, self._workers, any(map(is_large, jobs)), on_progress)

    def _can_preload_on_spare_core(self) -> bool:
        """Whether the only job leaves a core idle, on which to load what writing needs."""
        is_small = len(self._jobs) == 1 and not is_large(self._jobs[0])
        return is_small and self._folder is not None and can_import_meanwhile(_PDF_WRITER, self._workers)

    def _advance(self, done: int, total: int) -> None:
        """Reports progress, which does not go back when the jobs start again."""
        if self._progress and done / total >= self._shown:
            self._shown = done / total
            self._progress(done, total)


def _run(
    folder: Path | None,
    spool: Path,
    loader: ImageLoader,
    is_prepared: bool,
    meanwhile: Meanwhile,
    job: BuildJob,
    workers: int,
    progress: Progress | None,
) -> JobResult:
    if not is_prepared:
        items = len(job.copies) if job.copies else sum(len(each.items) for each in job.game.components.values())
        loader.preparer.allowance = allowance_for(items)
    return run_job(folder, loader, job, workers, progress, spool, meanwhile)


def _survey(
    store: Store, jobs: Sequence[BuildJob], opened: OpenedFiles, index: int
) -> tuple[JobResult, dict[str, PictureTask], OpenedFiles]:
    """`opened` has the files that this process has read for its earlier jobs, and gains this job's."""
    loader = ImageLoader(jobs[index].files, preparer=(survey := Survey(store)))
    loader.add_raster_files(opened)
    result = run_job(None, loader, jobs[index], 1, None)
    opened |= loader.raster_files()
    return result, survey.tasks, opened


@cache
def _preload(language: str) -> None:
    """Loads the modules and data that writing needs, while this process would otherwise wait for the workers."""
    from pnpress.site.page import page_template

    import_module(_PDF_WRITER)
    import_module("pnpress.commands.build.commit")
    plural_examples(language)
    page_template()
