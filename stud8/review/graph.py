"""Running totals as the lines of a graph. Places are percentages of its width and height."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

import numpy as np

from stud8.history.money import money_of
from stud8.review.results import Played, in_one_unit

_MOST_POINTS = 1000
_ABOUT_TICKS = 5


class Graph(NamedTuple):
    lines: dict[str, str]  # the points of each polyline
    amounts: list[tuple[float, str]]  # ticks, from the top
    hands: list[tuple[float, int]]  # ticks, from the left
    zero: float


def graph(hands: Sequence[Played]) -> Graph:
    """Of hands at one stakes."""
    record, nets = in_one_unit(hands)
    big_bet, money = record.hand.rules.big_bet, money_of(record.currency)
    won = np.cumsum([0.0, *nets])
    luck = np.cumsum([0.0, *(hand.luck * big_bet for hand in hands)])
    totals = {"luck": luck, "fair": won - luck, "won": won}
    least, most = min(map(np.min, totals.values())), max(map(np.max, totals.values()))
    step = _round_step(max(most - least, big_bet))
    bottom = step * floor(least / step)
    top = max(step * ceil(most / step), bottom + step)

    def height(chips: float) -> float:
        return round(float(100 * (top - chips) / (top - bottom)), 2)

    shown = np.unique(np.linspace(0, len(hands), _MOST_POINTS).round().astype(int))
    lines = {
        name: " ".join(f"{100 * n / len(hands):.2f},{height(total[n])}" for n in shown)
        for name, total in totals.items()
    }
    amounts = [(height(chips), money(chips)) for chips in range(bottom, top + 1, step)]
    counts = range(0, len(hands) + 1, _round_step(len(hands)))
    return Graph(lines, amounts, [(round(100 * n / len(hands), 2), n) for n in counts], height(0))


def _round_step(span: float) -> int:
    """1, 2 or 5 times a power of ten."""
    least = max(span / _ABOUT_TICKS, 1)
    power: int = 10 ** floor(log10(least))
    return next(digit * power for digit in (1, 2, 5, 10) if digit * power >= least)
