"""How much work each attack gets. All of it follows from one number: the hands to learn from."""

import time
from dataclasses import dataclass
from math import floor, log10, sqrt

from stud8.strategy.arena import Arena
from stud8.strategy.exact import endgames

DEFAULT_HANDS = 10_000_000

_SCORED_SHARE = 5  # one hand is scored for every so many that are learned from
_FEWEST_DEALS = 100
_FEWEST_SPOTS, _FEWEST_LOCAL_DEALS = 400, 800  # gains are skewed, so intervals need so many
_MOST_DRAWS, _MOST_ROLLOUTS = 8192, 1024  # more find no more

# The seconds that a seat may take over a hand, for the default effort to last a few minutes.
_WITH_SEARCH, _WITHOUT_SEARCH = 0.7e-6, 8e-6
_NATIVE_LEEWAY = 25e-6  # far above any built-in bot, so that no clock decides their runs
_FEWEST_FITTED = 100_000  # for a slower bot, even the smallest searches take too long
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
        return max(_FEWEST_SPOTS, self._scaled(2500) if is_sampled else self.hands // 1250)

    @property
    def draws(self) -> int:
        """Of holdings, for the range of a bot that can only be sampled."""
        return min(self._scaled(4096), _MOST_DRAWS)

    def local_deals(self, is_sampled: bool) -> int:
        return max(_FEWEST_LOCAL_DEALS, self._scaled(8000 if is_sampled else 24_000))

    @property
    def rollouts(self) -> int:
        return min(self._scaled(512), _MOST_ROLLOUTS)

    def _scaled(self, default: int) -> int:
        return max(1, round(default * sqrt(self.hands / DEFAULT_HANDS)))


def fewest_to_search(arena: Arena) -> int:
    """The least effort that pays for the searches' smallest samples."""
    return 10_000 if arena.seating.is_native else 100_000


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
    if is_native and pace <= _NATIVE_LEEWAY:
        return DEFAULT_HANDS

    def affordable(allowed: float) -> int:
        hands = max(DEFAULT_HANDS * allowed / max(pace, allowed), _FEWEST_DEALS)
        unit: int = 10 ** floor(log10(hands))
        return unit if is_native else int(hands // unit) * unit

    if not searches:
        return affordable(_WITHOUT_SEARCH)
    if (hands := affordable(_WITH_SEARCH)) >= _FEWEST_FITTED:
        return hands
    return min(affordable(_WITHOUT_SEARCH), fewest_to_search(arena) // 10)
