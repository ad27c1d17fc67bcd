"""Cuts a run into chunks, and has them played here, on threads or on an executor.

Every hand is a function of the seed and its number. So chunks can be of any size and be played
anywhere, and the result is the same.
"""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any, Generic, NamedTuple, TypeVar

from stud8.arguments import thread_count, wrong_type
from stud8.errors import Stud8Error
from stud8.parallel import map_on_executor, map_on_threads
from stud8.simulation.dealer import Dealer
from stud8.simulation.match import Match

Found = TypeVar("Found")
Work = Callable[[Dealer, range], Found]

_LOCAL_SECONDS = 0.02  # for each chunk: Ctrl-C waits for the ones under way
_REMOTE_SECONDS = 0.25
_REMOTE_WORKERS = 16
MOST_DEALS = 1 << 16  # with the limit on stacks, this keeps a sum of squares within 128 bits


class Report(NamedTuple, Generic[Found]):
    """What came of some consecutive hands."""

    numbers: range
    found: Found
    seconds: float
    overhead: float = 0  # the seconds that a worker took to start the bots and to end them


@contextmanager
def playing(
    match: Match,
    work: Work[Found],
    hands: int,
    threads: int | None,
    executor: Executor | None,
    most_deals: int = MOST_DEALS,
) -> Iterator[tuple[list[str], Iterator[Report[Found]]]]:
    """The names of the policies, and the reports in order. Leaving ends the work and the bots."""
    if not isinstance(executor, Executor | None):
        raise wrong_type("executor", "an Executor", executor)
    workers = _REMOTE_WORKERS if executor is not None and threads is None else thread_count(threads)
    with ExitStack() as run:
        dealer = run.enter_context(match.seated())
        seating = dealer.seating
        reports: Generator[Report[Found] | _Failure, None, None]
        if executor is None:
            if not seating.is_native or (threads is None and seating.has_native_listeners):
                workers = 1
            chunks = _Chunks(match, hands, workers, _LOCAL_SECONDS, most_deals, seating.window)
            reports = map_on_threads(partial(_timed, work, dealer), chunks, workers)
        else:
            run.close()  # these bots were only to be checked and named
            chunks = _Chunks(match, hands, workers, _REMOTE_SECONDS, most_deals, seating.window)
            remote = partial(_in_worker, work, match)
            reports = map_on_executor(remote, chunks, executor, in_flight=2 * workers)
        run.enter_context(closing(reports))
        yield [policy.name for policy in seating.policies], map(chunks.received, reports)


def _timed(work: Work[Found], dealer: Dealer, numbers: range) -> Report[Found]:
    start = perf_counter()
    return Report(numbers, work(dealer, numbers), perf_counter() - start)


def _in_worker(work: Work[Found], match: Match, numbers: range) -> "Report[Found] | _Failure":
    start = perf_counter()
    try:
        with match.seated() as dealer:
            report = _timed(work, dealer, numbers)
    except Stud8Error as error:
        return _Failure(error)
    return report._replace(overhead=perf_counter() - start - report.seconds)


@dataclass(frozen=True)
class _Failure:
    """An error that a worker returns. Raised, it would be at the mercy of its cause: an executor
    that can't pickle a bot's own exception gives up on the whole chain."""

    error: Stud8Error

    def __reduce__(self) -> tuple[Any, ...]:
        from traceback import format_exception

        cause = format_exception(self.error.__cause__) if self.error.__cause__ else []
        return _rebuilt, (type(self.error), str(self.error), vars(self.error), "".join(cause))


def _rebuilt(kind: type[Stud8Error], message: str, fields: dict[str, Any], cause: str) -> _Failure:
    error = kind(message)
    vars(error).update(fields)
    if cause:
        error.add_note(f"In the worker:\n{cause}")
    return _Failure(error)


class _Chunks:
    """The hand numbers in ranges of whole deals, each sized to take about `seconds`.

    None is smaller than the `window` that a batch bot wants, if there are hands enough for all.
    """

    def __init__(
        self, match: Match, hands: int, workers: int, seconds: float, most_deals: int, window: int
    ) -> None:
        self.hands, self.hands_per_deal, self.seconds = hands, match.hands_per_deal, seconds
        self.most_deals = min(most_deals, hands // (4 * workers * self.hands_per_deal) + 1)
        self.deals = min(4, self.most_deals)
        self.least_deals = -(-min(window, -(-hands // workers)) // self.hands_per_deal)

    def __iter__(self) -> Iterator[range]:
        start = 0
        while start < self.hands:
            deals = max(self.deals, self.least_deals)
            numbers = range(start, min(start + deals * self.hands_per_deal, self.hands))
            yield numbers
            start = numbers.stop

    def received(self, report: Report[Found] | _Failure) -> Report[Found]:
        """Raises a failure, and otherwise learns the pace."""
        if isinstance(report, _Failure):
            raise report.error
        deals = len(report.numbers) // self.hands_per_deal
        seconds = max(self.seconds, 10 * report.overhead)  # a program may be slow to start
        fitting = int(deals * seconds / max(report.seconds, 1e-9))
        self.deals = max(1, min(fitting, 16 * deals, self.most_deals))
        return report
