"""How each hand stands, and what it can make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil, log10
from typing import TypeAlias

from stud8.cards.text import Card

MadeCounts: TypeAlias = tuple[Sequence[int], dict[int, int]]
"""One player's deals by the category of his high, and by the value of his low."""


@dataclass(frozen=True, slots=True)
class HandEquity:
    """How one hand stands if everyone stays to the showdown. Each figure is a fraction."""

    hand: str
    """Its cards, or its range."""
    equity: float
    """Its mean share of the pot."""
    stderr: float
    """The standard error of `equity`: 0 if exact, and otherwise at least one over the trials."""
    scoop: float
    """Takes the whole pot alone."""
    high_win: float
    high_tie: float
    low_win: float
    low_tie: float
    makes_low: float
    quartered: float
    """Gets some of the pot, and a quarter at most."""


@dataclass(frozen=True, slots=True)
class MadeHands:
    """The chance of each way in which one hand can end, from the best down."""

    highs: dict[str, float]
    """By `High.category`."""
    lows: dict[str, float]
    """For each of the 56 lows, such as `"7-5-4-2-A"`. They add up to its chance of a low."""
    exact: bool
    deals: int
    """The ways to complete it if exact, and otherwise the trials."""

    def __str__(self) -> str:
        rows = {**self.highs, **lows_in_brief(self)}
        return "\n".join(f"{name:<15} {chance:7.2%}" for name, chance in rows.items() if chance)


@dataclass(frozen=True, slots=True)
class EquityResult:
    """The result of `equity`. `result[i]` is the `HandEquity` of hand `i`."""

    hands: tuple[HandEquity, ...]
    exact: bool
    deals: int
    """The deals counted if exact, and otherwise the trials."""
    seed: int | None
    """None if exact."""
    made: tuple[MadeHands, ...] | None = field(default=None, repr=False, hash=False)
    """For each hand, if asked for."""
    next_card: "dict[Card, EquityResult] | None" = field(default=None, repr=False, hash=False)
    """After each card that the first hand can get next, if asked for."""

    def __getitem__(self, hand: int) -> HandEquity:
        return self.hands[hand]

    def __iter__(self) -> Iterator[HandEquity]:
        return iter(self.hands)

    def __len__(self) -> int:
        return len(self.hands)

    def __str__(self) -> str:
        if len(self) == 1 and self.made:
            return f"{title(self)}\n{self.made[0]}"
        width = max(len(row.hand) for row in self.hands)
        places = decimal_places(self)
        lines = [
            f"{row.hand:<{width}}  {row.equity:{5 + places}.{places}%}"
            + ("" if self.exact else f" +/- {row.stderr:.{places}%}")
            for row in self.hands
        ]
        return "\n".join([title(self) + ("" if self.exact else ", with standard errors"), *lines])


def title(result: EquityResult) -> str:
    plural = "" if result.deals == 1 else "s"
    what = "equity" if len(result) > 1 else f"chances for {result[0].hand}"
    if result.exact:
        return f"Exact {what}, over {result.deals:,} deal{plural}"
    return f"Sampled {what}, over {result.deals:,} trial{plural} of seed {result.seed}"


def lows_in_brief(made: MadeHands) -> dict[str, float]:
    """By their top two cards, as players name them."""
    lows = dict.fromkeys((f"{name[:3]} low" for name in made.lows), 0.0)
    for name, chance in made.lows.items():
        lows[f"{name[:3]} low"] += chance
    return lows | {"no low": max(round(1 - sum(lows.values()), 12), 0.0)}


def decimal_places(result: EquityResult) -> int:
    """For percentages: two, or as many as the largest error needs to show a digit."""
    return 2 if result.exact else max(2, ceil(-log10(100 * max(row.stderr for row in result))))
