"""A result without luck has the same mean as the result, whoever plays, and less noise."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from sessions import seen_from
from support import dealt, play

from stud8 import Action, Hand, Rake, Rules, Stud8Error, simulate
from stud8.bots import BatchBot, load
from stud8.search.luck import Luck


def variance(result):
    return result[0].ci95 ** 2 * result.hands


@pytest.mark.parametrize("rival", ["call", "tight", "pro"])
def test_the_interval_covers_the_true_rate_as_often_as_it_says(rival):
    truth = simulate(["random", rival], 400_000, seed=1)[0].big_bets_per_100
    runs = [simulate(["random", rival], 300, seed=n, without_luck=True)[0] for n in range(40)]
    assert sum(abs(run.big_bets_per_100 - truth) > run.ci95 for run in runs) <= 6
    rates = [run.big_bets_per_100 for run in runs]
    assert np.mean(rates) == pytest.approx(truth, abs=3.5 * np.std(rates) / len(runs) ** 0.5)


@pytest.mark.parametrize(
    "options",
    [
        {"rules": Rules(rake=Rake(20))},
        {"stacks": [150, 9000, 600]},
        {"cards": {0: "AA*"}},
        {"start": play(dealt("Qs Qd 2c", "Ah 7d Kc", "8s 8d 8h"), "cr").view(0)},
        {"duplicate": True},
    ],
    ids=lambda options: next(iter(options)),
)
def test_it_is_unbiased_where_the_seats_are_not_alike(options):
    bots = ["tight", "pro", "pro"]
    plain = simulate(bots, 60_000, seed=1, **options)
    found = simulate(bots, 240, seed=2, without_luck=True, **options)
    for ours, theirs in zip(found, plain, strict=True):
        error = 1.8 * np.hypot(ours.ci95, theirs.ci95)
        assert ours.big_bets_per_100 == pytest.approx(theirs.big_bets_per_100, abs=error)
    assert variance(found) < variance(plain)


def test_it_has_a_fraction_of_the_variance_and_changes_no_hand():
    plain, found = (simulate(["shark", "pro"], 1000, seed=1, without_luck=x) for x in (False, True))
    assert variance(found) < variance(plain) / 8
    assert (found[0].net, found[0].std_per_100) == (plain[0].net, plain[0].std_per_100)
    assert "without luck" in str(found)


def test_a_known_mix_stands_in_for_the_action_drawn_from_it():
    pro = load("pro")
    for bot in "pro", pro.probabilities:
        found = simulate([bot, "pro"], 200, seed=1, without_luck=True)[0]
        assert (found.big_bets_per_100, found.ci95) == (0, 0)
    assert simulate([lambda view: pro(view), "pro"], 200, seed=1, without_luck=True)[0].ci95 > 0


def evenly(observations, masks):
    return masks / masks.sum(axis=1, keepdims=True)


def test_the_mixes_of_a_batch_bot_count_too():
    truth = simulate(["random", "pro"], 200_000, seed=1)[0].big_bets_per_100
    known, drawn = (
        simulate([bot, "pro"], 600, seed=1, without_luck=True)[0]
        for bot in (BatchBot(evenly), "random")
    )
    assert known.big_bets_per_100 == pytest.approx(truth, abs=1.8 * known.ci95)
    assert known.ci95 < drawn.ci95


def test_threads_and_executors_change_nothing():
    def run(**options):
        return simulate(["tight", "pro"], 200, seed=1, without_luck=True, **options)

    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert run(threads=1) == run(threads=3) == run(executor=pool)


@pytest.mark.parametrize(("sees_all", "most"), [(False, 0.99), (True, 0.7)])
@pytest.mark.parametrize("bots", [["pro", "pro"], ["tight", "call", "pro"]], ids=len)
def test_the_luck_of_a_history_averages_zero_and_explains_some_of_the_result(bots, sees_all, most):
    hands, won, luck = [], [], []
    simulate(bots, 400, seed=1, on_hand=hands.append)
    for number, hand in enumerate(hands):
        seat = number % len(bots)
        seen = (hand, seat, range(len(bots))) if sees_all else (seen_from(hand, seat), seat, [seat])
        won.append(hand.payoffs[seat])
        luck.append(Luck().of_hand(*seen, number))
    assert abs(np.mean(luck)) < 3.3 * np.std(luck) / len(luck) ** 0.5
    assert np.std(np.subtract(won, luck)) < most * np.std(won)


def test_catching_a_low_is_lucky_and_catching_bricks_is_not():
    def luck(own, rival):
        cards = [f"As 2d 3h {own}", f"4s 5d 6h {rival}"]
        return Luck().of_hand(play(dealt(*cards), "rc" * 5), 0, [], 0)

    lows, bricks = "4c 5c 7d 8d", "Kc Qd Jh 9s"
    assert luck(bricks, lows) < 0 < luck(lows, bricks)


def test_unknown_cards_are_not_read_as_known():
    hand = Hand(Rules(), [900] * 2, seed=1)
    hand.act(Action.RAISE)
    hand.act(Action.FOLD)
    with pytest.raises(Stud8Error, match="unknown card"):
        Luck().of_hand(seen_from(hand, 0), 0, [0, 1], 1)
