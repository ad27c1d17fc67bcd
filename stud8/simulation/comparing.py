"""Which of two bots is better: both play the same deals, until the answer is known."""

from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from dataclasses import replace
from heapq import nlargest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stud8.arguments import Progress, integer, real, reporter
from stud8.engine.inputs import Stacks, by_seat
from stud8.errors import Stud8Error
from stud8.estimates import watched_ci95
from stud8.limits import MAX_HANDS, MAX_PLAYERS
from stud8.policy.loading import BotLike, policies
from stud8.policy.policy import Policy
from stud8.rules.config import Action, Rules
from stud8.simulation.chunks import playing
from stud8.simulation.comparison import Comparison, Parting, Stop
from stud8.simulation.dealer import Dealer
from stud8.simulation.match import Match

DEFAULT_HANDS = 100_000_000
DEFAULT_WITHIN = 0.25

_DIFFERENCE = np.dtype([("number", "u8"), ("gain", "f8"), ("place", "i4", 4)])  # as in dealer.pyx
_PLACES = (8, 3, len(Action), len(Action))  # by street, wagers, and the two actions
_ALIKE = 0  # the place of a hand in which only their probabilities differed
_COSTLIEST = 5
_LOOKS = 64  # the interval is looked at whenever the hands have grown by one part in so many
_PRIOR, _PRIOR_WITHOUT_LUCK = 256, 64  # for the interval, in squared big bets at a table of two


def compare(
    a: BotLike,
    b: BotLike,
    field: Iterable[BotLike] = ("pro",),
    *,
    hands: int = DEFAULT_HANDS,
    within: float = DEFAULT_WITHIN,
    rules: Rules | None = None,
    seed: int | None = None,
    stacks: Stacks = None,
    threads: int | None = None,
    executor: Executor | None = None,
    without_luck: bool = False,
    progress: Progress | None = None,
) -> Comparison:
    """Seats each of two bots against the same `field`, with the same cards and random words.

    It stops once the 95% interval leaves out 0, or lies within `within` big bets per 100 of it, and
    at the latest after `hands`. Ctrl-C returns the answer so far. The other arguments are those of
    `simulate`, which plays the same hands for `[a, *field]`.
    """
    report, found = reporter(progress), None
    match = Pairing.of(a, b, field, rules, stacks, seed, without_luck)
    try:
        with closing(narrowing(match, hands, within, threads, executor)) as answers:
            for found in answers:
                report(found.hands, hands)
    except KeyboardInterrupt:
        if found is None:
            raise
    assert found is not None
    return found


class Pairing(Match):
    """A match whose last bot is no part of it, but plays the same hands in place of the first."""

    @classmethod
    def of(
        cls,
        a: BotLike,
        b: BotLike,
        field: Iterable[BotLike],
        rules: Rules | None,
        stacks: Stacks,
        seed: int | None,
        without_luck: bool,
    ) -> "Pairing":
        if not 0 < len(field := by_seat("field", field)) < MAX_PLAYERS:
            raise Stud8Error(f"a field has 1 to {MAX_PLAYERS - 1} bots, not {len(field)}")
        match = cls.checked([a, *field], rules, stacks, seed, without_luck=without_luck)
        return replace(match, bots=(*match.bots, b))

    @contextmanager
    def policies(self, teams: int) -> Iterator[tuple[Policy, ...]]:
        """Two teams, of which the second shares no memory with the first."""
        a, *field, b = self.bots
        is_shared = _home_of(b) in map(_home_of, [a, *field])
        with (
            policies([a]) as (first,),
            policies([b], 1 + is_shared) as (*_, second),
            policies(field, 2) as both,
        ):
            yield first, *both[: len(field)], second, *both[len(field) :]


def _home_of(bot: BotLike) -> object:
    """Where it may keep a memory: its file or module, or the object whose method it is."""
    return bot.rpartition(":")[0] if isinstance(bot, str) else id(getattr(bot, "__self__", bot))


