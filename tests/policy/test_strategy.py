import pickle
import random
from collections import Counter
from itertools import combinations

import pytest
from support import call_down, dealt, play, random_hand, turns

from stud8 import Action, Card, Hand, Rules, Stud8Error, View, low_value, simulate, solve
from stud8.advice.facts import best_possible_low
from stud8.bots import NativeBot, load
from stud8.cards import cpu
from stud8.engine.internal import rewound
from stud8.strategy import Strategy

DOUBT = 0.005


@pytest.fixture(scope="module")
def pro():
    return load("pro")


def test_pro_is_a_native_strategy_that_pickles_as_itself(pro):
    assert isinstance(pro, Strategy)
    assert isinstance(pro, NativeBot)
    assert pickle.loads(pickle.dumps(pro)) is pro
    assert len(pickle.dumps(pro)) < 200


def test_a_seed_gives_the_same_hands_on_every_cpu_path():
    chosen, results = cpu.path(), []
    try:
        for path in cpu.paths():
            cpu.use_path(path)
            results.append([simulate(["pro"] * n, 500, seed=1) for n in (2, 8)])
    finally:
        cpu.use_path(chosen)
    assert all(result == results[0] for result in results)


def test_its_mix_covers_the_legal_actions_under_any_rules(pro):
    rng = random.Random(1)
    for _ in range(150):
        for hand in turns(random_hand(rng), rng):
            view = hand.view(hand.actor)
            mix = pro.probabilities(view)
            assert tuple(mix) == view.legal_actions
            assert sum(mix.values()) == pytest.approx(1, abs=1e-12)
            assert mix[pro(view, seed=rng.getrandbits(32))] > 0
            assert view.to_call or not mix.get(Action.FOLD)


def test_it_plays_its_mix(pro):
    views = (Hand(Rules(), [9000] * 2, seed=seed) for seed in range(1000))
    views = (play(hand, "c").view(hand.actor) for hand in views)
    view = next(view for view in views if max(pro.probabilities(view).values()) < 0.7)
    counts = Counter(pro(view, seed=seed) for seed in range(4000))
    for action, probability in pro.probabilities(view).items():
        assert counts[action] / 4000 == pytest.approx(probability, abs=0.04)


def test_suits_and_the_size_of_a_chip_make_no_difference(pro):
    def mix(cards, chip):
        rules = Rules(ante=4 * chip, bring_in=5 * chip, small_bet=20 * chip, big_bet=40 * chip)
        return pro.probabilities(play(Hand(rules, [900 * chip] * 2, cards=cards), "c").view(1))

    first = mix(["?? ?? 3c", "9h 5h Jd"], 1)
    assert mix(["?? ?? 3d", "5s 9s Jc"], 10**9) == pytest.approx(first)


def test_it_gives_up_a_draw_whose_cards_are_dead(pro):
    def fold_chance(doors, cards):
        seats = ["?? ?? 2c", *(f"?? ?? {door}" for door in doors.split()), cards]
        hand = play(Hand(Rules(), [9000] * 8, cards=seats), "c fffff r")
        return pro.probabilities(hand.view(7))[Action.FOLD]

    hands = [f"{a}s {b}s {c}s" for a, b, c in combinations("AQJ753", 3)]
    live = sum(fold_chance("4h 6d 8c 9h Td Kh", cards) for cards in hands)
    dead = sum(fold_chance("4s 6s 8s 9s Ts Kh", cards) for cards in hands)
    assert live + 2 < dead


def test_with_the_only_possible_low_it_bets_and_raises_where_the_solver_does(pro):
    hands = []
    simulate([pro, pro], 1500, seed=1, on_hand=hands.append)
    views = [
        rewound(hand, move).view(seat)
        for hand in hands
        for move, (street, seat, _) in enumerate(hand.moves)
        if street >= 6
    ]
    shares = [
        pro.probabilities(view)[Action.RAISE]
        for view in views
        if Action.RAISE in view.legal_actions
        and low_value(view.mask)
        and not best_possible_low(view, 1 - view.seat)
        and solve(view, gap=0.005).probabilities(view.cards)[Action.RAISE] > 0.9
    ]
    assert len(shares) > 15
    assert sum(shares) / len(shares) > 0.9


