"""Decides which field each column of a table fills."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from pnpress.problems import suggest
from pnpress.project.files import Files, split_drawing
from pnpress.project.tables.cell_grid import Row, column_letters
from pnpress.project.tables.cells import is_number, is_total_label
from pnpress.project.tables.guesses import Guesses, holds_names
from pnpress.project.tables.headers import (
    FIELDS,
    field_name,
    header_words,
    known_fields,
    known_words,
    match_header,
    normalize_header,
)
from pnpress.project.tables.options import TableOptions
from pnpress.project.tables.picture_search import PictureSearch
from pnpress.project.tables.rows import is_comment

PICTURE_FIELDS = ("picture", "back_picture")
_PICTURE = re.compile(r".\.(png|jpe?g|svg|webp|gif|bmp|tiff?|avif|heic|psd|pdf)$", re.IGNORECASE)


class Columns(NamedTuple):
    """The field that each column fills, the columns to skip and the errors in the header."""

    fields: dict[str, int]
    """Each field to its column, from left to right."""
    skipped: list[int]
    """Columns that the user skips or whose header begins with `_`, and an unnamed column that numbers the rows."""
    errors: list[tuple[int, str, str]]
    """The column, code and message of each error."""
    warnings: Sequence[tuple[int, str, str]] = ()
    reasons: Mapping[int, str] = {}
    """What was guessed about a column."""
    unprinted: frozenset[int] = frozenset()
    """Columns that are fields, but do not print under their label."""
    lists: frozenset[int] = frozenset()
    colour: int | None = None
    """The column that colours the cards."""
    assumed: frozenset[str] = frozenset()
    """The names of fields that a guess changed, on the assumption that the project does not read them."""


def names_picture(cell: str) -> bool:
    """Whether the cell looks like an image's file name or URL."""
    name = split_drawing(cell)[0]
    return bool(_PICTURE.search(name[-8:])) or name[:8].lower().startswith(("http://", "https://"))


def is_text_only(fields: Iterable[str]) -> bool:
    """Whether cards with these fields have only a name, or only text, and so suit the large-text template."""
    front = set(fields) - {"type", "back_text", "back_picture"}
    return front == {"name"} or (bool(front) and front.isdisjoint({"name", "cost", "picture"}))


