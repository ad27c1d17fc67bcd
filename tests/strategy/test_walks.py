"""Learning from whole ranges, against the solver."""

from itertools import count

import pytest

import stud8
from stud8 import Rake, Rules
from stud8.engine.internal import rewound
from stud8.strategy import load
from stud8.strategy.learner import Game
from stud8.strategy.trainer import Schedule, Trainer


def leaves_wide_ranges(hand):
    """After many raises, too few of a walk's candidates are left to stand for a range."""
    return sum(street < 6 and action > 1 for street, _, action in hand.moves) <= 3


@pytest.mark.parametrize(
    ("rules", "stacks"),
    [(Rules(), [20_000] * 2), (Rules(cap=2, rake=Rake(10)), [20_000, 1500])],
)
def test_a_walk_values_a_spot_as_the_solver_does(rules, stacks):
    pro = load()
    trainer = Trainer([Game(rules, stacks, (None, None), 1)], 0, Schedule((1, 1), (1, 1), 0), 1)
    trainer.begin(pro)
    trainer.run(1)
    dealt = (
        stud8.play_hand([pro] * 2, rules=rules, stacks=stacks, seed=1, number=n) for n in count()
    )
    hands = (hand for hand in dealt if hand.moves[-1][0] == 7 and leaves_wide_ranges(hand))
    for hand in next(hands), next(hands):
        spot = rewound(hand, [street for street, _, _ in hand.moves].index(6))
        exact = stud8.solve(spot, locks={0: pro, 1: pro}, threads=1).values[spot.actor]
        exact += spot.starting_stacks[spot.actor] - spot.stacks[spot.actor]  # from here on
        found = trainer.learner.study_walks(hand, 150, trainer.schedule.at(0))
        assert found == pytest.approx(exact / rules.big_bet, abs=0.08)


def test_a_spot_with_three_players_left_is_not_walked():
    game = Game(Rules(), [20_000] * 3, (None,) * 3, 1)
    trainer = Trainer([game], 0, Schedule((1, 1), (1, 1), 0), 1)
    with pytest.raises(stud8.Stud8Error, match="one of the last two"):
        trainer.learner.study_walks(
            stud8.play_hand(["call"] * 3, seed=1), 1, trainer.schedule.at(0)
        )
