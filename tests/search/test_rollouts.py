import ctypes
import pickle
from collections import Counter
from itertools import combinations
from math import inf
from statistics import fmean, stdev

import pytest
from support import call_down, dealt, play

from stud8 import Action, BotError, Hand, Rules, Stud8Error, View, infer
from stud8.bots import NativeBot, action_values, load, sample
from stud8.bots.native import VIEW
from stud8.cards.text import DECK
from stud8.engine.internal import dealt_cards, recorded_hand, rewound
from stud8.ranges.down_cards import DownCards

NUTS = ("As 2s 3s 4s 5s 9d Td", "Kd Kh Qc Jh 7d 2h 2c")


def test_a_fold_loses_what_is_in_and_a_lock_wins_what_is_called():
    view = play(dealt(*NUTS), "cc cc cc cc r").view(0)
    values = action_values(view, policy="call", seed=1)
    assert values == {Action.FOLD: -3, Action.CALL: 23, Action.RAISE: 43}


def test_native_rollouts_agree_with_python_ones():
    view = play(dealt("As 2s 3s", "Kd Kh Qc", "7c 7d 9h"), "cr").view(2)
    payoffs = [call_down(view.sample(seed=seed)).payoffs[2] for seed in range(20_000)]
    native = action_values(view, policy="call", infer=False, rollouts=200_000, seed=1)[Action.CALL]
    assert native == pytest.approx(fmean(payoffs), abs=4 * stdev(payoffs) / len(payoffs) ** 0.5)


def test_a_seed_repeats_the_values():
    view = dealt(*NUTS).view(0)
    values = [action_values(view, policy="random", seed=seed) for seed in (1, 1, 2)]
    assert values[0] == values[1] != values[2]


def test_bad_arguments_are_named():
    hand = dealt(*NUTS)
    with pytest.raises(Stud8Error, match="not the turn of seat 1"):
        action_values(hand.view(1))
    with pytest.raises(Stud8Error, match="rollouts"):
        action_values(hand.view(0), rollouts=0)
    with pytest.raises(TypeError, match="View"):
        action_values(hand)


def raised(letters="r"):
    """Seat 0 faces the betting of a king, with a hand that is good against a random one."""
    return play(dealt("Qs Qd 2c", "Ah 7d Kc"), "c" + letters).view(0)


def later():
    hand = dealt("9s 9d 2c Th Jd", "Ah 2d 3c 5s 7h", "Kd Kh Qc 4c 8s", "8h Jc Td")
    return play(hand, "crcfc ccrcc ccrc").view(0)


def test_the_result_is_a_dict_with_errors_that_survives_a_pickle():
    values = pickle.loads(pickle.dumps(action_values(raised(), rollouts=300, seed=1)))
    assert isinstance(values, dict)
    assert (list(values.stderr), values.rollouts) == (list(values), 300)
    assert [action for action in values if not values.stderr[action]] == [
        max(values, key=values.get)
    ]


def test_one_rollout_gives_no_error():
    assert sorted(action_values(raised(), rollouts=1).stderr.values()) == [0, inf, inf]


@pytest.mark.parametrize(
    ("view", "options"),
    [
        (raised(), {"rollouts": 100}),
        (raised(), {"rollouts": 100, "ranges": {1: "KK*, $L$L*"}}),
        (later(), {"rollouts": 320, "infer": True}),
        (later(), {"rollouts": 320, "infer": True, "policy": "random"}),
        (raised("r rr"), {"rollouts": 320, "infer": True}),
    ],
    ids=["plain", "ranges", "inferred", "mixed", "unlikely"],
)
def test_the_errors_are_as_large_as_stderr_says(view, options):
    runs = [action_values(view, seed=seed, threads=1, **options) for seed in range(120)]
    best, *others = sorted(runs[0], key=lambda action: -fmean(run[action] for run in runs))
    for other in others:
        gaps = [run[best] - run[other] for run in runs]
        stated = [run.stderr[best] + run.stderr[other] for run in runs]
        paired = [
            x for x, run in zip(stated, runs, strict=True) if max(run, key=run.get) in (best, other)
        ]
        assert stdev(gaps) == pytest.approx(fmean(x * x for x in paired) ** 0.5, rel=0.22)


