import pytest

from stud8 import Rules, simulate
from stud8.strategy import load
from stud8.strategy.learner import HANDS_IN_JOB, Game
from stud8.strategy.trainer import Schedule, Trainer


def deciding(bot, players, hands):
    return lambda: simulate([bot] * players, hands, seed=1, threads=1).decisions


@pytest.mark.parametrize(("players", "target"), [(2, 4), (6, None)])
def test_pro(race, players, target):
    ours, theirs = deciding("pro", players, 40_000 // players), deciding("shark", players, 5000)
    work = f"`simulate`, all `pro`, {players} players"
    race(work, ours, "all `shark`", theirs, unit="decisions", target=target)


def test_training(race):
    """One job of sampled play from `pro`, as `exploit` learns and `train` does between walks."""
    game = Game(Rules(), [20_000] * 2, (None, None), 1)
    schedule = Schedule(temperature=(0.01, 0.01), rate=(0.001, 0.001), exploration=0.4)
    trainer = Trainer([game], 100 * HANDS_IN_JOB, schedule, seed=1)
    trainer.begin(load())
    jobs = trainer.run(threads=1)

    def learning():
        before = trainer.learner.decisions
        next(jobs)
        return trainer.learner.decisions - before

    work, theirs = "Learning by self-play, 2 players", deciding("pro", 2, 20_000)
    race(work, learning, "`pro` playing", theirs, unit="decisions")
