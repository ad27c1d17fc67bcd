import runpy
from pathlib import Path

import numpy as np

from stud8 import simulate
from stud8.bots import BatchBot

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples/train_policy.py"))


def test_a_little_training_makes_the_example_policy_a_better_bot():
    """The whole run, against all three opponents, is in benchmarks/test_learning.py."""
    rng = np.random.default_rng(1)
    policy = EXAMPLE["Policy"](rng)
    before = simulate([BatchBot(policy), "raise"], 200, seed=1, duplicate=True)[0]
    for _ in EXAMPLE["train"](policy, rng, 100):
        pass
    after = simulate([BatchBot(policy), "raise"], 400, seed=1, duplicate=True)[0]
    assert before.big_bets_per_100 + before.ci95 < after.big_bets_per_100 - after.ci95
