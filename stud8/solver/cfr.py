"""Discounted counterfactual regret minimisation, run until a best response gains little."""

from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from stud8.arguments import Progress
from stud8.limits import MAX_SOLVER_ITERATIONS
from stud8.solver.parts import Part
from stud8.solver.passes import FOLLOW, RESPOND, Passes, Step, make_rooms, play_best_response
from stud8.solver.players import Player

_HANDS_FOR_THREADS = 4000  # with fewer, handing a job over takes longer than doing it
_FALL = 2  # the gap falls about as this power of the iterations
_PROGRESS_STEPS = 1000


class Standing(NamedTuple):
    """The gap, and each player's value in pots, after so many iterations."""

    iterations: int
    gap: float
    values: list[float]


class Game(NamedTuple):
    parts: Sequence[Part]
    players: Sequence[Player]
    pot: int
    together: float  # the weight of all the pairs of hands that share no card


def converge(game: Game, target: float, threads: int, progress: Progress) -> Standing:
    parts, (first, second) = game.parts, game.players
    turns = (first, second), (second, first)
    if min(len(player.tables[-1].hands) for player in game.players) < _HANDS_FOR_THREADS:
        threads = 1
    # Floats are good to about a millionth of the weight of all pairs, even those that can't be.
    rounding = 1e-6 * float(first.hands.weights.sum() * second.hands.weights.sum()) / game.together
    rooms = make_rooms(parts, game.players, threads, precise=rounding > target / 20)
    passes = [Passes(parts, hero, rival, rooms, game.pot) for hero, rival in turns]

    with ThreadPoolExecutor(threads, thread_name_prefix="stud8") as pool:
        if first.has_choices and second.has_choices:
            learning = [
                Passes(parts, hero, rival, rooms, game.pot, hero.needless_folds)
                if hero.needless_folds
                else plain
                for plain, (hero, rival) in zip(passes, turns, strict=True)
            ]
            standing = _iterate(game, learning, passes, pool, target, progress)
        else:
            for hero, rival in turns:
                if hero.has_choices:
                    play_best_response(parts, hero, rival, game.pot)
            standing = _measure(game, passes, pool, 0)
    progress(_PROGRESS_STEPS, _PROGRESS_STEPS)
    return standing


def _iterate(
    game: Game,
    learning: Sequence[Passes],
    passes: Sequence[Passes],
    pool: Executor,
    target: float,
    progress: Progress,
) -> Standing:
    """A measurement costs more than an iteration, so each one forecasts when the next is due."""
    done, due, shown = 0, 8, 0.0
    while True:
        for done in range(done + 1, due + 1):  # noqa: B020
            step = _step(done)
            for each in learning:
                each.run([step], pool)
        standing = _measure(game, passes, pool, done)
        if standing.gap <= target or done == MAX_SOLVER_ITERATIONS:
            return standing
        share = (target / standing.gap) ** (1 / _FALL)
        due = min(int(done * min(max(1 / share, 1.05), 2)) + 1, done + 200, MAX_SOLVER_ITERATIONS)
        shown = max(shown, share)
        progress(int(shown * _PROGRESS_STEPS), _PROGRESS_STEPS)


def _step(iteration: int) -> Step:
    """Early regrets fade, negative ones are dropped, and late steps count most in the average."""
    age = (iteration - 1) ** 1.5
    return Step(discount=age / (age + 1), weight=iteration**5, tremble=0.1 / iteration)


def _measure(game: Game, passes: Sequence[Passes], pool: Executor, iterations: int) -> Standing:
    followed, best = np.transpose(
        [
            each.run([FOLLOW, RESPOND], pool).astype(float) @ player.hands.weights / game.together
            for player, each in zip(game.players, passes, strict=True)
        ]
    )
    return Standing(iterations, max(float(np.mean(best - followed)), 0.0), followed.tolist())
