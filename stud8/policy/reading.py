"""Reading a person, who may play in any of a few ways. His actions in the hand choose among them.

A stranger's ways are fixed. A player with a fitted style plays that way, or else as a stranger: the
fewer hands it was fitted to, the likelier that is.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from stud8.engine.view import View
from stud8.policy.posterior import Floats, averaged, deals_of, holdings_of, line_of
from stud8.policy.shipped import shipped
from stud8.policy.style import FittedStyle
from stud8.policy.tilted import SITUATION_COUNT, SLOPE_COUNT, Tilted
from stud8.ranges.holdings import Holdings

# Each way's share of strangers, its power and floor, its tilts of a fold and of a raise, and how
# plainly it folds weak hands and raises strong ones. scripts/measure_reading.py measures them.
STRANGERS = {
    "strong player": (0.3, 1.0, 0.003, (0, 0), 0),
    "ordinary player": (0.15, 0.5, 0.05, (-1, 0), 1),
    "cautious player": (0.1, 0.25, 0.05, (-1, -2), 1),
    "aggressive player": (0.2, 0.25, 0.05, (-1, 1), 0.5),
    "calling station": (0.1, 0.1, 0.05, (-3, -3), 0),
    "maniac": (0.15, 0.1, 0.05, (-1, 0.5), 0),
}
_HANDS_FOR_EVEN_ODDS = 20  # that a player follows his fitted style
_MOST_TRUST = 0.95


class Way(NamedTuple):
    """One way that a seat may be playing."""

    probability: float
    """Given its actions in this hand."""
    holdings: Holdings
    bot: Tilted
    """Plays on in that way. Its name says which it is."""


class Reading:
    """Of one seat: a stranger, or a player with a style."""

    def __init__(self, view: View, seat: int, style: FittedStyle | None = None) -> None:
        bots, self._shares = _strangers()
        if style is not None and style.hands:
            trust = min(style.hands / (style.hands + _HANDS_FOR_EVEN_ODDS), _MOST_TRUST)
            bots, self._shares = (style, *bots), np.append(trust, (1 - trust) * self._shares)
        self._bots = bots
        self._seat, deals = deals_of(view, seat)
        self._lines = [
            line_of(deal, self._seat, gone, len(bots), lambda turn, _, act: turn.chances(bots, act))
            for deal, gone in deals
        ]

    def holdings(self) -> Holdings:
        """Over all the ways."""
        return holdings_of(self._weights(self._shares), self._seat)

    def ways(self, least: float = 0) -> list[Way]:
        """The likeliest first, and no other whose probability is under `least`."""
        found = [self._weights(shares) for shares in np.diag(self._shares)]
        totals = np.array([weights.sum() for weights in found])
        order = np.argsort(-totals, kind="stable")
        kept = [way for way in order if way == order[0] or totals[way] >= least * totals.sum()]
        ranges = [holdings_of(found[way], self._seat) for way in kept]
        return [
            Way(float(totals[way] / totals.sum()), held, self._bots[way])
            for way, held in zip(kept, ranges, strict=True)
        ]

    def _weights(self, shares: Floats) -> Floats:
        return averaged([line.weights(shares) for line in self._lines])


@cache
def _strangers() -> tuple[tuple[Tilted, ...], Floats]:
    bots = []
    for name, (_, power, floor, tilts, slope) in STRANGERS.items():
        rows = [tilts] * SITUATION_COUNT + [(-slope, slope)] * SLOPE_COUNT
        bots.append(Tilted(shipped()[0], power, floor, rows, name))
    return tuple(bots), np.array([share for share, *_ in STRANGERS.values()])
