"""What all commands share: loading the project, and turning errors into an exit status."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from typer import BadParameter, Exit
from typer.core import TyperCommand

from pnpress.cli.options import SourceFlags
from pnpress.cli.terminal import print_json, print_problems
from pnpress.problems import Problem, ProjectError, Refusal

if TYPE_CHECKING:
    from pnpress.project.model import Project


class Command(TyperCommand):
    """A Typer command that also reports usage errors as JSON when `--json` is given."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        as_json = "--json" in args and any("--json" in parameter.opts for parameter in self.params)
        try:
            return super().parse_args(ctx, args)
        except Exception as error:  # Typer does not export the class that its usage errors share.
            if as_json and hasattr(error, "format_message"):
                print_json({}, [Problem("error", "usage", error.format_message())])
            raise


class _UsageError(BadParameter):
    """A usage error that prints its message with no prefix."""

    def format_message(self) -> str:
        return self.message


@contextmanager
def exit_on_error(as_json: bool = False) -> Iterator[None]:
    """Prints any error and exits: with status 2 for a `Refusal` with no place (a bad flag), and else with 1."""
    problems: Sequence[Problem]
    try:
        yield
        return
    except ProjectError as error:
        problems = error.problems
    except Refusal as refusal:
        problems = [refusal.problem()]
        if refusal.place is None:
            if as_json:
                print_json({}, [Problem("error", "usage", str(refusal))])
            raise _UsageError(str(refusal)) from None
    except MemoryError:
        problems = [Problem("error", "out-of-memory", "there is not enough memory; try again with `--jobs 1`")]
    except BrokenPipeError:
        raise
    except OSError as error:
        file = None if error.filename is None else str(error.filename)
        problems = [Problem("error", "unwritable", f"{error.strerror or error}; nothing was changed", file)]
    print_problems(problems)
    if as_json:
        print_json({}, problems)
    raise Exit(1)


def load_project(source: SourceFlags, languages: Sequence[str] | None = None, other: Path | None = None) -> "Project":
    """Loads the project, or the `other` version of it, with the same table flags."""
    from pnpress.project.loader import load

    return load(other or source.project, **load_keywords(source, languages))


def load_keywords(source: SourceFlags, languages: Sequence[str] | None = None) -> dict[str, Any]:
    """Returns the keywords of `load`. Refuses flags that do not apply to this project."""
    from pnpress.project.loader import is_picture_folder
    from pnpress.project.pictures.measure import read_picture_bleed

    keywords = table_keywords(source)
    if source.picture_bleed is not None:
        read_picture_bleed(source.picture_bleed)
    is_pictures = source.project is not None and is_picture_folder(source.project)
    given = [flag for flag in table_flags_given(source) if not (is_pictures and flag == "--picture-bleed")]
    if given and not is_table(source.project):
        raise Refusal(f"`{given[0]}` is for a bare table; in cards.yaml, a component's keys say how to read its table")
    return keywords | {"languages": languages or (), "fonts": source.fonts or ()}


def table_keywords(source: SourceFlags) -> dict[str, Any]:
    """Returns the keywords of `load` that say how to read a bare table."""
    if source.sheet and source.all_sheets:
        raise Refusal("`--sheet` chooses one sheet and `--all-sheets` all; give only one of them")
    if source.template and source.picture_bleed:
        raise Refusal("`--picture-bleed` prints each picture as a whole card, with no `--template`; give only one")
    return {
        "sheet": source.sheet,
        "columns": column_headers(source),
        "encoding": source.encoding,
        "skip": source.skip or (),
        "all_sheets": source.all_sheets,
        "lists": source.lists or (),
        "headers": source.headers.split(",") if source.headers else (),
        "picture_bleed": source.picture_bleed,
        "template": source.template,
    }


def table_flags_given(source: SourceFlags) -> list[str]:
    """Returns the names of the table flags that were given."""
    keys = (key for key, value in table_keywords(source).items() if value)
    return ["--column" if key == "columns" else f"--{key.replace('_', '-')}" for key in keys]


def is_table(path: Path | None) -> bool:
    from pnpress.project.tables.sheets import SUFFIXES

    return path is not None and path.suffix.lower() in SUFFIXES


def column_headers(source: SourceFlags) -> dict[str, str]:
    """Returns the header that each `--column` names, by field."""
    if invalid := next((column for column in source.columns or () if "=" not in column), None):
        raise Refusal(f"`--column {invalid}` names no header; write it as `--column name=Title`")
    return {field.strip(): header for field, _, header in (column.partition("=") for column in source.columns or ())}
