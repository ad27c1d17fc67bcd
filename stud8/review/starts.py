"""Kinds of starting hand, as players name them."""

import numpy as np
from numpy.typing import NDArray

KINDS = (
    "Rolled up",
    "Aces",
    "Three low, suited",
    "Three low with an ace",
    "Three low, close together",
    "Three low, far apart",
    "Jacks to kings",
    "A low pair with a low card",
    "Another pair",
    "Three suited",
    "An ace and one low card",
    "Anything else",
)
_EIGHT, _JACK, _ACE = 6, 9, 12


def kinds_of(cards: NDArray[np.uint8]) -> NDArray[np.intp]:
    """For rows of three card numbers, the first of `KINDS` that each fits."""
    ranks, suits = np.sort(cards // 4), cards % 4
    least, middle, top = ranks.T
    paired, suited = (least == middle) | (middle == top), suits.min(axis=1) == suits.max(axis=1)
    lows = ((ranks <= _EIGHT) | (ranks == _ACE)).sum(axis=1)
    three_low = (lows == 3) & ~paired
    fits = (
        least == top,
        middle == _ACE,
        three_low & suited,
        three_low & (top == _ACE),
        three_low & (top - least <= 4),
        three_low,
        paired & (middle >= _JACK),
        lows == 3,
        paired,
        suited,
        (lows == 2) & (top == _ACE),
        np.ones_like(paired),
    )
    return np.asarray(np.argmax(fits, axis=0))
