import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict
from math import isfinite
from time import perf_counter
from typing import Any

import click

from stud8.arguments import brief
from stud8.cli._files import check_outputs, files_of_bots, force_option
from stud8.cli._guards import private_stdout, stoppable
from stud8.cli._options import Count, rules_options, seed_option, stacks_option, threads_option
from stud8.cli._output import console, json_option, print_json, progress_bar, results_table
from stud8.cli._workers import workers, workers_options
from stud8.engine.hand import Hand
from stud8.errors import Stud8Error
from stud8.limits import MAX_SAVED_HANDS
from stud8.rules.config import Rake, Rules
from stud8.simulation.results import SimulationResult
from stud8.simulation.row_files import row_writer
from stud8.simulation.run import simulate
from stud8.table.narration import money_in, plain


@click.command("simulate")
@click.argument("bots", nargs=-1, required=True)
@click.option(
    "--hands", type=Count(), help="[default: 1_000_000; 10_000 with --save or --without-luck]"
)
@click.option("--duplicate", is_flag=True, help="Play each deal once for each rotation of seats.")
@click.option(
    "--cards",
    metavar="[BOT=]RANGE",
    multiple=True,
    help="Starting hands, for a bot by name or number from 1, or else for the bots in order.",
)
@click.option("--without-luck", is_flag=True, help="Need fewer hands, at a millisecond each.")
@stacks_option("for each bot")
@rules_options
@seed_option
@threads_option
@workers_options
@click.option("--save", metavar="FILE", help="Write every hand to this file, as PHH.")
@click.option(
    "--rows", metavar="FILE", help="Write a row for each bot in each hand: .parquet or .csv."
)
@force_option
@json_option
def command(
    bots: tuple[str, ...],
    hands: int | None,
    duplicate: bool,
    cards: tuple[str, ...],
    without_luck: bool,
    stacks: int | tuple[int, ...] | None,
    rules: Rules,
    seed: int | None,
    threads: int | None,
    processes: int | None,
    scheduler: str | None,
    save: str | None,
    rows: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Play 2 to 8 bots against each other.

    A bot is call, raise, random, tight, shark, pro or expert, a strategy or style file, or your own
    as file.py:name, module:name or exec:COMMAND.

    \b
    Examples: stud8 simulate tight random call --hands 10_000_000 --stakes 2/4
              stud8 simulate pro pro pro --cards A23
    """
    if hands is None:
        hands = 10_000 if save is not None or without_luck else 1_000_000
    if save is not None and (processes or scheduler):
        raise click.UsageError("--save can't go with --processes or --scheduler")
    if save is not None and hands > MAX_SAVED_HANDS:
        raise click.UsageError(f"--save takes at most {MAX_SAVED_HANDS:,} hands")
    check_outputs(saved=save, rows=rows, inputs=files_of_bots(*bots), force=force)
    with private_stdout() if as_json else nullcontext(sys.stdout) as output:
        with (
            stoppable(),
            nullcontext() if save is None else _saver(save, bots) as on_hand,
            nullcontext() if rows is None else row_writer(rows) as on_rows,
            workers(processes, scheduler) as (executor, worker_count),
            progress_bar("Dealing") as progress,
        ):
            start = perf_counter()
            result = simulate(
                bots,
                hands,
                rules=rules,
                seed=seed,
                stacks=stacks,
                threads=worker_count if threads is None else threads,
                duplicate=duplicate,
                cards=_by_bot(cards, bots),
                without_luck=without_luck,
                executor=executor,
                progress=progress,
                on_hand=on_hand,
                on_rows=on_rows,
            )
            seconds = perf_counter() - start
        if as_json:
            print_json(_as_json(result), output)
        else:
            _print_table(result, stacks, seconds)


def _by_bot(texts: tuple[str, ...], bots: tuple[str, ...]) -> dict[int, str]:
    ranges: dict[int, str] = {}
    for text in sorted(texts, key=lambda text: "=" not in text):
        who, is_named, hands = text.rpartition("=")
        meant = [i for i, name in enumerate(bots) if not is_named or who in (name, str(i + 1))]
        if not meant:
            raise Stud8Error(
                f"{brief(who)} is no bot: give a name, or a number from 1 to {len(bots)}"
            )
        if not (free := [i for i in meant if i not in ranges]):
            raise Stud8Error(f"{brief(text)} is one range too many: a bot has only one")
        ranges[free[0]] = hands
    return ranges


def _saver(path: str, bots: tuple[str, ...]) -> AbstractContextManager[Callable[[Hand], None]]:
    from stud8.history.matches import saving_match  # a run that saves nothing starts sooner

    return saving_match(path, bots)


def _as_json(result: SimulationResult) -> dict[str, Any]:
    report = asdict(result)
    del report["rows"]
    for bot in report["bots"]:
        for name in ("ci95", "std_per_100"):
            bot[name] = bot[name] if isfinite(bot[name]) else None
    return report


def _print_table(
    result: SimulationResult, stacks: int | tuple[int, ...] | None, seconds: float
) -> None:
    money, rake = money_in("$"), result.rules.rake
    per_100 = ("BB/100", "95% +/-", "SD", *(["Rake"] if rake else []))
    table = results_table("Bot", "Net", *per_100, "Showdown", "Scoop", "High", "Low")
    for bot in result:
        figures = [f"{bot.big_bets_per_100:+.2f}", f"{bot.ci95:.2f}", f"{bot.std_per_100:.1f}"]
        if rake:
            figures.append(f"{100 * bot.rake / (result.hands * result.rules.big_bet):.2f}")
        rates = (bot.showdown_rate, bot.scoop_rate, bot.high_rate, bot.low_rate)
        table.add_row(plain(bot.name), money(bot.net), *figures, *(f"{x:.1%}" for x in rates))
    stakes = f"{money(result.rules.small_bet)}/{money(result.rules.big_bet)}"
    kind = "duplicate hands" if result.duplicate else "hands" if result.hands > 1 else "hand"
    depths = [stacks] if isinstance(stacks, int) else stacks or ()
    terms = f", stacks of {' and '.join(map(money, depths))}" if depths else ""
    terms += f", {_in_words(rake, money)}" if rake else ""
    screen = console()
    screen.print(f"{result.hands:,} {kind} of {stakes}{terms}, seed {result.seed}\n")
    screen.print(table)
    note = f"{'SD and rake are' if rake else 'SD is'} in big bets per 100 hands."
    note += " BB/100 is without luck." * result.without_luck
    pace = f"{seconds:.2f} s, {result.hands / seconds:,.0f} hands a second"
    screen.print(f"\n{note}\n{pace}", style="dim")


def _in_words(rake: Rake, money: Callable[[int], str]) -> str:
    cap = "" if rake.cap is None else f" up to {money(rake.cap)}"
    street = "" if rake.from_street == 3 else f" from {rake.from_street}th street"
    return f"rake {rake.percent}%{cap}{street}"
