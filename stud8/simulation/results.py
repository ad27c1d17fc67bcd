"""What a run of many hands tells about each bot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf, sqrt

from stud8.rules.config import Rules
from stud8.table.narration import plain

_Z95 = 1.959963984540054


@dataclass(frozen=True, slots=True)
class BotResult:
    """How one bot did. Each rate is a fraction of all the hands played."""

    name: str
    net: int
    """In chips."""
    big_bets_per_100: float
    ci95: float
    """Half the width of the 95% interval around `big_bets_per_100`. Infinite after one deal."""
    showdown_rate: float
    scoop_rate: float
    """Reached a showdown and took alone all of every pot that it was in."""
    high_rate: float
    """Won or tied the high of some pot at a showdown."""
    low_rate: float
    """Won or tied the low of some pot at a showdown."""


@dataclass(frozen=True, slots=True)
class SimulationResult:
    """The result of `simulate`. `result[i]` is the `BotResult` of bot `i`."""

    bots: tuple[BotResult, ...]
    hands: int
    decisions: int
    """The actions taken, by all the bots together."""
    seed: int
    rules: Rules
    duplicate: bool

    def __getitem__(self, bot: int) -> BotResult:
        return self.bots[bot]

    def __iter__(self) -> Iterator[BotResult]:
        return iter(self.bots)

    def __len__(self) -> int:
        return len(self.bots)

    def __str__(self) -> str:
        width = max(len(plain(bot.name)) for bot in self.bots)
        lines = [
            f"{plain(bot.name):<{width}}  {bot.big_bets_per_100:+8.2f} +/- {bot.ci95:.2f}"
            for bot in self.bots
        ]
        title = (
            f"Big bets per 100 with 95% intervals, over {self.hands:,} hands of seed {self.seed}"
        )
        return "\n".join([title, *lines])


def bot_result(name: str, sums: Sequence[int], hands: int, deals: int, big_bet: int) -> BotResult:
    """From the dealer's exact sums. Deals are independent; the rotations of one deal are not."""
    net, squares, *counts = sums
    variance_of_net = (deals * squares - net * net) / (deals - 1) if deals > 1 else inf
    ci95 = 100 * _Z95 * sqrt(variance_of_net) / (hands * big_bet)
    rates = (count / hands for count in counts)
    return BotResult(name, net, 100 * net / (hands * big_bet), ci95, *rates)
