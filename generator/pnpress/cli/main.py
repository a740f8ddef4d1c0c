"""The `pnpress` command. Commands import their stages only when they run, which keeps `--help` quick."""

import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

from typer import Exit, Option, Typer

from pnpress.cli.cache_flag import with_cache_flag
from pnpress.cli.command import Command
from pnpress.cli.option_groups import expand_option_groups
from pnpress.cli.process import run_command
from pnpress.cli.terminal import print_text

_COMMANDS = (
    "build",
    "check",
    "new",
    "pull",
    "preview",
    "translate",
    "diff",
    "reprint",
    "stats",
    "simulate",
    "tune",
    "odds",
    "export",
    "calibrate",
    "schema",
)
"""In the order of the help. Each is a function in the module of its name, unless `_MODULES` has another."""
_MODULES = {"check": "build", "reprint": "diff"}
_DRAW_CARDS = ("build", "check", "preview", "translate", "diff", "reprint", "stats", "export", "calibrate")
"""The commands that use the cache."""


def _print_version(requested: bool) -> None:
    if requested:
        from importlib.metadata import version

        print_text(f"pnpress {version('pnpress')}")
        raise Exit


def _main(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Make print-ready PDFs of a tabletop game from one YAML file or spreadsheet, in every language."""


def _create_app(names: Iterable[str]) -> Typer:
    app = Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_main)
    for name in names:
        command = expand_option_groups(getattr(import_module(f"pnpress.cli.{_MODULES.get(name, name)}"), name))
        app.command(name, cls=Command)(with_cache_flag(command) if name in _DRAW_CARDS else command)
    return app


def __getattr__(name: str) -> Typer:
    """Provides `app`, which has every command. `run` imports only the one that is named."""
    if name != "app":
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    return _create_app(_COMMANDS)


def run() -> None:
    """Runs the command line, and ends the process."""
    named = [name for name in _COMMANDS if name in sys.argv[1:2]]
    run_command(lambda: _create_app(named or _COMMANDS)(), loads_project=named in (["build"], ["check"]))
