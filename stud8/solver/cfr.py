"""Discounted counterfactual regret minimisation, run until a best response gains little.

Wide ranges are first solved with their suits merged, at a twentieth of the cost. That is often
good enough already, but only a best response in the real game says so.
"""

from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from math import inf
from typing import NamedTuple

import numpy as np

from stud8.arguments import Progress
from stud8.limits import MAX_SOLVER_ITERATIONS
from stud8.solver.hands import Hands, weight_together
from stud8.solver.locks import LockedPlay
from stud8.solver.parts import Part
from stud8.solver.passes import (
    FOLLOW,
    RESPOND,
    SLIP,
    Passes,
    Step,
    make_workspaces,
    play_best_response,
)
from stud8.solver.players import Player
from stud8.solver.spots import unsolvable

_HANDS_FOR_THREADS = 4000  # with fewer, handing a job over takes longer than doing it
_HANDS_FOR_MERGING = 300  # in effect. In a narrower range the suits of single cards matter
_LEAST_MERGED_GAP = 5e-5  # and to a closer solution, they matter in any range
_MERGED_SHARE = 0.7  # of the gap, which leaves the rest for what merging loses
_MOST_MERGED = 150  # iterations. After more, the real game would be slow to correct them
_FALL = 2  # the gap falls about as this power of the iterations
_PROGRESS_STEPS = 1000


class Standing(NamedTuple):
    """The gap, and each player's value in pots, after so many iterations."""

    iterations: int
    gap: float
    values: list[float]


UNSOLVED = Standing(0, inf, [])


class Game(NamedTuple):
    parts: Sequence[Part]
    players: Sequence[Player]
    locks: LockedPlay
    pot: int
    together: float  # the weight of all the pairs of hands that share no card


def game_of(parts: Sequence[Part], hands: Sequence[Hands], locks: LockedPlay) -> Game:
    """From the hands of the two live seats, in their order."""
    root = parts[0].nodes[0]
    if not (together := weight_together(*hands)):
        raise unsolvable("the ranges can't be dealt together, as their hands all share a card")
    players = [Player(seat, own, parts, locks) for seat, own in zip(root.live, hands, strict=True)]
    return Game(parts, players, locks, root.pot, together)


class Learner:
    """The passes that improve and measure both players' strategies."""

    def __init__(
        self, game: Game, threads: int = 1, pool: Executor | None = None, precise: bool = False
    ) -> None:
        self._game, self._pool = game, pool
        parts, (first, second) = game.parts, game.players
        turns = (first, second), (second, first)
        workspaces = make_workspaces(parts, game.players, threads, precise)
        self._measuring = [
            Passes(parts, hero, rival, workspaces, game.pot) for hero, rival in turns
        ]
        self._learning = [
            Passes(parts, hero, rival, workspaces, game.pot, hero.needless_folds)
            if hero.needless_folds
            else plain
            for plain, (hero, rival) in zip(self._measuring, turns, strict=True)
        ]

    def learn(self, done: int, due: int) -> None:
        for iteration in range(done + 1, due + 1):
            step = _step(iteration)
            for passes in self._learning:
                passes.run([step], self._pool)

    def measure(self, iterations: int) -> Standing:
        sums = [
            (passes.run([FOLLOW, RESPOND], self._pool) * player.hands.weights.astype(float)).sum(1)
            for player, passes in zip(self._game.players, self._measuring, strict=True)
        ]
        followed, best = np.transpose(sums) / self._game.together
        return Standing(iterations, max(float(np.mean(best - followed)), 0.0), followed.tolist())

    def close_gap(
        self, standing: Standing, target: float, most: int, progress: Progress | None = None
    ) -> Standing:
        """A measurement costs more than an iteration, so each forecasts when the next is due."""
        shown = 0.0
        while standing.gap > target and (done := standing.iterations) < most:
            share = (target / standing.gap) ** (1 / _FALL)
            due = int(done * min(max(1 / share, 1.05), 2)) + 1 if done else 8
            due = min(due, done + 200, most)
            if progress and done:
                progress(int((shown := max(shown, share)) * _PROGRESS_STEPS), _PROGRESS_STEPS)
            self.learn(done, due)
            standing = self.measure(due)
        return standing


def converge(game: Game, target: float, threads: int, progress: Progress) -> Standing:
    first, second = game.players
    if min(len(player.tables[-1].hands) for player in game.players) < _HANDS_FOR_THREADS:
        threads = 1
    # Floats are good to about a millionth of the weight of all pairs, even those that can't be.
    rounding = 1e-6 * float(first.hands.weights.sum() * second.hands.weights.sum()) / game.together
    with ThreadPoolExecutor(threads, thread_name_prefix="stud8") as pool:
        learner = Learner(game, threads, pool, precise=rounding > target / 20)
        if first.has_choices and second.has_choices:
            standing = _head_start(game, learner, target) if _merges(game, target) else UNSOLVED
            standing = learner.close_gap(standing, target, MAX_SOLVER_ITERATIONS, progress)
        else:
            for hero, rival in (first, second), (second, first):
                if hero.has_choices:
                    play_best_response(game.parts, hero, rival, game.pot)
            standing = learner.measure(0)
    first.call_if_blocking(second)
    second.call_if_blocking(first)
    progress(_PROGRESS_STEPS, _PROGRESS_STEPS)
    return standing


def _merges(game: Game, target: float) -> bool:
    if game.locks.plays or target < _LEAST_MERGED_GAP:
        return False
    ranges = (player.tables[-1].hands.weights.astype(float) for player in game.players)
    return all(each.sum() ** 2 >= _HANDS_FOR_MERGING * (each * each).sum() for each in ranges)


def _head_start(game: Game, learner: Learner, target: float) -> Standing:
    merged = game_of(game.parts, [each.hands.merge() for each in game.players], game.locks)
    rough = Learner(merged).close_gap(
        UNSOLVED, _MERGED_SHARE * target, min(_MOST_MERGED, MAX_SOLVER_ITERATIONS)
    )
    pairs = [*zip(game.players, merged.players, strict=True)]
    for player, other in pairs:
        player.take_average(other)
    standing = learner.measure(rough.iterations)
    for player, other in pairs if standing.gap > target else ():
        player.take_regrets(other)
    return standing


def _step(iteration: int) -> Step:
    """Early regrets fade, negative ones are dropped, and late steps count most in the average."""
    age = (iteration - 1) ** 1.5
    return Step(discount=age / (age + 1), weight=iteration**5, tremble=0.1 / iteration, slip=SLIP)
