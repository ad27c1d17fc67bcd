from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from itertools import count
from math import isfinite
from multiprocessing import get_context
from signal import SIG_IGN, SIGINT, signal
from time import perf_counter

import click

from stud8.cli._options import Amount, Count, NewHistory, rules_options, seed_option, threads_option
from stud8.cli._output import console, json_option, print_json, progress_bar, results_table
from stud8.engine.hand import Hand
from stud8.errors import Stud8Error
from stud8.limits import MAX_SAVED_HANDS, MAX_THREADS
from stud8.rules.config import Rules
from stud8.simulation.results import SimulationResult
from stud8.simulation.run import simulate
from stud8.table.narration import money_in, plain


@click.command("simulate")
@click.argument("bots", nargs=-1, required=True)
@click.option("--hands", type=Count(), help="[default: 1_000_000, or 10_000 with --save]")
@click.option("--duplicate", is_flag=True, help="Play each deal once for each rotation of seats.")
@click.option(
    "--stack",
    "stacks",
    type=Amount(),
    multiple=True,
    help="Once for all the bots, or repeated for each.  [default: 50 big bets]",
)
@rules_options
@seed_option
@threads_option
@click.option(
    "--processes", type=click.IntRange(1, MAX_THREADS), help="Spread Python bots over processes."
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@click.option("--save", type=NewHistory(), help="Write every hand to this file, as PHH.")
@json_option
def command(
    bots: tuple[str, ...],
    hands: int | None,
    duplicate: bool,
    stacks: tuple[int, ...],
    rules: Rules,
    seed: int | None,
    threads: int | None,
    processes: int | None,
    scheduler: str | None,
    save: str | None,
    as_json: bool,
) -> None:
    """Play 2 to 8 bots against each other.

    A bot is call, raise, random, tight, shark, or your own as file.py:name or module:name.

    \b
    Example: stud8 simulate tight random call --hands 10_000_000 --stakes 2/4
    """
    if hands is None:
        hands = 1_000_000 if save is None else 10_000
    if save is not None and (processes or scheduler):
        raise click.UsageError("--save can't go with --processes or --scheduler")
    if save is not None and hands > MAX_SAVED_HANDS:
        raise click.UsageError(f"--save takes at most {MAX_SAVED_HANDS:,} hands")
    with (
        _saver(save, bots) as on_hand,
        _workers(processes, scheduler) as (executor, workers),
        progress_bar("Dealing") as progress,
    ):
        start = perf_counter()
        result = simulate(
            bots,
            hands,
            rules=rules,
            seed=seed,
            stacks=stacks[0] if len(stacks) == 1 else stacks or None,
            threads=workers if threads is None else threads,
            duplicate=duplicate,
            executor=executor,
            progress=progress,
            on_hand=on_hand,
        )
        seconds = perf_counter() - start
    if as_json:
        report = asdict(result)
        del report["rows"]
        for bot in report["bots"]:
            for name in ("ci95", "std_per_100"):
                bot[name] = bot[name] if isfinite(bot[name]) else None
        print_json(report)
    else:
        _print_table(result, stacks, seconds)


@contextmanager
def _saver(path: str | None, bots: tuple[str, ...]) -> Iterator[Callable[[Hand], None] | None]:
    """Saves each hand under its number, with the bots' names in the seats that they had."""
    if path is None:
        yield None
        return
    from stud8.history.record import Record, distinct
    from stud8.history.writing import saving

    names, numbers = distinct(map(plain, bots)), count()

    def on_hand(hand: Hand) -> None:
        number = next(numbers)
        players = [names[(seat - number) % len(names)] for seat in range(len(names))]
        save(Record(hand, names=players, id=number, currency="USD"))

    with saving(path) as save:
        yield on_hand


@contextmanager
def _workers(
    processes: int | None, scheduler: str | None
) -> Iterator[tuple[Executor | None, int | None]]:
    """The executor that the options ask for, and how many workers it has."""
    if processes and scheduler:
        raise click.UsageError("choose --processes or --scheduler, not both")
    if processes:
        # Ctrl-C reaches the whole process group. Only this process should answer it.
        with ProcessPoolExecutor(
            processes, get_context("spawn"), signal, (SIGINT, SIG_IGN)
        ) as pool:
            try:
                yield pool, processes
            except BrokenExecutor:
                raise Stud8Error("a worker process died") from None
    elif scheduler:
        try:
            from distributed import Client
        except ImportError:
            raise Stud8Error("--scheduler needs Dask: pip install 'dask[distributed]'") from None
        try:
            client = Client(scheduler, timeout=10)
        except (OSError, ValueError) as error:
            raise Stud8Error(f"can't reach a Dask scheduler at {scheduler!r}: {error}") from None
        with client:
            threads = min(sum(client.nthreads().values()), MAX_THREADS)
            yield client.get_executor(), threads or None
    else:
        yield None, None


def _print_table(result: SimulationResult, stacks: tuple[int, ...], seconds: float) -> None:
    money = money_in("$")
    table = results_table("Bot", "Net", "BB/100", "95% +/-", "Showdown", "Scoop", "High", "Low")
    for bot in result:
        rates = (bot.showdown_rate, bot.scoop_rate, bot.high_rate, bot.low_rate)
        figures = (money(bot.net), f"{bot.big_bets_per_100:+.2f}", f"{bot.ci95:.2f}")
        table.add_row(plain(bot.name), *figures, *(f"{rate:.1%}" for rate in rates))
    stakes = f"{money(result.rules.small_bet)}/{money(result.rules.big_bet)}"
    kind = "duplicate hands" if result.duplicate else "hands" if result.hands > 1 else "hand"
    depth = f", stacks of {' and '.join(map(money, stacks))}" if stacks else ""
    screen = console()
    screen.print(f"{result.hands:,} {kind} of {stakes}{depth}, seed {result.seed}\n")
    screen.print(table)
    screen.print(f"\n{seconds:.2f} s, {result.hands / seconds:,.0f} hands a second", style="dim")
