"""What a run of many hands tells about each bot."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf, sqrt
from operator import add
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from stud8.rules.config import Rules
from stud8.table.narration import plain

if TYPE_CHECKING:
    from numpy.typing import NDArray

Rows: TypeAlias = "dict[str, NDArray[Any]]"

_Z95 = 1.959963984540054


@dataclass(frozen=True, slots=True)
class BotResult:
    """How one bot did. Each rate is a fraction of all the hands played."""

    name: str
    net: int
    """In chips, after rake."""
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
    std_per_100: float
    """The standard deviation of its net over 100 separate deals, in big bets."""
    rake: int
    """The chips that the house took from what it won."""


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
    rows: "Rows | None" = field(default=None, repr=False, compare=False)
    """With `rows=True`, NumPy columns by name, with a row for each bot in each hand."""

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


class Sums(NamedTuple):
    """One bot's exact totals over some whole deals."""

    net: int = 0
    rake: int = 0
    squares: int = 0  # of its net in each hand
    deal_squares: int = 0  # of its net over the rotations of each deal
    showdowns: int = 0
    scoops: int = 0
    highs: int = 0
    lows: int = 0

    def plus(self, other: "Sums") -> "Sums":
        return Sums(*map(add, self, other))


def bot_result(name: str, sums: Sums, hands: int, deals: int, big_bet: int) -> BotResult:
    """Deals are independent, so the interval is over them; the rotations of one deal are not."""
    return BotResult(
        name=name,
        net=sums.net,
        big_bets_per_100=100 * sums.net / (hands * big_bet),
        ci95=100 * _Z95 * _spread(sums.net, sums.deal_squares, deals, deals) / (hands * big_bet),
        showdown_rate=sums.showdowns / hands,
        scoop_rate=sums.scoops / hands,
        high_rate=sums.highs / hands,
        low_rate=sums.lows / hands,
        std_per_100=_spread(sums.net, sums.squares, hands, 100) / big_bet,
        rake=sums.rake,
    )


def _spread(total: int, squares: int, count: int, draws: int) -> float:
    """The standard deviation of a sum of `draws` values, from a sample of `count`."""
    if count < 2:
        return inf
    return sqrt(draws * (count * squares - total * total) / (count * (count - 1)))
