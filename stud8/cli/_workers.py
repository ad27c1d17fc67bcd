"""Other processes and machines for a run, which end when it does and say when they fail."""

import logging
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import active_children, get_context, parent_process
from threading import Event, Thread, Timer
from typing import Any

import click

from stud8.errors import Stud8Error
from stud8.extras import needing
from stud8.limits import MAX_THREADS

_GRACE_SECONDS = 1.0  # for chunks under way. A worker killed in mid-answer would jam the pool
_CONNECT_SECONDS = 10
_POLL_SECONDS = 2.0
_MOST_PROCESSES = 61 if sys.platform == "win32" else MAX_THREADS  # all that a pool can wait on


def workers_options(command: Callable[..., None]) -> Callable[..., None]:
    cluster = click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
    count, purpose = click.IntRange(1, MAX_THREADS), "Spread Python bots over processes."
    return click.option("--processes", type=count, help=purpose)(cluster(command))


@contextmanager
def workers(processes: int | None, scheduler: str | None) -> Iterator[tuple[Any, int | None]]:
    """The executor that the options ask for, if any, and how many workers it has."""
    if processes and scheduler:
        raise click.UsageError("choose --processes or --scheduler, not both")
    if processes:
        processes = min(processes, _MOST_PROCESSES)
        with _process_pool(processes) as pool:
            yield pool, processes
    elif scheduler:
        with _dask_client(scheduler) as client:
            yield client.get_executor(), min(sum(client.nthreads().values()), MAX_THREADS) or None
    else:
        yield None, None


@contextmanager
def _process_pool(processes: int) -> Iterator[Executor]:
    others = set(active_children())

    def kill_workers() -> None:
        for worker in set(active_children()) - others:
            worker.kill()

    deadline = Timer(_GRACE_SECONDS, kill_workers)
    with ProcessPoolExecutor(processes, get_context("spawn"), _start_worker) as pool:
        try:
            yield pool
        except BaseException as error:
            deadline.start()
            pool.shutdown(cancel_futures=True)
            deadline.cancel()
            if isinstance(error, BrokenExecutor):
                raise Stud8Error("a worker process died") from None
            raise


def _start_worker() -> None:
    # Ctrl-C reaches the whole process group. Only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _dask_client(address: str) -> Iterator[Any]:
    with needing("distributed", "--scheduler", 'run: pip install "dask[distributed]"'):
        from distributed import Client, KilledWorker
    try:
        client = Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise Stud8Error(f"can't reach a Dask scheduler at {address!r}: {error}") from None
    finished = Event()
    Thread(target=_tell_of_waiting, args=(client, address, finished), daemon=True).start()
    logging.disable()  # Dask logs a traceback for each step of a failure that is reported here
    try:
        yield client
    except Stud8Error:
        raise
    except KilledWorker:
        raise Stud8Error("the same hands killed one Dask worker after another") from None
    except Exception as error:
        if isinstance(error, CancelledError) or client.status != "running":
            raise Stud8Error(f"lost the Dask scheduler at {address!r}") from None
        if isinstance(error, OSError):
            raise
        raise Stud8Error(f"the Dask cluster failed: {type(error).__name__}: {error}") from None
    finally:
        finished.set()
        with suppress(OSError):
            client.close(timeout=_GRACE_SECONDS)
        logging.disable(logging.NOTSET)


def _tell_of_waiting(client: Any, address: str, finished: Event) -> None:
    """A cluster may start its workers on demand, so having none is no error."""
    had_workers = True
    with suppress(Exception):  # if the scheduler is lost, the run says so
        while not finished.is_set():
            has_workers = bool(client.nthreads())
            if had_workers and not has_workers:
                message = f"The Dask scheduler at {address!r} has no workers. Waiting for one."
                click.echo(message, err=True)
            had_workers = has_workers
            finished.wait(_POLL_SECONDS)
