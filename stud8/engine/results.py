"""What a hand reports: its events, its pots and its showdown."""

from dataclasses import dataclass, fields
from typing import Literal, TypeAlias

from stud8.cards.ranking import High, Low
from stud8.cards.text import Card
from stud8.rules.config import Action

STREET_NAMES = {3: "third", 4: "fourth", 5: "fifth", 6: "sixth", 7: "seventh"}

Decision: TypeAlias = Literal["bring_in", "fold", "check", "call", "complete", "bet", "raise"]


@dataclass(frozen=True, slots=True, repr=False)
class Event:
    """One thing that happened. The fields that don't apply to its kind keep their defaults."""

    kind: Decision | Literal["ante", "deal", "community", "return", "show", "muck", "rake", "win"]
    street: int
    seat: int | None = None
    amount: int = 0
    """The chips that moved."""
    total: int = 0
    """After a decision, what the player has bet on this street: a raise is to this total."""
    action: Action | None = None
    """The action behind a decision."""
    all_in: bool = False
    cards: tuple[Card | None, ...] = ()
    """The cards dealt or shown, with None for an unknown one."""
    pot: int | None = None
    """Where winnings or rake came from: 0 is the main pot."""
    half: Literal["high", "low"] | None = None
    """The half that was won, or None for a pot that wasn't halved."""

    def __repr__(self) -> str:
        values = ((field, getattr(self, field.name)) for field in fields(self)[1:])
        said = (f"{field.name}={value!r}" for field, value in values if value != field.default)
        return f"Event({self.kind!r}, {', '.join(said)})"


@dataclass(frozen=True, slots=True)
class Pot:
    """The main pot or a side pot, and who won it."""

    amount: int
    """Before rake."""
    rake: int
    seats: tuple[int, ...]
    """The players who could win it."""
    high: dict[int, int]
    """Chips by seat for the high half, or for the whole pot if there was no low."""
    low: dict[int, int]
    """Chips by seat for the low half. Empty if there was no low."""


@dataclass(frozen=True, slots=True)
class ShowdownHand:
    """A hand that reached the showdown."""

    seat: int
    shown: bool
    """False if it was mucked."""
    cards: tuple[Card | None, ...]
    """All seven, a community card included."""
    high: High | None
    """None only if some of the cards are unknown."""
    low: Low | None