def narrowing(
    match: Pairing, hands: int, within: float, threads: int | None, executor: Executor | None
) -> Generator[Comparison, None, None]:
    """The answer after each chunk. Where it stops depends on the hands alone, not on the chunks."""
    hands, within = integer("hands", hands, 1, MAX_HANDS), real("within", within, 0)
    players = look = len(match.stacks)
    with playing(match, _differences, hands, threads, executor) as (names, reports):
        tally = _Tally(match, names, within)
        for report in reports:
            left, stop = np.frombuffer(report.found, _DIFFERENCE), report.numbers.stop
            while (until := min(look, hands)) <= stop:
                left = tally.add(left, until)
                if tally.verdict() or until == hands:
                    yield tally.result("limit")
                    return
                look += players * (look // (_LOOKS * players) + 1)  # every seat equally often
            tally.add(left, stop)
            yield tally.result("interrupted")


def _differences(dealer: Dealer, numbers: range) -> bytes:
    return dealer.compare(numbers)


class _Tally:
    """Sums by the place at which the bots parted, in big bets, added in the order of the hands."""

    def __init__(self, match: Pairing, names: list[str], within: float) -> None:
        self.match, self.names, self.within, self.hands = match, names, within, 0
        self.prior = (_PRIOR_WITHOUT_LUCK if match.without_luck else _PRIOR) * len(match.stacks) / 2
        self.counts, self.sums, self.squares = np.zeros((3, np.prod(_PLACES)))
        self.extremes: dict[tuple[int, bool], list[tuple[float, int]]] = {}  # by place and sign
        self.least_extreme = np.zeros((np.prod(_PLACES), 2))

    def add(self, differences: NDArray[Any], until: int) -> NDArray[Any]:
        """Takes those of the hands before a number, and returns the rest."""
        taken, left = np.split(differences, [np.searchsorted(differences["number"], until)])
        gains, places = taken["gain"].copy(), np.ravel_multi_index(taken["place"].T, _PLACES)
        for sums, values in (self.counts, 1.0), (self.sums, gains), (self.squares, gains**2):
            np.add.at(sums, places, values)
        for i in np.flatnonzero(abs(gains) > self.least_extreme[places, (gains > 0).view("u1")]):
            self._keep(int(places[i]), float(gains[i]), int(taken["number"][i]))
        self.hands = until
        return left

    def _keep(self, place: int, gain: float, number: int) -> None:
        key = place, gain > 0
        kept = nlargest(_COSTLIEST, [*self.extremes.get(key, ()), (abs(gain), -number)])
        self.extremes[key] = kept
        if len(kept) == _COSTLIEST:
            self.least_extreme[place, int(gain > 0)] = kept[-1][0]

    def _interval(self) -> tuple[float, float]:
        total, squares = float(self.sums.sum()), float(self.squares.sum())
        return 100 * total / self.hands, 100 * watched_ci95(squares, self.hands, self.prior)

    def verdict(self) -> Stop | None:
        difference, ci95 = self._interval()
        if abs(difference) > ci95:
            return "different"
        return "equal" if abs(difference) + ci95 <= self.within else None

    def result(self, stopped: Stop) -> Comparison:
        """`stopped` is why it ends here, unless there is a verdict."""
        (difference, ci95), players = self._interval(), len(self.match.stacks)
        places = np.flatnonzero(self.counts).tolist()
        partings = [each for each in map(self._parting, places) if each]
        return Comparison(
            names=(self.names[0], self.names[players]),
            field=tuple(self.names[1:players]),
            difference=difference,
            ci95=ci95,
            hands=self.hands,
            better=int(difference < 0) if abs(difference) > ci95 else None,
            stopped=self.verdict() or stopped,
            differed=int(self.counts.sum() - self.counts[_ALIKE]),
            partings=tuple(sorted(partings, key=lambda each: -abs(each.difference))),
            costliest=self._costliest(places, difference),
            within=self.within,
            seed=self.match.seed,
            rules=self.match.rules,
            without_luck=self.match.without_luck,
        )

    def _parting(self, place: int) -> Parting | None:
        street, wagers, *actions = map(int, np.unravel_index(place, _PLACES))
        if street < 3:
            return None
        count, total = int(self.counts[place]), float(self.sums[place])
        return Parting(
            street, wagers, (Action(actions[0]), Action(actions[1])), count,
            100 * total / self.hands, self._costliest([place], total),
        )  # fmt: skip

    def _costliest(self, places: list[int], difference: float) -> tuple[int, ...]:
        """For the bot that is behind."""
        hands = (
            each for place in places for each in self.extremes.get((place, difference > 0), ())
        )
        return tuple(-number for _, number in nlargest(_COSTLIEST, hands))
