from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from support import assert_uniform, dealt, play

from stud8 import Card, Range, Stud8Error, card_mask, equity
from stud8.bots import sample
from stud8.odds.views import down_card_weights

MINE, THEIRS = "As 2s 3s 4d 9h 5c Jc", "Kd Kh Qc 7c 7d 8d Th"


def on_street(street):
    hand = dealt(MINE, THEIRS)
    while hand.street < street:
        play(hand, "c")
    return hand


def test_weights_by_down_cards_mean_what_the_same_range_in_text_does():
    view = on_street(5).view(0)
    in_text = equity(view, ranges={1: "KdKh*, AhAd*@25"})
    for weights in (
        {"Kd Kh": 4, "ad, AH": 1, "2c 2d": 0},
        {(Card("Kh"), Card("Kd")): 0.5, (45, 46): np.float32(0.5), ("Ah", "Ad"): 0.25},
        {"Kd Kh": 4e307, "Ah Ad": 1e307, "As Ac": 1e307, "7c 7h": 1e307},  # the last two are seen
    ):
        assert equity(view, ranges={1: weights})[0].equity == pytest.approx(in_text[0].equity)


def test_on_seventh_street_weights_are_of_three_down_cards_or_of_the_first_two():
    view = on_street(7).view(0)
    assert equity(view, ranges={1: {"Kd Kh 7s": 3, "Kd 2h Th": 1}})[0].equity == 0.625
    assert equity(view, ranges={1: {"Kd Kh": 1}}) == equity(view, ranges={1: "KdKh*"})
    assert equity(view, ranges={1: THEIRS}).deals == 1


def test_a_sample_takes_three_down_cards_in_any_order_but_keeps_a_named_seventh_last():
    view = on_street(7).view(0)

    def down_cards(given, seed):
        cards = sample(view, {1: given}, seed=seed).cards[1]
        return tuple(map(str, (*cards[:2], cards[6])))

    drawn = Counter(down_cards({"Kd Kh Th": 1}, seed) for seed in range(600))
    assert_uniform(drawn, list(permutations(["Kd", "Kh", "Th"])))
    assert {down_cards("KK*|***T", seed)[2] for seed in range(50)} == {"Tc", "Td", "Th", "Ts"}


def test_weights_for_a_seat_leave_out_only_the_public_cards():
    hand = on_street(6)
    expected = {card_mask("As Ah"): 1, card_mask("Kd Kh"): 0.5}
    for given in (
        "AsAh*, KdKh*@50",
        Range("[As,4d]Ah*, KdKh*@50"),
        {"AsAh": 2, "KdKh": 1, "4dAh": 1},
    ):
        for seen in (hand, hand.view(0), hand.view(1)):
            assert down_card_weights(seen, 1, given) == expected


def test_on_seventh_street_three_cards_weigh_as_much_as_the_hole_cards_among_them():
    weights = down_card_weights(on_street(7), 1, "KK*")
    assert len(weights) == 6 * 40 + 4
    assert (weights[card_mask("Kd Kh Ks")], weights[card_mask("Kd Kh As")]) == (3, 1)
    assert down_card_weights(on_street(7), 1, THEIRS) == {card_mask("Kd Kh Th"): 1}


@pytest.mark.parametrize(
    ("weights", "error", "message"),
    [
        ({}, Stud8Error, "the range of seat 1 is empty"),
        ({"Kd Kh": 0}, Stud8Error, "no hand has a weight above 0"),
        ({"Kd Kh": -1}, Stud8Error, "the weight of 'Kd Kh' must be finite and 0 or more, not -1"),
        ({"Kd Kh": float("nan")}, Stud8Error, "not nan"),
        ({"Kd Kh": 10**400}, Stud8Error, "too large"),
        ({"Kd Kh": "1"}, TypeError, "is '1', no number"),
        ({"Kd Kx": 1}, Stud8Error, "in the range of seat 1, unknown card 'Kx'"),
        ({5: 1}, TypeError, "in the range of seat 1, cards are text"),
        ({"Kd Kh": 1, "Kd": 1}, Stud8Error, "has 'Kd', but all its hands must be two down cards"),
        ({"Kd Kh Qc": 1}, Stud8Error, "that seat has two: leave out its up cards, Qc 7c 7d"),
        ({"As Kh": 1, "2s Kd": 1}, Stud8Error, "every combination .* has a card that is taken"),
    ],
    ids=range(11),
)
def test_bad_weights_are_refused_with_their_cause(weights, error, message):
    for function in (lambda view, ranges: equity(view, ranges=ranges), sample):
        with pytest.raises(error, match=message):
            function(on_street(5).view(0), {1: weights})
