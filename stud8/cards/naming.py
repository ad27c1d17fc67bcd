"""A hand's value in a player's words, and the five cards that make it."""

from typing import NamedTuple

from stud8.cards.text import RANKS, Card, cards_in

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
CATEGORIES = tuple(category.name for category in _CATEGORIES)


def high_name(value: int) -> str:
    category, ranks = _CATEGORIES[value >> 26], _high_ranks(value)
    first = ranks[0]
    if category.name == "straight flush" and first == _ACE:
        return "a royal flush"
    second = next((rank for rank in ranks if rank != first), first)
    return category.words.format(
        a="an" if _ONE[first][0] in "ae" else "a",
        one=_ONE[first],
        many=_many(first),
        rest=_many(second),
    )


def low_name(value: int) -> str:
    return "-".join(RANKS[rank] for rank in _low_ranks(value))


def high_cards(value: int, mask: int) -> tuple[Card, ...]:
    hand = cards_in(mask)
    if "flush" in CATEGORIES[value >> 26]:
        suits = [card.suit for card in hand]
        hand = [card for card in hand if suits.count(card.suit) >= 5]
    return _pick(_high_ranks(value), hand)


def low_cards(value: int, mask: int) -> tuple[Card, ...]:
    return _pick(_low_ranks(value), cards_in(mask))


def _high_ranks(value: int) -> list[int]:
    category = _CATEGORIES[value >> 26]
    ranks = _falling(value >> 13) * category.major
    ranks = sorted(ranks, reverse=True) + _falling(value) * category.minor
    if "straight" in category.name:
        return [(ranks[0] - step) % len(RANKS) for step in range(5)]
    return ranks


def _low_ranks(value: int) -> list[int]:
    return [(bit - 1) % len(RANKS) for bit in _falling(255 - value)]


def _falling(rank_set: int) -> list[int]:
    return [rank for rank in range(_ACE, -1, -1) if rank_set >> rank & 1]


def _pick(ranks: list[int], hand: list[Card]) -> tuple[Card, ...]:
    """Of two cards that would do, the one with the higher suit."""
    picked: list[Card] = []
    for rank in ranks:
        picked.append(max(card for card in hand if card.rank == rank and card not in picked))
    return tuple(picked)


def _many(rank: int) -> str:
    return _ONE[rank] + ("es" if _ONE[rank] == "six" else "s")
