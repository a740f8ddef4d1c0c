"""Turns a table's rows into items, with its errors and a note on how it was read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from pnpress.problems import Cause, Place, Problem, Refusal, problem
from pnpress.project.files import Files
from pnpress.project.model import Item, TableOrigin, Text, Value
from pnpress.project.tables.cell_grid import CellGrid, LineRefusal, Row, column_letters
from pnpress.project.tables.cells import clean_text, parse_copies, spreadsheet_error
from pnpress.project.tables.colours import COLOURS_FIELD, card_colours, cell_colour
from pnpress.project.tables.columns import PICTURE_FIELDS, Columns, names_picture, read_columns
from pnpress.project.tables.doubtful_rows import doubtful_rows
from pnpress.project.tables.explanations import explains_columns
from pnpress.project.tables.formatting import (
    card_text,
    formatting_problems,
    is_struck_out,
    may_be_formatted,
    rows_to_judge,
    without_struck_cells,
)
from pnpress.project.tables.headers import find_header
from pnpress.project.tables.ids import make_ids
from pnpress.project.tables.lists import as_list
from pnpress.project.tables.options import TableOptions
from pnpress.project.tables.picture_search import PictureSearch, find_pictures
from pnpress.project.tables.rows import fill_merged_cells, section_headings, split_cards
from pnpress.project.tables.sheets import open_grid
from pnpress.project.tables.summary import summarize, table_note

_RESERVED = ("id", "count", "template", "back")
_BACK_FIELDS = ("back_text", "back_picture")
_MAX_ERRORS = 100
_Evaluate = Callable[[str, Mapping[str, Value]], str]


class TableItems(NamedTuple):
    """The items, column labels and problems that were read from one table."""

    items: tuple[Item, ...] = ()
    labels: Mapping[str, Text] = {}
    """Each field to its header, in the order of the columns."""
    problems: tuple[Problem, ...] = ()
    unlisted: frozenset[str] = frozenset()
    """Fields that do not print under their label."""
    assumed: frozenset[str] = frozenset()
    """The names of fields that a guess changed, on the assumption that the project does not read them."""
    coloured: bool = False
    """Whether a column colours the cards."""
    left_out: int = 0
    """The number of rows that `select` leaves out."""
    found_pictures: bool = False
    """Whether a picture's cell was replaced with the path at which the file was found."""
    origin: TableOrigin | None = None


class _TableContext(NamedTuple):
    """The table being read, and the errors found so far."""

    file: str
    component: str
    grid: CellGrid
    header: Row
    columns: Columns
    is_template_name: Callable[[str], bool]
    options: TableOptions
    evaluate: _Evaluate
    problems: list[Problem]

    def place(self, row: Row, name: str) -> Place:
        return self.grid.place(self.file, row.line, self.columns.fields[name])

    def cell(self, row: Row, name: str) -> str:
        return row.cell(self.columns.fields[name]) if name in self.columns.fields else ""

    def error(
        self, code: str, message: str, row: Row, column: int, item: str | None = None, shared: bool = False
    ) -> None:
        """With `shared`, one change to the column mends this error on every row."""
        cause = Cause(f"{self.file} {self.component} {column}", f"{self.component}/{item}") if shared else None
        place = self.grid.place(self.file, row.line, column)
        self.problems.append(problem(code, message, place, item=item, cause=cause))


