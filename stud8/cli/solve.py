import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import fields, replace
from typing import Any

import click

from stud8.arguments import brief
from stud8.cards.text import Card, format_cards, known, parse_cards, reads_as_cards
from stud8.cli._guards import private_stdout, stoppable
from stud8.cli._histories import Histories
from stud8.cli._options import Amount, rules_options, threads_option
from stud8.cli._output import json_option, print_json, progress_bar
from stud8.cli._solutions import print_tables
from stud8.errors import Stud8Error
from stud8.history import Record
from stud8.review.spots import solvable_spot
from stud8.rules.config import Action, Rules
from stud8.solver.report import decisions, is_worth_showing, solution_fields
from stud8.solver.solving import solve
from stud8.table.boards import hand_from_boards
from stud8.table.spots import START, Line, Spot
from stud8.table.wording import find_verb, split_actions

_ONLY_FOR_BOARDS = {"pot", "dead", "stacks", "rules", "stakes", *(f.name for f in fields(Rules))}


class Share(click.ParamType[float]):
    name = "share"

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        text = str(value).strip()
        try:
            return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        except ValueError:
            self.fail(f"{brief(value)} is not a share, such as 0.5% or 0.005", param, ctx)


@click.command("solve")
@click.argument("given", metavar="FILE | BOARD BOARD", nargs=-1, required=True)
@click.option("--id", help="Which hand of the history.")
@click.option(
    "--street",
    type=click.IntRange(6, 7),
    help="[default: 7 for boards, and as early as can be for a history]",
)
@click.option("--pot", type=Amount(), help="With boards: the pot as the street begins.")
@click.option("--dead", metavar="CARDS", multiple=True, help="With boards: folded up cards.")
@click.option("--stack", "stacks", type=Amount(), multiple=True, help="With boards: chips behind.")
@click.option("--after", metavar="ACTIONS", default="", help="Play these first, and then solve.")
@click.option("--range", "ranges", metavar="[PLAYER=]RANGE", multiple=True)
@click.option("--lock", "locks", metavar="WHERE=BOT", multiple=True, help="Fix some of the play.")
@click.option("--line", "lines", metavar="ACTIONS", multiple=True, help="Show this decision only.")
@click.option("--cards", metavar="CARDS", multiple=True, help="Show these down cards as well.")
@click.option("--gap", type=Share(), default="0.1%", show_default=True, help="Of the pot.")
@threads_option
@json_option
@rules_options
def command(
    after: str,
    ranges: tuple[str, ...],
    locks: tuple[str, ...],
    lines: tuple[str, ...],
    cards: tuple[str, ...],
    gap: float,
    threads: int | None,
    as_json: bool,
    **place: Any,
) -> None:
    """Solve sixth or seventh street for two players, and show how each kind of hand plays.

    Give a hand history, or two boards of four up cards and --pot. ACTIONS are such as 'check bet'.
    A PLAYER is a name or a seat from 1; without one, ranges and stacks go to the players in order.
    With no range, a player has what pro infers from the history, or with boards any cards. WHERE
    is a player, the ACTIONS before one decision, or start. BOT may also be an action.

    The net is for the whole hand, and is in big bets beside each kind.

    \b
    Examples: stud8 solve hands.txt --id 27738502010 --street 7
              stud8 solve "4d 5c 7h Kd" "Qs Js 9c 9h" --pot 24 --range "[8-][8-]*" --range "QQ*"
              stud8 solve "4d 5c 7h Kd" "Qs Js 9c 9h" --pot 24 --lock 2=tight --line bet
    """
    spot = _spot(**place)
    spot = replace(spot, hand=spot.after(spot.line(after)))
    chosen, asked = [spot.line(text) for text in lines], [_down_cards(spot, text) for text in cards]
    supposed, fixed = _ranges(spot, ranges), dict(_lock(spot, text) for text in locks)
    every = [*spot.lines()]
    with private_stdout() if as_json else nullcontext() as output:
        with stoppable(), _seats_from_one(), progress_bar("Solving") as progress:
            solution = solve(
                spot.hand, supposed, gap=gap, locks=fixed, threads=threads, progress=progress
            )
        if as_json:
            shown = decisions(spot, solution, chosen or every, asked)
            return print_json(solution_fields(spot, solution, shown), output)
    usual = chosen or [line for line in every if is_worth_showing(spot, solution, line)]
    print_tables(spot, solution, decisions(spot, solution, usual, asked))
    if not chosen and (others := [line for line in every if line not in usual]):
        example = " ".join(spot.words(others[0]))
        click.echo(f"\nTo see a rarer or a later decision, name it, as in --line '{example}'.")


