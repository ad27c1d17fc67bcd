import base64
import copy
import dataclasses
import pickle
import random
from itertools import combinations, pairwise

import pytest
from pokerkit import EightOrBetterLowHand, StandardHighHand

from stud8 import (
    Card,
    Evaluation,
    High,
    Low,
    Stud8Error,
    card_mask,
    evaluate,
    high_value,
    low_value,
)

RISING = [
    ("7c 5d 4h 3s 2c", "seven high", "7c 5d 4h 3s 2c"),
    ("Ac Kd Qh Js 9c 3d 2d", "ace high", "Ac Kd Qh Js 9c"),
    ("6c 6d Ah 9s 8c 3d 2d", "a pair of sixes", "6d 6c Ah 9s 8c"),
    ("Qc Qd 5h 5s 4c 4d 2d", "two pair, queens and fives", "Qd Qc 5s 5h 4d"),
    ("Qc Qd 5h 5s 4c 4d Ad", "two pair, queens and fives", "Qd Qc 5s 5h Ad"),
    ("9c 9d 9h As Kc 4d 2d", "three of a kind, nines", "9h 9d 9c As Kc"),
    ("Ac 2d 3h 4s 5c Kd Kh", "a five-high straight", "5c 4s 3h 2d Ac"),
    ("Ks Qh 8s 7d 6c 5h 4c", "an eight-high straight", "8s 7d 6c 5h 4c"),
    ("Ac Kd Qh Js Tc 9d 8d", "an ace-high straight", "Ac Kd Qh Js Tc"),
    ("9h 8h 7h 6h 5c 3h 2h", "a nine-high flush", "9h 8h 7h 6h 3h"),
    ("Kh 8h 5c 4h 3h 2s Ah", "an ace-high flush", "Ah Kh 8h 4h 3h"),
    ("2c 2d 2h As Ac Kd Kh", "a full house, twos full of aces", "2h 2d 2c As Ac"),
    ("7c 7d 7h 6s 6c 6d Ah", "a full house, sevens full of sixes", "7h 7d 7c 6s 6d"),
    ("3c 3d 3h 3s Kc Kd Ah", "four of a kind, threes", "3s 3h 3d 3c Ah"),
    ("Ad 2d 3d 4d 5d 6s Kd", "a five-high straight flush", "5d 4d 3d 2d Ad"),
    ("As Ks Qs Js Ts 9s Ah", "a royal flush", "As Ks Qs Js Ts"),
]


def names(cards):
    return " ".join(map(str, cards))


@pytest.mark.parametrize(("cards", "words", "five"), RISING)
def test_a_high_has_a_name_and_five_cards(cards, words, five):
    high = evaluate(cards).high
    assert (str(high), names(high.cards)) == (words, five)


def test_better_highs_compare_greater():
    assert all(evaluate(a[0]).high < evaluate(b[0]).high for a, b in pairwise(RISING))


def test_suits_never_rank_hands():
    assert evaluate("As Ks 9s 5s 2s") == evaluate("Ac Kc 9c 5c 2c")


def test_lows_compare_from_the_top_card_down():
    assert evaluate("7c 6d 5h 4s 3c").low > evaluate("8c 4d 3h 2s Ac").low


def test_straights_and_flushes_do_not_spoil_a_low():
    low = evaluate("Kh 8h 5h 4h 3h 2h Ah").low
    assert (str(low), names(low.cards)) == ("5-4-3-2-A", "5h 4h 3h 2h Ah")


@pytest.mark.parametrize("cards", ["9c 4d 3h 2s Ac", "4c 4d 3h 3s 2c 2d Ac", "Ac 2c 3c 4c"])
def test_a_low_needs_five_ranks_of_eight_or_under(cards):
    assert evaluate(cards).low is None
    assert low_value(card_mask(cards)) == 0


def test_fewer_than_five_cards_make_no_straight_or_flush():
    boards = ["2c", "5c 4c 3c 2c", "Ac", "Ac 2d", "2c 2d", "3c 3d 2c 2d", "2c 2d 2h", "2c2d2h2s"]
    assert all(evaluate(a).high < evaluate(b).high for a, b in pairwise(boards))


def test_the_values_never_change():
    mask = card_mask("Qc Qd 5h 5s 4c 3d 2d")
    assert high_value(mask) == 2 << 26 | (1 << 10 | 1 << 3) << 13 | 1 << 2
    assert low_value(card_mask("5c 4c 3c 2c Ad")) == 224


