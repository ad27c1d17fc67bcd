from statistics import fmean, stdev

import pytest
from support import call_down, dealt, play

from stud8 import Action, Stud8Error
from stud8.bots import action_values

NUTS = ("As 2s 3s 4s 5s 9d Td", "Kd Kh Qc Jh 9c 9h 2c")


def test_a_fold_loses_what_is_in_and_a_lock_wins_what_is_called():
    view = play(dealt(*NUTS), "cc cc cc cc r").view(0)
    values = action_values(view, policy="call", seed=1)
    assert values == {Action.FOLD: -3, Action.CALL: 23, Action.RAISE: 43}


def test_native_rollouts_agree_with_python_ones():
    view = play(dealt("As 2s 3s", "Kd Kh Qc", "7c 7d 9h"), "cr").view(2)
    payoffs = [call_down(view.sample(seed=seed)).payoffs[2] for seed in range(20_000)]
    native = action_values(view, policy="call", rollouts=200_000, seed=1)[Action.CALL]
    assert native == pytest.approx(fmean(payoffs), abs=4 * stdev(payoffs) / len(payoffs) ** 0.5)


def test_a_seed_repeats_the_values():
    view = dealt(*NUTS).view(0)
    values = [action_values(view, policy="random", seed=seed) for seed in (1, 1, 2)]
    assert values[0] == values[1] != values[2]


def test_bad_arguments_are_named():
    hand = dealt(*NUTS)
    with pytest.raises(Stud8Error, match="not the turn of seat 1"):
        action_values(hand.view(1))
    with pytest.raises(Stud8Error, match="rollouts"):
        action_values(hand.view(0), rollouts=0)
    with pytest.raises(TypeError, match="native"):
        action_values(hand.view(0), policy=lambda view: Action.CALL)
    with pytest.raises(TypeError, match="View"):
        action_values(hand)
