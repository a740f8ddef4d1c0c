"""Finds and reads a project's files. Nothing outside its folder and the bundled folders can be read."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PureWindowsPath

from pnpress.problems import Refusal, nearest
from pnpress.project.reads import ABSENT, content_digest, is_recording, record

CARDS_FILE_NAME = "cards.yaml"
MAX_FILE_BYTES = 64 * 2**20
BUNDLED_FOLDERS = ("templates", "fonts", "locales")
_DRAWING = re.compile(r"(.+\.svgz?)#(?!.*\.(?:svgz?|png|jpe?g|webp)$)([^/\\]+)", re.IGNORECASE)
_OWN_KEY, _BUNDLED_KEY = "file:", "bundled:"


@cache
def bundled_root() -> Path:
    """Returns the folder of the bundled files: inside the package in a wheel, or the root of a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "bundled" if (package / "bundled").is_dir() else package.parents[1]


@cache
def _bundled_folders() -> tuple[Path, ...]:
    return tuple(bundled_root() / folder for folder in BUNDLED_FOLDERS)


@dataclass(frozen=True, slots=True)
class Files:
    """Gives access to the files of one project, and refuses paths that lead outside it."""

    root: Path
    """The project's folder, resolved."""
    home: Path | None = None
    """For the bundled games, the working folder: a user's own translations of them are kept there."""
    bare: bool = False
    """Whether the project is only a table or a folder of pictures, with no cards.yaml."""
    fonts: tuple[Path, ...] = ()
    """The font files that the user named with `--font`."""
    unsaved: Mapping[Path, bytes] = field(default_factory=dict, hash=False, repr=False)
    """By resolved path, contents to read in place of what is on disk. The files need not exist."""

    def advice(self, *, project: str, bare: str) -> str:
        """Chooses the advice that this user can follow: about cards.yaml and templates, or about flags and cells."""
        return bare if self.bare else project

    def explain(self, refusal: Refusal) -> str:
        """Returns a refusal's message, with the advice that this user can follow."""
        return self.advice(project=str(refusal), bare=refusal.for_bare or str(refusal))

    def folders(self, folder: str) -> list[Path]:
        """Returns where to look for `templates`, `fonts` or `locales`: the project's folder, then the bundled one."""
        own = self.home if self.home and folder == "locales" else self.root
        return list(dict.fromkeys([own / folder, bundled_root() / folder]))

    def own(self, name: str) -> Path:
        """Returns a path in the project's folder. The file need not exist."""
        return self.resolve_inside(self.root / _relative(name), name)

    def find(self, name: str) -> Path | None:
        """Looks for a template or an image in `templates/`, then beside `cards.yaml`, then in the bundled files."""
        relative = _relative(name)
        own, *bundled = self.folders("templates")
        if ".." in relative.parts and not self._is_allowed(own / relative):
            raise _outside_error(name)
        for base in (own, self.root, *bundled):
            # Unlike Path.is_file, it takes over-long names.
            if os.path.isfile(base / relative) or base / relative in self.unsaved:  # noqa: PTH113
                found = self.resolve_inside(base / relative, name)
                if is_recording() and found != base / relative:  # The link may later lead elsewhere.
                    record({(key := self._key(base / relative)): self.digest_of(key)})
                return found
            if is_recording():  # A file that is put here later takes the place of the one found.
                record({self._key(base / relative): ABSENT})
        return None

    def require(self, name: str, what: str, code: str = "missing-file") -> Path:
        """Finds a file as `find` does, or raises `Refusal` with the most similar file name."""
        if path := self.find(name):
            return path
        relative = _relative(name)
        parents = [base / relative.parent for base in (*self.folders("templates"), self.root)]
        names = [each.name for base in parents if self._is_allowed(base) for each in _list_folder(base)]
        same_stem = next((each for each in names if Path(each).stem.casefold() == relative.stem.casefold()), None)
        match = same_stem or nearest(relative.name, names, 0.75)
        hint = f"did you mean `{(relative.parent / match).as_posix()}`?" if match else "put it in the project's folder"
        raise Refusal(f"there is no {what} `{name}`; {hint}", code)

    def resolve_inside(self, path: Path, name: str) -> Path:
        """Returns `path` with its links resolved. Raises `Refusal` if it is outside the allowed folders."""
        if not self._contains(real := Path(os.path.realpath(path))):
            raise _outside_error(name)
        return real

    def read(self, path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
        """Returns a file's bytes. Raises `Refusal` if it is missing, unreadable, too large or not allowed."""
        data = self._read(path, limit)
        if is_recording():
            record({self._key(path): content_digest(data)})
        return data

    def digest_of(self, key: str) -> str:
        """Returns what `read` would record under this key today."""
        try:
            return content_digest(self._read(self._path_of(key), MAX_FILE_BYTES))
        except (ValueError, OSError):
            return ABSENT

    def size_of(self, key: str) -> int | None:
        """Returns the size of the file that has this key, or None if there is none."""
        try:
            return self._path_of(key).stat().st_size
        except (ValueError, OSError):
            return None

    def _path_of(self, key: str) -> Path:
        return (bundled_root() if key.startswith(_BUNDLED_KEY) else self.root) / key.partition(":")[2]

    def _key(self, path: Path) -> str:
        """Names a file in a way that is the same on every computer."""
        bundled = any(map(path.is_relative_to, _bundled_folders()))
        prefix, base = (_BUNDLED_KEY, bundled_root()) if bundled else (_OWN_KEY, self.root)
        return prefix + Path(os.path.relpath(path, base)).as_posix()

    def _read(self, path: Path, limit: int) -> bytes:
        path = self.resolve_inside(path, self.label(path))
        if path in self.unsaved:
            return self.unsaved[path]
        try:
            if not path.is_file():
                raise Refusal(f"there is no file `{self.label(path)}`; check its name", "missing-file")
            if path.stat().st_size > limit:
                raise Refusal(
                    f"`{self.label(path)}` is over the limit of {limit // 2**20} MiB; make it smaller", "limit"
                )
            return path.read_bytes()
        except OSError as error:
            raise Refusal(f"`{self.label(path)}` cannot be read: {error.strerror}", "unreadable") from None

    def label(self, path: Path) -> str:
        """Returns the path as messages show it."""
        return display_path(path)

    def _is_allowed(self, path: Path) -> bool:
        return self._contains(Path(os.path.realpath(path)))

    def _contains(self, real: Path) -> bool:
        allowed = (self.root, *_bundled_folders(), *([self.home / "locales"] if self.home else ()))
        return any(real.is_relative_to(each) for each in allowed)


def display_path(path: Path) -> str:
    """Returns a path as messages show it: relative to the working folder if it is inside that folder."""
    working_folder = Path.cwd()
    return (path.relative_to(working_folder) if path.is_relative_to(working_folder) else path).as_posix()


def starters_prefix() -> str:
    """Returns how the `Place.file` of each bundled starter template begins."""
    return display_path(bundled_root() / "templates" / "starter") + "/"


def split_drawing(name: str) -> tuple[str, str]:
    """Splits `icons.svg#wood` into the file and the id of a drawing in it. Any other name has an empty id."""
    match = _DRAWING.fullmatch(name) if "#" in name else None
    return (match[1], match[2]) if match else (name, "")


def _relative(name: str) -> Path:
    if "://" in name:
        raise Refusal(
            f"`{name}` is a URL, and pnpress downloads nothing; save the file in the project's folder", "outside"
        )
    if "\0" in name or PureWindowsPath(name).anchor:
        raise _outside_error(name)
    return Path(split_drawing(name)[0].replace("\\", "/"))


def _outside_error(name: str) -> Refusal:
    return Refusal(
        f"`{name}` leads outside the project's folder; copy the file into it, and use a relative path", "outside"
    )


def _list_folder(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []
