"""A stranger is read as a mixture of ways, which his hand chooses among."""

import random

import numpy as np
import pytest
from support import dealt, play, played_out, random_hand

from stud8 import Rules, infer, simulate
from stud8.bots import load
from stud8.cards.text import mask_of
from stud8.engine.internal import recorded_hand, rewound
from stud8.policy import posterior
from stud8.policy.policy import policy_of
from stud8.policy.reading import STRANGERS, Reading


def plainly(view, seat, bot):
    """Unscaled weights, by asking the bot's policy about every turn."""
    _, ((deal, gone),) = posterior.deals_of(view, seat)
    return posterior._weights(deal, seat, gone, policy_of(bot), posterior.trusting)


def views(count):
    rng = random.Random(1)
    for _ in range(count):
        hand = played_out(random_hand(rng), rng)
        moves = rng.choice([len(hand.moves), rng.randint(0, len(hand.moves))])
        yield rewound(hand, moves).view(rng.randrange(hand.players)), rng.randrange(hand.players)


def test_the_shared_turns_of_pro_give_what_asking_it_does():
    streets = set()
    for view, seat in views(60):
        held, weights = infer(view, seat, "pro"), plainly(view, seat, load("pro"))
        expected = posterior.holdings_of(weights, seat)
        assert np.array_equal(held.masks, expected.masks)
        assert np.allclose(held.weights, expected.weights, rtol=1e-9, atol=0)
        if len(weights) == 3:
            assert np.allclose(held._by_last_card, weights.ravel(), rtol=1e-9, atol=0)
        streets.add(view.street)
    assert streets == {3, 4, 5, 6, 7}


def test_each_way_is_bayes_rule_for_its_bot():
    for view, seat in views(15):
        ways = Reading(view, seat).ways()
        found = [plainly(view, seat, way.bot) for way in ways]
        odds = np.array([STRANGERS[way.bot.name][0] for way in ways]) * [w.sum() for w in found]
        assert [way.probability for way in ways] == pytest.approx(odds / odds.sum(), rel=1e-4)
        for way, weights in zip(ways, found, strict=True):
            expected = posterior.holdings_of(weights, seat).weights
            assert np.allclose(way.holdings.weights, expected, rtol=1e-4, atol=0)


def test_the_ways_add_up_to_the_default_reading():
    cards = ["As 2s 9h", "?? ?? ??", "?? ?? 3c"]
    hidden = recorded_hand(Rules(), [900] * 3, cards, actions=[2], openers={3: 2}).view(0)
    for view, seat in [*views(15), (hidden, 2)]:
        mixed = sum(way.probability * way.holdings.weights for way in Reading(view, seat).ways())
        assert np.allclose(mixed, infer(view, seat).weights, rtol=1e-9, atol=0)


@pytest.mark.parametrize(
    ("letters", "name"),
    [("crc rc rc rc", "calling station"), ("crrrrc rrrrc rrrrc rrrrc", "maniac")],
)
def test_a_wild_line_on_a_poor_board_points_to_a_wild_player(letters, name):
    hand = play(dealt("Ks Kd 2c 9d Jh 7s", "3h 4d As Ah Ac 5c"), letters)
    reading = Reading(hand.view(1), 0)
    assert reading.ways()[0].bot.name == name
    assert [way.bot.name for way in reading.ways(least=1)] == [name]


def test_a_later_decision_asks_pro_nothing_again_and_no_hidden_card_matters():
    posterior._pros_turn.cache_clear()
    hands = [play(dealt(f"{own} 2c 9d", "3h 4d As Ah"), "crc r") for own in ("Ks Kd", "7s 6d")]
    assert infer(hands[0].view(1), 0) == infer(hands[1].view(1), 0)
    infer(hands[1].view(0), 0, "pro")
    assert posterior._pros_turn.cache_info().misses == 2
    infer(play(hands[0], "r").view(1), 0)
    assert posterior._pros_turn.cache_info().misses == 3


@pytest.mark.parametrize(
    ("bot", "least"), [("tight", 0), ("pro", 1), ("call", -0.3), ("raise", -0.6)]
)
def test_bits_better_than_blind(bot, least):
    hands, bits = [], []
    simulate([bot] * 4, 600, seed=3, on_hand=hands.append)
    for hand in [hand for hand in hands if hand.street >= 6][:200]:
        move = next(i for i, (street, _, _) in enumerate(hand.moves) if street == 6)
        viewer, seat = (spot := rewound(hand, move)).live[:2]
        held = infer(spot.view(viewer), seat)
        bits += [*np.log2(len(held) * held.weights[held.masks == mask_of(hand.cards[seat][:2])])]
    assert len(bits) > 50
    assert np.mean(bits) > least
