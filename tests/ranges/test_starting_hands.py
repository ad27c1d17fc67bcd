from itertools import pairwise

import pytest

from stud8 import Range, card_mask, equity
from stud8.ranges.starting_hands import kind_of, starting_hands


def test_every_hand_has_one_place_in_the_order_of_equity():
    ranking = starting_hands()
    assert len({kind_of(card_mask(hand.cards)) for hand in ranking}) == len(ranking) == 1755
    assert (sum(hand.combinations for hand in ranking), ranking[-1].top) == (22_100, 1)
    assert all(a.equity >= b.equity and a.top < b.top for a, b in pairwise(ranking))
    assert (str(ranking[0].cards), ranking[0].combinations) == ("(As, Ah, Ad)", 4)


def test_the_equities_are_against_two_random_hands():
    for hand in starting_hands()[::250]:
        fresh = equity([hand.cards, "", ""], trials=200_000, seed=1)[0]
        assert hand.equity == pytest.approx(fresh.equity, abs=0.01)
    mean = sum(hand.equity * hand.combinations for hand in starting_hands()) / 22_100
    assert mean == pytest.approx(1 / 3, abs=0.005)


def test_a_percentage_is_that_share_of_all_hands_from_the_top():
    best = Range("20%")
    assert best.combinations / 66_300 == pytest.approx(0.2, abs=0.001)
    for hand in starting_hands():
        if abs(hand.top - 0.2) > 0.001:
            assert best.weight(hand.cards) == best.weight(hand.cards[::-1]) == (hand.top < 0.2)


def test_percentages_combine_like_any_other_range():
    band = dict(Range("10-12.5%").hands())
    assert band == dict(Range("12.5%!10%").hands()) == dict(Range("10% - 12.5%").hands())
    assert Range("100%:**K").combinations == Range("**K").combinations
    assert Range("5%@50|9h").weight("As Ah 2c 9h") == 0.5
