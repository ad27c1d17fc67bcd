"""What version 2 of the C interface added: equity, the end of a hand, and calling another bot."""

import ctypes
import dataclasses
import gc
import random
import runpy
import shutil
import subprocess
import sys
import sysconfig
import weakref
from pathlib import Path

import numpy as np
import pytest
from support import DATA, dealt, random_rules

import stud8
from stud8 import Action, Rake, Stud8Error, card_mask, simulate
from stud8.bots import NativeBot, action_values, load, native
from stud8.policy.calling import tell_end
from stud8.rl import VectorEnv

Act = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_uint64)
End = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(ctypes.c_int64))
CALLS = Act(lambda *_: 1)
NAME = b"stud8_bot"
needs_cc = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("cc"), reason="it builds with Linux's cc"
)


def c_api(name, *types):
    return ctypes.PYFUNCTYPE(*types)((name, ctypes.pythonapi))


def record(address):
    return np.frombuffer(ctypes.string_at(address, native.VIEW.itemsize), native.VIEW)[0]


def listener(heard, act=CALLS):
    return NativeBot(
        act, hand_end=End(lambda _, view, nets: heard.append((record(view), nets[:8])))
    )


def net(bot):
    return simulate([bot, "raise"], 500, seed=1, threads=1)[0].net


@pytest.fixture(scope="module")
def stubborn_net():
    """Of the strategy of examples/numba_stubborn.py, played from Python."""
    shares, tight = [], load("tight")

    @Act
    def measure(context, view, word):
        shares.append(native.equity(view, word, 256))
        return 1

    def stubborn(view):
        NativeBot(measure)(view)  # the first unseeded call is given the decision's own word
        action = tight(view)
        return Action.CALL if action == Action.FOLD and shares[-1] > 0.5 else action

    chips = net(stubborn)
    assert chips != net("tight")
    return chips


def compiled(source, built):
    folders = [f"-I{folder}" for folder in (stud8.get_include(), sysconfig.get_path("include"))]
    subprocess.run(["cc", "-shared", "-fPIC", *folders, source, "-o", built], check=True)
    return str(built)