def read_columns(
    header: Row,
    body: Sequence[Row],
    options: TableOptions,
    is_template_name: Callable[[str], bool],
    search: PictureSearch,
) -> Columns:
    """Assigns columns to fields: as the user chose, then by known headers, then by their values, then by name."""
    errors: list[tuple[int, str, str]] = []
    headers = {column: " ".join(cell.split()) for column, cell in enumerate(header.cells) if cell}
    fields = _apply_column_map(headers, options.columns, errors)
    width = max(len(row.cells) for row in (header, *body))
    skipped = _columns_named(options.skip, "skip", headers, fields, width, errors)
    fields = {name: column for name, column in fields.items() if column not in skipped}
    skipped |= {column for column, cell in headers.items() if cell.startswith("_") and column not in fields.values()}
    if 0 not in headers and body and _has_row_numbers(body):
        skipped.add(0)
    unassigned = {column: cell for column, cell in headers.items() if column not in (*skipped, *fields.values())}
    unknown = not (options.columns or options.headers or known_fields(headers.values()))
    if unknown and any(len(cell) > 60 or cell.isdigit() for cell in unassigned.values()):
        message = "this row looks like a card, not like headers; add a row above it such as `Name, Count, Text`"
        message += f", or name the columns with {_headers_advice([header, *body], options)}"
        message += ", writing `Count` for the column of copies if there is one, and a label for each letter"
        return Columns({}, [], [*errors, (0, "no-header", message)])
    _drop_duplicates(unassigned, options, errors)
    cards = [row for row in body if row.cells != header.cells and not is_comment(row, header)]
    if len(cards) > 1 and is_total_label(next(filter(None, cards[-1].cells))):
        cards.pop()

    @cache
    def cells(column: int) -> list[str]:
        return [row.cell(column) for row in cards]

    def can_fill(field: str, column: int) -> bool:
        """Whether a column's cells suit the field: `Art` may hold notes, and `Modello` the model of a car."""
        filled = set(cells(column)) - {""}
        if field not in ("picture", "template") or not filled:
            return True
        if field_name(unassigned[column]) == field and (field == "picture" or _has_templates(options.files, filled)):
            return True
        return any(map(names_picture if field == "picture" else is_template_name, filled))

    guesses = Guesses(headers, cells, options, fields, list(unassigned))
    matches = sorted(
        (found.rank, column, found) for column, cell in unassigned.items() if (found := match_header(cell))
    )
    for _, column, match in (each for each in matches if each[2].fixed):
        if match.field not in fields and can_fill(match.field, column):
            guesses.assign(match.field, column)
        elif match.field == "count" and "count" not in options.columns:
            both = _describe_pair(headers, *sorted((fields["count"], column)))
            advice = options.column_advice("count", headers[fields["count"]])
            message = f"{both} could each be the number of copies; rename one, or choose one as in {advice}"
            errors.append((column, "ambiguous-column", message))
            guesses.free.remove(column)
    plain = list(guesses.free)
    guesses.free = [column for column in plain if field_name(headers[column]) not in options.names_read]
    for _, column, match in matches:
        if column in plain and column not in guesses.free and match.field not in fields:
            guesses.reasons[column] = f"not {match.field}, since the project reads it by this name"
    for _, column, match in matches:
        if column not in guesses.free or match.field in (*fields, "count") or not can_fill(match.field, column):
            continue
        # `Nombre` is a name in Spanish and a number in French; `Pouvoir` may be a text or a strength.
        kinds = {is_number(cell) for cell in cells(column) if cell}
        if match.field not in ("name", "text", "back") or kinds != {True}:
            guesses.assign(match.field, column)
    guesses.guess_count()
    guesses.guess_name()
    guesses.guess_picture(search)
    custom = [column for name, column in fields.items() if name not in FIELDS]
    guesses.guess_colour([*custom, *(column for column in plain if column not in fields.values())])
    guessed = {*fields.values(), *guesses.unprinted, *(column for column, _, _ in guesses.warnings)}.intersection(plain)
    for column in sorted(unassigned.keys() - fields.values()):
        name = field_name(headers[column])
        while name in fields or name in FIELDS:
            name += "_2"
        fields[name] = column
    if unknown and _may_be_a_card(header, cells):
        message = f"`{header.cells[0][:40]}` was taken as a header, so it is not a card; if it is one, add "
        message += f"{_headers_advice([header, *body], options)}; if not, "
        guesses.warnings.append(
            (0, "unclear-header", message + options.column_advice("name", next(iter(headers.values()))))
        )
    return Columns(
        dict(sorted(fields.items(), key=lambda each: each[1])),
        sorted(skipped),
        errors,
        warnings=guesses.warnings,
        reasons=guesses.reasons,
        unprinted=frozenset(guesses.unprinted),
        lists=frozenset(_columns_named(options.lists, "lists", headers, fields, 0, errors)),
        colour=guesses.colour,
        assumed=frozenset(field_name(headers[column]) for column in guessed),
    )


def find_columns(wanted: str, headers: Mapping[int, str]) -> list[int]:
    """Returns the columns with this header, as typed or else in any letter case."""
    exact = [column for column, cell in headers.items() if cell == wanted.strip()]
    return exact or [column for column, cell in headers.items() if normalize_header(cell) == normalize_header(wanted)]


