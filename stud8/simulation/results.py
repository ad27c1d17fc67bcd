"""What a run of many hands tells about each bot."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import add
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from stud8.estimates import Z95, deviation, standard_error
from stud8.rules.config import Rules
from stud8.table.narration import plain

if TYPE_CHECKING:
    from numpy.typing import NDArray

Rows: TypeAlias = "dict[str, NDArray[Any]]"


@dataclass(frozen=True, slots=True)
class BotResult:
    """How one bot did. Each rate is a fraction of all the hands played."""

    name: str
    net: int
    """In chips, after rake."""
    big_bets_per_100: float
    """Its win rate. With `without_luck` it is a closer estimate than `net` gives."""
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
    without_luck: bool = False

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
        rate = "Big bets per 100" + " without luck," * self.without_luck
        title = f"{rate} with 95% intervals, over {self.hands:,} hands of seed {self.seed}"
        return "\n".join([title, *lines])


class Sums(NamedTuple):
    """One bot's exact totals over some whole deals."""

    net: int = 0
    rake: int = 0
    squares: int = 0  # of its net in each hand
    won: int = 0  # what its win rate rests on: its net, or that without luck in ticks
    deal_squares: int = 0  # of `won` over the rotations of each deal
    showdowns: int = 0
    scoops: int = 0
    highs: int = 0
    lows: int = 0

    def plus(self, other: "Sums") -> "Sums":
        return Sums(*map(add, self, other))


def tick_of(rules: Rules) -> float:
    """The chips in which a result without luck is counted, so that its sums are exact too."""
    return max(rules.big_bet, rules.ante) / 2**16


def bot_result(
    name: str, sums: Sums, hands: int, deals: int, rules: Rules, without_luck: bool
) -> BotResult:
    """Deals are independent, so the interval is over them; the rotations of one deal are not."""
    unit, big_bets = tick_of(rules) if without_luck else 1, hands * rules.big_bet
    return BotResult(
        name=name,
        net=sums.net,
        big_bets_per_100=100 * unit * sums.won / big_bets,
        ci95=100
        * unit
        * deals
        * Z95
        * standard_error(sums.won, sums.deal_squares, deals)
        / big_bets,
        showdown_rate=sums.showdowns / hands,
        scoop_rate=sums.scoops / hands,
        high_rate=sums.highs / hands,
        low_rate=sums.lows / hands,
        std_per_100=10 * deviation(sums.net, sums.squares, hands) / rules.big_bet,
        rake=sums.rake,
    )
