"""Runs short jobs side by side, in bounded memory, and gives their results in order."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


def map_on_executor(
    work: Callable[[Job], Result], jobs: Iterable[Job], executor: Executor, *, in_flight: int
) -> Generator[Result, None, None]:
    """Like `executor.map`, but never more than `in_flight` jobs ahead of the results."""
    futures: deque[Future[Result]] = deque()
    try:
        for job in jobs:
            futures.append(executor.submit(_afresh, work, job, os.urandom(16)))
            if len(futures) >= in_flight:
                yield futures.popleft().result()
        while futures:
            yield futures.popleft().result()
    finally:
        for future in futures:
            future.cancel()


def _afresh(work: Callable[[Job], Result], job: Job, _nonce: bytes) -> Result:
    """Dask answers a call with the result of an equal one, or with its cancellation. But a bot's
    name may stand for new code by now, so the nonce makes each call unlike any other."""
    return work(job)


def map_on_threads(
    work: Callable[[Job], Result], jobs: Iterable[Job], threads: int
) -> Generator[Result, None, None]:
    """Like `map`. Ctrl-C is heard between jobs, so each should take a small part of a second.

    The threads last only as long as the call, which keeps a later `fork` safe.
    """
    if threads == 1:
        yield from map(work, jobs)
        return
    with ThreadPoolExecutor(threads, thread_name_prefix="stud8") as pool:
        yield from map_on_executor(work, jobs, pool, in_flight=4 * threads)