def read_table(
    path: Path,
    component: str,
    options: TableOptions,
    evaluate: _Evaluate = lambda cell, fields: cell,
    select: Callable[[Sequence[Item]], Sequence[Item]] = tuple,
) -> TableItems:
    """Reads CSV, TSV, XLSX or ODS. Bad input gives problems, and never raises.

    `evaluate` works out a count's expression for a card's fields, and `select` chooses the items to keep.
    """
    files = options.files
    file, mapped = files.label(path), options.columns.values()
    try:
        grid, reading_notes = open_grid(files.read(path), path, options.sheet, options.encoding, mapped, files.bare)
        if not grid.rows:
            raise Refusal(
                "the table is empty; write headers such as `Name, Count, Text`, then one row for each card", "empty"
            )
        if options.headers:
            names = [name.strip() for name in ",".join(options.headers).split(",")]
            grid = replace(grid, rows=[Row(grid.rows[0].line, names), *grid.rows])
        start = 0 if options.headers else find_header(grid.rows, mapped)
        header = grid.rows[start]
        body = fill_merged_cells(grid, header, grid.rows[start + 1 :])
    except Refusal as refusal:
        line = (refusal.line if isinstance(refusal, LineRefusal) else None) or 1
        return TableItems(problems=(problem(refusal.code, str(refusal), Place(file, line)),))
    explained, is_explanation = body[:1], explains_columns(header, body)
    if is_explanation == "yes":
        body = body[1:]
    is_template_name = cache(partial(_is_template_name, files))
    search = PictureSearch(files)
    found = read_columns(header, rows_to_judge(body), options, is_template_name, search)
    table = _TableContext(file, component, grid, header, found, is_template_name, options, evaluate, [])
    notes = [Problem(*each, file) for each in reading_notes]
    for column, code, message in found.errors:
        table.error(code, message, header, column)
    notes += (problem(code, text, grid.place(file, header.line, at), "warning") for at, code, text in found.warnings)
    if is_explanation == "perhaps":
        message = "this row is read as a card, but seems to explain the columns; delete it, or move a real card down"
        notes.append(problem("explanation-row", message, grid.place(file, explained[0].line, 0), "warning"))
    if not found.fields and found.errors:
        return TableItems(problems=(*notes, *table.problems))
    cards, skipped_rows = split_cards(header, body, found.fields.get("name"), found.fields.get("count"))
    if files.bare:  # A project may already count on such rows as cards.
        skipped_rows |= {row.line: "a heading" for row in section_headings(cards, found.fields.get("count"))}
        cards = [row for row in cards if row.line not in skipped_rows]
    doubts = doubtful_rows(grid.rows[:start], header, cards)
    notes += (problem(code, text, grid.place(file, row.line, 0), "warning") for row, code, text in doubts)
    all_items = _items(table, cards)
    items = tuple(select(all_items))
    notes += formatting_problems(grid, file, header, found.fields, cards, options)
    headers = {name: header.cell(column) for name, column in found.fields.items()}
    located, picture_notes = find_pictures(items, headers, search, options) if options.finds_pictures else (items, [])
    if cards:
        above = {row.line: "above the header" for row in grid.rows[:start]}
        above |= {row.line: "it explains the columns" for row in explained if is_explanation == "yes"}
        skipped_rows = above | skipped_rows
        summary = summarize(grid.sheet, header, found, len(all_items), items, skipped_rows)
        notes += [table_note(file, summary, cards, found, options), *picture_notes]
    else:
        table.error("empty", "there are no cards under the header; write a row for each card", header, 0)
    errors = sorted(table.problems, key=lambda each: each.line or 0)
    if len(errors) > _MAX_ERRORS:
        more = f"{len(errors) - _MAX_ERRORS:,} more errors follow from this line on; fix those above first"
        errors[_MAX_ERRORS:] = [Problem("error", "limit", more, file, errors[_MAX_ERRORS].line)]
    labels = {
        name: Text(" ".join(clean_text(header.cells[column]).split()), table.place(header, name), context)
        for name, column in found.fields.items()
        if name not in _RESERVED and (context := f"{component}/_labels/{name}")
    }
    coloured = found.colour is not None
    unlisted = {name for name, column in found.fields.items() if column in found.unprinted}
    header_line, last_line = None if options.headers else header.line, (cards or [header])[-1].line
    return TableItems(
        located,
        labels,
        (*notes, *errors),
        unlisted=frozenset(unlisted | {COLOURS_FIELD} if coloured else unlisted),
        assumed=found.assumed,
        coloured=coloured,
        found_pictures=bool(picture_notes),
        left_out=len(all_items) - len(items),
        origin=TableOrigin(path, grid.sheet, options.encoding, tuple(mapped), header_line, found.fields, last_line),
    )


