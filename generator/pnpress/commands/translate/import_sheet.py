"""Imports a translator's spreadsheet, and protects one that has not been imported from being overwritten."""

from dataclasses import replace
from pathlib import Path

from pnpress.commands.translate.targets import TranslationTarget
from pnpress.i18n.edition import edition_from
from pnpress.i18n.po import Key
from pnpress.i18n.sources import sources_of
from pnpress.i18n.worksheet import WorksheetRow, apply_rows
from pnpress.i18n.worksheet_files import read_worksheet
from pnpress.layout.context import LayoutContext
from pnpress.layout.engine import LayoutEngine
from pnpress.pipeline.items import layout_items
from pnpress.pipeline.jobs import BuildJob, deduplicate
from pnpress.problems import Place, Problem, ProjectError, Refusal, has_errors, problem, suggest
from pnpress.project.files import MAX_FILE_BYTES
from pnpress.project.model import Project
from pnpress.render.encoder import FaceEncoder


def import_worksheet(
    project: Project, targets: list[TranslationTarget], path: Path, problems: list[Problem]
) -> tuple[list[TranslationTarget], int]:
    """Returns the targets with the spreadsheet's changes applied, and the number of changed rows."""
    file = path.as_posix()
    if not path.is_file():
        raise Refusal("there is no such file; check its name", "missing-file", Place(file, 0))
    if path.stat().st_size > MAX_FILE_BYTES:
        raise Refusal(f"this is over the limit of {MAX_FILE_BYTES // 2**20} MiB; shrink it", "limit", Place(file, 0))
    rows, notes = read_worksheet(path.read_bytes(), file, targets[0].language)
    problems += (Problem("warning", "encoding-guessed", each, file) for each in notes)
    by_game: dict[str, list[WorksheetRow]] = {}
    for row in rows:
        if row.translation or row.comments:
            by_game.setdefault(row.game or (targets[0].game.id if len(targets) == 1 else ""), []).append(row)
    changed, total = [], 0
    for target in targets:
        cells: dict[Key, Place] = {}
        entries, count, found = apply_rows(
            target.catalog.entries, by_game.pop(target.game.id, []), sources_of(target.game), cells
        )
        changed.append(replace(target, catalog=target.catalog._replace(entries=tuple(entries)), cells=cells))
        problems += (replace(each, language=target.language) for each in found)
        total += count
    for name, unused_rows in by_game.items():
        if name in project.games:
            message = f"the rows of `{name}` were not read, since that game was not asked for"
            problems.append(problem("rows-left", message, unused_rows[0].place, "warning"))
        else:
            message = f"there is no game `{name}`" if name else "this row does not say which Game it belongs to"
            problems.append(problem("unknown-row", f"{message}; {suggest(name, project.games)}", unused_rows[0].place))
    return changed, total


def layout_problems(project: Project, target: TranslationTarget) -> list[Problem]:
    """Lays out the items in translation, and returns a warning at its cell for each imported text that fails."""
    edition = edition_from(target.catalog, target.game, target.language)
    cells = {edition.entries[key].line: cell for key, cell in target.cells.items() if key in edition.ready}
    if not cells:
        return []
    job = BuildJob(project.files, target.game, target.language, project.options)
    found = layout_items(job, LayoutEngine(LayoutContext(project.files, edition)), FaceEncoder()).problems
    return [
        problem(each.code, each.message, cell, "warning", game=each.game, item=each.item, language=each.language)
        for each in deduplicate(found)
        if each.file == edition.file and (cell := cells.get(each.line or 0))
    ]


def refuse_to_overwrite_work(project: Project, targets: list[TranslationTarget], path: Path) -> None:
    """Raises if the file at `path` holds anything that the PO files lack."""
    found: list[Problem] = []
    try:
        has_unimported_work = import_worksheet(project, targets, path, found)[1] or any(
            each.code == "rows-left" for each in found
        )
    except (ProjectError, Refusal):
        has_unimported_work = True
    if has_unimported_work or has_errors(found):
        message = "this file holds work that the PO files lack; import it with `--import`, or export to another name"
        raise Refusal(message, "would-overwrite", Place(path.as_posix(), 0))
