"""Chooses the suits that a written hand leaves out, so that they matter as little as can be.

The cards of one rank share four suits, so there are at most 24 ways to suit them. Rank after rank
takes the way that spreads everyone's suits best, until none can do better.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, permutations
from typing import TypeAlias

from stud8.cards.text import DECK, Card, known
from stud8.table.written import Marks

Cards: TypeAlias = list[list[Card | None]]
_Way: TypeAlias = dict[tuple[int, int], Card]  # by seat and position

_FLUSH = 5
_STEEP = 32  # one more card of a suit outweighs a whole table of shorter runs


def suitings(seats: Sequence[Marks], opener: Callable[[Cards], int | None]) -> list[Cards]:
    """The cards with suits, once for each seat that those could make the `opener`, in order."""
    ranks = [*_ways_by_rank(seats)]
    cards: Cards = [[mark and mark.card for mark in marks] for marks in seats]
    for ways in ranks:
        cards = _with(cards, ways[0])
    starts = {opener(each): each for each in (_with(cards, way) for way in chain([{}], *ranks))}
    return [_spread(starts[seat], ranks, opener) for seat in sorted(starts, key=str)]


def makes_flush(marks: Marks, cards: Sequence[Card | None]) -> bool:
    """Whether a suit that was chosen is part of a flush, as the last one left of a rank may be."""
    counts = Counter(card.suit for card in known(cards))
    chosen = known(card for mark, card in zip(marks, cards, strict=False) if mark and not mark.card)
    return any(counts[card.suit] >= _FLUSH for card in chosen)


def _ways_by_rank(seats: Sequence[Marks]) -> Iterator[list[_Way]]:
    taken, places = {mark.card for mark in chain(*seats) if mark}, defaultdict(list)
    for seat, marks in enumerate(seats):
        for position, mark in enumerate(marks):
            if mark and not mark.card:
                places[mark.rank].append((seat, position))
    for rank, bare in places.items():
        free = [card for card in DECK if card.rank == rank and card not in taken]
        yield [dict(zip(bare, cards, strict=True)) for cards in permutations(free, len(bare))]


def _with(cards: Cards, way: _Way) -> Cards:
    changed = [each[:] for each in cards]
    for (seat, position), card in way.items():
        changed[seat][position] = card
    return changed


def _spread(cards: Cards, ranks: list[list[_Way]], opener: Callable[[Cards], int | None]) -> Cards:
    wanted, before = opener(cards), None
    while cards != before:
        before = cards
        for ways in ranks:
            tried = sorted([cards, *(_with(cards, way) for way in ways)], key=_flushiness)
            cards = next(each for each in tried if opener(each) == wanted)
    return cards


def _flushiness(cards: Cards) -> tuple[int, int]:
    """Of each seat, and then of the table, so that no suit is more dead than another."""
    suits = [[card.suit for card in each if card is not None] for each in cards]
    table = [*chain(*suits)]
    runs = sum(_STEEP ** each.count(suit) for each in suits for suit in range(4))
    return runs, sum(table.count(suit) ** 2 for suit in range(4))