def test_a_hand_is_worth_its_best_five_cards():
    rng = random.Random(1)
    for _ in range(2000):
        cards = rng.sample(range(rng.choice([12, 24, 52])), rng.choice([6, 7]))
        best, fives = evaluate(cards), [card_mask(five) for five in combinations(cards, 5)]
        assert best.high.value == max(map(high_value, fives))
        assert best.high.value == high_value(card_mask(best.high.cards))
        assert (best.low.value if best.low else 0) == max(map(low_value, fives))


@pytest.mark.parametrize(
    ("value", "theirs"), [(high_value, StandardHighHand), (low_value, EightOrBetterLowHand)]
)
def test_random_hands_rank_as_in_pokerkit(value, theirs):
    rng = random.Random(2)
    decks = [range(52), [*range(24), *range(48, 52)], range(0, 52, 2)]
    hands = ["".join(str(Card(c)) for c in rng.sample(rng.choice(decks), 7)) for _ in range(900)]
    ranked = sorted((value(card_mask(hand)), hand) for hand in hands)
    ranked = [(ours, theirs.from_game_or_none(hand)) for ours, hand in ranked]
    assert all((ours == 0) == (hand is None) for ours, hand in ranked)
    for (a, first), (b, second) in pairwise(item for item in ranked if item[0]):
        assert first == second if a == b else first < second


@pytest.mark.parametrize("value", [high_value, low_value])
@pytest.mark.parametrize("mask", [0, -1, 2**64, 1 << 13, 0xFF, 10**5000], ids=range(6))
def test_an_impossible_mask_is_refused(value, mask):
    with pytest.raises(Stud8Error, match="impossible mask"):
        value(mask)


@pytest.mark.parametrize("mask", ["As", 1.0, None, True])
def test_a_mask_is_an_integer(mask):
    with pytest.raises(TypeError, match="card_mask"):
        high_value(mask)


@pytest.mark.parametrize("cards", ["", range(8)])
def test_a_hand_has_one_to_seven_cards(cards):
    with pytest.raises(Stud8Error, match="1 to 7 cards"):
        evaluate(cards)


FLUSH_AND_WHEEL = "Kh 8h 5c 4h 3h 2s Ah"
PICKLED_BY_0_1 = (
    "gASVuAAAAAAAAACME3N0dWQ4LmNhcmRzLnJhbmtpbmeUjApFdmFsdWF0aW9ulJOUKYGUXZQoaACMBEhpZ2iUk5QpgZRd"
    "lChKRhgAFCiMEHN0dWQ4LmNhcmRzLnRleHSUjARDYXJklJOUSzKFlIGUaAtLLoWUgZRoC0sahZSBlGgLSwqFlIGUaAtL"
    "BoWUgZR0lGViaACMA0xvd5STlCmBlF2UKEvgKGgLSwyFlIGUaBNoFWgLSwOFlIGUaA10lGViZWIu"
)


def test_an_evaluation_comes_whole_out_of_a_copy_or_a_pickle_of_any_release():
    best = evaluate(FLUSH_AND_WHEEL)
    pickles = pickle.dumps(best), base64.b64decode(PICKLED_BY_0_1)
    for twin in (copy.deepcopy(best), *map(pickle.loads, pickles)):
        assert (twin, hash(twin)) == (best, hash(best))
        assert repr(twin) == (
            "Evaluation(high=<High an ace-high flush: Ah Kh 8h 4h 3h>, "
            "low=<Low 5-4-3-2-A: 5c 4h 3h 2s Ah>)"
        )


def test_an_evaluation_is_a_frozen_dataclass():
    best = evaluate(FLUSH_AND_WHEEL)
    assert dataclasses.asdict(best)["low"] == {"value": 224, "cards": best.low.cards}
    assert dataclasses.replace(best, low=None) == evaluate("Ah Kh 8h 4h 3h")
    assert best.__replace__(low=None) == evaluate("Ah Kh 8h 4h 3h")  # as copy.replace calls it
    for item, name in ((best, "low"), (best.high, "value"), (best.low, "cards")):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(item, name, None)


def test_an_evaluation_can_be_matched_by_position():
    match evaluate(FLUSH_AND_WHEEL):
        case Evaluation(High(_, five), Low(224)):
            assert names(five) == "Ah Kh 8h 4h 3h"
        case other:
            pytest.fail(f"{other} fits no pattern")


def test_a_high_and_a_low_do_not_compare():
    best = evaluate(FLUSH_AND_WHEEL)
    assert best.high != High(224, "As") != best.low != 224
    with pytest.raises(TypeError):
        assert best.high < best.low
