"""How `stud8 solve` prints a solution."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, pairwise

from rich.table import Table
from rich.text import Text

from stud8.cards.text import Card, format_cards, known
from stud8.cli._output import coloured, console, results_table
from stud8.cli._spots import Line, Spot
from stud8.engine.hand import Hand
from stud8.engine.internal import decision
from stud8.engine.results import STREET_NAMES
from stud8.errors import Stud8Error
from stud8.history.money import money_of
from stud8.rules.config import Action
from stud8.solver.solution import Kind, Solution, Summary
from stud8.table.narration import plain

_BAR_WIDTH = 14
_NARROWEST = 72
_BLOCKS, _PLAIN_BLOCKS, _COLOURS = "░▒█", ".=#", ("blue", "green", "red")  # by action
_RAREST_KIND = 0.005  # rarer ones share a row


@dataclass(frozen=True)
class Shown:
    """A decision, with single hands as kinds of their own."""

    line: Line
    hand: Hand
    summary: Summary
    singles: list[Kind]


def decisions(
    spot: Spot, solution: Solution, lines: Iterable[Line], asked: Sequence[tuple[Card, ...]]
) -> list[Shown]:
    """Beside the hands asked about, each shows the one that was held, if a history knows it."""
    shown = []
    for line in lines:
        hand, singles = spot.after(line), []
        for cards in dict.fromkeys([*_held(spot, hand), *(_down(hand, each) for each in asked)]):
            with suppress(Stud8Error):  # it is for another street, or can't meet this line
                mix, values = (
                    solution.probabilities(cards, line),
                    solution.action_values(cards, line),
                )
                value = sum(mix[action] * values[action] for action in mix)
                singles.append(Kind(format_cards(cards), 0, mix, values, value, cards))
        shown.append(Shown(line, hand, solution.summary(line), singles))
    return shown


def _down(hand: Hand, cards: Sequence[Card | None]) -> tuple[Card, ...]:
    return known(cards[: hand.street - 4])


def _held(spot: Spot, hand: Hand) -> list[tuple[Card, ...]]:
    record, seat = spot.record, hand.actor
    if record is None or seat is None or (hand.street == 6 and seat in record.unordered):
        return []
    cards = record.hand.cards[seat]
    return [_down(hand, cards[:2] + cards[6:])]


def solution_fields(spot: Spot, solution: Solution, shown: list[Shown]) -> dict[str, object]:
    hand = spot.hand
    players = [
        {
            "seat": seat,
            "name": spot.names[seat],
            "board": format_cards(hand.boards[seat]),
            "value": solution.values[seat],
        }
        for seat in hand.live
    ]
    return {
        "id": spot.record and spot.record.id,
        "currency": spot.currency,
        "street": hand.street,
        "pot": hand.pot,
        "gap": solution.gap,
        "iterations": solution.iterations,
        "players": players,
        "decisions": [_fields(spot, each) for each in shown],
    }


def _fields(spot: Spot, shown: Shown) -> dict[str, object]:
    def named(figures: Mapping[Action, float]) -> dict[str, float]:
        return {decision(shown.hand, action): figure for action, figure in figures.items()}

    def play(kind: Kind) -> dict[str, object]:
        mix, values = named(kind.probabilities), named(kind.action_values)
        return {"probabilities": mix, "action_values": values, "value": kind.value}

    summary = shown.summary
    return {
        "line": spot.words(shown.line),
        "street": summary.street,
        "seat": summary.seat,
        "frequency": summary.frequency,
        "probabilities": named(summary.probabilities),
        "kinds": [
            {"name": kind.name, "share": kind.share, "example": format_cards(kind.example)}
            | play(kind)
            for kind in summary.kinds
        ],
        "hands": [{"cards": kind.name} | play(kind) for kind in shown.singles],
    }


def print_tables(spot: Spot, solution: Solution, shown: list[Shown]) -> None:
    screen, hand, money = console(), spot.hand, money_of(spot.currency)
    screen.width = max(screen.width, _NARROWEST)
    blocks = _PLAIN_BLOCKS if screen.options.ascii_only else _BLOCKS
    street = STREET_NAMES[hand.street].capitalize()
    screen.print(f"{street} street, pot {money(hand.pot)}, solved to {solution.gap:.2%} of the pot")
    players = results_table("Player", "Board", "Expected net", "Big bets")
    for seat in hand.live:
        value = solution.values[seat]
        figures = money(round(value)), f"{value / hand.rules.big_bet:+z.2f}"
        players.add_row(plain(spot.names[seat]), coloured(hand.boards[seat]), *figures)
    screen.print("", players)
    for each in shown:
        screen.print()
        screen.print(_heading(spot, each), style="bold")
        if each.summary.kinds:
            screen.print(_table(each, blocks))


def _heading(spot: Spot, shown: Shown) -> str:
    summary, name = shown.summary, plain(spot.names[shown.summary.seat])
    heading = f"{name} to act"
    if summary.street > spot.hand.street:
        heading += " on seventh street"
    if shown.line:
        often = f"{summary.frequency:.1%} of the time" if summary.kinds else "never"
        heading += f" after {', '.join(spot.words(shown.line))} ({often})"
    played = spot.played()
    if len(played) > len(shown.line) and played[: len(shown.line)] == shown.line:
        heading += f". Played: {decision(shown.hand, played[len(shown.line)])}"
    return heading


def _table(shown: Shown, blocks: str) -> Table:
    hand, kinds = shown.hand, shown.summary.kinds
    actions = [
        Text.assemble((blocks[action], _COLOURS[action]), decision(hand, action).capitalize())
        for action in hand.legal_actions
    ]
    table = results_table("Hand", "Share", "")
    for heading in (*actions, Text("Net")):
        table.add_column(heading, justify="right", no_wrap=True)

    def add(label: str | Text, share: str, kind: Kind) -> None:
        mix, net = kind.probabilities, f"{kind.value / hand.rules.big_bet:+z.2f}"
        table.add_row(label, share, _bar(mix, blocks), *(f"{p:.0%}" for p in mix.values()), net)

    rare = [kind for kind in kinds if kind.share < _RAREST_KIND]
    rows = [kind for kind in kinds if kind.share >= _RAREST_KIND or len(rare) == 1]
    for kind in rows + ([_merged("rarer kinds", rare)] if len(rare) > 1 else []):
        add(kind.name, f"{kind.share:.1%}", kind)
    table.add_section()
    add("all", "", _merged("all", kinds))
    for kind in shown.singles:
        add(coloured(kind.example), "", kind)
        nets = (f"{value / hand.rules.big_bet:+z.2f}" for value in kind.action_values.values())
        table.add_row("  net of each action", "", "", *nets, style="dim")
    return table


def _merged(name: str, kinds: Sequence[Kind]) -> Kind:
    share, actions = sum(kind.share for kind in kinds), kinds[0].probabilities
    mix = {a: sum(kind.share * kind.probabilities[a] for kind in kinds) / share for a in actions}
    value = sum(kind.share * kind.value for kind in kinds) / share
    return Kind(name, share, mix, {}, value, ())


def _bar(mix: Mapping[Action, float], blocks: str) -> Text:
    edges = [round(_BAR_WIDTH * edge) for edge in accumulate(mix.values(), initial=0.0)]
    return Text.assemble(
        *(
            (blocks[action] * (end - start), _COLOURS[action])
            for action, (start, end) in zip(mix, pairwise(edges), strict=True)
        )
    )
