import random
from collections import Counter
from statistics import stdev

import numpy as np
import pytest
from support import random_rules

from stud8 import Action, BotError, Hand, Rules, Stud8Error, play_hand, simulate
from stud8.bots import load

BOTS = ["tight", "random", "call"]


def caller(view):
    return Action.CALL


def played(bots, hands, **options):
    kept = []
    return simulate(bots, hands, on_hand=kept.append, **options), kept


def figures(result):
    return [(bot.net, bot.ci95, bot.showdown_rate) for bot in result]


@pytest.mark.parametrize("duplicate", [False, True])
def test_a_seed_gives_the_same_result_on_any_number_of_threads(duplicate):
    results = {simulate(BOTS, 100_001, seed=1, threads=n, duplicate=duplicate) for n in (1, 2, 7)}
    assert len(results) == 1


def test_no_seed_means_fresh_entropy_that_is_reported():
    result = simulate(BOTS, 100)
    assert simulate(BOTS, 100) != result == simulate(BOTS, 100, seed=result.seed)


@pytest.mark.parametrize("scale", [1, 10**9])
def test_the_figures_are_those_of_the_hands_played(scale):
    rng = random.Random(1)
    for players in range(2, 9):
        rules = random_rules(rng) if scale == 1 else Rules.named("open-pair", 10 * scale)
        stacks = [rng.randint(1, 200 * scale) for _ in range(players)]
        result, hands = played((BOTS * 3)[:players], 300, rules=rules, stacks=stacks, seed=players)
        assert result.decisions == sum(len(hand.actions) for hand in hands)
        for i, bot in enumerate(result):
            nets, counts = [], Counter()
            for number, hand in enumerate(hands):
                seat = (i + number) % players
                assert hand.starting_stacks[seat] == stacks[i]
                nets.append(hand.payoffs[seat])
                pots = [pot for pot in hand.pots if seat in pot.seats and len(pot.seats) > 1]
                counts["showdown"] += bool(pots)
                counts["scoop"] += bool(pots) and all({*p.high, *p.low} == {seat} for p in pots)
                counts["high"] += any(seat in pot.high for pot in pots)
                counts["low"] += any(seat in pot.low for pot in pots)
            assert bot.net == sum(nets)
            assert bot.big_bets_per_100 == pytest.approx(sum(nets) / 3 / rules.big_bet)
            assert bot.ci95 == pytest.approx(196 * stdev(nets) / 300**0.5 / rules.big_bet, 1e-4)
            assert all(getattr(bot, f"{name}_rate") == n / 300 for name, n in counts.items())


def test_the_dealer_loop_plays_the_hands_that_hand_does():
    _, hands = played(["random", "call"] * 4, 200, seed=7, stacks=1500)
    for number, theirs in enumerate(hands):
        hand = Hand(Rules(), [1500] * 8, seed=7, number=number)
        for action in theirs.actions:
            hand.act(action)
        assert hand.events == theirs.events


def test_stacks_are_50_big_bets_by_default():
    assert play_hand(BOTS).starting_stacks == (20_000,) * 3


def test_a_python_bot_gets_the_result_of_its_native_twin():
    def tight(view):
        return load("tight")(view)

    twins = simulate([tight, "random", caller], 2000, seed=1, threads=4)
    assert figures(twins) == figures(simulate(BOTS, 2000, seed=1))
    assert [bot.name for bot in twins] == ["tight", "random", "caller"]


@pytest.mark.parametrize("duplicate", [False, True])
def test_any_hand_can_be_played_again_by_its_number(duplicate):
    _, hands = played(BOTS, 50, seed=1, duplicate=duplicate)
    assert play_hand(BOTS, 41, seed=1, duplicate=duplicate).events == hands[41].events


def test_duplicate_plays_each_deal_once_for_each_rotation():
    result, hands = played(["call"] * 3, 100, seed=1, duplicate=True)
    assert result.hands == len(hands) == 102
    assert set(Counter(hand.cards for hand in hands).values()) == {3}
    assert [(bot.net, bot.ci95) for bot in result] == [(0, 0)] * 3


@pytest.mark.parametrize("duplicate", [False, True])
def test_intervals_cover_zero_95_times_in_100_between_equal_bots(duplicate):
    runs = [
        simulate(["random"] * 3, 900, seed=s, duplicate=duplicate, threads=1) for s in range(2000)
    ]
    covered = sum(abs(run[0].big_bets_per_100) < run[0].ci95 for run in runs)
    assert 1865 <= covered <= 1935


def test_one_hand_gives_no_interval():
    assert simulate(BOTS, 1)[0].ci95 == float("inf")


