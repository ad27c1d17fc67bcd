"""How much work each attack gets. All of it follows from one number: the hands to learn from."""

import time
from dataclasses import dataclass
from math import floor, log10, sqrt

from stud8.strategy.arena import Arena
from stud8.strategy.exact import endgames

DEFAULT_HANDS = 10_000_000
FEWEST_TO_SEARCH = 10_000

_SCORED_SHARE = 5  # one hand is scored for every so many that are learned from
_FEWEST_DEALS, _FEWEST_SPOTS = 100, 64
_MOST_DRAWS, _MOST_ROLLOUTS = 8192, 8192

# The seconds that a seat may take over a hand, for the default effort to last a few minutes.
_WITH_SEARCH, _WITHOUT_SEARCH = 3e-6, 15e-6
_NATIVE_LEEWAY = 25e-6  # far above any built-in bot, so that no clock decides their runs
_TIMED_SECONDS, _MOST_TIMED = 0.2, 4096


@dataclass(frozen=True)
class Effort:
    """A search's work is shared evenly between looking harder and scoring more hands."""

    hands: int

    def deals(self, players: int) -> int:
        """For a duel, which plays each from every seat."""
        return max(_FEWEST_DEALS, self.hands // (_SCORED_SHARE * players))

    def spots(self, is_sampled: bool) -> int:
        """The endgames to solve. A network's can't be solved any harder."""
        return max(_FEWEST_SPOTS, self._scaled(2000) if is_sampled else self.hands // 2000)

    @property
    def draws(self) -> int:
        """Of holdings, for the range of a bot that can only be sampled."""
        return min(self._scaled(4096), _MOST_DRAWS)

    @property
    def local_deals(self) -> int:
        return self._scaled(6000)

    @property
    def rollouts(self) -> int:
        return min(self._scaled(512), _MOST_ROLLOUTS)

    def _scaled(self, default: int) -> int:
        return max(1, round(default * sqrt(self.hands / DEFAULT_HANDS)))


def fitted_hands(arena: Arena, first: int, *, searches: bool) -> int:
    """The default effort, or a round number less for bots that are slow. It times a few deals."""
    is_native = arena.seating.is_native
    clock = time.thread_time if is_native else time.perf_counter
    deals, seconds = 1, 0.0
    while seconds < _TIMED_SECONDS and deals < _MOST_TIMED:
        deals, start = 4 * deals, clock()
        endgames(arena, 7, range(first + deals, first + 2 * deals))
        seconds = clock() - start
    pace = seconds / deals / len(arena.seating.policies)
    allowed = _WITH_SEARCH if searches else _WITHOUT_SEARCH
    if pace <= (_NATIVE_LEEWAY if is_native else allowed):
        return DEFAULT_HANDS
    hands = max(DEFAULT_HANDS * allowed / pace, _FEWEST_DEALS)
    unit: int = 10 ** floor(log10(hands))
    return unit if is_native else int(hands // unit) * unit
