"""Ranks the starting hands, for people and for ranges such as 20%."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations
from math import comb

from stud8.arguments import thread_count
from stud8.cards.text import DECK, Card, cards_in, mask_of
from stud8.parallel import map_on_threads
from stud8.ranges.sampler import equity_against_random

RIVALS = 2
TRIALS = 2**15
_SEED = 0
_ALL_HANDS = comb(len(DECK), 3)


@dataclass(frozen=True, slots=True)
class StartingHand:
    """Three cards, standing for all the hands that differ only in the names of the suits."""

    cards: tuple[Card, ...]
    """One of those hands."""
    combinations: int
    """How many they are, of the 22,100."""
    equity: float
    """Against two random hands."""
    top: float
    """The fraction of all hands that rank this high or higher."""


@cache
def starting_hands() -> tuple[StartingHand, ...]:
    """All 1,755 starting hands, from the best down, by their equity against two random hands.

    Each gets the same 32,768 seeded trials, so every machine finds the same order. The first call
    takes about a second.
    """
    kinds = sorted(_hands_by_kind(), reverse=True)
    equity = partial(equity_against_random, rivals=RIVALS, seed=_SEED, trials=TRIALS)
    equities = dict(zip(kinds, map_on_threads(equity, kinds, thread_count(None)), strict=True))
    ranking, counted = [], 0
    for kind in sorted(kinds, key=equities.__getitem__, reverse=True):
        hands = len(_hands_by_kind()[kind])
        counted += hands
        cards = tuple(sorted(cards_in(kind), reverse=True))
        ranking.append(StartingHand(cards, hands, equities[kind], counted / _ALL_HANDS))
    return tuple(ranking)


def hands_ranked(best: float, worst: float) -> Iterator[int]:
    """The masks between two fractions of the ranking. A kind goes where its middle lies."""
    for hand in starting_hands():
        if best < hand.top - hand.combinations / (2 * _ALL_HANDS) <= worst:
            yield from _hands_by_kind()[mask_of(hand.cards)]


def kind_of(mask: int) -> int:
    """The mask of the `StartingHand` that stands for three cards."""
    suits = sorted((mask & 0xFFFF, mask >> 16 & 0xFFFF, mask >> 32 & 0xFFFF, mask >> 48))
    return suits[3] << 48 | suits[2] << 32 | suits[1] << 16


@cache
def _hands_by_kind() -> dict[int, list[int]]:
    kinds = defaultdict(list)
    for mask in map(mask_of, combinations(DECK, 3)):
        kinds[kind_of(mask)].append(mask)
    return kinds
