"""Finds and opens a game's PO files."""

import codecs
import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pnpress.i18n.po import PoEntry, read_po
from pnpress.markup.languages import PSEUDO, base_language
from pnpress.problems import Place, Problem, Refusal, problem
from pnpress.project.cards_format import read_language
from pnpress.project.files import Files
from pnpress.project.model import Game
from pnpress.project.portable_names import portable

_CHARSET = re.compile(rb"Content-Type:[^\n]*charset=([\w-]+)", re.IGNORECASE)


class Catalog(NamedTuple):
    """The entries of one PO file, and the problems found in reading it."""

    file: str
    """The path shown in problems, even if the file does not exist."""
    exists: bool = False
    entries: tuple[PoEntry, ...] = ()
    problems: tuple[Problem, ...] = ()
    bundled: bool = False
    """Whether its game is a bundled one, which a command finds with no project named."""
    inherited: bool = False
    """Whether the file is pnpress's own, which the project uses for lack of one."""


def project_po_path(files: Files, game: Game, language: str) -> Path:
    """Returns the path of the project's own PO file for a language, whether or not it exists."""
    folder = _game_folder(files.folders("locales")[0], game)
    return _po_files(files, folder).get(language, folder / f"{language}.po")


def translated_languages(files: Files, game: Game) -> list[str]:
    """Returns the languages that have a PO file, in the project or bundled."""
    folders = (_game_folder(folder, game) for folder in files.folders("locales"))
    return sorted({each for folder in folders for each in _po_files(files, folder)})


def _game_folder(locales: Path, game: Game) -> Path:
    """Returns the folder of a game's PO files. A new one gets a name that Windows allows."""
    return locales / (game.id if os.path.isdir(locales / game.id) else portable(game.id))  # noqa: PTH112


def _po_files(files: Files, folder: Path) -> dict[str, Path]:
    """Returns a folder's PO files by language. PO editors save `pt-BR` as `pt_BR.po`."""
    found: dict[str, Path] = {}
    saved = folder.iterdir() if os.path.isdir(folder) else ()  # noqa: PTH112 (it takes over-long names)
    for path in sorted({*saved, *(each for each in files.unsaved if each.parent == folder)}):
        with suppress(Refusal):
            if path.suffix.lower() == ".po" and path.stem != PSEUDO:
                found.setdefault(read_language(path.stem), path)
    return found


def po_path(files: Files, game: Game, language: str) -> Path | None:
    """Finds a language's PO file, preferring the project's own to a bundled one."""
    paths = (_po_files(files, _game_folder(folder, game)).get(language) for folder in files.folders("locales"))
    return next(filter(None, paths), None)


def open_catalog(files: Files, game: Game, language: str) -> Catalog:
    """Reads a language's PO file."""
    if (path := po_path(files, game, language)) is None:
        return Catalog(files.label(project_po_path(files, game, language)), bundled=bool(files.home))
    file = files.label(path)
    try:
        entries, problems = read_po(decode_po(files.read(path), file)[0], file)
    except Refusal as refusal:
        entries, problems = [], [refusal.problem(Place(file, 1))]
    header = next((each for each in entries if each.key == ("", "")), PoEntry("", ""))
    declared = re.search(r"^Language: *([A-Za-z]{2,3})(?![A-Za-z])", header.translation, re.MULTILINE)
    if declared and declared[1].lower() != base_language(language):
        message = f"this file is named for `{language}` but its header says `{declared[0]}`; correct one of them"
        problems.append(problem("po-language", message, Place(file, header.line), "warning"))
    labelled = tuple(replace(each, game=game.id, language=language) for each in problems)
    inherited = not path.is_relative_to(files.folders("locales")[0])
    return Catalog(file, True, tuple(entries), labelled, bool(files.home), inherited)


def decode_po(data: bytes, file: str) -> tuple[str, str]:
    """Returns a PO file's text and its encoding: UTF-16 or UTF-8, or else the charset that its header declares."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    else:
        # Valid UTF-8 is read as UTF-8, whatever an editor left in the header.
        declared = _CHARSET.search(data[:8000])
        encodings = ["utf-8-sig", *([declared[1].decode()] if declared else [])]
    line = 1
    for encoding in encodings:
        try:
            return re.sub(r"\r+\n?", "\n", data.decode(encoding)).rstrip("\x1a"), encoding
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
        except (LookupError, ValueError):
            pass
    raise Refusal("this file is not in UTF-8; save it again with that encoding", "encoding", Place(file, line))