@contextmanager
def _seats_from_one() -> Iterator[None]:
    """The library's messages count seats from 0, and this command's options from 1."""
    try:
        yield
    except Stud8Error as error:
        error.args = (re.sub(r"(?<=\bseat )\d\b", lambda seat: str(int(seat[0]) + 1), str(error)),)
        raise


def _spot(
    given: tuple[str, ...],
    id: str | None,
    street: int | None,
    pot: int | None,
    dead: tuple[str, ...],
    stacks: tuple[int, ...],
    rules: Rules,
) -> Spot:
    context = click.get_current_context()
    if len(given) == 1 and (pot is None or not reads_as_cards(given[0])):
        for option in context.command.params:
            source = context.get_parameter_source(option.name or "")
            if option.name in _ONLY_FOR_BOARDS and source is click.ParameterSource.COMMANDLINE:
                raise click.UsageError(f"{option.opts[0]} goes with boards: a history has its own")
        return solvable_spot(_records(given[0], id), street)
    if len(given) != 2 or (not all(map(reads_as_cards, given)) and pot is None):
        raise click.UsageError("give one history, or two boards that are each in quotes")
    if pot is None or id is not None:
        raise click.UsageError("boards need --pot" if pot is None else "--id goes with a history")
    if len(stacks) > 2:
        raise click.UsageError("give --stack once for both players, or once for each")
    both = (stacks * 2)[:2]
    return Spot(hand_from_boards(rules, given, street=street or 7, pot=pot, dead=dead, stacks=both))


def _records(file: str, id: str | None) -> list[Record]:
    histories = Histories((file,))
    if wanted := [record for record in histories if id is None or record.id == id.lstrip("#")]:
        return wanted
    if histories.exit_code and (id is None or histories.unreadable):
        raise click.exceptions.Exit(histories.exit_code)
    raise Stud8Error(f"{file} has no hand" + ("" if id is None else f" with the id {brief(id)}"))


def _ranges(spot: Spot, texts: tuple[str, ...]) -> dict[int, str]:
    ranges: dict[int, str] = {}
    for text in sorted(texts, key=lambda text: "=" not in text):
        player, named, hands = text.rpartition("=")
        free = [seat for seat in spot.hand.live if seat not in ranges]
        seat = spot.seat(player) if named else min(free, default=spot.hand.live[0])
        if seat is None:
            raise Stud8Error(f"{brief(player)} is no live player: they are {spot.players()}")
        if seat not in free:
            raise Stud8Error(f"seat {seat + 1} is given two ranges")
        ranges[seat] = hands
    return ranges if spot.history else dict.fromkeys(spot.hand.live, "***") | ranges


def _lock(spot: Spot, text: str) -> tuple[int | Line, str | Action]:
    where, _, bot = text.partition("=")
    if not bot:
        raise Stud8Error(f"a lock is such as 2=tight or 'check=check', not {brief(text)}")
    if (seat := spot.seat(where)) is not None:
        return seat, bot
    if any(word != START and not find_verb(word) for word in split_actions(where)[:1]):
        raise Stud8Error(f"{brief(where)} is no line and no live player: they are {spot.players()}")
    verb = find_verb(bot)
    return spot.line(where), verb[0] if verb else bot


def _down_cards(spot: Spot, text: str) -> tuple[Card, ...]:
    hand, cards = spot.hand, parse_cards(text)
    counts = {2} if hand.community else {hand.street - 4, 3}
    if len(cards) not in counts:
        raise Stud8Error(f"--cards needs {min(counts)} down cards here, not {brief(text)}")
    face_up = {hand.community, *(card for board in hand.boards for card in known(board))}
    if seen := [card for card in cards if card in face_up]:
        raise Stud8Error(f"{format_cards(seen)} can't be down: it was dealt face up")
    return cards
