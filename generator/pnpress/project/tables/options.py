"""How to read a table: what the user chose, and what the rest of the project expects of it."""

import re
import shlex
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from pnpress.project.files import Files


class TableOptions(NamedTuple):
    """A component's keys, or a bare table's flags, and what the project's templates read."""

    files: Files
    sheet: str | None = None
    columns: Mapping[str, str] = {}
    encoding: str | None = None
    skip: Sequence[str] = ()
    lists: Sequence[str] = ()
    headers: Sequence[str] = ()
    """The headers of a table that has no row of them."""
    names_read: Collection[str] = ()
    """Fields that the project reads. No guess renames one of these."""
    colours_cards: bool = True
    """Whether the cards' template can take its colour from a column."""
    finds_pictures: bool = True
    """False where a template makes a path out of the cell, which must then stay as it was typed."""

    def column_advice(self, field: str, header: str) -> str:
        """Returns the flag or key that gives `field` this column."""
        return self.files.advice(
            project=f"`columns: {{{field}: {_scalar(header)}}}`", bare=f"`--column {field}={_argument(header)}`"
        )

    def list_advice(self, key: str, *headers: str) -> str:
        """Returns the flag or key `skip`, `lists` or `headers`, with these headers."""
        return self.files.advice(
            project=f"`{key}: [{', '.join(map(_scalar, headers))}]`", bare=f"`--{key} {_argument(','.join(headers))}`"
        )


def _argument(text: str) -> str:
    if re.fullmatch(r"\w[\w,.-]*", text):
        return text
    return shlex.quote(text) if re.search(r'["$`\\!]', text) else f'"{text}"'


def _scalar(text: str) -> str:
    return text if re.fullmatch(r"\w[\w .-]*", text) else "'" + text.replace("'", "''") + "'"
