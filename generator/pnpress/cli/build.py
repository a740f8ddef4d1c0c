"""The commands `build` and `check`."""

import gc
import os
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from typer import Exit

from pnpress.cli import options as flags
from pnpress.cli.command import exit_on_error, load_project
from pnpress.cli.terminal import print_json, print_problems, print_text, progress_bar
from pnpress.parallel import can_import_meanwhile, parallel_map

if TYPE_CHECKING:
    from pnpress.project.model import Project

_API = "pnpress.commands.build.api"
_LARGE_BYTES = 2**20
"""A larger project takes longer to come back from a worker than the imports take."""


def build(
    *,
    out: flags.Out = None,
    game: flags.Games = None,
    lang: flags.Languages = None,
    selection: flags.SelectionFlags,
    print_flags: flags.PrintFlags,
    draft: flags.Draft = False,
    source: flags.SourceFlags,
    jobs: flags.Jobs = None,
    strict: flags.Strict = False,
    as_json: flags.Json = False,
) -> None:
    """Check a project, then write its print-ready PDFs."""
    with exit_on_error(as_json):
        project = _load_while_importing(source, lang, jobs)
    from pnpress.cli.summary import print_build_summary
    from pnpress.commands.build import api
    from pnpress.output.manifest_json import file_as_json

    with exit_on_error(as_json), progress_bar("Building") as progress:
        built = api.build(
            project,
            out,
            games=game or (),
            languages=lang or (),
            draft=draft,
            strict=strict,
            jobs=jobs,
            progress=progress,
            **selection.keywords(),
            **print_flags._asdict(),
        )
    print_problems(built.problems)
    if as_json:
        print_json({"folder": str(built.folder), "files": list(map(file_as_json, built.files))}, built.problems)
    else:
        print_build_summary(built.folder, built.files)


def check(
    *,
    game: flags.Games = None,
    lang: flags.Languages = None,
    selection: flags.SelectionFlags,
    print_flags: flags.PrintFlags,
    draft: flags.Draft = False,
    source: flags.SourceFlags,
    jobs: flags.Jobs = None,
    strict: flags.Strict = False,
    as_json: flags.Json = False,
) -> None:
    """Report every problem that build would find; write nothing."""
    with exit_on_error(as_json):
        project = _load_while_importing(source, lang, jobs)
    from pnpress.commands.build import api

    with exit_on_error(as_json), progress_bar("Checking") as progress:
        checked = api.check(
            project,
            games=game or (),
            languages=lang or (),
            draft=draft,
            strict=strict,
            jobs=jobs,
            progress=progress,
            **selection.keywords(),
            **print_flags._asdict(),
        )
    print_problems(checked.problems)
    games = {
        name: {
            "components": {key: {"total": sum(counts.values()), "counts": counts} for key, counts in components.items()}
        }
        for name, components in checked.counts.items()
    }
    if as_json:
        print_json({"games": games}, checked.problems)
    elif checked.ok:
        for name, components in checked.counts.items():
            totals = (f"{key} {sum(counts.values())}" for key, counts in components.items())
            print_text(f"{name} is ready to print: {', '.join(totals)}")
    if not checked.ok:
        raise Exit(1)


def _load_while_importing(source: flags.SourceFlags, languages: Sequence[str] | None, jobs: int | None) -> "Project":
    """Loads the project in a worker if a core is free, while this process imports the code that builds it."""
    is_large = source.project and os.path.isfile(source.project) and source.project.stat().st_size > _LARGE_BYTES  # noqa: PTH113
    meanwhile = partial(import_module, _API) if can_import_meanwhile(_API, jobs) and not is_large else None
    [project] = parallel_map(partial(load_project, languages=languages), [source], 1, meanwhile)
    import_module(_API)  # With no worker too, this comes before the collector resumes.
    if not gc.isenabled():  # `run_command` paused the collector, which now need never look at what exists so far.
        gc.freeze()
        gc.enable()
    return project
