"""Tables of all the pairs and triples of cards, for following which of three cards came last.

Both go by their highest card, and then by the next. In a table by last card, row 0 is for the
lowest card of each triple.
"""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from stud8.cards.text import ALL_CARDS, DECK, mask_of
from stud8.ranges.holdings import Holdings


def _sets_of(size: int) -> NDArray[np.intp]:
    falling = np.array([*combinations(reversed(range(len(DECK))), size)], np.intp)
    return falling[::-1, ::-1].T


_BITS = np.array([mask_of([card]) for card in DECK], np.uint64)
_LOW, _MIDDLE, _HIGH = _CARDS = _sets_of(3)

PAIRS, TRIPLES = _BITS[_sets_of(2)].sum(axis=0), _BITS[_CARDS].sum(axis=0)
HOLES = np.array(
    [b * (b - 1) // 2 + a for a, b in ((_MIDDLE, _HIGH), (_LOW, _HIGH), (_LOW, _MIDDLE))]
)
"""By last card, the number of the pair that each triple came from."""

_RISING = np.argsort(TRIPLES)


def triple_numbers(masks: NDArray[np.uint64]) -> NDArray[np.intp]:
    return _RISING[np.searchsorted(TRIPLES, masks, sorter=_RISING)]


def by_last_card(held: Holdings) -> NDArray[np.float64]:
    """The odds of each triple's three orders. They are even if the range doesn't tell."""
    odds = (held._with_last_card(ALL_CARDS) if held._size == 2 else held)._by_last_card
    return np.ones(HOLES.shape) if odds is None else np.asarray(odds).reshape(HOLES.shape)
