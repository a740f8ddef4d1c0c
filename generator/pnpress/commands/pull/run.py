"""Decides which sheets `pull` downloads and where they go, and writes them."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pnpress.commands.pull.download import Download, download
from pnpress.output.staging import staged
from pnpress.problems import Place, Problem, ProjectError, Refusal, has_errors, problem, suggest
from pnpress.project.cards_format import CARDS_FILE
from pnpress.project.files import CARDS_FILE_NAME, Files, display_path
from pnpress.project.model import Text
from pnpress.project.sheet_address import workbook_address
from pnpress.project.tables.titles import title_from
from pnpress.project.yaml_source import read_yaml

_SUFFIX = ".xlsx"
_UNCHANGED = "; no file was changed"


class PulledFile(NamedTuple):
    """A workbook that `pull` wrote, or found to be up to date."""

    path: Path
    sheets: list[str]
    changed: bool


def pull_address(address: str, file: Path | None, timeout: float) -> PulledFile:
    """Downloads a sheet to `file`. With none, or a folder, the file is named after the sheet and replaces nothing."""
    if file and not file.is_dir() and file.suffix.lower() != _SUFFIX:
        raise Refusal(f"`{file}` is not a workbook's name; name a file such as `cards{_SUFFIX}`")
    workbook = _download(workbook_address(address), timeout, None)
    if file is None or file.is_dir():
        title = title_from(workbook.name.removesuffix(_SUFFIX)).replace("?", "").strip(". -")
        file = (file or Path()) / f"{title or 'cards'}{_SUFFIX}"
        if os.path.lexists(file) and not _holds(file, workbook):
            message = f'this file exists; to replace it, name it: `pnpress pull ADDRESS "{file}"`'
            raise ProjectError(Problem("error", "not-ours", message, str(file)))
    return _write(Path(os.path.realpath(file)), workbook)


def pull_project(path: Path, games: Sequence[str], timeout: float) -> list[PulledFile]:
    """Downloads the sheet of each component that has a `url`. It writes none unless all of them arrive."""
    is_folder = os.path.isdir(path)  # noqa: PTH112 (it takes over-long names)
    sources = _sources(path / CARDS_FILE_NAME if is_folder else path, games)
    places = {url.value: url.place for url in sources.values()}
    workbooks = {address: _download(address, timeout, place) for address, place in places.items()}
    return [_write(file, workbooks[url.value]) for file, url in sources.items()]


def _sources(cards: Path, wanted: Sequence[str]) -> dict[Path, Text]:
    """Returns each workbook's address. Only cards.yaml is read, since the workbooks may not exist yet."""
    files = Files(Path(os.path.realpath(cards.parent)))
    cards, problems = files.root / cards.name, list[Problem]()
    start = Place(files.label(cards), 1)
    usage = "add a `url` beside a component's `source` in cards.yaml, or run `pnpress pull ADDRESS`"
    try:
        if cards.suffix.lower() not in (".yaml", ".yml") or not os.path.lexists(cards):
            raise Refusal(f"there is no project here to take addresses from; {usage}", "missing-file")
        fields = CARDS_FILE.read(read_yaml(files, cards, problems), cards.name, problems)
    except Refusal as refusal:
        raise ProjectError(refusal.problem(start)) from None
    if has_errors(problems):
        raise ProjectError(*problems)
    games = fields["games"]
    if unknown := next((each for each in wanted if each not in games), None):
        raise Refusal(f"there is no game `{unknown}`; {suggest(unknown, games)}")
    sources: dict[Path, Text] = {}
    for component in (each for game in wanted or games for each in games[game]["components"].values()):
        if "url" in component:
            url = Text(component["url"], component.node.places["url"])
            try:
                first = sources.setdefault(_target(files, component.get("source")), url)
                if first.value != url.value:
                    raise Refusal(f"line {first.place.line} gives this `source` another `url`; use a file for each")
            except Refusal as refusal:
                problems.append(refusal.problem(url.place))
    if has_errors(problems):
        raise ProjectError(*problems)
    if not sources:
        raise ProjectError(problem("missing-key", f"there is nothing to download; {usage}", start))
    return sources


def _target(files: Files, source: Text | None) -> Path:
    """Returns the file that a build reads for this `source`, if it is a workbook inside the project."""
    if source is None:
        raise Refusal(f"`url` needs a file to download to; add `source: cards{_SUFFIX}`", "missing-key")
    try:
        path = files.find(source.value) or files.own(source.value)
    except Refusal as refusal:
        raise refusal.at(source.place) from None
    if not path.is_relative_to(files.root):
        raise Refusal(f"`{source.value}` is outside the project's folder; choose another name", "outside", source.place)
    if path.suffix.lower() != _SUFFIX:
        message = f"a sheet is downloaded as a workbook, and `{source.value}` is not one; name a `{_SUFFIX}` file"
        raise Refusal(message, place=source.place)
    return path


def _download(address: str, timeout: float, place: Place | None) -> Download:
    try:
        return download(address, timeout)
    except Refusal as refusal:
        raise ProjectError(problem(refusal.code, f"{refusal}{_UNCHANGED}", place)) from None


def _holds(file: Path, workbook: Download) -> bool:
    return file.is_file() and file.stat().st_size == len(workbook.data) and file.read_bytes() == workbook.data


def _write(file: Path, workbook: Download) -> PulledFile:
    if changed := not _holds(file, workbook):
        with staged(file.parent) as staging:
            staging.write(file.name, workbook.data)
            staging.commit(owned=[file.name])
    return PulledFile(Path(display_path(file)), workbook.sheets, changed)
