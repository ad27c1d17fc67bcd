"""Cuts a match into chunks, has them played, and adds up the results.

Every hand is a function of the seed and its number, and the sums are exact integers. So chunks can
be of any size and be played anywhere, and the result is the same.
"""

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from functools import partial

from stud8.arguments import flag, integer, thread_count
from stud8.engine.hand import Hand
from stud8.engine.inputs import Stacks
from stud8.errors import Stud8Error
from stud8.limits import MAX_HANDS, MAX_ROWS
from stud8.parallel import map_on_executor, map_on_threads
from stud8.policy.loading import Bot
from stud8.rules.config import Rules
from stud8.simulation.match import Failure, Match, Report, play_chunk
from stud8.simulation.results import Rows, SimulationResult, Sums, bot_result
from stud8.table.rows import Sheet, recycle_memory

_LOCAL_SECONDS = 0.02  # for each chunk: Ctrl-C waits for the ones under way
_REMOTE_SECONDS = 0.25
_REMOTE_WORKERS = 16


def simulate(
    bots: Iterable[str | Bot],
    hands: int = 1_000_000,
    *,
    rules: Rules | None = None,
    seed: int | None = None,
    stacks: Stacks = None,
    threads: int | None = None,
    duplicate: bool = False,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    on_hand: Callable[[Hand], object] | None = None,
    names: Iterable[str] | None = None,
    rows: bool = False,
    on_rows: Callable[[Rows], object] | None = None,
) -> SimulationResult:
    """Plays 2 to 8 bots against each other. Each is a callable, or a name for `stud8.bots.load`.

    Every hand starts from `stacks`: chips for each bot, or one number for all, 50 big bets by
    default. In hand `n`, bot `i` sits in seat `(i + n) % len(bots)`. With `duplicate`, each deal is
    played once for each rotation, and `hands` is rounded up to whole rotations.

    Native bots run on `threads` threads, by default one for each core. With a Python bot or
    `on_hand`, which is given each finished `Hand`, the hands are played in order on the calling
    thread. An `executor` is sent the hands in chunks instead, enough at a time to keep `threads`
    workers busy (16 by default). `progress` is called now and then with (done, total).

    With `rows`, the result has NumPy columns with a row for each bot in each hand. `on_rows` is
    given the same in batches of whole hands, in order and on the calling thread, so a run of any
    length fits in memory. `names` labels the bots in the result and in errors.
    """
    match = Match.checked(bots, rules, stacks, seed, duplicate, names)
    deals = -(-integer("hands", hands, 1, MAX_HANDS) // match.hands_per_deal)
    hands = deals * match.hands_per_deal
    for name, callback in (("progress", progress), ("on_hand", on_hand), ("on_rows", on_rows)):
        if callback is not None and not callable(callback):
            raise TypeError(f"{name} must be callable, not {type(callback).__name__}")
    kept = _room_for(hands * len(match.bots)) if flag("rows", rows) else None
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(f"executor must be an Executor, not {type(executor).__name__}")
    if executor is not None and on_hand is not None:
        raise Stud8Error("on_hand needs the hands played here, so it can't go with an executor")
    workers = _REMOTE_WORKERS if executor is not None and threads is None else thread_count(threads)
    if wants_rows := rows or on_rows is not None:
        recycle_memory()

    with ExitStack() as run:
        dealer = run.enter_context(match.seated())
        names, window = [each.name for each in dealer.seating.policies], dealer.seating.window
        del names[len(match.bots) :]
        reports: Generator[Report | Failure, None, None]
        if executor is None:
            in_order = on_hand or (threads is None and dealer.seating.has_native_listeners)
            threads = workers if dealer.seating.is_native and not in_order else 1
            chunks = _Chunks(match, hands, threads, _LOCAL_SECONDS, wants_rows, window)
            play = partial(play_chunk, dealer, rows=wants_rows, on_hand=on_hand)
            reports = map_on_threads(play, chunks, threads)
        else:
            run.close()  # these bots were only to be checked and named
            chunks = _Chunks(match, hands, workers, _REMOTE_SECONDS, wants_rows, window)
            work = partial(match.play, rows=wants_rows)
            reports = map_on_executor(work, chunks, executor, in_flight=2 * workers)

        done, decisions, totals = 0, 0, [Sums()] * len(names)
        for report in run.enter_context(closing(reports)):
            if isinstance(report, Failure):
                raise report.error
            chunks.learn_pace(report)
            if report.rows and kept:
                for name, column in report.rows.items():
                    kept[name][done * len(names) :][: len(column)] = column
            if report.rows and on_rows is not None:
                on_rows(report.rows)
            done += report.hands
            decisions += report.decisions
            totals = list(map(Sums.plus, totals, report.sums))
            if progress:
                progress(done, hands)
    results = tuple(
        bot_result(name, total, hands, deals, match.rules.big_bet)
        for name, total in zip(names, totals, strict=True)
    )
    return SimulationResult(results, hands, decisions, match.seed, match.rules, duplicate, kept)


def _room_for(rows: int) -> Rows:
    if rows > MAX_ROWS:
        raise Stud8Error(
            f"rows=True keeps at most {MAX_ROWS:,} rows, and this run has {rows:,}: "
            "take them in batches with on_rows"
        )
    return Sheet(rows).columns


def play_hand(
    bots: Iterable[str | Bot],
    number: int = 0,
    *,
    rules: Rules | None = None,
    seed: int | None = None,
    stacks: Stacks = None,
    duplicate: bool = False,
) -> Hand:
    """Plays hand `number` of the run that `simulate` makes from the same arguments."""
    number = integer("number", number, 0, MAX_HANDS - 1)
    played: list[Hand] = []
    with Match.checked(bots, rules, stacks, seed, duplicate).seated(teams=1) as dealer:
        dealer.play(number, 1, played.append)
    return played[0]


class _Chunks:
    """The hand numbers in ranges of whole deals, each sized to take about `seconds`.

    None is smaller than the `window` that a batch bot wants, if there are hands enough for all.
    """

    _MOST_DEALS = 1 << 16  # with the limit on stacks, this keeps a sum of squares within 128 bits
    _MOST_ROWS = 1 << 15

    def __init__(
        self, match: Match, hands: int, workers: int, seconds: float, rows: bool, window: int
    ) -> None:
        self.hands, self.hands_per_deal, self.seconds = hands, match.hands_per_deal, seconds
        rows_per_deal = self.hands_per_deal * len(match.bots)
        most = self._MOST_ROWS // rows_per_deal if rows else self._MOST_DEALS
        self.most_deals = min(most, hands // (4 * workers * self.hands_per_deal) + 1)
        self.deals = min(4, self.most_deals)
        self.least_deals = -(-min(window, -(-hands // workers)) // self.hands_per_deal)

    def __iter__(self) -> Iterator[range]:
        start = 0
        while start < self.hands:
            deals = max(self.deals, self.least_deals)
            numbers = range(start, min(start + deals * self.hands_per_deal, self.hands))
            yield numbers
            start = numbers.stop

    def learn_pace(self, report: Report) -> None:
        deals = report.hands // self.hands_per_deal
        seconds = max(self.seconds, 10 * report.overhead)  # a program may be slow to start
        fitting = int(deals * seconds / max(report.seconds, 1e-9))
        self.deals = max(1, min(fitting, 16 * deals, self.most_deals))
