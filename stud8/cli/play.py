import io
import sys
from collections.abc import Sequence

import click

from stud8.cli._options import Amount, rules_options, seed_option
from stud8.cli._output import console
from stud8.cli._terminal.felt import NEAREST_PLACE, Felt
from stud8.cli._terminal.menu import ask, seat_number
from stud8.cli._terminal.saving import DEFAULT_FILE, Logbook
from stud8.cli._terminal.session import Session
from stud8.engine.inputs import DEFAULT_DEPTH
from stud8.policy.loading import loaded
from stud8.rules.config import Rules
from stud8.table.cash_game import SEATS, Table

DEFAULT_BOTS = ("pro",) * 5
_NEAREST_SEAT = NEAREST_PLACE + 1
_PAUSE = 0.6  # seconds
_STEM = 20  # characters of a bot's name, which leaves room on screen for its number


@click.command("play")
@click.argument("bots", nargs=-1)
@click.option("--name", default="Hero", show_default=True, help="Your name at the table.")
@click.option("--seat", type=click.IntRange(1, len(SEATS)), help="[default: you are asked]")
@click.option(
    "--stack",
    "stacks",
    type=Amount(),
    multiple=True,
    help="Once for everyone, or once for you and then for each bot.  [default: 50 big bets]",
)
@click.option("--dead-cards", is_flag=True, help="List the up cards of folded hands.")
@click.option("--fast", is_flag=True, help="Don't pause before a bot acts.")
@click.option("--save", metavar="FILE", help=f"Add your hands to it.  [default: {DEFAULT_FILE}]")
@click.option("--no-save", is_flag=True, help="Save nothing, unless you ask during play.")
@rules_options
@seed_option
def command(
    bots: tuple[str, ...],
    name: str,
    seat: int | None,
    stacks: tuple[int, ...],
    dead_cards: bool,
    fast: bool,
    save: str | None,
    no_save: bool,
    rules: Rules,
    seed: int | None,
) -> None:
    """Sit down against 1 to 7 bots, or by default five of pro.

    A bot is pro, shark, tight, call, raise or random, or your own as file.py:name, module:name,
    exec:COMMAND or a strategy file.

    \b
    Example: stud8 play pro shark tight --stakes 2/4
    """
    bots = bots or DEFAULT_BOTS
    if len(bots) >= len(SEATS):
        raise click.UsageError(f"there are seats for {len(SEATS) - 1} bots, not {len(bots)}")
    if save is not None and no_save:
        raise click.UsageError("choose --save or --no-save, not both")
    players = 1 + len(bots)
    stacks = stacks or (DEFAULT_DEPTH * rules.big_bet,)
    stacks = stacks * players if len(stacks) == 1 else stacks
    if len(stacks) != players:
        raise click.UsageError(f"there are {players} players but {len(stacks)} stacks")

    def seated(own_seat: int) -> tuple[Table, list[str]]:
        """The bots are spread evenly round the table, clockwise from the player."""
        offsets = (round(place * len(SEATS) / players) for place in range(players))
        seats = [(own_seat - 1 + offset) % len(SEATS) for offset in offsets]
        table, names = Table(rules, seed=seed), _bot_names(bots, seats[1:], taken=name)
        for player, stack, place in zip([name, *names], stacks, seats, strict=True):
            table.join(player, stack, seat=place)
        return table, names

    table, names = seated(seat or _NEAREST_SEAT)  # bad options fail before any question is asked
    opponents = click.get_current_context().with_resource(loaded(bots))
    logbook = Logbook()
    if not no_save:
        logbook.save_to(DEFAULT_FILE if save is None else save)

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # a stray byte is just a mistyped choice
    felt = Felt(console(), dead_cards)
    if seat is None:
        try:
            felt.draw_empty()
            question = "Pick a seat. The stud button (B) stays at seat 8."
            table, names = seated(ask(felt, question, str(_NEAREST_SEAT), seat_number))
        except (click.Abort, KeyboardInterrupt):
            felt.say()
            return
    pause = 0 if fast or not felt.screen.is_terminal else _PAUSE
    Session(table, name, dict(zip(names, opponents, strict=True)), felt, logbook, pause).run()


def _bot_names(bots: Sequence[str], seats: Sequence[int], taken: str) -> list[str]:
    """What follows any colon, and the seat's number where that alone would be ambiguous."""
    stems = [bot.rpartition(":")[2].strip()[:_STEM] or "bot" for bot in bots]
    names = [taken]
    for stem, seat in zip(stems, seats, strict=True):
        name = stem if stems.count(stem) == 1 else f"{stem}{seat + 1}"
        while name in names:
            name += str(seat + 1)
        names.append(name)
    return names[1:]