@pytest.mark.parametrize(
    "answer",
    [
        {Action.CALL: 0.75, Action.RAISE: 0.25},
        [0, 0.75, 0.25, 0],
        np.array([0, 0.75, 0.25, 0], np.float32),
    ],
)
def test_the_engine_draws_from_a_bots_probabilities(answer):
    def mixer(view):
        return answer if not view.actions else Action.CALL

    result, hands = played([mixer, mixer], 4000, seed=1)
    assert sum(hand.actions[0] == Action.RAISE for hand in hands) == pytest.approx(1000, abs=110)
    assert result == simulate([mixer, mixer], 4000, seed=1)


def test_a_bot_is_told_how_each_hand_ended_as_its_seat_saw_it():
    class Listener:
        def __init__(self):
            self.views = []

        def __call__(self, view):
            return view.legal_actions[0]

        def on_hand_end(self, view):
            self.views.append(view)

    result, hands = played([bot := Listener(), "random", "tight"], 200, seed=1)
    assert bot.views == [hand.view(number % 3) for number, hand in enumerate(hands)]
    assert sum(view.payoffs[view.seat] for view in bot.views) == result[0].net


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "None is not an Action"),
        ("call", "'call' is not an Action"),
        (True, "must be an Action"),
        (1.0, "1.0 is not an Action"),
        (9, "9 is no action"),
        (Action.RAISE_BIG, "may not RAISE_BIG.*legal: "),
        ([0.5, 0.5], "four probabilities"),
        ({"call": 1}, "dict from Action"),
        ([0, 0.5, 0, 0], "add up to 0.5"),
        ([0, 2, -1, 0], "RAISE is -1"),
        ([0, float("nan"), 0, 0], "CALL is nan"),
        ([0, 0.5, 0, 0.5], "RAISE_BIG has probability 0.5 but is illegal"),
    ],
)
def test_nonsense_from_a_bot_names_the_bot_the_seed_and_the_hand(answer, cause):
    with pytest.raises(BotError, match=f"bot '<lambda>' failed in hand 0 of seed 9: .*{cause}"):
        simulate([lambda view: answer, "call"], 10, seed=9)


def test_a_bot_that_raises_in_mid_run_is_named_and_its_error_is_kept():
    def fragile(view):
        return 1 // (view.cards[0] != 51)

    with pytest.raises(BotError, match=r"'fragile' .* of seed 9: ZeroDivisionError") as caught:
        simulate([fragile, "call"], 10_000, seed=9)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    number = int(str(caught.value).split()[5])
    assert play_hand(["call", "call"], number, seed=9).cards[number % 2][0] == 51


def test_names_label_the_results_and_the_errors():
    assert [bot.name for bot in simulate(BOTS, 1, names=iter("abc"))] == ["a", "b", "c"]
    with pytest.raises(BotError, match="bot 'mine' failed"):
        simulate([print, "call"], 1, names=["mine", "other"])


def test_a_bot_may_re_enter_the_engine():
    def nested(view):
        simulate(BOTS, 3)
        view.sample().act(Action.CALL)
        return Action.CALL

    expected = figures(simulate(["call", "random"], 50, seed=1))
    assert figures(simulate([nested, "random"], 50, seed=1)) == expected


def test_progress_rises_to_the_total():
    calls = []
    simulate(BOTS, 5000, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[0] < calls[-1] == (5000, 5000)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"bots": ["call"]}, Stud8Error, "2 to 8 bots"),
        ({"bots": ["call"] * 9}, Stud8Error, "too many bots"),
        ({"bots": "call"}, TypeError, "sequence"),
        ({"bots": ["call", 3]}, TypeError, "a bot is"),
        ({"hands": 0}, Stud8Error, "hands"),
        ({"hands": 1e6}, TypeError, "hands"),
        ({"stacks": [100]}, Stud8Error, "3 players but 1 stacks"),
        ({"stacks": 2**63}, Stud8Error, "stack"),
        ({"threads": 0}, Stud8Error, "threads"),
        ({"rules": "open-pair"}, TypeError, "rules"),
        ({"executor": 4}, TypeError, "executor"),
        ({"progress": True}, TypeError, "progress"),
        ({"rows": "rows.csv"}, TypeError, "rows"),
        ({"on_rows": []}, TypeError, "on_rows"),
        ({"names": "abc"}, TypeError, "names"),
        ({"names": ["a", "b"]}, Stud8Error, "3 bots but 2 names"),
        ({"names": ["a", "b", 3]}, TypeError, "a name"),
    ],
)
def test_a_bad_argument_is_named(arguments, error, cause):
    with pytest.raises(error, match=cause):
        simulate(**{"bots": BOTS, "hands": 10} | arguments)
