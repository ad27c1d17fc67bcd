import pickle

import numpy as np
import pytest

from stud8 import Action, Hand, Rules, Stud8Error


def test_the_defaults_are_full_tilts():
    assert Rules.named("full-tilt") == Rules() == Rules(ante=40, bring_in=50, small_bet=200)


def test_open_pair_has_a_half_bring_in_the_big_bet_and_the_best_board_first():
    assert Rules.named("open-pair", small_bet=1000, cap=5) == Rules(
        ante=200,
        bring_in=500,
        small_bet=1000,
        big_bet=2000,
        cap=5,
        open_pair_big_bet=True,
        first_to_show="best_board",
    )


@pytest.mark.parametrize(("small_bet", "ante", "bring_in"), [(2, 1, 1), (19, 3, 4)])
def test_fractions_round_down_to_at_least_one_chip(small_bet, ante, bring_in):
    rules = Rules.named("full-tilt", small_bet)
    assert (rules.ante, rules.bring_in) == (ante, bring_in)


@pytest.mark.parametrize(
    "fields",
    [
        {"ante": -1},
        {"bring_in": 0},
        {"bring_in": 200},
        {"big_bet": 199},
        {"big_bet": 2**63},
        {"cap": 0},
        {"cap": 9},
        {"first_to_show": "dealer"},
        {"short_all_in": "full_bet"},
    ],
)
def test_impossible_rules_name_the_field(fields):
    with pytest.raises(Stud8Error, match=next(iter(fields))):
        Rules(**fields)


@pytest.mark.parametrize("fields", [{"ante": 0.4}, {"cap": True}, {"open_fold": "no"}])
def test_a_wrong_type_names_the_field(fields):
    with pytest.raises(TypeError, match=next(iter(fields))):
        Rules(**fields)


def test_an_unknown_rule_set_lists_the_known_ones():
    with pytest.raises(Stud8Error, match="'full-tilt' or 'open-pair'"):
        Rules.named("razz")


def test_rules_hold_plain_ints_and_pickle():
    rules = Rules(ante=np.int8(3), open_fold=True)
    assert type(rules.ante) is int
    assert pickle.loads(pickle.dumps(rules)) == rules


@pytest.mark.parametrize(("field", "value"), [("cap", 1000), ("ante", -5), ("small_bet", 0)])
def test_rules_that_were_tampered_with_never_reach_the_engine(field, value):
    rules = Rules()
    object.__setattr__(rules, field, value)
    with pytest.raises(Stud8Error, match="changed"):
        Hand(rules, [100, 100])


def test_an_action_prints_as_its_name():
    assert f"{Action.CALL:>5} {Action.RAISE!s} {Action.FOLD:d}" == " CALL RAISE 0"