def _is_template_name(files: Files, cell: str) -> bool:
    try:
        return "\n" not in cell and len(cell) < 200 and files.find(f"{cell}.yaml") is not None
    except Refusal:
        return False


def _items(table: _TableContext, rows: list[Row]) -> tuple[Item, ...]:
    columns, grid, file = table.columns.fields, table.grid, table.file
    custom = [(name, column) for name, column in columns.items() if name not in _RESERVED]
    # Ids come from the cells as typed, so that formatting a cell or striking out a row changes none.
    values = _values(rows, custom, clean_text)
    ids = _ids(table, rows, values, [name for name, _ in custom])
    if any(may_be_formatted(cell) for row in rows for cell in row.cells):
        ids = [item for item, row in zip(ids, rows, strict=True) if not is_struck_out(row, columns)]
        rows = [row for row in rows if not is_struck_out(row, columns)]
        rows = [without_struck_cells(row, columns, table.columns.lists) for row in rows]
        values = _values(rows, custom, card_text)
    _check_cells(table, rows, ids)
    has_backs = any(name in columns for name in ("back", *_BACK_FIELDS))
    first = columns.get("name", min(columns.values(), default=0))
    items: list[Item] = []
    for row, cells, item in zip(rows, values, ids, strict=True):
        place, context = grid.place(file, row.line, first), f"{table.component}/{item}/"
        fields: dict[str, Value] = {
            name: Text(cell, place if grid.sheet is None else grid.place(file, row.line, column), context + name)
            for (name, column), cell in zip(custom, cells, strict=True)
        }
        template = table.cell(row, "template")
        front = Text(template, table.place(row, "template")) if template else None
        back = _back(table, row, item, fields, place) if has_backs else None
        for name, column in custom if table.columns.lists else ():
            if column in table.columns.lists and isinstance(text := fields[name], Text):
                fields[name] = as_list(text)
        if table.columns.colour is not None:
            colour = cell_colour(row.cell(table.columns.colour))
            fields[COLOURS_FIELD] = (
                {key: Text(code, place) for key, code in card_colours(colour).items()} if colour else {}
            )
        formula = table.cell(row, "count") if "{{" in table.cell(row, "count") else None
        items.append(Item(item, _count(table, row, item, fields), fields, place, front, back, formula, len(items) + 1))
    return tuple(items)


def _values(rows: list[Row], fields: list[tuple[str, int]], as_text: Callable[[str], str]) -> list[tuple[str, ...]]:
    """Returns each row's values for these fields."""
    columns = []
    for name, column in fields:
        cells = [row.cell(column) for row in rows]
        keys = [cell if type(cell) is str else id(cell) for cell in cells]  # Equal texts may differ in their format.
        distinct = {key: _value(cell, name, as_text) for key, cell in dict(zip(keys, cells, strict=True)).items()}
        columns.append([distinct[key] for key in keys])
    return list(zip(*columns, strict=True)) or [()] * len(rows)


def _value(cell: str, name: str, as_text: Callable[[str], str]) -> str:
    """Returns a cell's value. A file's name has no markup, and a backslash in it is not a line break."""
    if name in PICTURE_FIELDS or ("\\" in cell and names_picture(cell)):
        return str(cell)
    return as_text(cell) if may_be_formatted(cell) and not names_picture(cell) else clean_text(cell)


