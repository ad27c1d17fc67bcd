"""What each of a seat's actions is worth, and how sure that is."""

from collections.abc import Callable
from contextlib import closing
from math import inf, sqrt
from numbers import Real
from operator import add
from time import perf_counter

from stud8.arguments import brief
from stud8.errors import Stud8Error
from stud8.limits import MAX_ROLLOUTS, MIN_STDERR
from stud8.parallel import map_on_threads
from stud8.rules.config import Action

_JOB = 256  # rollouts. Its size is fixed, so that threads don't change how the sums are rounded
_SECONDS_WORTH_THREADS = 0.01
_ENOUGH_FOR_AN_ERROR = 1000  # rollouts, before an error may end a run
_WEIGHT, _TERMS = 4, 5  # as in a sample of Rollouts


class ActionValues(dict[Action, float]):
    """The result of `action_values`: a dict from each legal action to its value, in chips."""

    stderr: dict[Action, float]
    """The standard error of each action's difference from the best one, for which it is 0."""
    rollouts: int


def checked_stderr(stderr: float) -> float:
    if isinstance(stderr, bool) or not isinstance(stderr, float | Real):
        raise TypeError(f"stderr must be a number, not {type(stderr).__name__}")
    if not stderr >= MIN_STDERR:
        raise Stud8Error(f"stderr must be at least {MIN_STDERR:f} chips, not {brief(stderr)}")
    return stderr


class Tally:
    """The sums over independent samples from which weighted means and their errors follow."""

    def __init__(
        self,
        play: Callable[[range], list[float]],
        batch: int,
        legal: tuple[Action, ...],
        threads: int,
    ) -> None:
        self.play, self.batch, self.legal, self.threads = play, batch, legal, threads
        self.done, self.sums = 0, [0.0] * (_TERMS + _TERMS**2)

    def run(self, rollouts: int, target: float | None) -> ActionValues:
        self._play_until(rollouts if target is None else max(rollouts, _ENOUGH_FOR_AN_ERROR))
        values = self._values()
        while target is not None and (worst := max(values.stderr.values())) > target:
            needed = self.done * (2 if worst == inf else 1.05 * (worst / target) ** 2)
            if needed > MAX_ROLLOUTS:
                raise Stud8Error(
                    f"a stderr of {target:g} chips needs about {needed:.1g} rollouts, "
                    f"and the most is {MAX_ROLLOUTS:,}"
                )
            self._play_until(min(int(needed), 16 * self.done))
            values = self._values()
        return values

    def _play_until(self, count: int) -> None:
        """The first job is played here, and its pace says whether the rest are worth threads."""
        count += -count % self.batch
        jobs = (range(first, min(first + _JOB, count)) for first in range(self.done, count, _JOB))
        start = perf_counter()
        self._add(self.play(next(jobs)))
        seconds_left = (perf_counter() - start) * ((count - self.done) / _JOB - 1)
        threads = self.threads if seconds_left > _SECONDS_WORTH_THREADS else 1
        with closing(map_on_threads(self.play, jobs, threads)) as results:
            for sums in results:
                self._add(sums)
        self.done = count

    def _values(self) -> ActionValues:
        if not self.sums[_WEIGHT]:
            raise Stud8Error("no deal was found that fits the betting: ask for more rollouts")
        values = ActionValues({each: self.sums[each] / self.sums[_WEIGHT] for each in self.legal})
        best = max(values, key=values.__getitem__)
        values.stderr = {each: 0.0 if each is best else self._error(each, best) for each in values}
        values.rollouts = self.done
        return values

    def _add(self, sums: list[float]) -> None:
        self.sums = list(map(add, self.sums, sums))

    def _product(self, i: int, j: int) -> float:
        return self.sums[_TERMS * (i + 1) + j]

    def _error(self, one: Action, other: Action) -> float:
        """By the delta method for a ratio. Uneven weights count as fewer samples."""
        weight = self.sums[_WEIGHT]
        samples = weight**2 / self._product(_WEIGHT, _WEIGHT)
        if samples < 1.001:
            return inf
        gap = (self.sums[one] - self.sums[other]) / weight
        residual = ((one, 1), (other, -1), (_WEIGHT, -gap))
        squares = sum(x * y * self._product(i, j) for i, x in residual for j, y in residual)
        return sqrt(max(squares, 0) * samples / (samples - 1)) / weight
