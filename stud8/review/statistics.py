"""How often each player does things, beside how often `pro` does. It all comes from rows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from stud8.engine.results import STREET_NAMES
from stud8.rules.config import Rules
from stud8.simulation.run import simulate

Rows: TypeAlias = Mapping[str, NDArray[Any]]

_PRO_ROWS = 30_000


@dataclass(frozen=True, slots=True)
class Frequency:
    """How many `times` a player did something, in how many `chances`."""

    times: int
    chances: int
    pro: float | None
    """How often `pro` does, given these chances at tables of the same sizes. None with none."""

    @property
    def rate(self) -> float | None:
        """None if he had no chance."""
        return self.times / self.chances if self.chances else None

    @property
    def stands_out(self) -> bool:
        """Whether it is further from `pro`'s than luck explains: by over three standard errors."""
        if self.pro is None:
            return False
        spread = max(self.chances * self.pro * (1 - self.pro), 1) ** 0.5
        return bool(abs(self.times - self.chances * self.pro) > 3 * spread)


@dataclass(frozen=True, slots=True)
class Style:
    """How one player plays."""

    name: str
    hands: int
    frequencies: dict[str, Frequency]


@lru_cache(maxsize=8)
def self_play(players: int, rules: Rules) -> Rows:
    """The rows of a table of `pro`."""
    hands, rules = _PRO_ROWS // players, replace(rules, rake=None)
    return simulate(["pro"] * players, hands, rules=rules, seed=0, rows=True, threads=1).rows or {}


def styles(rows: Rows, names: list[str], pro: Mapping[int, Rows]) -> list[Style]:
    """For each of `names`, as the column `bot` numbers them. `pro` has its rows by table size."""

    def by_player(figures: NDArray[Any]) -> NDArray[Any]:
        return np.bincount(rows["bot"], figures, len(names))

    usual: dict[str, NDArray[np.float64]] = {}
    for players, played in pro.items():
        for label, times, chances in _counts(played):
            rates = usual.setdefault(label, np.zeros(max(pro) + 1))
            rates[players] = times.sum() / max(chances.sum(), 1)
    found = [
        Style(name, int(hands), {})
        for name, hands in zip(names, by_player(np.ones(len(rows["bot"]))), strict=True)
    ]
    for label, times, chances in _counts(rows):
        sums = map(by_player, (times, chances, chances * usual[label][rows["players"]]))
        for style, did, could, expected in zip(found, *sums, strict=True):
            rate = float(expected / could) if could else None
            style.frequencies[label] = Frequency(int(did), int(could), rate)
    return found


def _counts(rows: Rows) -> Iterator[tuple[str, NDArray[Any], NDArray[Any]]]:
    """Each statistic, with its times and its chances in each row."""
    yield "Enters", rows["entered"], np.ones_like(rows["entered"])
    yield "Steals", rows["tried_steal"], rows["could_steal"]
    yield "Folds to a steal", rows["folded_to_steal"], rows["faced_steal"]
    yield "Goes to showdown", rows["showdown"] & (rows["street"] > 3), rows["street"] > 3
    shown = rows["showdown"] & rows["settled"]
    yield "Wins at showdown", shown & (rows["won"] > 0), shown
    yield "Scoops at showdown", shown & rows["scoop"], shown
    wagers = {street: rows[f"bets{street}"] + rows[f"raises{street}"] for street in STREET_NAMES}
    turns = {
        street: sum((rows[f"{kind}{street}"] for kind in ("folds", "checks", "calls")), made)
        for street, made in wagers.items()
    }
    for street, name in STREET_NAMES.items():
        yield f"Aggression on {name}", wagers[street], turns[street]
    for street, name in STREET_NAMES.items():  # with no turn, as when all-in, he could not fold
        yield f"Folds on {name}", rows[f"folds{street}"], turns[street] > 0
