"""The sums of a decision's rollouts, which can be added to until an answer is clear."""

from collections.abc import Sequence
from operator import add

from stud8.estimates import standard_error
from stud8.rules.config import Action
from stud8.search.rollouts import Rollouts


class Tally:
    def __init__(self, rollouts: Rollouts) -> None:
        self._rollouts = rollouts
        self._sums: Sequence[float] = [0.0] * (len(Action) + len(Action) ** 2)
        self.count = 0

    def play_until(self, count: int) -> None:
        size = self._rollouts.job_size
        for first in range(self.count, count, size):
            played = self._rollouts.play(range(first, min(first + size, count)))
            self._sums = [*map(add, self._sums, played)]
        self.count = count

    def mean(self, action: Action) -> float:
        """The net for the whole hand."""
        return self._sums[action] / self.count

    def error(self, one: Action, other: Action) -> float:
        """Of the difference between two means."""
        squares = self._sums[len(Action) * (one + 1) + other]
        return standard_error(self._sums[one] - self._sums[other], squares, self.count)
