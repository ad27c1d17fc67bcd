from collections import Counter
from itertools import permutations

import pytest
from support import assert_uniform, call_down, dealt, play

from stud8 import Range, Stud8Error
from stud8.bots import sample


@pytest.fixture
def view():
    return play(dealt("As 2s 3s 4d", "Kd Kh Qc Ah", "6c 6d 8h 8s"), "ccc").view(0)


def holes(hand, seat):
    return tuple(map(str, hand.cards[seat][:2]))


def test_a_sample_fits_the_view_and_the_range_and_plays_on(view):
    for seed in range(50):
        hand = sample(view, {1: Range("[K,Q]s$WQ|A")}, seed=seed)
        assert hand.view(0) == view
        assert {"Ks", "Qs"} & set(holes(hand, 1))
        assert sum(call_down(hand).payoffs) == 0


def test_seats_are_drawn_together_and_every_deal_is_equally_likely(view):
    hands = (sample(view, {1: "KK*", 2: "[K,A][K,A]8"}, seed=seed) for seed in range(8000))
    kings, aces = ["Kc", "Kd", "Kh", "Ks"], ["Ac", "Ad"]
    deals = [cards for cards in permutations(kings + aces, 4) if set(cards[:2]) <= set(kings)]
    assert_uniform(Counter(holes(hand, 1) + holes(hand, 2) for hand in hands), deals)


def test_weights_count_and_so_do_the_cards_that_the_viewer_sees(view):
    hands = (sample(view, {1: "AAQ, KKQ@25"}, seed=seed) for seed in range(4000))
    aces = sum(holes(hand, 1)[0][0] == "A" for hand in hands)
    assert aces / 4000 == pytest.approx(1 / (1 + 6 / 4), abs=0.03)


def test_a_seed_repeats_a_sample_and_no_range_changes_nothing(view):
    assert len({sample(view, {1: "$L$L*"}, seed=seed).cards for seed in (1, 1, 2)}) == 2
    assert sample(view, {}, seed=3).cards == view.sample(seed=3).cards
    assert sorted(holes(sample(view, {1: "Kd Kh Qc"}), 1)) == ["Kd", "Kh"]


@pytest.mark.parametrize(
    ("ranges", "message"),
    [
        ({1: "AAK"}, "seat 1 shows Qc Ah, which fits no hand of the range 'AAK'"),
        ({1: "KKQ|Ad"}, "fits no hand"),
        ({1: "KKQ|Ah2c"}, "fits no hand"),
        ({1: "AhKQ"}, "fits no hand"),
        ({1: "AsKQ"}, "the card As is in both seat 0 and the range of seat 1"),
        ({1: "AA*", 2: "AA*"}, "is in both|dealt together"),
        ({0: "***"}, "knows the hole cards of seat 0"),
        ({3: "***"}, "a seat must be from 0 to 2"),
    ],
)
def test_a_range_that_contradicts_the_view_is_refused(view, ranges, message):
    with pytest.raises(Stud8Error, match=message):
        sample(view, ranges)


def test_a_wrong_type_is_a_type_error(view):
    for arguments in ((view, ["AA*"]), (view, {1: 5}), (view.sample(), {})):
        with pytest.raises(TypeError):
            sample(*arguments)
