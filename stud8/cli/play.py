import io
import sys

import click

from stud8.cli._guards import stoppable
from stud8.cli._histories import Histories
from stud8.cli._options import rules_options, seed_option, stacks_option
from stud8.cli._output import console
from stud8.cli._terminal.felt import NEAREST_PLACE, Felt
from stud8.cli._terminal.game import TerminalGame
from stud8.cli._terminal.menu import ask, seat_number
from stud8.engine.inputs import Stacks
from stud8.play.regulars import regulars
from stud8.play.saving import DEFAULT_FILE, HandLog
from stud8.play.sitting import Sitting, seat_players
from stud8.policy.loading import loaded
from stud8.rules.config import Rules
from stud8.table.cash_game import SEATS

DEFAULT_BOTS = ("pro",) * 5
_NEAREST_SEAT = NEAREST_PLACE + 1
_PAUSE = 0.6  # seconds


@click.command("play")
@click.argument("bots", nargs=-1)
@click.option(
    "--against", metavar="FILE", multiple=True, help="Seat the opponents of this history or folder."
)
@click.option("--name", default="Hero", show_default=True, help="Your name at the table.")
@click.option("--seat", type=click.IntRange(1, len(SEATS)), help="[default: you are asked]")
@stacks_option("for you and then for each bot")
@click.option("--dead-cards", is_flag=True, help="List the up cards of folded hands.")
@click.option("--fast", is_flag=True, help="Don't pause before a bot acts.")
@click.option("--save", metavar="FILE", help=f"Add your hands to it.  [default: {DEFAULT_FILE}]")
@click.option("--no-save", is_flag=True, help="Save nothing, unless you ask during play.")
@rules_options
@seed_option
def command(
    bots: tuple[str, ...],
    against: tuple[str, ...],
    name: str,
    seat: int | None,
    stacks: Stacks,
    dead_cards: bool,
    fast: bool,
    save: str | None,
    no_save: bool,
    rules: Rules,
    seed: int | None,
) -> None:
    """Sit down against 1 to 7 bots, or by default five of pro.

    A bot is expert, pro, shark, tight, call, raise or random, or your own as file.py:name,
    module:name, exec:COMMAND or a strategy file. --against seats the players whom you met most in
    a history, each fitted to his hands.

    \b
    Example: stud8 play pro shark tight --stakes 2/4
    """
    if save is not None and no_save:
        raise click.UsageError("choose --save or --no-save, not both")
    if "-" in against:
        raise click.UsageError("--against takes a file, since your choices are the input")
    fitted = regulars(Histories(against), name, len(bots)) if against else {}
    bots = bots if bots or against else DEFAULT_BOTS
    labels = [*bots, *(each.replace(":", " ") for each in fitted)]
    # Bad options fail before any question is asked.
    table, names = seat_players(rules, name, (seat or _NEAREST_SEAT) - 1, labels, stacks, seed)
    opponents = click.get_current_context().with_resource(loaded([*bots, *fitted.values()]))
    log = HandLog()
    if not no_save:
        log.save_to(DEFAULT_FILE if save is None else save)

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # a stray byte is just a mistyped choice
    felt = Felt(console(), dead_cards)
    if seat is None:
        try:
            felt.draw_empty()
            question = "Pick a seat. The stud button (B) stays at seat 8."
            seat = ask(felt, question, str(_NEAREST_SEAT), seat_number)
        except (click.Abort, KeyboardInterrupt):
            felt.say()
            return
        table, names = seat_players(rules, name, seat - 1, labels, stacks, seed)
    sitting = Sitting(table, name, dict(zip(names, opponents, strict=True)), log)
    with stoppable():
        TerminalGame(sitting, felt, 0 if fast or not felt.screen.is_terminal else _PAUSE).run()
