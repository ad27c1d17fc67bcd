import ctypes
import pickle
import random
import runpy
from pathlib import Path

import numpy as np
import pytest
from support import build_cython_bot, dealt, random_rules

import stud8
from stud8 import Action, BotError, Stud8Error, card_mask, simulate
from stud8.bots import NativeBot, action_values, load, native

EXAMPLES = Path(__file__).parents[2] / "examples"
Act = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_uint64)


def made_hands(view):
    """The examples' strategy, in Python."""
    mask = card_mask(view.cards)
    made = stud8.high_value(mask) >> 26 >= 2 or stud8.low_value(mask)
    return Action.RAISE if made and Action.RAISE in view.legal_actions else Action.CALL


def nets(bot):
    return [each.net for each in simulate([bot, "tight", "random"], 3000, seed=1)]


def test_the_cython_example_builds_and_plays_as_its_python_twin(tmp_path):
    assert nets(build_cython_bot(tmp_path)) == nets(made_hands)


def test_the_numba_example_plays_as_its_python_twin():
    pytest.importorskip("numba")
    assert nets(runpy.run_path(EXAMPLES / "numba_bot.py")["bot"]) == nets(made_hands)


def padded(cards, size):
    return [*cards, *[255] * (size - len(cards))]


def test_a_native_view_holds_what_the_python_view_does_and_no_more():
    seen = []

    @Act
    def spy(context, address, bits):
        (view,) = np.frombuffer(ctypes.string_at(address, native.VIEW.itemsize), native.VIEW)
        seen.append(view)
        legal = [action for action in range(4) if view["legal"] >> action & 1]
        return 1 if bits % 4 else legal[bits // 4 % len(legal)]

    rng, hands = random.Random(1), []
    for players in (2, 5, 8, 8):
        table = {"rules": random_rules(rng), "stacks": rng.sample(range(100, 3000), players)}
        simulate([NativeBot(spy)] * players, 30, seed=1, on_hand=hands.append, **table)
    assert any(hand.community for hand in hands)

    records = iter(seen)
    for played in hands:
        hand = stud8.Hand(played.rules, played.starting_stacks, seed=1, number=played.number)
        for action in played.actions:
            record, view, rules = next(records), hand.view(hand.actor), hand.rules
            empty = 8 - view.players
            moves = [[e.street, e.seat, e.action] for e in view.events if e.action is not None]
            up_cards = [
                card for board in (*view.boards, [view.community]) for card in board if card
            ]
            expected = {
                **{name: getattr(rules, name) for name in ("ante", "bring_in", "cap")},
                **{name: getattr(rules, name) for name in ("small_bet", "big_bet")},
                **{name: getattr(view, name) for name in ("pot", "price", "to_call")},
                **{name: getattr(view, name) for name in ("players", "seat", "street")},
                "stacks": [*view.stacks, *[0] * empty],
                "bets": [*view.bets, *[0] * empty],
                "mask": card_mask(view.cards),
                "up_mask": card_mask(up_cards),
                "boards": [card_mask(board) for board in (*view.boards, *[()] * empty)],
                "legal": sum(1 << action for action in view.legal_actions),
                "live": sum(1 << seat for seat in view.live),
                "move_count": len(moves),
                "cards": padded(view.cards, 7),
                "community": 255 if view.community is None else view.community,
                "up_cards": [padded(board, 4) for board in (*view.boards, *[()] * empty)],
            }
            assert {name: record[name].tolist() for name in expected} == expected
            assert record["moves"][: len(moves)].tolist() == moves
            assert record["wagers"] <= sum(s == view.street and a >= 2 for s, _, a in moves)
            hand.act(action)


def test_the_layout_of_version_1_never_changes():
    offsets = {name: native.VIEW.fields[name][1] for name in ("mask", "players", "cards", "moves")}
    assert offsets == {"mask": 184, "players": 264, "cards": 296, "moves": 336}


def test_the_evaluator_can_be_called_through_its_address():
    mask = card_mask("Kh 8h 5c 4h 3h 2s Ah")
    assert native.high_value(mask) == stud8.high_value(mask)
    assert native.low_value(mask) == stud8.low_value(mask)


@pytest.mark.parametrize(("answer", "cause"), [(3, "may not RAISE_BIG"), (-7, "-7 is no action")])
def test_an_illegal_action_from_a_native_bot_stops_the_run(answer, cause):
    bot = NativeBot(Act(lambda *_: answer), name="rogue")
    with pytest.raises(BotError, match=f"bot 'rogue' failed in hand 0 of seed 5: .*{cause}.*legal"):
        simulate([bot, "call"], 1000, seed=5, threads=2)
    with pytest.raises(Stud8Error, match=cause):
        action_values(dealt("As 2s 3s", "Kd Kh Qc").view(0), policy=bot)


@pytest.mark.parametrize("function", [0x1234, print, None, ctypes.CFUNCTYPE(None)(lambda: None)])
def test_only_a_function_of_the_right_kind_is_taken(function):
    with pytest.raises(TypeError, match="native bot"):
        NativeBot(function)


def test_a_null_function_a_foreign_capsule_and_a_later_version_are_refused():
    new = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)
    new = new(("PyCapsule_New", ctypes.pythonapi))
    later = (ctypes.c_int32 * 8)(3)
    for function, cause in [
        (Act(), "null"),
        (new(later, b"other", None), "named 'stud8_bot'"),
        (new(later, b"stud8_bot", None), "version 3"),
    ]:
        with pytest.raises(Stud8Error, match=cause):
            NativeBot(function)


def test_a_built_in_bot_pickles_by_name_and_another_says_how():
    assert pickle.loads(pickle.dumps(load("tight"))) is load("tight")
    with pytest.raises(TypeError, match="module:name"):
        pickle.dumps(NativeBot(Act(lambda *_: 1)))