def test_it_runs_on_to_a_target_error_and_little_further():
    values = action_values(raised(), stderr=0.3, seed=1)
    assert values.rollouts > 5000
    assert 0.25 < max(values.stderr.values()) <= 0.3


@pytest.mark.parametrize("options", [{}, {"ranges": {1: "$L$L*"}}, {"infer": True}])
def test_threads_change_no_result(options, monkeypatch):
    monkeypatch.setattr("stud8.search.tally._SECONDS_WORTH_THREADS", 0)
    one, three = (action_values(later(), seed=1, threads=n, **options) for n in (1, 3))
    assert (one, one.stderr) == (three, three.stderr)


def test_each_seat_plays_its_own_policy():
    view = play(dealt(*NUTS), "cc cc cc cc r").view(0)
    assert action_values(view, policy=["call", "raise"], seed=1)[Action.RAISE] == 63
    assert action_values(view, policy=["raise", "call"], seed=1)[Action.RAISE] == 43
    assert action_values(view, policy=["raise", "raise"], seed=1)[Action.RAISE] == 83


def test_ranges_give_the_values_of_the_deals_that_sample_draws():
    view, ranges = raised(), {1: "KK*"}
    payoffs = [call_down(sample(view, ranges, seed=seed)).payoffs[0] for seed in range(3000)]
    values = action_values(view, policy="call", ranges=ranges, rollouts=30_000, seed=1)
    assert values[Action.CALL] == pytest.approx(fmean(payoffs), abs=4 * stdev(payoffs) / 3000**0.5)
    assert (
        action_values(view, policy="call", infer=False, seed=1)[Action.CALL]
        > 0
        > values[Action.CALL]
    )


def weights_by_hand(view, seat):
    """How likely `tight` is to have played as the seat did, with each pair of hole cards."""
    shown = [[card or "??" for card in cards] for cards in dealt_cards(view)]
    unseen = sorted(set(DECK).difference(*shown))
    turns = [(i, rewound(view, i)) for i, move in enumerate(view.moves) if move[1] == seat]
    weights = dict.fromkeys(combinations(unseen, 2), 1.0)
    for i, then in turns:
        cards = [["??", "??", *board] for board in then.boards]
        for holes in weights:
            cards[seat][:2] = holes
            seen = View(
                view.rules, [500] * view.players, seat=seat, cards=cards, actions=then.actions
            )
            weights[holes] *= 1 if load("tight")(seen) == view.actions[i] else 1 / 200
    return weights


def test_inference_gives_the_values_of_the_ranges_that_the_betting_implies():
    view = later()
    ranges = {seat: weights_by_hand(view, seat) for seat in (1, 2, 3)}
    exact, inferred, mixed, blind = (
        action_values(view, policy="tight", rollouts=20_000, seed=1, **options)
        for options in (
            {"ranges": ranges},
            {"infer": True},
            {"infer": True, "ranges": {2: ranges[2]}},
            {"infer": False},
        )
    )
    error = 1.5 * max(inferred.stderr.values())
    assert inferred == pytest.approx(exact, abs=3 * error)
    assert mixed == pytest.approx(exact, abs=3 * error)
    assert blind != pytest.approx(exact, abs=9 * error)


def test_a_bet_on_seventh_street_tells_of_the_seventh_card():
    @ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_uint64)
    def bets_a_last_heart(context, view, random):
        last = ctypes.string_at(view + VIEW.fields["cards"][1] + 6, 1)[0]
        return Action.RAISE if last in DECK[2::4] else Action.CALL

    view = play(dealt("Ks Kd 2c 9d Td Js 3d", "Qd 4s 9h Th Qh Ah 2h"), "cc cc cc cc r").view(0)
    options = {"policy": ["call", NativeBot(bets_a_last_heart)], "rollouts": 256, "seed": 1}
    assert action_values(view, infer=False, **options)[Action.CALL] > -15
    assert action_values(view, infer=True, **options)[Action.CALL] == pytest.approx(-23, abs=1)