def _ids(table: _TableContext, rows: list[Row], values: list[tuple[str, ...]], names: list[str]) -> list[str]:
    given: dict[int, str] = {}
    lines: dict[str, int] = {}
    for index, row in enumerate(rows if "id" in table.columns.fields else ()):
        item = clean_text(table.cell(row, "id"))
        if is_struck_out(row, table.columns.fields):
            continue
        if item in lines:
            message = f"the id `{item}` is already used on line {lines[item]}; give each card its own, or "
            message += "leave the column out with " + table.options.list_advice("skip", table.cell(table.header, "id"))
            table.error("duplicate-id", message, row, table.columns.fields["id"], item)
        elif item:
            given[index], lines[item] = item, row.line
    order = sorted(range(len(names)), key=lambda index: names[index] != "name")
    rest = [[cells[each] for each in order] for index, cells in enumerate(values) if index not in given]
    generated = iter(make_ids(rest, lines))
    return [given.get(index) or next(generated) for index in range(len(rows))]


def _check_cells(table: _TableContext, rows: list[Row], ids: list[str]) -> None:
    """Reports formula errors, and cells without a header, whose text would be lost."""
    headers, errors = table.header.cells, table.grid.errors
    used = sorted(set(table.columns.fields.values()))
    unnamed = {index for index, cell in enumerate(headers) if not cell} - set(table.columns.skipped)
    broken = set(filter(spreadsheet_error, {cell for row in rows for cell in row.cells if len(cell) < 10}))
    for column in used:
        if error := errors.get((table.header.line, column)):
            table.error("bad-cell", f"the header {error}", table.header, column)
    for row, item in zip(rows, ids, strict=True):
        cells = row.cells
        for column in used if errors or not broken.isdisjoint(cells) else ():
            if error := errors.get((row.line, column)) or spreadsheet_error(row.cell(column)):
                table.error("bad-cell", f"`{headers[column]}` of `{item}` {error}", row, column, item)
        if len(cells) <= len(headers) and not unnamed:
            continue
        if table.grid.sheet is None and set(range(len(headers), len(cells))).difference(table.columns.skipped):
            extra = next(filter(None, cells[len(headers) :]))[:40]
            message = f"this row has {len(cells)} cells and the header {len(headers)}, so `{extra}` would be lost"
            remedy = "put quotes around a text that holds the separator, or add a header"
            table.error("extra-cells", f"{message}; {remedy}", row, len(headers), item)
            continue
        for column in (*unnamed, *range(len(headers), len(cells))):
            if row.cell(column) and column not in table.columns.skipped:
                message = f"column {column_letters(column)} has no header, so `{cells[column][:40]}` would be lost"
                remedy = (
                    f"give it one, or leave it out with {table.options.list_advice('skip', column_letters(column))}"
                )
                table.error("extra-cells", f"{message}; {remedy}", row, column, item, shared=True)


def _count(table: _TableContext, row: Row, item: str, fields: dict[str, Value]) -> int:
    cell = table.cell(row, "count")
    try:
        return parse_copies(table.evaluate(cell, fields).strip() if "{{" in cell else cell)
    except Refusal as refusal:
        column = table.columns.fields["count"]
        if (row.line, column) not in table.grid.errors and not spreadsheet_error(cell):
            table.error(refusal.code, f"`{table.header.cells[column]}` of `{item}`: {refusal}", row, column, item)
        return 1


def _back(table: _TableContext, row: Row, item: str, fields: dict[str, Value], place: Place) -> Text | None:
    """Returns the template that the `back` cell names. Any other value goes into `fields`, as text or image."""
    context = f"{table.component}/{item}/"
    for name in _BACK_FIELDS:
        fields.setdefault(name, Text("", place, context + name))
    cell = table.cell(row, "back")
    if not cell:
        return None
    place = table.place(row, "back")
    if cell.lower() == "none":
        return Text("none", place)
    if table.is_template_name(cell):
        return Text(cell, place)
    name = "back_picture" if names_picture(cell) else "back_text"
    if table.cell(row, name):
        message = f"`{item}` has its `{name}` in two columns; empty one of them"
        table.error("ambiguous-column", message, row, table.columns.fields["back"], item)
    fields[name] = Text(_value(cell, name, card_text), place, context + name)
    return None
