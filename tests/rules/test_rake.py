import pickle
import random
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from support import call_down, dealt, play, played_out, random_hand

import stud8
from stud8 import Hand, Rake, Rules, Stud8Error, Table
from stud8.engine.internal import recorded_hand

KINGS, QUEENS = "Kc Kd Kh Ks 9c 9d Tc", "Qc Qd Qh Qs 9h 9s Td"
SEVEN_LOW = "Ac 2c 3d 4d 7c Jc Jd"


def test_the_rake_is_a_share_of_all_the_pots_rounded_down_and_capped():
    rng = random.Random(1)
    for _ in range(1500):
        free = played_out(random_hand(rng), rng)
        rake = Rake(rng.choice([0, 2.5, 4.1, 5, 100]), rng.choice([None, 0, 7]), rng.randint(3, 7))
        rules = replace(free.rules, rake=rake)
        hand = Hand(rules, free.starting_stacks, seed=free.seed, number=free.number)
        for action in free.actions:
            hand.act(action)
        due = int(hand.pot * Fraction(str(rake.percent)) / 100) * (hand.street >= rake.from_street)
        due = due if rake.cap is None else min(due, rake.cap)
        assert sum(pot.rake for pot in hand.pots) == -sum(hand.payoffs) == due
        assert sum(event.amount for event in hand.events if event.kind == "rake") == due
        assert pickle.loads(pickle.dumps(hand)).payoffs == hand.payoffs


def test_it_comes_off_the_main_pot_and_then_each_side_pot_before_the_halves():
    hand = dealt(KINGS, SEVEN_LOW, QUEENS, stacks=[1, 50, 50], ante=50, rake=Rake(6))
    assert [(pot.amount, pot.rake) for pot in hand.pots] == [(3, 3), (98, 3)]
    assert (hand.pots[1].high, hand.pots[1].low) == ({2: 48}, {1: 47})


def test_an_uncalled_bet_and_a_hand_that_ends_early_pay_none():
    for from_street, rake in ((3, 10), (4, 0)):
        hand = play(dealt(SEVEN_LOW, KINGS, ante=10, rake=Rake(50, from_street=from_street)), "rf")
        assert hand.pots[0].rake == rake


def test_the_largest_pot_is_raked_exactly():
    rules = Rules(ante=10**12, bring_in=1, small_bet=10**12, big_bet=10**12, rake=Rake(99.9999))
    hand = Hand(rules, [10**15] * 8, seed=1)
    while not hand.is_over:
        hand.act(hand.legal_actions[-1])
    assert -sum(hand.payoffs) == hand.pot * 999_999 // 10**6


def test_a_recorded_rake_stands_in_place_of_the_rule():
    rules, cards = Rules(ante=50, rake=Rake(10)), [KINGS, QUEENS]
    assert [recorded_hand(rules, [50, 50], cards, rake=r).pots[0].rake for r in ([], [3])] == [
        10,
        3,
    ]


def test_equal_percentages_make_equal_rules_and_others_another_information_set():
    assert len({Rake(x) for x in (4.1, Decimal("4.10"), Fraction(41, 10), np.float32(4.1))}) == 1
    rakes = None, Rake(5), Rake(5, 9), Rake(5, from_street=4), Rake(6)
    assert len({Hand(Rules(rake=r), [900, 900], seed=1).view(0).key() for r in rakes}) == len(rakes)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((-1,), "from 0 to 100"),
        ((float("nan"),), "from 0 to 100"),
        ((10**400,), "from 0 to 100"),
        ((1 / 3,), "four decimal places"),
        ((5, -1), "the rake's cap"),
        ((5, None, 8), "from_street"),
    ],
)
def test_an_impossible_rake_is_refused(arguments, cause):
    with pytest.raises(Stud8Error, match=cause):
        Rake(*arguments)


def test_a_rake_of_the_wrong_type_is_refused():
    for make in (lambda: Rake("5"), lambda: Rake(True), lambda: Rules(rake=5)):
        with pytest.raises(TypeError, match="must be a"):
            make()


def test_a_table_is_raked_and_changes_its_stakes_from_the_next_hand():
    table = Table(Rules(rake=Rake(10)), seed=1)
    table.join("Ann", 9000), table.join("Bob", 9000)
    first = table.deal()
    table.rules = Rules.named("full-tilt", 1000)
    table = pickle.loads(pickle.dumps(table))
    assert call_down(table.hand).rules == first.rules
    assert call_down(table.deal()).pot == 2 * (200 + 250)
    assert sum(player.stack for player in table.players.values()) == 18_000 - 18
    assert [seen.view.rules.small_bet for seen in table.look_back("Ann")] == [200, 1000]


def test_an_environment_rewards_what_is_left():
    env = stud8.rl.VectorEnv(4, rules=Rules(rake=Rake(10)), seed=1)
    env.reset()
    total = sum(env.step(np.ones(4, int)).reward.sum() for _ in range(10))
    assert total == pytest.approx(-4 * 18 / 400)
