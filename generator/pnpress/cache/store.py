"""Stores bytes in a folder, by key. Any failure to read or write is a miss, and never an error."""

import os
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

CAPACITY = 2**30
"""In bytes."""
_BLOCK = 2**16
"""An entry counts as whole blocks, which also bounds the number of entries."""
_TRIMS_PER_LIMIT = 16
_FOLDER = "entries-1"
_TALLY = "written"
"""A file that grows by one byte for each block that any process has written since the last trim."""
_ENTRY_NAME = re.compile(r"[0-9a-f]{64}(\.[0-9a-f]+)?")
_DIGEST_BYTES = 32


class Store(NamedTuple):
    """A folder of entries, which several processes may use at once. The least recently used are removed first."""

    folder: Path
    is_temporary: bool = False
    """Whether it is deleted after this command."""

    def get(self, key: str) -> bytes | None:
        path = self._path(key)
        try:
            if not path.is_file() or path.stat().st_size > CAPACITY:
                return None
            with path.open("rb") as file:
                checksum, data = file.read(_DIGEST_BYTES), file.read()
        except OSError:
            return None
        with suppress(OSError):
            os.utime(path)
        return data if checksum == _checksum(key, data) else None

    def has(self, key: str) -> bool:
        """Whether there is an entry, which may still turn out to be damaged."""
        return os.path.isfile(self._path(key))  # noqa: PTH113 (it raises nothing)

    def put(self, key: str, data: bytes) -> None:
        path = self._path(key)
        unfinished = path.with_suffix(f".{os.urandom(8).hex()}")
        with suppress(OSError):
            self._create()
            try:
                with unfinished.open("xb") as file:
                    file.writelines((_checksum(key, data), data))
                unfinished.replace(path)
            finally:
                unfinished.unlink(missing_ok=True)
            if not self.is_temporary:
                self._count(_DIGEST_BYTES + len(data))

    def is_writable(self) -> bool:
        try:
            self._create()
        except OSError:
            return False
        return os.access(self.folder / _FOLDER, os.W_OK)

    def _create(self) -> None:
        (self.folder / _FOLDER).mkdir(mode=0o700, parents=True, exist_ok=True)

    def _path(self, key: str) -> Path:
        return self.folder / _FOLDER / sha256(key.encode(errors="surrogatepass")).hexdigest()

    def _count(self, size: int) -> None:
        """Trims the folder now and then, since listing it after each entry would be slow."""
        tally, headroom = self.folder / _FOLDER / _TALLY, CAPACITY // _TRIMS_PER_LIMIT
        with tally.open("ab") as file:
            file.write(bytes(_blocks(size)))
            written = file.tell() * _BLOCK
        if written >= headroom:
            tally.unlink()
            self._trim(CAPACITY - headroom)

    def _trim(self, room: int) -> None:
        entries = []
        for path in (self.folder / _FOLDER).iterdir():
            with suppress(OSError):  # Another process may be trimming too.
                if _ENTRY_NAME.fullmatch(path.name):
                    status = path.lstat()
                    entries.append((status.st_mtime_ns, status.st_size, path))
        for _, size, path in sorted(entries, reverse=True):
            if (room := room - _blocks(size) * _BLOCK) < 0:
                with suppress(OSError):
                    path.unlink()


def _blocks(size: int) -> int:
    return size // _BLOCK + 1


def _checksum(key: str, data: bytes) -> bytes:
    """It covers the key, so that an entry under another's name is refused."""
    digest = sha256(key.encode(errors="surrogatepass") + b"\0")
    digest.update(data)
    return digest.digest()
