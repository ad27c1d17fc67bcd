"""One policy, written as each kind of bot, gives the same answers in every feature."""

import ctypes
import os
import sys

import numpy as np
import pytest
from support import dealt, play

from stud8 import Action, Rules, Table, infer, simulate, solve
from stud8.bots import BatchBot, NativeBot, action_values
from stud8.bots.native import VIEW
from stud8.policy.loading import loaded
from stud8.review.chart import chart
from stud8.rl import layout
from stud8.strategy import exploit

LOW_CARDS = [card for card in range(52) if card // 4 in (12, *range(7))]


def choice(lows, cards, may_fold, may_raise):
    """It raises if over half of its cards are low, and folds if under a third are."""
    return 2 if 2 * lows > cards and may_raise else 0 if 3 * lows < cards and may_fold else 1


def in_python(view):
    lows, legal = sum(card in LOW_CARDS for card in view.cards), view.legal_actions
    return choice(lows, len(view.cards), Action.FOLD in legal, Action.RAISE in legal)


def as_a_mix(view):
    return {Action(in_python(view)): 1.0}


@BatchBot
def in_batches(observations, masks):
    cards = observations.view(layout())[:, 0]["cards"]
    rows = zip(cards[:, LOW_CARDS].sum(axis=1), cards.sum(axis=1), *masks.T[[0, 2]], strict=True)
    return np.array([choice(*row) for row in rows])


@ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_uint64)
def _act(context, address, random):
    view = np.frombuffer(ctypes.string_at(address, VIEW.itemsize), VIEW)[0]
    cards, legal = view["cards"][: view["street"]].tolist(), view["legal"]
    return choice(sum(card in LOW_CARDS for card in cards), len(cards), legal & 1, legal & 4)


native = NativeBot(_act)

KINDS = {
    "mix": as_a_mix,
    "batch": in_batches,
    "native": native,
    "name": f"{__file__}:in_batches",
    "program": f'exec:"{sys.executable}" -m stud8 serve "{__file__}:in_batches"',
}


@pytest.fixture(params=KINDS)
def bot(request, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    return KINDS[request.param]


def sixth_street():
    hand = dealt("Ks Kd 2c 9d Td Js", "Ah 2d 3c 5s 7h Qc")
    return play(hand, "crc crc crc")


def river():
    return play(dealt("Ks Kd 2c 9d Td Js 3d", "Ah 2d 3c 5s 7h Qc 4h"), "cc cc cc cc")


def test_a_match(bot):
    ours, theirs = (
        simulate([each, "pro", "random"], 150, seed=1, duplicate=True, rows=True).rows
        for each in (bot, in_python)
    )
    assert all((ours[name] == theirs[name]).all() for name in ("net", "card1", "seat"))


def test_inference(bot):
    view = sixth_street().view(0)
    ours, theirs = (infer(view, 1, each) for each in (bot, in_python))
    assert ours.masks.tolist() == theirs.masks.tolist()
    assert ours.weights == pytest.approx(theirs.weights)
    assert ours["4s 4h"] > 100 * ours["Qs Qh"]


def test_rollouts(bot):
    view = sixth_street().view(sixth_street().actor)
    ours, theirs = (action_values(view, policy=each, seed=1) for each in (bot, in_python))
    assert (ours, ours.stderr) == (theirs, theirs.stderr)


def test_a_lock(bot):
    ranges = {0: {"Ks Kd 3d": 1, "Qs Qh 8c": 2}, 1: {"Ad 2h 4h": 1, "Kh Kc Qd": 3, "9s 9h 6c": 1}}
    ours, theirs = (solve(river(), ranges, locks={1: each}).values for each in (bot, in_python))
    assert ours == pytest.approx(theirs)
    assert ours[0] > solve(river(), ranges).values[0]


def test_the_chart(bot):
    hand = play(dealt("As 2s 3h", "Qd Qc 6d"), "c")
    ours, theirs = (chart(hand.view(1), each) for each in (bot, in_python))
    assert ours == theirs
    assert ours.grid[0][1].mix["complete"] == ours.grid[-1][-1].mix["call"] == 1


def test_the_exploiter(bot):
    """A batch bot's hands are learned from in another order, so only the scores can agree."""
    ours, theirs = (exploit(each, 1000, seed=1, threads=1) for each in (bot, in_python))
    assert ours.big_bets_per_100 == pytest.approx(theirs.big_bets_per_100, abs=ours.ci95)


def test_a_table(bot):
    def stacks(player):
        table = Table(Rules(), seed=1)
        for name in "abc":
            table.join(name, 100_000)
        for _ in range(10):
            hand = table.deal()
            while not hand.is_over:
                hand.act(player(hand.view(hand.actor)))
        return table.players

    with loaded([bot]) as (player,):
        assert stacks(player) == stacks(in_python)
