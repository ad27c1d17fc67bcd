from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from support import assert_uniform, dealt, play

from stud8 import Card, Holdings, Range, Stud8Error, equity, solve
from stud8.bots import action_values, sample
from stud8.ranges.seats import holdings_of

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
    expected = dict(Holdings({"As Ah": 1, "Kd Kh": 0.5}))
    for given in (
        "AsAh*, KdKh*@50",
        Range("[As,4d]Ah*, KdKh*@50"),
        {"AsAh": 2, "KdKh": 1, "4dAh": 1},
        Holdings({"AsAh": 2, "KdKh": 1, "4dAh": 1}),
    ):
        for seen in (hand, hand.view(0), hand.view(1)):
            assert dict(holdings_of(given, seen, 1)) == pytest.approx(expected)


def test_on_seventh_street_three_cards_weigh_as_much_as_the_hole_cards_among_them():
    weights = holdings_of("KK*", on_street(7), 1)
    assert len(weights) == 6 * 40 + 4
    assert (weights["Kd Kh Ks"], weights["Kd Kh As"]) == pytest.approx((3 / 252, 1 / 252))
    assert holdings_of(THEIRS, on_street(7), 1) == Holdings({"Kd Kh Th": 1})


def test_every_argument_that_takes_a_range_takes_each_of_its_four_forms():
    view, weights = on_street(6).view(on_street(6).actor), {"AhAd": 4, "JhJd": 1}
    rival, text = 1 - view.seat, "AhAd*, JhJd*@25"
    uses = [
        lambda given: equity(view, ranges={rival: given})[0].equity,
        lambda given: [sample(view, {rival: given}, seed=seed).cards for seed in range(20)],
        lambda given: dict(action_values(view, ranges={rival: given}, rollouts=50, seed=1)),
        lambda given: solve(view, {rival: given, view.seat: {"2c2d": 1}}, gap=0.1).values,
    ]
    for use in uses:
        for given in (Range(text), weights, Holdings(weights)):
            assert use(given) == use(text)


def test_holdings_stand_for_a_hand_with_no_other_cards_in_a_list():
    parts = [equity([holes, MINE])[0].equity for holes in ("Kd Kh Ks", "Ah 2h 3h")]
    weights = {"Kd Kh Ks": 3, "Ah 2h 3h": 1}
    for given in (weights, Holdings(weights)):
        row = equity([given, MINE])[0]
        assert row.hand == "2 holdings"
        assert row.equity == pytest.approx((3 * parts[0] + parts[1]) / 4)


@pytest.mark.parametrize(
    ("weights", "error", "message"),
    [
        ({}, Stud8Error, "in the range of seat 1, no hand has a weight"),
        ({"Kd Kh": 0}, Stud8Error, "no hand has a weight above 0"),
        ({"Kd Kh": -1}, Stud8Error, "the weight of 'Kd Kh' must be finite and at least 0, not -1"),
        ({"Kd Kh": float("nan")}, Stud8Error, "not nan"),
        ({"Kd Kh": 10**400}, Stud8Error, "must be finite"),
        ({"Kd Kh": "1"}, TypeError, "must be a number, not str"),
        ({"Kd Kx": 1}, Stud8Error, "in the range of seat 1, unknown card 'Kx'"),
        ({5: 1}, TypeError, "in the range of seat 1, cards are text"),
        ({"Kd Kh": 1, "Kd": 1}, Stud8Error, "two down cards, or all three, but one is 'Kd'"),
        ({"Kd Kh Qc": 1}, Stud8Error, "that seat has two: leave out its up cards, Qc 7c 7d"),
        ({"As Kh": 1, "2s Kd": 1}, Stud8Error, "every combination .* has a card that is taken"),
        ({"Kd Qc": 1}, Stud8Error, "every combination .* has a card that is taken"),
    ],
    ids=range(12),
)
def test_bad_weights_are_refused_with_their_cause(weights, error, message):
    for function in (lambda view, ranges: equity(view, ranges=ranges), sample):
        with pytest.raises(error, match=message):
            function(on_street(5).view(0), {1: weights})
