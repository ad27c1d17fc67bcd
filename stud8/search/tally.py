"""The sums of a decision's rollouts, which can be added to until an answer is clear."""

from contextlib import closing
from operator import add
from time import perf_counter

from stud8.estimates import standard_error
from stud8.parallel import map_on_threads
from stud8.rules.config import Action
from stud8.search.rollouts import Rollouts

_SECONDS_WORTH_THREADS = 0.01
_SQUARES, _STEALS, _BY_POLICY = 4, 20, 24  # where `Rollouts.play` has them


class Tally:
    def __init__(self, rollouts: Rollouts, threads: int = 1) -> None:
        self._rollouts, self._threads = rollouts, threads
        self._sums: list[float] = []
        self.count = 0

    def play_until(self, count: int) -> None:
        """The first job is played here, and its pace says whether the rest are worth threads."""
        play, size = self._rollouts.play, self._rollouts.job_size
        jobs = (range(first, min(first + size, count)) for first in range(self.count, count, size))
        start = perf_counter()
        self._add(play(next(jobs)))
        seconds_left = (perf_counter() - start) * ((count - self.count) / size - 1)
        threads = self._threads if seconds_left > _SECONDS_WORTH_THREADS else 1
        with closing(map_on_threads(play, jobs, threads)) as results:
            for sums in results:
                self._add(sums)
        self.count = count

    def _add(self, sums: list[float]) -> None:
        self._sums = [*map(add, self._sums, sums)] or sums

    def mean(self, action: Action) -> float:
        """The net for the whole hand."""
        return self._sums[action] / self.count

    def error(self, one: Action, other: Action) -> float:
        """Of the difference between two means."""
        squares = self._sums[_SQUARES + len(Action) * one + other]
        return standard_error(self._sums[one] - self._sums[other], squares, self.count)

    def steals(self, action: Action) -> float:
        """How often everyone else folds to it at once."""
        return self._sums[_STEALS + action] / self.count

    def against(self, policy: int) -> tuple[int, list[float]]:
        """How many deals a policy played in, and each action's mean net in those."""
        first = _BY_POLICY + (len(Action) + 1) * policy
        *sums, count = self._sums[first : first + len(Action) + 1]
        return int(count), [each / max(count, 1) for each in sums]
