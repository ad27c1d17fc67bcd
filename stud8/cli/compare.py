import sys
from collections.abc import Iterator
from contextlib import closing, nullcontext
from dataclasses import asdict
from typing import Any, TextIO

import click
from rich.live import Live

from stud8.cli._guards import private_stdout, stoppable
from stud8.cli._options import Count, rules_options, seed_option, stacks_option, threads_option
from stud8.cli._output import console, json_option, print_json, results_table
from stud8.cli._workers import workers, workers_options
from stud8.engine.inputs import Stacks
from stud8.rules.config import Rules
from stud8.simulation.comparing import DEFAULT_HANDS, DEFAULT_WITHIN, Pairing, narrowing
from stud8.simulation.comparison import Comparison

_PARTINGS_SHOWN = 8


@click.command("compare")
@click.argument("a")
@click.argument("b")
@click.option(
    "--field", metavar="BOT", multiple=True, help="Another seat; give it for each.  [default: pro]"
)
@click.option("--players", type=click.IntRange(2, 8), help="Repeat the field to fill the table.")
@click.option(
    "--hands", type=Count(), default=f"{DEFAULT_HANDS:_}", show_default=True, help="At the most."
)
@click.option(
    "--within",
    default=DEFAULT_WITHIN,
    show_default=True,
    help="Call them equal if they are this close, in big bets per 100.",
)
@click.option("--without-luck", is_flag=True, help="Need fewer hands, at a millisecond each.")
@stacks_option("for A or B and then the field")
@rules_options
@seed_option
@threads_option
@workers_options
@json_option
def command(
    a: str,
    b: str,
    field: tuple[str, ...],
    players: int | None,
    hands: int,
    within: float,
    without_luck: bool,
    stacks: Stacks,
    rules: Rules,
    seed: int | None,
    threads: int | None,
    processes: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Find which of two bots is better, in as few hands as it takes.

    Each plays the same deals against the same field. It stops once the answer is known, and Ctrl-C
    gives the answer so far. Bots are named as for simulate.

    \b
    Examples: stud8 compare tight shark
              stud8 compare tight shark --field pro --field call --players 6
    """
    field = field or ("pro",)
    if players is not None:
        if players <= len(field):
            raise click.UsageError(
                f"a field of {len(field)} needs {len(field) + 1} players or more"
            )
        field = (field * players)[: players - 1]
    match, found = Pairing.of(a, b, field, rules, stacks, seed, without_luck), None
    with private_stdout() if as_json else nullcontext(sys.stdout) as output:
        try:
            with stoppable(), workers(processes, scheduler) as (executor, worker_count):
                threads = worker_count if threads is None else threads
                with closing(narrowing(match, hands, within, threads, executor)) as answers:
                    for found in _shown(answers):  # noqa: B007
                        pass
        except KeyboardInterrupt:
            if found:
                _print(found, output if as_json else None)
            raise
        assert found
        _print(found, output if as_json else None)


def _shown(answers: Iterator[Comparison]) -> Iterator[Comparison]:
    """With the interval on one line of standard error, if that is a terminal."""
    screen = console(stderr=True)
    with Live(console=screen, transient=True) if screen.is_terminal else nullcontext() as line:
        for found in answers:
            if line:
                low, high = found.difference - found.ci95, found.difference + found.ci95
                line.update(f"{found.hands:,} hands: A less B is from {low:+.2f} to {high:+.2f}")
            yield found


def _print(found: Comparison, json_file: TextIO | None) -> None:
    if json_file:
        return print_json(_as_json(found), json_file)
    screen, (verdict, differed, *_) = console(), str(found).split("\n")
    screen.print(f"{verdict}\n{differed}", soft_wrap=True)
    if not found.partings:
        return
    table = results_table("First difference", "A", "B", "Hands", "A less B", "Costliest hands")
    for each in found.partings[:_PARTINGS_SHOWN]:
        figures = f"{each.hands:,}", f"{each.difference:+z.2f}"
        table.add_row(each.situation, *each.verbs, *figures, " ".join(map(str, each.costliest[:2])))
    if rest := found.partings[_PARTINGS_SHOWN:]:
        hands, difference = sum(each.hands for each in rest), sum(x.difference for x in rest)
        table.add_row("everywhere else", "", "", f"{hands:,}", f"{difference:+z.2f}")
    screen.print("", table, sep="")
    bots = [found.names[0], *found.field]
    replay = f"To see A play one: print(stud8.play_hand({bots}, NUMBER, seed={found.seed}))"
    screen.print(f"\n{replay}, with the same rules and stacks.", style="dim", soft_wrap=True)


def _as_json(found: Comparison) -> dict[str, Any]:
    report: dict[str, Any] = asdict(found) | {"verdict": found.verdict}
    for fields, parting in zip(report["partings"], found.partings, strict=True):
        fields |= {
            "actions": [each.name for each in parting.actions],
            "situation": parting.situation,
        }
    return report