def likelihood(pro, hand, seat, down):
    """Of the seat's actions with these down cards, from `probabilities` alone."""
    cards = [[None, None, *board] for board in hand.boards]
    cards[seat] = [*down[:2], *hand.boards[seat], *down[2:]]
    again, chance = Hand(hand.rules, hand.starting_stacks, cards=cards), 1
    for action in hand.actions:
        if again.actor == seat:
            chance *= DOUBT + (1 - DOUBT) * pro.probabilities(again.view(seat))[action]
        again.act(action)
    return chance


@pytest.mark.parametrize("actions", ["crrc rc", "cc cc rc crc rr"])
def test_a_range_follows_from_bayes_rule(pro, actions):
    hand = play(dealt("As 2s 3h 7c Kd 9s 4d", "Qd Qc 6d 5d Jh 8c Ts", ante=2), actions)
    weights = pro.range(hand.view(1), 0)
    seen = {*hand.view(1).cards, *hand.boards[0]}
    assert len(weights) == len([*combinations(range(52 - len(seen)), 3 if hand.street == 7 else 2)])
    assert sum(weights.values()) == pytest.approx(1)
    assert all(isinstance(card, Card) and card not in seen for key in weights for card in key)
    assert all(list(key) == sorted(key, reverse=True) for key in weights)

    def expected(key):
        orders = [key] if len(key) == 2 else [key[i:] + key[:i] for i in range(3)]
        return sum(likelihood(pro, hand, 0, order) for order in orders)

    keys = random.Random(1).sample(sorted(weights), 60)
    scale = weights[keys[0]] / expected(keys[0])
    assert [weights[key] for key in keys] == pytest.approx(
        [scale * expected(key) for key in keys], rel=1e-4, abs=0
    )


def test_every_play_leaves_every_holding_some_weight(pro):
    rng = random.Random(2)
    for _ in range(25):
        hand = random_hand(rng)
        views = [hand.view(0) for _ in turns(hand, rng)] + [hand.view(0)]
        weights = pro.range(rng.choice(views), rng.randrange(hand.players))
        assert min(weights.values()) > 0
        assert sum(weights.values()) == pytest.approx(1)


def test_a_community_card_leaves_two_down_cards(pro):
    hand = call_down(Hand(Rules(), [9000] * 8, seed=1))
    assert hand.community is not None
    assert {len(key) for key in pro.range(hand.view(0), 3)} == {2}


def test_a_posterior_reads_only_public_cards(pro):
    hand = play(dealt("As 2s 3h 7c", "Qd Qc 6d 5d"), "rc r")
    other = play(dealt("Kh Kd 3h 7c", "Qd Qc 6d 5d"), "rc r")
    assert len(pro.range(hand.view(0), 0)) == 48 * 47 // 2
    assert pro.range(hand.view(0), 0) == pro.range(other.view(0), 0)
    assert pro.range(hand.view(0), 0) != pro.range(hand.view(1), 0)


def test_a_bad_question_names_its_cause(pro):
    view = View(Rules(), [900, 900], seat=1, cards=["?? ?? 2c", "As Ks Qs"])
    with pytest.raises(Stud8Error, match="not the turn of seat 1"):
        pro.probabilities(view)
    with pytest.raises(Stud8Error, match="seat must be from 0 to 1"):
        pro.range(view, 2)
    with pytest.raises(TypeError, match="view must be a View, not Hand"):
        pro.range(view.sample(), 0)
    with pytest.raises(Stud8Error, match="has no weights"):
        Strategy.__new__(Strategy).range(view, 0)
