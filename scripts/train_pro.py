"""Trains `pro` from nothing, in a folder that keeps the checkpoints. It resumes if it is stopped.

    python scripts/train_pro.py FOLDER && cp FOLDER/pro.strategy stud8/network/

Heads-up play has weights of its own, so it is trained apart, and the two halves are then joined.
Each half has a short run from nothing, and long ones that go on from it.
"""

import os
import sys
from pathlib import Path

import numpy as np

from stud8.network.network import pack
from stud8.strategy import Strategy, load, train

HEADS_UP = [(40_000_000, 1), (160_000_000, 3), (300_000_000, 7)]  # each run's hands and seed
LARGER = [(16_000_000, 2), (64_000_000, 4), (200_000_000, 5)]


def trained(name: str, players: int | range, runs: list[tuple[int, int]]) -> Strategy:
    start = None
    for number, (hands, seed) in enumerate(runs, 1):
        path = f"{name}-{number}.strategy"
        if not os.path.exists(path) or load(path).runs[-1].hands < hands:
            train(path, hands, players=players, start=start, seed=seed, threads=1)
        start = path
    return load(path)


def joined(heads_up: Strategy, larger: Strategy) -> Strategy:
    first, second = (
        np.frombuffer(half._network.weights(), np.int16) for half in (heads_up, larger)
    )
    weights = np.concatenate([first[: first.size // 2], second[first.size // 2 :]])
    return Strategy(pack(weights.data), "pro", heads_up.runs + larger.runs)


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(exist_ok=True)
    os.chdir(sys.argv[1])  # a run records the path that it starts from
    heads_up, larger = trained("heads-up", 2, HEADS_UP), trained("larger", range(3, 9), LARGER)
    joined(heads_up, larger).save("pro.strategy")
