"""Cuts the trials into jobs. A trial depends on the seed and its number, and not on its job."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from math import ceil

from stud8.arguments import integer, seed_or_entropy
from stud8.limits import MAX_TRIALS
from stud8.odds.matchup import Matchup
from stud8.odds.method import QUICK_WORK, Method
from stud8.odds.results import EquityResult
from stud8.odds.tally import Tally
from stud8.parallel import map_on_threads
from stud8.ranges.sampler import BLOCK, Sampler

# Work is counted in steps of about a nanosecond.
_WORK_PER_HAND = 5
_WORK_PER_DRAW = 8
_JOB_WORK = 8 * 10**6  # Ctrl-C waits for the jobs under way
_SHARED_WORK = 10**6  # less isn't worth starting threads for

_DEFAULT_TRIALS = 1_000_000
_FIRST_TRIALS = 8 * BLOCK  # enough to estimate how many a standard error needs


def short_sample(matchup: Matchup, trials: int, seed: int | None) -> EquityResult | None:
    """A sample that is sooner played than planned, as a bot wants one. None for any other."""
    trials, players = integer("trials", trials, 1, MAX_TRIALS), matchup.players
    if players == 1 or trials * _work_per_trial(matchup, players) >= _SHARED_WORK:
        return None
    tally, seed = Tally(players), seed_or_entropy(seed)
    tally.add(matchup.count(seed, range(trials)))
    return tally.result(matchup.names, seed)


def sampled_tally(sampler: Sampler, players: int, method: Method) -> Tally:
    """Stops after `trials`, or once every hand's error is within `stderr`, whichever is first."""
    tally, stderr, trials = Tally(players), method.stderr, method.trials

    def play_until(stop: int) -> None:
        jobs, threads = trial_jobs(sampler, players, range(tally.deals, stop), method.threads)
        with closing(map_on_threads(partial(sampler.count, method.seed), jobs, threads)) as done:
            for outcomes in done:
                tally.add(outcomes)
                method.progress(tally.deals, stop)

    if stderr is None:
        play_until(trials or default_trials(sampler, players, method.parts))
        return tally

    most = trials or MAX_TRIALS
    play_until(min(_whole_blocks(max(_FIRST_TRIALS, 1 / stderr)), most))
    while tally.deals < most and (worst := max(map(tally.standard_error, range(players)))) > stderr:
        play_until(min(_whole_blocks(1.01 * tally.deals * (worst / stderr) ** 2), most))
    return tally


def default_trials(sampler: Sampler, players: int, parts: int) -> int:
    affordable = QUICK_WORK // (parts * _work_per_trial(sampler, players))
    return min(_DEFAULT_TRIALS, max(affordable, _FIRST_TRIALS))


def trial_jobs(
    sampler: Sampler, players: int, trials: range, threads: int
) -> tuple[Iterator[range], int]:
    """The jobs, and the threads that they are worth."""
    work = len(trials) * _work_per_trial(sampler, players)
    used = threads if work >= _SHARED_WORK else 1
    size = _whole_blocks(len(trials) / (used * ceil(work / (used * _JOB_WORK))))
    return (trials[start : start + size] for start in range(0, len(trials), size)), used


def _work_per_trial(sampler: Sampler, players: int) -> int:
    return _WORK_PER_HAND * players + _WORK_PER_DRAW * sampler.draws


def _whole_blocks(trials: float) -> int:
    return BLOCK * ceil(trials / BLOCK)
