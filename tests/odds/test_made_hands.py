import pickle
from collections import Counter
from itertools import combinations
from math import sqrt

import pytest
from support import dealt

from stud8 import Card, Stud8Error, card_mask, equity, evaluate


def by_evaluating(hand, gone):
    cards = hand.split()
    deck = [card for card in range(52) if not card_mask([card]) & card_mask(f"{hand} {gone}")]
    ends = [evaluate([*cards, *rest]) for rest in combinations(deck, 7 - len(cards))]
    names = Counter(name for end in ends for name in (end.high.category, str(end.low)))
    return {name: count / len(ends) for name, count in names.items() if name != "None"}


def possible(made):
    return {name: chance for name, chance in (made.highs | made.lows).items() if chance}


def test_a_hand_alone_gets_the_exact_chance_of_each_high_and_low():
    result = equity(["As 2s 3s 4d"], dead="5c 5d")
    assert possible(result.made[0]) == pytest.approx(by_evaluating("As 2s 3s 4d", "5c 5d"))
    assert (result.exact, result.deals, result[0].equity) == (True, 15180, 1)
    assert result[0].makes_low == pytest.approx(sum(result.made[0].lows.values()))
    assert (len(result.made[0].highs), len(result.made[0].lows)) == (9, 56)
    assert str(result).splitlines()[:2] == [
        "Exact chances for As 2s 3s 4d, over 15,180 deals",
        "straight flush    0.29%",
    ]


def test_a_count_in_many_jobs_covers_every_run_out_once():
    made = equity(["As 2s"]).made[0]
    assert (made.deals, made) == (2_118_760, equity(["As 2s"], threads=1).made[0])
    assert round(made.highs["four of a kind"] * made.deals) == 2 * 1081 + 11 * 46


def test_the_chances_are_exact_even_where_the_equity_is_too_long_to_count():
    hands = ["As 2s 3s 4d", "Kd Kh Qc 5c", "4h 5h 6d 9s"]
    result = equity(hands, made=True, seed=1)
    assert (result.exact, [made.exact for made in result.made]) == (False, [True] * 3)
    assert possible(result.made[2]) == pytest.approx(by_evaluating(hands[2], " ".join(hands[:2])))
    assert equity(hands, trials=9).made is None


@pytest.mark.parametrize(
    ("hands", "options"),
    [
        (["As2s3s4d9h9c", "55K, 66K@20|QcQd"], {}),
        (["$W$W4d|9h5c", "[5,6]sAK|QcQd7c"], {"dead": "2h"}),
        (["As2s3s4d9h9c", "KdKhQc7c7d"], {"folded": 39}),
    ],
    ids=["a rival's range", "two ranges", "a community card"],
)
def test_the_chances_agree_with_the_equitys_own_figure_and_with_a_sample(hands, options):
    exact = equity(hands, made=True, exact=True, **options)
    sampled = equity(hands, made=True, trials=50_000, seed=1, **options)
    for row, made, guess in zip(exact, exact.made, sampled.made, strict=True):
        assert sum(made.lows.values()) == pytest.approx(row.makes_low)
        assert (guess.exact, guess.deals) == (False, 50_000)
        for name, chance in (made.highs | made.lows).items():
            error = sqrt(chance * (1 - chance) / 50_000)
            assert abs((guess.highs | guess.lows)[name] - chance) <= 5 * error + 1e-4, name


def test_a_hand_alone_is_sampled_if_that_is_asked_for_or_a_count_is_slow():
    assert equity(["As2s3s"], stderr=0.01, seed=1).deals == 2500
    assert equity(["As2s3s"], trials=300, seed=1).seed == 1
    assert not equity(["$L$L*"]).exact


@pytest.mark.parametrize(
    ("hands", "options", "cards"),
    [
        (["As 2s 3s 4d 9h", "Kd Kh Qc 7c 7d"], {"dead": "5c"}, 41),
        (["As 2s 3s 4d 9h 9c", "Kd Kh Qc 7c 7d 8d"], {"folded": 39}, 40),
    ],
    ids=["its own", "the community's"],
)
def test_the_equity_now_is_the_mean_of_those_after_each_next_card(hands, options, cards):
    result = equity(hands, next_card=True, **options)
    after = [each[0].equity for each in result.next_card.values()]
    assert (len(after), sum(after) / cards) == (cards, pytest.approx(result[0].equity))
    assert pickle.loads(pickle.dumps(result)) == result


def test_the_next_card_of_a_view_is_the_viewers_and_is_none_that_a_range_needs():
    view, options = dealt("As 2s 3s", "Kd Kh Qc").view(0), {"trials": 500, "seed": 1}
    after = equity(view, ranges={1: "KdKh*"}, next_card=True, **options).next_card
    assert len(after) == 46
    assert Card("Kd") not in after
    assert after[Card("4s")][0] == equity(["As 2s 3s 4s", "Kd Kh Qc"], **options)[0]


@pytest.mark.parametrize(
    ("hands", "message"),
    [(["As2s3s"], "add a rival"), (["As2s3s4s5s6s7s", "KdKhQc"], "has all its cards")],
)
def test_a_next_card_needs_a_rival_and_room(hands, message):
    with pytest.raises(Stud8Error, match=message):
        equity(hands, next_card=True)
