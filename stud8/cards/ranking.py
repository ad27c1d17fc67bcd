"""Hands in a player's words, with the five cards that make them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from stud8.cards.evaluator import high_value, low_value
from stud8.cards.text import RANKS, Card, CardsLike, format_cards, mask_of, parse_cards
from stud8.errors import Stud8Error

_ACE = 12
_ONE = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905


class _Category(NamedTuple):
    name: str
    words: str  # {one} and {many} name the first card's rank, and {rest} the second group's
    major: int = 1  # cards of each major rank
    minor: int = 1


_CATEGORIES = (
    _Category("high card", "{one} high"),
    _Category("pair", "a pair of {many}", major=2),
    _Category("two pair", "two pair, {many} and {rest}", major=2),
    _Category("three of a kind", "three of a kind, {many}", major=3),
    _Category("straight", "{a} {one}-high straight"),
    _Category("flush", "{a} {one}-high flush"),
    _Category("full house", "a full house, {many} full of {rest}", major=3, minor=2),
    _Category("four of a kind", "four of a kind, {many}", major=4),
    _Category("straight flush", "{a} {one}-high straight flush"),
)


@dataclass(frozen=True, order=True, slots=True, repr=False)
class High:
    """A high hand. Better hands compare greater, and `str()` names it."""

    value: int
    """As from `high_value`."""
    cards: tuple[Card, ...] = field(compare=False)
    """The five cards that play, or as many as there are, the most important first."""

    @property
    def category(self) -> str:
        """From `"high card"`, `"pair"` and `"two pair"` up to `"straight flush"`."""
        return _CATEGORIES[self.value >> 26].name

    def __str__(self) -> str:
        first = self.cards[0].rank
        if self.category == "straight flush" and first == _ACE:
            return "a royal flush"
        second = next((card.rank for card in self.cards if card.rank != first), first)
        return _CATEGORIES[self.value >> 26].words.format(
            a="an" if _ONE[first][0] in "ae" else "a",
            one=_ONE[first],
            many=_many(first),
            rest=_many(second),
        )

    def __repr__(self) -> str:
        return f"<High {self}: {format_cards(self.cards)}>"


@dataclass(frozen=True, order=True, slots=True, repr=False)
class Low:
    """An eight-or-better low. Better lows compare greater, and `str()` names it."""

    value: int
    """As from `low_value`."""
    cards: tuple[Card, ...] = field(compare=False)
    """The five cards, from the top down."""

    def __str__(self) -> str:
        return "-".join(RANKS[card.rank] for card in self.cards)

    def __repr__(self) -> str:
        return f"<Low {self}: {format_cards(self.cards)}>"


@dataclass(frozen=True, slots=True)
class Evaluation:
    """The best high in some cards, and the best low if there is one."""

    high: High
    low: Low | None

    def __str__(self) -> str:
        return f"{self.high}; {self.low or 'no low'}"


def evaluate(cards: CardsLike) -> Evaluation:
    """The best high and low in 1 to 7 cards, given in any form that `card_mask` takes."""
    hand = sorted(parse_cards(cards), reverse=True)
    if not 1 <= len(hand) <= 7:
        raise Stud8Error(f"a hand has 1 to 7 cards, not {len(hand)}")
    mask = mask_of(hand)
    return Evaluation(_high(high_value(mask), hand), _low(low_value(mask), hand))


def _high(value: int, hand: list[Card]) -> High:
    category = _CATEGORIES[value >> 26]
    ranks = _falling(value >> 13) * category.major
    ranks = sorted(ranks, reverse=True) + _falling(value) * category.minor
    if "straight" in category.name:
        ranks = [(ranks[0] - step) % len(RANKS) for step in range(5)]
    if "flush" in category.name:
        suits = [card.suit for card in hand]
        hand = [card for card in hand if suits.count(card.suit) >= 5]
    return High(value, _pick(ranks, hand))


def _low(value: int, hand: list[Card]) -> Low | None:
    if not value:
        return None
    return Low(value, _pick([(bit - 1) % len(RANKS) for bit in _falling(255 - value)], hand))


def _falling(rank_set: int) -> list[int]:
    return [rank for rank in range(_ACE, -1, -1) if rank_set >> rank & 1]


def _pick(ranks: list[int], hand: list[Card]) -> tuple[Card, ...]:
    picked: list[Card] = []
    for rank in ranks:
        picked.append(next(card for card in hand if card.rank == rank and card not in picked))
    return tuple(picked)


def _many(rank: int) -> str:
    return _ONE[rank] + ("es" if _ONE[rank] == "six" else "s")