@needs_cc
def test_a_bot_in_c_asks_another_and_its_equity_and_hears_its_payoffs(tmp_path, stubborn_net):
    library = ctypes.CDLL(compiled(DATA / "stubborn/stubborn.c", tmp_path / "stubborn.so"))
    kept, capsule = (ctypes.c_int64 * 2).in_dll(library, "kept"), load("tight").capsule
    pointer = c_api("PyCapsule_GetPointer", ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    kept[0] = pointer(capsule, NAME)
    new = c_api("PyCapsule_New", ctypes.py_object, *[ctypes.c_void_p] * 3)
    bot = NativeBot(new(ctypes.addressof(ctypes.c_char.in_dll(library, "definition")), NAME, None))
    assert net(bot) == kept[1] == stubborn_net
    assert ctypes.c_int.in_dll(library, "view_size").value == native.VIEW.itemsize


@needs_cc
def test_so_does_a_bot_in_cython(tmp_path, monkeypatch, stubborn_net):
    source, c_file = DATA / "stubborn/stubborn.pyx", tmp_path / "stubborn.c"
    command = [sys.executable, "-m", "cython", "-I", stud8.get_include(), source, "-o", c_file]
    subprocess.run(command, check=True)
    compiled(c_file, tmp_path / "stubborn.so")
    monkeypatch.syspath_prepend(tmp_path)
    assert net("stubborn:bot") == sys.modules["stubborn"].winnings() == stubborn_net


def test_so_does_a_bot_in_numba(stubborn_net):
    pytest.importorskip("numba")
    example = runpy.run_path(Path(__file__).parents[2] / "examples/numba_stubborn.py")
    assert net(example["bot"]) == example["winnings"][0] == stubborn_net


def sampled_equity(view, trials):
    shares = []
    NativeBot(Act(lambda _, at, word: shares.append(native.equity(at, word, trials)) or 1))(
        view, seed=1
    )
    return shares[0]


def test_a_views_equity_is_that_of_the_calculator_dead_cards_and_all():
    hand = dealt("As 2s 3s", "Kd Kh Qc", "9c 9d 4s", "7h 8h 5s")
    for action in (2, 1, 0, 0):
        hand.act(action)
    view = hand.view(hand.actor)
    expected = stud8.equity(view, trials=400_000, seed=1)[0].equity
    assert sampled_equity(view, 400_000) == pytest.approx(expected, abs=0.004)


def test_trials_are_rounded_up_to_a_block_and_bounded():
    view = dealt("As 2s 3s", "Kd Kh Qc").view(0)
    assert len({sampled_equity(view, trials) for trials in (-5, 0, 1, 128)}) == 1
    assert sampled_equity(view, 128) != sampled_equity(view, 129)
    assert sampled_equity(view, 2**31 - 1) == sampled_equity(view, 2**19)


def test_the_end_of_a_hand_holds_what_the_python_view_does():
    sometimes_folds = Act(lambda _, view, word: 0 if word % 4 < record(view)["legal"] & 1 else 1)
    rng = random.Random(1)
    for players in (2, 3, 5, 8) * 2:
        heard, hands, rake = [], [], rng.choice([None, Rake(2.5, 9, 4), Rake(5)])
        rules = dataclasses.replace(random_rules(rng), rake=rake)
        bots = [listener(heard, sometimes_folds), "random", *["call"] * (players - 2)]
        table = {"rules": rules, "stacks": rng.sample(range(10, 600), players)}
        simulate(bots, 25, seed=1, on_hand=hands.append, **table)
        for hand, (seen, payoffs) in zip(hands, heard, strict=True):
            view, empty = hand.view(hand.number % players), [0] * (8 - players)
            shown = {each.seat: card_mask(each.cards) for each in view.showdown}
            expected = {
                **{"seat": view.seat, "legal": 0, "to_call": 0, "mask": view.mask},
                "move_count": len(view.moves),
                "showdown": [shown.get(seat, 0) for seat in range(8)],
                "starting_stacks": [*view.starting_stacks, *empty],
                "open_pair_big_bet": rules.open_pair_big_bet,
                "open_fold": rules.open_fold,
                "best_board_shows_first": rules.first_to_show == "best_board",
                "half_bet_is_full": rules.short_all_in == "half_bet",
                "rake_per_million": rake.percent * 10_000 if rake else 0,
                "rake_from_street": rake.from_street if rake else 3,
                "rake_cap": (rake and rake.cap) or 2**63 - 1,
            }
            assert {name: seen[name].tolist() for name in expected} == expected
            assert payoffs == [*view.payoffs, *empty]


def test_the_last_showdown_is_gone_by_the_next_decision():
    shown = []
    bot = listener([], Act(lambda _, view, word: shown.append(record(view)["showdown"].any()) or 1))
    simulate([bot, "call"], 5, seed=1, threads=1)
    assert set(shown) == {False}


def test_a_bot_hears_real_hands_wherever_it_sits_and_no_imagined_ones():
    heard, hand = [], dealt("As 2s 3s", "Kd Kh Qc")
    bot = NativeBot(listener(heard).capsule)
    action_values(hand.view(0), policy=bot, rollouts=5)
    assert heard == []
    hand.act(Action.RAISE), hand.act(Action.FOLD)
    tell_end(bot, hand.view(1))
    assert [(seen["seat"], payoffs[:2]) for seen, payoffs in heard] == [(1, [0, 0])]
    env = VectorEnv(3, bots=[None, bot], seed=1)
    env.reset()
    ended = sum(env.step([1] * 3).done.sum() for _ in range(12))
    assert len(heard) - 1 == ended > 0


def test_a_capsule_keeps_its_bot_alive_and_no_longer():
    context = np.zeros(1)
    capsule, alive = NativeBot(CALLS, context=context).capsule, weakref.ref(context)
    del context
    gc.collect()
    assert alive() is not None
    del capsule
    assert alive() is None


@pytest.mark.parametrize("context", [b"\x01", np.frombuffer(b"\x01", np.uint8)])
def test_a_context_may_be_read_only(context):
    bot = NativeBot(Act(lambda at, *_: ctypes.string_at(at, 1)[0]), context=context)
    assert net(bot) == net("call")


def test_a_hand_end_or_a_context_that_cannot_work_is_refused():
    with pytest.raises(TypeError, match="hand_end is void"):
        NativeBot(CALLS, hand_end=CALLS)
    with pytest.raises(Stud8Error, match="null pointer"):
        NativeBot(CALLS, hand_end=End())
    with pytest.raises(TypeError, match="contiguous"):
        NativeBot(CALLS, context=np.zeros(4)[::2])
    with pytest.raises(Stud8Error, match="brings its own"):
        NativeBot(load("call").capsule, hand_end=End(lambda *_: None))
