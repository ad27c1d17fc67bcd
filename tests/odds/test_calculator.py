import dataclasses
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from support import dealt, play, random_hand, turns

from stud8 import Card, Range, Stud8Error, equity

HANDS = ["As2s3s4d9h", "KdKhQc7c7d"]
FOLDED_ON_FOURTH = ("As 2s 3s 4d 9h 5c", "Jc Jd Th 2d", "Kd Kh Qc 7c 7d 8d", "6c 6d 8h 8s 2c Tc")


def figures(result):
    return [dataclasses.astuple(row)[1:] for row in result]


def on_sixth_street():
    hand = dealt(*FOLDED_ON_FOURTH, open_fold=True)
    while hand.street < 6:
        play(hand, "f" if (hand.street, hand.actor) == (4, 1) else "c")
    return hand


def test_hands_may_be_written_in_any_form():
    numbers = [[Card(hand[i : i + 2]) for i in range(0, 10, 2)] for hand in HANDS]
    for hands in (["as, 2S, 3♠, 4d, 9h", "[Kd Kh Qc 7c 7d]"], iter(numbers), np.array(numbers)):
        assert equity(hands) == equity(HANDS)


def test_a_result_is_frozen_prints_well_and_pickles():
    result = equity(HANDS)
    assert str(result).splitlines() == [
        "Exact equity, over 671,580 deals",
        "As 2s 3s 4d 9h   42.68%",
        "Kd Kh Qc 7c 7d   57.32%",
    ]
    assert str(equity(HANDS, trials=1000, seed=5)).startswith(
        "Sampled equity, over 1,000 trials of seed 5, with standard errors\n"
    )
    assert str(equity(["AsKsQsJsTs", "2c2d9h9cKh"], trials=50_000)).endswith("+/- 0.002%")
    assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(dataclasses.FrozenInstanceError):
        result[0].equity = 1


def test_equity_does_not_load_numpy():
    code = "import stud8, sys; stud8.equity(['AA*', 'KK*'], trials=9); exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("hands", "options", "message"),
    [
        ([], {}, "1 to 8 hands, not 0"),
        (iter(lambda: "", None), {}, "1 to 8 hands, not more"),
        (["As2s3s", "KdAsQc"], {}, "the card As is in both 'As 2s 3s' and 'Kd As Qc'"),
        (["As2sAs", "KdKhQc"], {}, "the card As appears twice"),
        (HANDS, {"dead": "7d"}, "7d is in both 'Kd Kh Qc 7c 7d' and the dead cards"),
        (HANDS, {"community": "9h"}, "9h is in both .* and the community card"),
        (HANDS, {"community": "9s 9c"}, "not one card"),
        (["As2s3s4s5s6s7s8s", "Kd"], {}, "at most seven cards, not the 8"),
        (["As2s3s4s5s6s7s", "Kd"], {"community": "8s"}, "so 8s can't be its seventh"),
        (HANDS, {"folded": 40}, "too few cards left: 2 hands need 13, and 40 of the 52"),
        (["As2s3s4s5s6s7s", *[""] * 7], {}, "too few cards left: 8 hands need 56, as 'As"),
        (HANDS, {"folded": -1}, "folded must be from 0"),
        (HANDS, {"exact": True, "trials": 9}, "can't go with an exact count"),
        (HANDS, {"exact": True, "stderr": 0.1}, "can't go with an exact count"),
        (HANDS, {"trials": 0}, "trials must be from 1"),
        (HANDS, {"stderr": 0}, "stderr must be from 0.000001 to 1"),
        (HANDS, {"stderr": float("nan")}, "stderr must be from"),
        (HANDS, {"stderr": 10**400}, "stderr must be from"),
        (HANDS, {"seed": -1}, "seed must be from"),
        (HANDS, {"threads": 0}, "threads must be from"),
        (HANDS, {"ranges": {1: "AA*"}}, "goes with a view"),
    ],
)
def test_bad_input_is_refused_with_its_cause(hands, options, message):
    with pytest.raises(Stud8Error, match=message):
        equity(hands, **options)


@pytest.mark.parametrize(
    ("hands", "options"),
    [
        ("As2s3s KdKhQc", {}),
        (set(HANDS), {}),
        (None, {}),
        ([51, 50], {}),
        (HANDS, {"trials": 1e6}),
        (HANDS, {"stderr": "0.1"}),
        (HANDS, {"exact": 1}),
        (HANDS, {"next_card": 0, "trials": 9}),
        (HANDS, {"progress": True}),
    ],
)
def test_a_wrong_type_is_a_type_error(hands, options):
    with pytest.raises(TypeError):
        equity(hands, **options)


def test_a_view_is_its_own_cards_then_the_boards_clockwise_with_folded_boards_dead():
    hands = ["Kd Kh Qc 7c 7d 8d", "?? ?? 8h 8s 2c Tc", "?? ?? 3s 4d 9h 5c"]
    options = {"trials": 5000, "seed": 1}
    assert equity(on_sixth_street().view(2), **options) == equity(hands, dead="Th 2d", **options)


def test_a_view_takes_ranges_for_live_seats_cut_down_to_their_door_cards():
    result = equity(on_sixth_street().view(2), ranges={0: "A2*, A3*@50", 3: Range("668, 8h8d7")})
    hands = ["Kd Kh Qc 7c 7d 8d", "668h|8s2cTc", "A2[3s], A33s@50|4d9h5c"]
    assert result.exact
    assert figures(result) == figures(equity(hands, dead="Th 2d"))


def test_a_range_for_a_folded_seat_takes_its_cards_out_of_the_deck():
    view, live = on_sixth_street().view(2), {0: "As2s*", 3: "6c6d*"}
    hands = ["Kd Kh Qc 7c 7d 8d", "6c 6d 8h 8s 2c Tc", "As 2s 3s 4d 9h 5c"]
    parts = [equity(hands, dead=f"Th 2d Ks {card}")[0].equity for card in ("Kc", "Qs")]
    ranges = live | {1: "Ks[Kc,Qs]T"}
    assert equity(view, ranges=ranges)[0].equity == pytest.approx(sum(parts) / 2)
    sampled = equity(view, ranges=ranges, trials=10**6, seed=1)[0]
    assert abs(sampled.equity - sum(parts) / 2) < 4 * sampled.stderr


def test_every_live_seat_of_a_random_hand_has_an_equity_and_the_shares_fill_the_pot():
    rng, communities = random.Random(1), 0
    for _ in range(60):
        hand = random_hand(rng)
        for _ in turns(hand, rng):
            result = equity(hand.view(hand.actor), trials=10)
            assert len(result) == len(hand.live)
            assert sum(row.equity for row in result) == pytest.approx(1)
        if len(hand.live) > 1:
            assert equity(hand.view(hand.live[0])).deals == 1
            communities += hand.community is not None
    assert communities


def test_a_view_without_a_showdown_ahead_or_with_other_cards_is_refused():
    with pytest.raises(Stud8Error, match="seat 1 has folded"):
        equity(on_sixth_street().view(1))
    with pytest.raises(Stud8Error, match="seat 0 has won the pot"):
        equity(play(dealt("As 2s 3s", "Kd Kh Qc"), "cf").view(0))
    with pytest.raises(Stud8Error, match="already has its dead"):
        equity(on_sixth_street().view(0), dead="Ac")
