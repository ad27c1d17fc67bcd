"""Trains `pro` from nothing, in a folder that keeps the checkpoints. It resumes if it is stopped.

    python scripts/train_pro.py FOLDER && cp FOLDER/pro.strategy stud8/bots/

Heads-up play has weights of its own, so it is trained apart, and the two halves are then joined.
Each half has a short run from nothing, and long ones that go on from it.
"""

import os
import sys
from pathlib import Path
from random import Random

import numpy as np

from stud8 import Rules
from stud8.bots.builtin import BUILTIN_BOTS
from stud8.bots.network import pack, weights_of
from stud8.engine.inputs import stacks_or_default
from stud8.strategy import Strategy, load, train
from stud8.strategy.course import Course, Schedule
from stud8.strategy.games import draw_games
from stud8.strategy.learner import Game

HEADS_UP = [(40_000_000, 1), (160_000_000, 3)]  # each run's hands and seed
LARGER = [(16_000_000, 2), (64_000_000, 4), (100_000_000, 5)]


def trained(name: str, players: int | range, runs: list[tuple[int, int]]) -> Strategy:
    start = None
    for number, (hands, seed) in enumerate(runs, 1):
        path = f"{name}-{number}.strategy"
        if not os.path.exists(path) or load(path).runs[-1].hands < hands:
            train(path, hands, players=players, start=start, seed=seed, threads=1)
        start = path
    return load(path)


def finished(larger: Strategy, hands: int = 45_000_000, seed: int = 6) -> Strategy:
    """A last run, with `shark` in all the other seats at three tables in ten. It has no checkpoint.

    Self-play leaves many choices nearly even. This settles them against players who fold too much.
    """
    pace = Schedule(temperature=(0.012, 0.006), rate=(0.0005, 0.0001), exploration=0.4)
    games, rng, rules = draw_games(7000, range(3, 9), None, None, seed), Random(seed), Rules()
    for players in rng.choices([4, 5, 6, 6, 7, 8], k=3000):
        bots = rng.sample([None] + [BUILTIN_BOTS["shark"]] * (players - 1), players)
        games.append(Game(rules, stacks_or_default(None, players, rules), tuple(bots), seed))
    rng.shuffle(games)
    course = Course(games, hands, pace, seed)
    course.begin(larger)
    for _ in course.run(threads=1):
        pass
    return course.result("larger", larger.runs, "the last run of a half, in scripts/train_pro.py")


def joined(heads_up: Strategy, larger: Strategy) -> Strategy:
    first, second = (np.frombuffer(weights_of(half), np.int16) for half in (heads_up, larger))
    weights = np.concatenate([first[: first.size // 2], second[first.size // 2 :]])
    return Strategy(pack(weights.data), "pro", heads_up.runs + larger.runs)


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(exist_ok=True)
    os.chdir(sys.argv[1])  # a run records the path that it starts from
    heads_up, larger = trained("heads-up", 2, HEADS_UP), trained("larger", range(3, 9), LARGER)
    joined(heads_up, finished(larger)).save("pro.strategy")
