"""Cuts the trials into jobs. A trial depends on the seed and its number, and not on its job."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from math import ceil

from stud8.limits import MAX_TRIALS
from stud8.odds.kernels import BLOCK, Sampler
from stud8.odds.results import Tally
from stud8.parallel import map_on_threads

# Work is counted in steps of about a nanosecond.
_WORK_PER_HAND = 5
_WORK_PER_DRAW = 8
_JOB_WORK = 8 * 10**6  # Ctrl-C waits for the jobs under way
_SHARED_WORK = 10**6  # less isn't worth starting threads for
_DEFAULT_WORK = 10**9

_DEFAULT_TRIALS = 1_000_000
_FIRST_TRIALS = 8 * BLOCK  # enough to estimate how many a standard error needs


def sampled_tally(
    sampler: Sampler,
    players: int,
    *,
    trials: int | None,
    stderr: float | None,
    seed: int,
    threads: int,
    progress: Callable[[int, int], object],
) -> Tally:
    """Stops after `trials`, or once every hand's error is within `stderr`, whichever is first."""
    tally = Tally(players)
    work_per_trial = _WORK_PER_HAND * players + _WORK_PER_DRAW * sampler.draws

    def play_until(stop: int) -> None:
        work = (stop - tally.deals) * work_per_trial
        used = threads if work >= _SHARED_WORK else 1
        size = _whole_blocks((stop - tally.deals) / (used * ceil(work / (used * _JOB_WORK))))
        jobs = (range(start, min(start + size, stop)) for start in range(tally.deals, stop, size))
        with closing(map_on_threads(partial(sampler.count, seed), jobs, used)) as done:
            for counts in done:
                tally.add(counts, range(players))
                progress(tally.deals, stop)

    if stderr is None:
        affordable = max(_DEFAULT_WORK // work_per_trial, _FIRST_TRIALS)
        play_until(trials or min(_DEFAULT_TRIALS, affordable))
        return tally

    most = trials or MAX_TRIALS
    play_until(min(_whole_blocks(max(_FIRST_TRIALS, 1 / stderr)), most))
    while tally.deals < most and (worst := max(map(tally.stderr, range(players)))) > stderr:
        play_until(min(_whole_blocks(1.01 * tally.deals * (worst / stderr) ** 2), most))
    return tally


def _whole_blocks(trials: float) -> int:
    return BLOCK * ceil(trials / BLOCK)
