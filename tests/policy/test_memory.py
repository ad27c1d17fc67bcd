"""No bot gains by remembering a deal, and a seed repeats whatever a bot is called through."""

import ctypes
import threading
from collections import Counter

import numpy as np
import pytest

from stud8 import Action, Hand, IllegalActionError, Rules, Stud8Error, Table, simulate
from stud8.bots import NativeBot, load

ACT = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_uint64)
HAND_END = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)

BY_MODULE = """
seen = set()
def recaller(view):
    if len(view.actions) < 2:
        assert view.boards not in seen
        seen.add(view.boards)
    return 1
"""


class Recaller:
    def __init__(self):
        self.seen = set()

    def __call__(self, view):
        return Action.CALL

    def on_hand_end(self, view):
        assert view.boards not in self.seen
        self.seen.add(view.boards)


def test_each_rotation_has_its_own_copy_of_an_object():
    bot = Recaller()
    assert simulate([bot, "call", "call"], 300, seed=1, duplicate=True).hands == 300
    assert len(bot.seen) == 100


def test_each_rotation_runs_a_named_module_for_itself(tmp_path):
    (tmp_path / "recall.py").write_text(BY_MODULE)
    assert simulate([f"{tmp_path}/recall.py:recaller", "call"], 20, seed=1, duplicate=True)


def test_each_rotation_has_its_own_native_context():
    @HAND_END
    def count(context, view, payoffs):
        ctypes.c_int64.from_address(context).value += 1

    hands = np.zeros(1, np.int64)
    bot = NativeBot(ACT(lambda *_: 1), context=hands, hand_end=count)
    simulate([bot, "call"], 100, duplicate=True)
    assert hands[0] == 50


def test_a_bot_that_cannot_be_copied_is_refused():
    locked = Recaller()
    locked.lock = threading.Lock()
    for bot in locked, NativeBot(ACT(lambda *_: 1), hand_end=HAND_END(lambda *_: None)):
        with pytest.raises(Stud8Error, match="would see each deal again"):
            simulate([bot, "call"], 10, duplicate=True)


def test_a_native_bot_that_learns_plays_on_one_thread_by_default():
    threads = set()
    listener = HAND_END(lambda *_: threads.add(threading.get_ident()))
    simulate([NativeBot(ACT(lambda *_: 1), hand_end=listener), "call"], 3000)
    assert threads == {threading.get_ident()}


def test_pro_repeats_at_a_seeded_table():
    def moves():
        table, pro, played = Table(Rules(), seed=1), load("pro"), []
        for name in "abcd":
            table.join(name, 100_000)
        for _ in range(60):
            hand = table.deal()
            while not hand.is_over:
                hand.act(pro(hand.view(hand.actor)))
            played.append(hand.moves)
        return played

    assert moves() == moves()


def test_a_hand_takes_a_mix_and_draws_from_its_own_seed():
    def first_action(number, mix):
        hand = Hand(Rules(), [900, 900], seed=1, number=number)
        hand.act(mix)
        return hand.actions[0]

    drawn = [first_action(number, {Action.CALL: 0.8, Action.RAISE: 0.2}) for number in range(2000)]
    assert drawn == [first_action(number, np.array([0, 0.8, 0.2, 0])) for number in range(2000)]
    assert Counter(drawn)[Action.RAISE] == pytest.approx(400, abs=60)
    with pytest.raises(IllegalActionError, match="FOLD has probability"):
        first_action(0, [0.5, 0.5, 0, 0])
