"""`Advice`, in figures, in words and for JSON."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from stud8.engine.base import HandBase
from stud8.engine.internal import decision
from stud8.engine.results import Decision
from stud8.engine.view import View
from stud8.ranges.holdings import Holdings
from stud8.rules.config import Action

Choice: TypeAlias = Decision | Literal["bet_big", "raise_big"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    """The result of `advise`. Amounts are in big bets from here on, so that a fold is 0."""

    view: View = field(repr=False)
    best: Action
    values: dict[Action, float]
    stderr: dict[Action, float]
    """Of each action's difference from the best, from both sampling and doubt about the read."""
    equity: float
    """His share of the main pot against the ranges, if all stay to the end."""
    scoop: float
    """The chance that he then wins all of it."""
    half: float
    """That he wins half, or more but not all."""
    quarter: float
    """That he wins some, but less than half."""
    ranges: dict[int, Holdings] = field(repr=False)
    """By the seat of each live rival."""
    kinds: dict[int, dict[str, float]] = field(repr=False)
    """The same by kind of hand, such as "a made low", the likeliest first."""
    reasons: tuple[str, ...]
    depends_on_read: bool
    """Whether another action is clearly better against a way that a rival may well be playing."""
    method: Literal["solver", "rollouts"]

    def __str__(self) -> str:
        lines = [
            f"{words(self.view, action):<9}{value:+z6.2f}"
            + ("  best" if action == self.best else f"  +/- {self.stderr[action]:.2f}")
            for action, value in self.values.items()
        ]
        chances = f"scoop {self.scoop:.0%}, half {self.half:.0%}, quarter {self.quarter:.0%}"
        return "\n".join([*lines, f"Equity {self.equity:.0%}: {chances}", *self.reasons])


def choice(hand: HandBase, action: Action) -> Choice:
    """A word that no other legal action has."""
    word = decision(hand, action)
    if action != Action.RAISE_BIG:
        return word
    return "bet_big" if word == "bet" else "raise_big"


def words(view: View, action: Action) -> str:
    """As a verb."""
    return choice(view, action).replace("_", " ")


def advice_fields(advice: Advice, first_seat: int = 1) -> dict[str, Any]:
    """For JSON. Actions are words, and `ranges` has the kinds, by seats from `first_seat`."""
    view = advice.view
    as_they_are = ("equity", "scoop", "half", "quarter", "depends_on_read", "method")
    return {
        "best": choice(view, advice.best),
        "values": {choice(view, each): value for each, value in advice.values.items()},
        "stderr": {choice(view, each): error for each, error in advice.stderr.items()},
        **{name: getattr(advice, name) for name in as_they_are},
        "ranges": {seat + first_seat: kinds for seat, kinds in advice.kinds.items()},
        "reasons": list(advice.reasons),
    }
