"""The sums of a decision's rollouts, which can be added to until an answer is clear."""

from contextlib import closing
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from stud8.estimates import standard_error
from stud8.parallel import map_on_threads
from stud8.rules.config import Action
from stud8.search.rollouts import Rollouts

_SECONDS_WORTH_THREADS = 0.01
_STEALS, _TERMS, _PRODUCTS = 1, 5, 13  # where a row of `Rollouts.play` has them
_PAYOFFS, _SWINGS = np.split(np.eye(2 * len(Action)), 2)  # these pick them from the terms


class Sums:
    """Of each action's result over `count` deals: a sum of the terms, by its row of `weights`."""

    def __init__(self, row: NDArray[np.float64], weights: NDArray[np.float64]) -> None:
        self.count, self._steals = int(row[0]), row[_STEALS:_TERMS].tolist()
        self._totals = (weights @ row[_TERMS:_PRODUCTS]).tolist()
        self._products = (weights @ _products(row) @ weights.T).tolist()

    def mean(self, action: Action) -> float:
        """The net for the whole hand."""
        return float(self._totals[action] / self.count)

    def error(self, one: Action, other: Action) -> float:
        """Of the difference between two means."""
        products = self._products
        squares = products[one][one] - 2 * products[one][other] + products[other][other]
        return standard_error(self._totals[one] - self._totals[other], squares, self.count)

    def steals(self, action: Action) -> float:
        """How often everyone else folds to it at once."""
        return float(self._steals[action] / self.count)


class Tally(Sums):
    """Over all the deals so far. A result is the payoff, less what the swings explain of it."""

    def __init__(self, rollouts: Rollouts, threads: int = 1) -> None:
        self._rollouts, self._threads, self._rows = rollouts, threads, rollouts.play(range(0))
        self._weights = _PAYOFFS
        super().__init__(self._rows[0], self._weights)

    def play_until(self, count: int) -> None:
        """The first job is played here, and its pace says whether the rest are worth threads."""
        play, size = self._rollouts.play, self._rollouts.job_size
        jobs = (range(first, min(first + size, count)) for first in range(self.count, count, size))
        start = perf_counter()
        self._rows += play(next(jobs))
        seconds_left = (perf_counter() - start) * ((count - self.count) / size - 1)
        threads = self._threads if seconds_left > _SECONDS_WORTH_THREADS else 1
        with closing(map_on_threads(play, jobs, threads)) as results:
            for rows in results:
                self._rows += rows
        self._weights = _PAYOFFS - _slope(self._rows[0]) * _SWINGS
        super().__init__(self._rows[0], self._weights)

    def against(self, *ways: int) -> Sums:
        """Over the deals in which a seat played in any of some ways, by their policies."""
        return Sums(self._rows[1:].take(ways, axis=0).sum(axis=0), self._weights)


def _products(row: NDArray[np.float64]) -> NDArray[np.float64]:
    return row[_PRODUCTS:].reshape(-1, 2 * len(Action))


def _slope(row: NDArray[np.float64]) -> float:
    """Of the payoffs on the swings, by least squares."""
    terms = row[_TERMS:_PRODUCTS]
    with_swings = (_products(row) - np.outer(terms, terms) / row[0]) @ _SWINGS.T
    spread = np.trace(_SWINGS @ with_swings)
    return float(np.trace(_PAYOFFS @ with_swings) / spread) if spread > 0 else 0.0
