"""The chance that a hand ends as each kind of high, and as each low."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import combinations
from math import ceil, comb, prod

from stud8.cards.naming import CATEGORIES, low_name
from stud8.limits import MAX_TRIALS
from stud8.odds.exact import WORK_PER_HAND, cards_to_come, dealt_together
from stud8.odds.kernels import count_made_hands
from stud8.odds.matchup import Matchup
from stud8.odds.method import Method
from stud8.odds.results import MadeCounts, MadeHands
from stud8.odds.sampling import default_trials, trial_jobs
from stud8.parallel import map_on_threads

_WORK_PER_RUNOUT = 6
_PIECE = 1 << 21  # of the run-outs, in one job

_LOW_VALUES = sorted(
    (255 - sum(1 << rank for rank in five) for five in combinations(range(8), 5)), reverse=True
)
_LOW_NAMES = {value: low_name(value) for value in _LOW_VALUES}

_Weighted = tuple[MadeCounts, float]


def made_hands(matchup: Matchup, player: int, method: Method) -> MadeHands:
    """The other hands matter only by the cards that they are known or supposed to take."""
    parts = matchup.parts
    deck = matchup.unseen.bit_count() - sum(held._size for _, held in parts)
    runouts = comb(deck, cards_to_come(parts, matchup.known, player))
    ways = prod(len(held) for _, held in parts)
    work = ways * (WORK_PER_HAND + _WORK_PER_RUNOUT * runouts)
    if method.counts(work, ways * runouts, is_bound=len(parts) > 1):
        return _chances(_counted(matchup, player, runouts, method), True)

    trials = method.trials or default_trials(matchup, 1, method.parts)
    if method.stderr is not None:  # no chance has a variance over a quarter
        trials = min(ceil(0.25 / method.stderr**2), method.trials or MAX_TRIALS)
    return _chances(_sampled(matchup, player, trials, method), False)


def _counted(matchup: Matchup, player: int, runouts: int, method: Method) -> Iterator[_Weighted]:
    def count(job: tuple[int, int, range, float]) -> _Weighted:
        return count_made_hands(*job[:3]), job[3]

    ways = partial(dealt_together, matchup.parts, matchup.known)
    pieces = [range(first, min(first + _PIECE, runouts)) for first in range(0, runouts, _PIECE)]
    total = len(pieces) * sum(1 for _ in ways())
    jobs = (
        (known[player], matchup.unseen & ~taken, piece, weight)
        for known, taken, weight in ways()
        for piece in pieces
    )
    threads = method.threads if total > 1 and runouts > _PIECE // 32 else 1
    with closing(map_on_threads(count, jobs, threads)) as results:
        for done, result in enumerate(results, 1):
            yield result
            method.progress(done, total)


def _sampled(matchup: Matchup, player: int, trials: int, method: Method) -> Iterator[_Weighted]:
    jobs, threads = trial_jobs(matchup, 1, range(trials), method.threads)
    play, done = partial(matchup.made_hands, player, method.seed), 0
    with closing(map_on_threads(play, jobs, threads)) as results:
        for counts in results:
            yield counts, 1
            method.progress(done := done + sum(counts[0]), trials)


def _chances(results: Iterable[_Weighted], exact: bool) -> MadeHands:
    highs: list[float] = [0] * len(CATEGORIES)
    lows: dict[int, float] = dict.fromkeys([0, *_LOW_NAMES], 0)
    deals = 0
    for (by_category, by_low), weight in results:
        deals += sum(by_category)
        for category, count in enumerate(by_category):
            highs[category] += weight * count
        for value, count in by_low.items():
            lows[value] += weight * count
    whole = sum(highs)
    return MadeHands(
        {name: part / whole for name, part in reversed([*zip(CATEGORIES, highs, strict=True)])},
        {name: lows[value] / whole for value, name in _LOW_NAMES.items()},
        exact,
        deals,
    )