def _columns_named(
    entries: Sequence[str],
    key: str,
    headers: Mapping[int, str],
    fields: Mapping[str, int],
    width: int,
    errors: list[tuple[int, str, str]],
) -> set[int]:
    """Returns the columns that `skip` or `lists` names: by header, by field, or by letter up to `width`."""
    found: set[int] = set()
    by_field = {match.field: column for column, cell in headers.items() if (match := match_header(cell))} | dict(fields)
    by_letter = {column_letters(column): column for column in range(width)}
    for entry in entries:
        for wanted in [entry] if find_columns(entry, headers) else filter(None, map(str.strip, entry.split(","))):
            columns = find_columns(wanted, headers) or [
                each[wanted] for each in (by_field, by_letter) if wanted in each
            ]
            if not columns:
                message = f"there is no column `{wanted}` for `{key}`; {suggest(wanted, headers.values())}"
                errors.append((0, "unknown-column", message))
            found.update(columns)
    return found


def _drop_duplicates(unassigned: dict[int, str], options: TableOptions, errors: list[tuple[int, str, str]]) -> None:
    headers, seen = dict(unassigned), dict[str, int]()
    for column, cell in headers.items():
        first = seen.setdefault(field_name(cell), column)
        if first != column:
            remedy = f"rename one, or leave one out with {options.list_advice('skip', column_letters(column))}"
            message = f"{_describe_pair(headers, first, column)} have the same name; {remedy}"
            errors.append((column, "duplicate-column", message))
            del unassigned[column]


def _has_templates(files: Files, cells: Iterable[str]) -> bool:
    """Whether a `Template` column can mean pnpress's templates. In a table on its own, it is often another tool's."""
    return not files.bare or (files.root / "templates").is_dir() or any(each.startswith("starter") for each in cells)


def _may_be_a_card(header: Row, cells: Callable[[int], Sequence[str]]) -> bool:
    """Whether a first row with no known header is like the rows below it."""
    if any(known_words("other").intersection(header_words(cell)) for cell in header.cells):
        return False
    for column, cell in enumerate(header.cells):
        below = [each for each in cells(column) if each]
        if below and (all(map(is_number, below)) or min(map(len, below)) > 2 * len(cell) or names_picture(below[0])):
            return is_number(cell) or names_picture(cell)
        if len(below) > 1 and cell.islower() and all(each[0].isupper() for each in below):
            return False
    return True


def _headers_advice(rows: Sequence[Row], options: TableOptions) -> str:
    """Returns the flag that names the columns of a table with no header, with a likely name for each."""
    names: list[str] = []
    for column in range(max(len(row.cells) for row in rows)):
        cells = [row.cell(column) for row in rows]
        if any(map(names_picture, cells)):
            name = "Picture"
        elif all(map(is_number, filter(None, cells))):
            name = "Id" if not column and len(set(cells)) == len(cells) else ""
        elif holds_names(cells) and "Name" not in names:
            name = "Name"
        else:
            name = "Text" if max(map(len, cells)) > 30 or len(set(cells)) == len(cells) else "Type"
        names.append(name if name and name not in names else column_letters(column))
    return options.list_advice("headers", *names)


def _apply_column_map(
    headers: dict[int, str], column_map: Mapping[str, str], errors: list[tuple[int, str, str]]
) -> dict[str, int]:
    fields = {}
    for name, wanted in column_map.items():
        found = find_columns(wanted, headers)
        if not found:
            message = f"there is no column `{wanted}` for the field `{name}`; {suggest(wanted, headers.values())}"
            errors.append((0, "unknown-column", message))
            continue
        if len(found) > 1:
            errors.append(
                (found[1], "duplicate-column", f"{_describe_pair(headers, *found[:2])} have the same name; rename one")
            )
        fields[name] = found[0]
    return fields


def _has_row_numbers(body: Sequence[Row]) -> bool:
    numbers = [row.cells[0] for row in body]
    return len(body) > 1 and any(numbers == [str(first + n) for n in range(len(body))] for first in (0, 1))


def _describe_pair(headers: Mapping[int, str], first: int, second: int) -> str:
    return "columns " + " and ".join(
        f"{each + 1} ({column_letters(each)}, `{headers[each]}`)" for each in (first, second)
    )
