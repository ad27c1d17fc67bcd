"""The native network and its gradient, against the same network written plainly in doubles."""

import random

import numpy as np
import pytest
from support import random_hand, turns

from stud8 import Rules
from stud8.cards import cpu
from stud8.strategy.learner import SHAPE, Game
from stud8.strategy.trainer import Layers, Schedule, Trainer

ONE, MOST = SHAPE["one"], SHAPE["most"] / SHAPE["one"]
RATE, DECAY = 0.01, 0.01
RATES = Layers(RATE, RATE, 0.4 * RATE, 0.3 * RATE, 0.3 * RATE, 0.3 * RATE)


def new_trainer():
    """Its weights are whole units, so the integers that are played are the same network."""
    game = Game(Rules(), [900, 900], (None, None), 1)
    trainer = Trainer([game], 1, Schedule((1, 1), (RATE, RATE), 0), seed=1)
    trainer.begin(None)
    for layer in Layers.of(trainer.arrays["weights"])[2:]:
        layer[:] = np.random.default_rng(1).permuted(layer, axis=-1)  # so that stacks differ
    trainer.played[:] = np.rint(trainer.arrays["weights"] * ONE)
    trainer.arrays["weights"][:] = trainer.played / np.float32(ONE)
    return trainer


def some_views(count):
    rng, views = random.Random(1), []
    while len(views) < count:
        views += [hand.view(hand.actor) for hand in turns(random_hand(rng), rng)]
    return views[:count]


def hidden_sums(net, place, features):
    """A place is a part and one of its stacks."""
    wide = net.first[place[0], features].sum(0) + net.first_bias[place[0]]
    return wide, net.second[place] @ wide.clip(0, MOST) + net.second_bias[place]


def outputs(net, place, features):
    narrow = hidden_sums(net, place, features)[1].clip(0, MOST)
    return net.third[place] @ narrow + net.third_bias[place][: SHAPE["outputs"]]


def study(trainer, views, slopes):
    return trainer.learner.study(views, slopes.tolist(), trainer.schedule.at(0))


def test_the_integers_follow_the_network_in_doubles():
    trainer, views = new_trainer(), some_views(300)
    net = Layers.of(trainer.arrays["weights"].astype(float))
    passes = study(trainer, views, np.zeros((len(views), 8)))
    assert {part for (part, _), _, _ in passes} == set(range(SHAPE["parts"]))
    assert {stack for (_, stack), _, _ in passes} == set(range(SHAPE["stacks"]))
    for place, features, found in passes:
        assert max(features) < SHAPE["features"]
        assert np.divide(found, ONE**2) == pytest.approx(outputs(net, place, features), abs=0.002)


@pytest.mark.parametrize("cpu_path", [cpu.paths()[0], "plain"], indirect=True)
def test_the_gradient_agrees_with_finite_differences(cpu_path):
    trainer, views, rng = new_trainer(), some_views(200), np.random.default_rng(1)
    net = Layers.of(trainer.arrays["weights"].astype(float))
    passes = study(trainer, views, np.zeros((len(views), 8)))

    # A unit at its kink has no derivative, and rounding may put it on either side.
    slopes = rng.normal(size=(len(views), 8))
    slopes[[abs(hidden_sums(net, at, on)[1]).min() < 2 / ONE for at, on, _ in passes]] = 0
    trainer = new_trainer()
    study(trainer, views, slopes)

    # A first step is the rate times the gradient over its root mean square, which is the moment's.
    after, roots = Layers.of(trainer.arrays["weights"]), np.sqrt(trainer.arrays["moments"] + 1e-8)
    of_stack = [SHAPE["wide"]] * SHAPE["narrow"] + [1] * SHAPE["narrow"] * (2 + SHAPE["outputs"])
    served = [SHAPE["wide"]] * (SHAPE["features"] + 1) + of_stack * SHAPE["stacks"]
    roots = Layers.of(roots.repeat(served, axis=1))

    def objective(part):
        cases = zip(passes, slopes, strict=True)
        return sum(slope @ outputs(net, at, on) for (at, on, _), slope in cases if at[0] == part)

    for layer, name in enumerate(Layers._fields):
        found, expected = [], []
        for case in rng.choice(len(passes), 25):
            (part, stack), features, _ = passes[case]
            index = [part, *(rng.integers(size) for size in net[layer].shape[1:])]
            index[1] = rng.choice(features) if name == "first" else stack if layer > 1 else index[1]
            index = tuple(index)
            weight, before = net[layer][index], objective(part)
            net[layer][index] -= 1e-7  # downwards, since a sum of exactly 0 counts as off
            expected.append((before - objective(part)) / 1e-7)
            net[layer][index] = weight
            decay = DECAY * weight if layer < 3 else 0
            found.append(
                ((after[layer][index] - weight) / RATES[layer] + decay) * roots[layer][index]
            )
        assert np.abs(expected).max() > 0.05, name
        assert found == pytest.approx(expected, rel=0.02, abs=0.02 * np.abs(expected).max()), name
