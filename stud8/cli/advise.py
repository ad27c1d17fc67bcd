import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import fields
from typing import Any

import click
from rich.console import RenderableType
from rich.text import Text

from stud8.advice.advising import advise
from stud8.advice.answer import advice_fields, choice
from stud8.cards.text import format_cards
from stud8.cli._guards import private_stdout, stoppable
from stud8.cli._options import rules_options, stacks_option
from stud8.cli._output import coloured, console, json_option, print_json, results_table
from stud8.engine.inputs import Stacks
from stud8.engine.results import STREET_NAMES
from stud8.errors import Stud8Error
from stud8.history.money import money_of
from stud8.policy.loading import loaded
from stud8.rules.config import Rules
from stud8.table.narration import plain
from stud8.table.questions import rivals_ranges, seats_from_one
from stud8.table.spots import Spot
from stud8.table.stories import told_spot

_RAREST_KIND = 0.03
_FOR_HISTORY = {"hero", "street", "number", "encoding"}
_FOR_CARDS = {"actions", "stacks", "rules", "stakes", "rake_cap", "rake_from_street"}
_FOR_CARDS |= {field.name for field in fields(Rules)}


@click.command("advise")
@click.argument("given", metavar="CARDS... | FILE...", nargs=-1, required=True)
@click.option("--action", "actions", multiple=True, help="Everyone's, up to your turn.")
@click.option("--range", "ranges", metavar="[PLAYER=]RANGE", multiple=True, help="What he holds.")
@click.option(
    "--style", "--bot", "bots", metavar="[PLAYER=]BOT", multiple=True, help="How he plays."
)
@click.option("--id", help="Which hand of the history.")
@click.option("--hero", metavar="NAME", help="[default: whose history it is]")
@click.option("--street", type=click.IntRange(3, 7), help="A decision on this street of it.")
@click.option("--decision", "number", type=int, help="Which, from 1.  [default: the last]")
@click.option("--encoding", metavar="NAME", help="Of the history, such as cp1251.")
@click.option("--seed", type=int, default=0, show_default=True, help="Of the sampling.")
@stacks_option("for each seat")
@rules_options
@json_option
def command(
    ranges: tuple[str, ...], bots: tuple[str, ...], seed: int, as_json: bool, **place: Any
) -> None:
    """Say what to do in a hand, and why.

    CARDS are each player's, in the order of the seats: yours with the down cards in brackets, and
    the up cards of the others, folded or not. Suits may be left out. In --action, a / parts the
    streets, and 'open' is a bring-in for the full bet. Or give a hand history and --id.

    A PLAYER is a seat from 1, or a name in the history; without one it is every rival. A BOT is a
    style file from stud8 fit, or any bot. Other rivals are read as strangers.

    \b
    Examples: stud8 advise "(A7)3" Q K T 6 --action "bring in, fold, complete, fold, call"
              stud8 advise K-9 "(As2s)4s-J" --action "bring in, call / bet" --range "KK*, 99*"
              stud8 advise hands.txt --id 27738502010 --street 5 --style Ann=ann.style
    """
    spot, every = _spots(**place)
    held, plays = rivals_ranges(spot, ranges), spot.for_rivals(bots, "style")
    if both := held.keys() & plays.keys():
        raise Stud8Error(f"seat {min(both) + 1} is given a range and a style: choose one")
    with private_stdout() if as_json else nullcontext() as output:
        with stoppable(), loaded([*plays.values()]) as players:
            opponents: dict[int, Any] = {**held, **dict(zip(plays, players, strict=True))}
            with seats_from_one():
                advice = advise(spot.view(), opponents, seed=seed)
        if as_json:
            return print_json(advice_fields(advice) | _spot_fields(spot), output)
    for part in (
        *_table(spot),
        *_answer(spot, advice_fields(advice), {**held, **plays}),
        *_others(spot, every),
    ):
        console().print(part)


def _spots(
    given: tuple[str, ...],
    actions: tuple[str, ...],
    stacks: Stacks,
    rules: Rules,
    id: str | None,
    hero: str | None,
    street: int | None,
    number: int | None,
    encoding: str | None,
) -> tuple[Spot, Sequence[Spot]]:
    """The decision that is asked about, and all of the hero's if it is from a history."""
    if id is None and not all(map(_names_file, given)):
        _refuse(_FOR_HISTORY, "goes with a history")
        return told_spot(rules, given, " / ".join(actions), stacks), ()
    _refuse(_FOR_CARDS, "goes with cards: a history has its own")
    from stud8.cli._histories import Histories  # typed cards need neither, and start sooner
    from stud8.review.spots import chosen_spot, own_spots

    histories = Histories(given, encoding=encoding, ids=() if id is None else (id,))
    if not (records := list(histories)) and histories.exit_code:
        raise click.exceptions.Exit(histories.exit_code)
    every = own_spots(records, hero)
    return chosen_spot(every, street, number), every