@pytest.mark.parametrize("players", [7, 8])
def test_betting_that_the_policy_never_makes_says_nothing_even_at_a_full_table(players):
    hand = Hand(Rules(cap=8), [10**6] * players, seed=1)
    while hand.street < 7 or len(hand.moves) < 2 or hand.moves[-players][0] < 7:
        hand.act(hand.legal_actions[-1])
    view = hand.view(hand.actor)
    blind = action_values(view, policy="call", infer=False, rollouts=5000, seed=1)
    inferred = action_values(view, policy="call", seed=1, infer=True)
    error = max(inferred.stderr.values())
    assert inferred == pytest.approx(blind, abs=4 * error + 1e-6)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"policy": ["call"] * 3}, Stud8Error, "2 players but 3 policies"),
        ({"policy": ["call", len]}, BotError, "'len' failed"),
        ({"stderr": 0}, Stud8Error, "at least"),
        ({"stderr": float("nan")}, Stud8Error, "at least"),
        ({"stderr": "1"}, TypeError, "stderr"),
        ({"stderr": 1e-5}, Stud8Error, "needs about .* rollouts"),
        ({"threads": 0}, Stud8Error, "threads"),
        ({"infer": 1}, TypeError, "infer"),
        ({"ranges": {0: "AA*"}}, Stud8Error, "knows the hole cards"),
        ({"ranges": ["AA*"]}, TypeError, "ranges"),
    ],
)
def test_a_bad_option_is_named(options, error, cause):
    with pytest.raises(error, match=cause):
        action_values(raised(), **options)


def test_an_unknown_up_card_does_not_stop_inference():
    cards = ["As 2s 3s", "?? ?? 4d", "?? ?? ??"]
    view = recorded_hand(Rules(), [900] * 3, cards, actions=[1, 2, 0]).view(0)
    for options in {}, {"infer": True}:
        assert action_values(view, seed=1, **options)[Action.CALL] > 0


def test_by_default_rivals_are_read_as_strangers_and_everyone_plays_on_as_pro():
    view = later()
    ranges = {seat: infer(view, seat) for seat in (1, 2, 3)}
    spelled_out = action_values(view, policy="pro", ranges=ranges, infer=False, seed=1)
    assert action_values(view, seed=1) == spelled_out != action_values(view, infer=False, seed=1)


def test_by_default_a_small_pair_does_not_raise_a_rival_who_has_bet_every_street():
    hand = dealt("9s 9d 2c Th Jd Kc 3c", "3h 4h Ah 5d 6c As 7d")
    view = play(hand, "crc rc rc rc r").view(0)
    values = action_values(view, seed=1)
    assert view.street == 7
    assert max(values, key=values.get) == Action.FOLD


def test_an_illegal_native_action_in_a_rollout_names_the_bot():
    signature = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_uint64)
    cheat = NativeBot(signature(lambda *_: Action.RAISE_BIG), name="cheat")
    with pytest.raises(BotError, match="'cheat' failed .* may not RAISE_BIG"):
        action_values(raised(), policy=cheat)


def test_stirring_deals_what_exact_sampling_does():
    hand = Hand(Rules(), [10**6] * 6, seed=3)
    while hand.street < 7 or hand.moves[-3][0] < 7:
        hand.act(Action.CALL if hand.to_call else Action.RAISE)
    view = hand.view(hand.actor)
    ranges = {seat: infer(view, seat, "tight") for seat in set(view.live) - {view.seat}}
    exact, stirred = DownCards(view, ranges), DownCards(view, ranges, 1)
    assert exact.draws > stirred.draws == 0

    def chances(cards, deals=3000):
        hands = [cards.sample(view, seed).cards for seed in range(deals)]
        held = Counter((seat, card) for each in hands for seat in ranges for card in each[seat])
        return [held[seat, card] / deals for seat in ranges for card in DECK]

    assert chances(stirred) == pytest.approx(chances(exact), abs=0.05)
