"""Trains `pro` from nothing, in a folder that keeps the checkpoints. It resumes if it is stopped.

    python scripts/train_pro.py FOLDER && cp FOLDER/pro.strategy stud8/bots/

Heads-up play has weights of its own, so it is a run apart, and the two are then joined.
"""

import sys
from pathlib import Path

import numpy as np

from stud8.bots.network import pack, weights_of
from stud8.strategy import Strategy, load, train

RUNS = {
    "heads-up": {"hands": 40_000_000, "players": 2, "seed": 1},
    "larger": {"hands": 14_000_000, "players": range(3, 9), "seed": 2},
}


def joined(heads_up: Strategy, larger: Strategy) -> Strategy:
    first, second = (np.frombuffer(weights_of(half), np.int16) for half in (heads_up, larger))
    weights = np.concatenate([first[: first.size // 2], second[first.size // 2 :]])
    return Strategy(pack(weights.data), "pro", heads_up.runs + larger.runs)


def trained(path: Path, options: dict) -> Strategy:
    if path.exists() and load(path).runs[-1].hands == options["hands"]:
        return load(path)
    return train(path, **options, threads=1)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    halves = [trained(folder / f"{name}.strategy", options) for name, options in RUNS.items()]
    joined(*halves).save(folder / "pro.strategy")
