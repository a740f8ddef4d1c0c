"""Sets the process up for one command, and ends it afterwards."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress

from pnpress.interrupts import exit_on_signals

_FRAME_SLOTS = 2**15


def run_command(command: Callable[[], object], loads_project: bool) -> None:
    """Calls the command, and ends the process as soon as that exits."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A console with no Cyrillic must not stop a build.
    gc.set_threshold(10_000, 200, 20)  # A large deck is millions of small objects, and few old ones are garbage.
    if loads_project:
        gc.disable()  # Until it is loaded: modules and a project are not garbage.
    exit_on_signals()
    try:
        _call_with_large_stack(command)
    except SystemExit as ending:
        if isinstance(ending.code, int):
            _exit_without_freeing(ending.code)
        raise


def _call_with_large_stack(command: Callable[[], object]) -> None:
    """Calls the command with room for all its frames in one block of memory.

    Python keeps frames in blocks of 16 kB, and maps and unmaps one each time that a call passes a block's end. A larger
    frame gets a block of twice its size, whose other half then holds the calls below it.
    """

    def call() -> None:
        command()

    call.__code__ = call.__code__.replace(co_stacksize=_FRAME_SLOTS)
    call()


def _exit_without_freeing(status: int) -> None:
    """Ends the process without freeing its objects one by one. If the output cannot be written, it returns."""
    atexit._run_exitfuncs()
    with suppress(OSError):
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        os._exit(status)
