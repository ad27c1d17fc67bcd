import pytest

from stud8 import Rules, infer, simulate
from stud8.engine.internal import rewound
from stud8.strategy import exploit, load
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


def test_infer(race):
    """At the last decision of hands that reach sixth street, from all of the rival's play."""
    hands = []
    simulate(["pro"] * 2, 500, seed=1, on_hand=hands.append)
    spots = [rewound(hand, len(hand.moves) - 1) for hand in hands if hand.street >= 6][:50]
    views = [spot.view(spot.actor) for spot in spots]

    def inferring():
        return len([infer(view, 1 - view.seat, "pro") for view in views])

    def playing():
        return simulate(["pro"] * 2, 20_000, seed=1, threads=1).hands

    work = "`infer`, a range of `pro` on sixth or seventh street"
    race(work, inferring, "whole hands of `pro`", playing, unit="times")


def test_exploit(race):
    def exploiting():
        return exploit("tight", effort=0.03, seed=1, threads=1).big_bets_per_100 > 0

    def playing():
        return simulate(["pro"] * 2, 1_000_000, seed=1, threads=1).hands > 0

    work, peer = "`exploit` of `tight`, at effort 0.03", "`simulate`, a million hands of `pro`"
    race(work, exploiting, peer, playing, unit="runs", rounds=1)
