"""What a file says about a hand, in any format. Nothing here knows whether it is true."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias

from stud8.cards.text import Card, format_cards
from stud8.errors import Stud8Error
from stud8.rules.config import Rules

# Where in a hand's text something is said: the number of a line or of an action, or a field's name.
Place: TypeAlias = int | str | None

Verb: TypeAlias = Literal["fold", "bring_in", "call", "raise", "raise_big"]
Figure: TypeAlias = Literal[
    "ante",
    "returned",
    "won",
    "won_and_returned",
    "high",
    "stack",
    "total",
    "net_total",
    "net_total_and_returned",
    "gross_pot",
    "net_pot",
]

rules_with = lru_cache(maxsize=64, typed=True)(Rules)  # a file's hands nearly all have the same


class Fault(Stud8Error):
    """Something wrong with one hand, and the place in its text."""

    def __init__(self, place: Place, cause: str) -> None:
        super().__init__(cause)
        self.place = place
        self.id: str | None = None  # of the hand, if the parser had read it by then


class Turn(NamedTuple):
    """What a player is said to have done when he was to act."""

    place: Place
    street: int
    seat: int
    verb: Verb
    chips: int | None = None  # what a call or a bring-in puts in, or the total that a raise is to
    all_in: bool = False  # whether the file says so; not saying so means nothing
    by: int | None = None  # how far a raise goes above the price


class Claim(NamedTuple):
    """A figure in the file that the engine must arrive at too."""

    place: Place
    figure: Figure
    owner: int  # a seat, or the number of a pot
    chips: int
    rounded_to: int = 1  # as 6.02k is to 10


@dataclass(slots=True)
class Transcript:
    players: list[str]
    stacks: list[int]
    currency: str | None
    id: str | None
    details: dict[str, Any]
    rules: Rules = field(init=False)
    cards: list[list[Card | None]] = field(init=False)
    community: tuple[Card | None, ...] = ()  # one card or none
    turns: list[Turn] = field(default_factory=list)
    shown: set[int] = field(default_factory=set)
    mucked: dict[int, Place] = field(default_factory=dict)
    unordered: set[int] = field(default_factory=set)
    rake: list[int] | None = None  # by pot, or one sum; None leaves it to the payouts to tell
    paid_by_pot: dict[int, int] = field(default_factory=dict)  # which tells where the rake fell
    claims: list[Claim] = field(default_factory=list)
    hero: int | None = None
    extras: dict[str, Any] = field(default_factory=dict)
    forfeited: set[int] = field(default_factory=set)  # who mucked cards that would have won
    odd_chips: list[int] = field(default_factory=list)  # by seat, beyond the rule book's share
    # If not, the play tells the switches, a muck forfeits, and the file's odd chips stand.
    house_known: bool = False
    former_chip: int = 1  # the smallest that a known house once split its pots in

    def __post_init__(self) -> None:
        self.cards = [[] for _ in self.players]

    def reveal(self, seat: int, shown: Sequence[Card | None]) -> None:
        """Learns a player's unknown cards from those that he turns up, which may be only some."""
        own = self.cards[seat]
        if self.community:
            shown = [card for card in shown if card is None or card not in self.community]
        news = [card for card in shown if card is not None and card not in own]
        if len(news) > own.count(None):
            raise Stud8Error(
                f"{self.players[seat]} shows {format_cards(shown)}, "
                f"but was dealt {format_cards(own)}"
            )
        if len(shown) == len(own):
            for position, card in enumerate(shown):
                if own[position] is None and card is not None and card in news:
                    own[position] = card
                    news.remove(card)
        elif news and len(own) == 7 and len(news) < own.count(None):
            self.unordered.add(seat)
        for position in (0, 1, 6, 2, 3, 4, 5):  # the down cards first
            if news and position < len(own) and own[position] is None:
                own[position] = news.pop(0)