def _names_file(text: str) -> bool:
    """A missing file is known by its suffix, of which no rank or suit has the letters."""
    return text == "-" or os.path.exists(text) or text.lower().endswith((".txt", ".phh", ".phhs"))


def _refuse(names: set[str], why: str) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if option.name in names and source is click.ParameterSource.COMMANDLINE:
            raise click.UsageError(f"{option.opts[0]} {why}")


def _spot_fields(spot: Spot) -> dict[str, object]:
    view = spot.view()
    return {
        "seat": view.seat + 1,
        "street": view.street,
        "cards": format_cards(view.cards),
        "boards": [*map(format_cards, view.boards)],
        "notes": spot.notes,
        **({"id": spot.id, "played": _played(spot)} if spot.history else {}),
    }


def _played(spot: Spot) -> str | None:
    return next((choice(spot.hand, action) for action in spot.played()), None)


def _table(spot: Spot) -> Iterator[RenderableType]:
    """A row for each seat, with its cards and what it did on each street."""
    view, money = spot.view(), money_of(spot.currency)
    owed = f", {money(view.to_call)} to call" if view.to_call and view.actions else ""
    stakes = f"{money(view.rules.small_bet)}/{money(view.rules.big_bet)}"
    street = STREET_NAMES[view.street].capitalize()
    yield Text(f"{street} street at {stakes}: pot {money(view.pot)}{owed}\n", "bold")
    streets = range(3, view.street + 1)
    table = results_table("Player")
    table.add_column("Cards", no_wrap=True)
    for each in streets:
        table.add_column(STREET_NAMES[each].capitalize(), overflow="fold")
    said: defaultdict[tuple[int | None, int], list[str]] = defaultdict(list)
    for event in view.events:
        if event.action is not None:
            said[event.seat, event.street].append(_word(event.kind) + " all-in" * event.all_in)
    said[view.seat, view.street].append("?")
    for seat, board in enumerate(view.boards):
        cards = Text.assemble(" " * len("(As 2s) "), coloured(board))
        if seat == view.seat:
            last = (" (", coloured(view.cards[6:]), ")") if view.street == 7 else ()
            cards = Text.assemble("(", coloured(view.cards[:2]), ") ", coloured(board), *last)
        done = (", ".join(said[seat, each]) for each in streets)
        style = "bold" if seat == view.seat else None if seat in view.live else "dim"
        table.add_row(_name(spot, seat), cards, *done, style=style)
    yield table
    if view.community:
        yield Text.assemble("The community card is ", coloured([view.community]))
    if spot.notes:
        yield Text("\n" + " ".join(spot.notes), "dim")


def _answer(
    spot: Spot, found: Mapping[str, Any], reads: Mapping[int, object]
) -> Iterator[RenderableType]:
    table = results_table("Action", "Big bets", "Error", "")
    for word, value in found["values"].items():
        marks = ["best"] * (word == found["best"]) + ["played"] * (word == _played(spot))
        figures = f"{value:+z.2f}", f"+/- {found['stderr'][word]:.2f}", ", ".join(marks)
        table.add_row(_word(word).capitalize(), *figures, style="bold" if "best" in marks else None)
    yield from ("", table, "")
    shares = ", ".join(f"{name} {found[name]:.0%}" for name in ("scoop", "half", "quarter"))
    yield f"Equity: {found['equity']:.0%} of the pot ({shares})"
    for number, kinds in found["ranges"].items():
        seat = int(number) - 1
        read = plain(str(reads.get(seat, "a stranger")))
        yield Text(f"\n{_name(spot, seat)}, read as {read}", "bold")
        for kind, share in kinds.items():
            if share >= _RAREST_KIND:
                yield f"{share:5.0%}  {kind}"
    yield "\n" + " ".join(found["reasons"])


def _others(spot: Spot, every: Sequence[Spot]) -> Iterator[RenderableType]:
    if len(every) > 1:
        listed = ", ".join(
            f"{number} {_word(_played(each) or 'to act')} on {STREET_NAMES[each.hand.street]}"
            for number, each in enumerate(every, 1)
        )
        number = every.index(spot) + 1
        yield Text(f"\nThis is decision {number}. Choose with --decision: {listed}.", "dim")


def _name(spot: Spot, seat: int) -> str:
    return f"{seat + 1} {plain(spot.names[seat])}" if spot.history else spot.names[seat]


def _word(decision: str) -> str:
    return decision.replace("_", "-")
