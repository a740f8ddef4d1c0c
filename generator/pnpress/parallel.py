"""Runs independent jobs on several processor cores, and returns the results in the order of the jobs."""

import gc
import os
import sys
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from pnpress.interrupts import cleaning_up, delayed_signals, leave_signals_to_parent
from pnpress.isolation import stop_child
from pnpress.problems import Problem, ProjectError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess
    from queue import SimpleQueue

Job = TypeVar("Job")
Result = TypeVar("Result")

Progress = Callable[[int, int], None]
"""A callback that receives the number of steps done, and the total."""
Meanwhile = Callable[[], object] | None
"""Other work for this process to do while it waits for its workers."""

START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_SECONDS_TO_STOP = 0.3


def core_count() -> int:
    """Returns the number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_import_meanwhile(module: str, workers: int | None) -> bool:
    """Whether importing this module while a worker works saves time. Only a forked worker starts quickly enough."""
    return (workers or core_count()) > 1 and START_METHOD == "fork" and module not in sys.modules


def parallel_map(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int, meanwhile: Meanwhile = None
) -> Generator[Result, None, None]:
    """Works like `map`, in up to `workers` processes, which are stopped at once on an error or when this is closed.

    `work` must pickle (a module's function, or a `partial` of one), since only Linux forks. This process calls
    `meanwhile` while the workers work, so with that even a single worker is a process of its own.
    """
    if (workers := min(workers, len(jobs))) <= (0 if meanwhile else 1):
        yield from map(work, jobs)
        return
    import pickle
    from concurrent.futures import ThreadPoolExecutor
    from multiprocessing import get_context
    from queue import SimpleQueue

    # Not `ProcessPoolExecutor`: it cannot stop a running job, and hangs if a worker is killed while it replies.
    context: Any = get_context(START_METHOD)
    processes: list[BaseProcess] = []
    idle: SimpleQueue[Connection] = SimpleQueue()
    with ThreadPoolExecutor(workers) as threads, cleaning_up(partial(_stop, processes)):
        for _ in range(workers):
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(work, theirs))
            with theirs, delayed_signals():
                process.start()
                processes.append(process)
            idle.put(ours)
        replies = threads.map(partial(_run_in_worker, idle, processes), jobs)
        if meanwhile:
            meanwhile()
        for result, error in map(pickle.loads, replies):  # Here, so that a worker does not wait for its next job.
            if error:
                raise error
            yield result


def share_cores(
    work: Callable[[Job, int, Progress | None], Result],
    jobs: Sequence[Job],
    workers: int | None,
    any_large: bool,
    progress: Progress | None = None,
) -> list[Result]:
    """Calls `work(job, workers, progress)` for each job, dividing the cores either between the jobs or within each.

    Usually each job gets one core. If there are few jobs and `any_large` says that one can use several cores, they run
    one at a time, each with all the cores. `workers` defaults to the number of cores.
    """
    workers, results = workers or core_count(), list[Result]()

    def advance(done: int, total: int) -> None:
        if progress:
            progress(len(results) * total + done, len(jobs) * total)

    if any_large and len(jobs) < 2 * workers:
        pending = (work(job, workers, advance) for job in jobs)
    else:  # Only an index is sent with each call, since a job can hold a whole game.
        pending = parallel_map(partial(_work_on_one_core, work, jobs), range(len(jobs)), workers)
    with closing(pending):
        for result in pending:
            results.append(result)
            advance(0, 1)
    return results


def _work_on_one_core(work: Callable[[Job, int, Progress | None], Result], jobs: Sequence[Job], index: int) -> Result:
    return work(jobs[index], 1, None)


def _run_in_worker(idle: "SimpleQueue[Connection]", processes: "Sequence[BaseProcess]", job: object) -> bytes:
    worker = idle.get()
    try:
        worker.send(job)
        return worker.recv_bytes()
    except (EOFError, OSError):
        for process in processes:  # Results are read in order, so the jobs before this one must fail too.
            process.terminate()
        message = "a worker process was killed or crashed, perhaps for lack of memory; try again with `--jobs 1`"
        raise ProjectError(Problem("error", "worker-stopped", message)) from None
    finally:
        idle.put(worker)


def _stop(processes: "Sequence[BaseProcess]") -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + _SECONDS_TO_STOP
    for process in processes:
        process.join(max(0, deadline - time.monotonic()))
        process.kill()  # It is in a long call of native code, if it is still there.
    for process in processes:
        process.join()


def _serve(work: Callable[[Any], Any], parent: "Connection") -> None:
    """A worker's main loop. `work` and all that it holds are sent once, not with every job."""
    from threading import Thread

    leave_signals_to_parent(_exit)
    gc.freeze()  # Otherwise the collector would touch, and so copy, every memory page of the parent.
    Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            job = parent.recv()
            try:
                parent.send((work(job), None))
            except Exception as error:
                from traceback import format_exc

                error.add_note(f"In the worker process:\n{format_exc()}")
                parent.send((None, error))
    _exit()


def _exit_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        _exit()


def _exit() -> None:
    try:
        stop_child()
    finally:
        os._exit(0)
