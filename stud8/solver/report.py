"""The decisions of a solution that a front end shows, and the same as plain data."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from stud8.cards.text import Card, format_cards, known
from stud8.engine.hand import Hand
from stud8.engine.internal import decision
from stud8.errors import Stud8Error
from stud8.rules.config import Action
from stud8.solver.solution import Kind, Solution, Summary
from stud8.table.spots import Line, Spot

_RAREST_DECISION = 0.01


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
        hand, summary, singles = spot.after(line), solution.summary(line), []
        downs = spot.held(summary.seat, hand.street), *asked
        for cards in dict.fromkeys(known(down[: hand.street - 4]) for down in downs if down):
            with suppress(Stud8Error):  # it is for another street, or can't meet this line
                mix = solution.probabilities(cards, line)
                values = solution.action_values(cards, line)
                value = sum(mix[action] * values[action] for action in mix)
                singles.append(Kind(format_cards(cards), 0, mix, values, value, cards))
        shown.append(Shown(line, hand, summary, singles))
    return shown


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
        "id": spot.id,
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


def is_worth_showing(spot: Spot, solution: Solution, line: Line) -> bool:
    """It came up in the history, or it is on the first street and comes up often enough."""
    if spot.played()[: len(line)] == line:
        return True
    on_first_street = spot.after(line).street == spot.hand.street
    return on_first_street and solution.summary(line).frequency >= _RAREST_DECISION


def merged(name: str, kinds: Sequence[Kind]) -> Kind:
    share, actions = sum(kind.share for kind in kinds), kinds[0].probabilities
    mix = {a: sum(kind.share * kind.probabilities[a] for kind in kinds) / share for a in actions}
    value = sum(kind.share * kind.value for kind in kinds) / share
    return Kind(name, share, mix, {}, value, ())
