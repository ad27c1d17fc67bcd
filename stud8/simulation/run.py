"""Plays a match, and adds up the results. The sums are exact, so no order of adding matters."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from functools import partial

from stud8.arguments import Progress, flag, integer, reporter, thread_count, wrong_type
from stud8.engine.hand import Hand
from stud8.engine.inputs import Stacks
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.limits import MAX_HANDS, MAX_ROWS
from stud8.policy.loading import BotLike
from stud8.ranges.seats import RangeLike
from stud8.rules.config import Rules
from stud8.simulation.chunks import MOST_DEALS, playing
from stud8.simulation.dealer import Dealer
from stud8.simulation.match import Match
from stud8.simulation.results import Rows, SimulationResult, Sums, bot_result
from stud8.table.rows import Sheet, recycle_memory

_ROWS_IN_BATCH = 1 << 15


def simulate(
    bots: Iterable[BotLike],
    hands: int = 1_000_000,
    *,
    rules: Rules | None = None,
    seed: int | None = None,
    stacks: Stacks = None,
    threads: int | None = None,
    duplicate: bool = False,
    cards: Mapping[int, RangeLike] | None = None,
    start: Hand | View | None = None,
    without_luck: bool = False,
    executor: Executor | None = None,
    progress: Progress | None = None,
    on_hand: Callable[[Hand], object] | None = None,
    names: Iterable[str] | None = None,
    rows: bool = False,
    on_rows: Callable[[Rows], object] | None = None,
) -> SimulationResult:
    """Plays 2 to 8 bots against each other. Each is a callable, or a name for `stud8.bots.load`.

    Every hand starts from `stacks`: chips for each bot, or one number for all, 50 big bets by
    default. In hand `n`, bot `i` sits in seat `(i + n) % len(bots)`. With `duplicate`, each deal is
    played once for each rotation, and `hands` is rounded up to whole rotations.

    `cards` deals some bots their starting hands from ranges, as in `{0: "A23"}`. With `start`,
    every hand goes on from that spot, the bots stay in their seats, and hidden down cards come from
    `cards` or else from what the seat's bot would have played so. `without_luck` gives a win rate
    that needs far fewer hands, for about a millisecond each.

    Native bots run on `threads` threads, by default one for each core. With a Python bot or
    `on_hand`, which is given each finished `Hand`, the hands are played in order on the calling
    thread. An `executor` is sent the hands in chunks instead, enough at a time to keep `threads`
    workers busy (16 by default). `progress` is called now and then with (done, total).

    With `rows`, the result has NumPy columns with a row for each bot in each hand. `on_rows` is
    given the same in batches of whole hands, in order and on the calling thread, so a run of any
    length fits in memory. `names` labels the bots in the result and in errors.
    """
    hands, report = integer("hands", hands, 1, MAX_HANDS), reporter(progress)
    for name, callback in ("on_hand", on_hand), ("on_rows", on_rows):
        if callback is not None and not callable(callback):
            raise wrong_type(name, "callable", callback)
    if executor is not None and on_hand is not None:
        raise Stud8Error("on_hand needs the hands played here, so it can't go with an executor")
    threads = threads if on_hand is None else min(thread_count(threads), 1)
    match = Match.checked(
        bots, rules, stacks, seed,
        duplicate=duplicate, without_luck=without_luck, names=names, cards=cards, start=start,
    )  # fmt: skip
    deals, players = -(-hands // match.hands_per_deal), len(match.bots)
    hands, most_deals = deals * match.hands_per_deal, MOST_DEALS
    kept = _room_for(hands * players) if flag("rows", rows) else None
    if wants_rows := rows or on_rows is not None:
        most_deals = _ROWS_IN_BATCH // (match.hands_per_deal * players)
        recycle_memory()

    work = partial(_play, on_hand=on_hand, rows=wants_rows)
    decisions, totals = 0, [Sums()] * players
    with playing(match, work, hands, threads, executor, most_deals) as (labels, reports):
        for numbers, (taken, sums, batch), *_ in reports:
            if batch and kept:
                for name, column in batch.items():
                    kept[name][numbers.start * players :][: len(column)] = column
            if batch and on_rows is not None:
                on_rows(batch)
            decisions, totals = decisions + taken, list(map(Sums.plus, totals, sums))
            report(numbers.stop, hands)
    results = tuple(
        bot_result(name, total, hands, deals, match.rules, without_luck)
        for name, total in zip(labels, totals, strict=False)
    )
    return SimulationResult(
        results, hands, decisions, match.seed, match.rules, duplicate, kept, without_luck
    )


def _play(
    dealer: Dealer, numbers: range, on_hand: Callable[[Hand], object] | None, rows: bool
) -> tuple[int, list[Sums], "Rows | None"]:
    return dealer.play(numbers, on_hand, rows)


def _room_for(rows: int) -> Rows:
    if rows > MAX_ROWS:
        raise Stud8Error(
            f"rows=True keeps at most {MAX_ROWS:,} rows, and this run has {rows:,}: "
            "take them in batches with on_rows"
        )
    return Sheet(rows).columns


def play_hand(
    bots: Iterable[BotLike],
    number: int = 0,
    *,
    rules: Rules | None = None,
    seed: int | None = None,
    stacks: Stacks = None,
    duplicate: bool = False,
    cards: Mapping[int, RangeLike] | None = None,
    start: Hand | View | None = None,
) -> Hand:
    """Plays hand `number` of the run that `simulate` makes from the same arguments."""
    number = integer("number", number, 0, MAX_HANDS - 1)
    played: list[Hand] = []
    match = Match.checked(bots, rules, stacks, seed, duplicate=duplicate, cards=cards, start=start)
    with match.seated(teams=1) as dealer:
        dealer.play(range(number, number + 1), played.append)
    return played[0]
