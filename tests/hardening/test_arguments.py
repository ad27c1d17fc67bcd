"""No argument crashes the C. These tests say most when they run under the sanitizers."""

import copy
import pickle
from contextlib import suppress
from dataclasses import asdict
from itertools import repeat

import numpy as np
import pytest
from support import call_down, dealt, play

import stud8
from stud8 import Action, Hand, Rules, Stud8Error, View
from stud8.bots import NativeBot, action_values, load


class Lying:
    def __index__(self):
        return 2**70

    def __len__(self):
        return 3

    def __iter__(self):
        return iter([self])


STRANGE = [
    *(None, True, -1, 0, 255, 2**63, 2**64, -(10**400), 1.5, float("nan"), 1j, ..., object),
    *("", "As", "\0", "\ud800", "x" * 100_000, b"As", bytearray(3), Lying(), repeat(1)),
    *([], [None], [[]], [-1, -1], [2**64] * 2, ["As"] * 2, [[1] * 99] * 2, {}, {1: 2}, {3, 4}),
    *(np.zeros(0), np.zeros((2, 2), int), np.uint64(2**64 - 1), np.array(1), np.array(["As"])),
]


def live():
    return play(dealt("As 2s 3s", "Kd Kh Qc"), "r")


def tracked(*actions):
    tracker = stud8.Tracker(Rules(), [900, 900])
    tracker.deal(0, "?? ?? 2c"), tracker.deal(1, "?? ?? Kd")
    for action in actions:
        tracker.act(tracker.actor, action)
    return tracker


def calls():
    """Each public entry to the C, with good arguments: (function, by position, by name)."""
    view, table = live().view(1), {"rules": Rules(), "stacks": [900, 900]}
    seen = {"seat": 0, "cards": ["As 2s 3s", "?? ?? Qc"], "actions": [1], "community": None}
    match = {"bots": ["tight", "call"], "seed": 1, "duplicate": False, **table}
    yield stud8.Card, ["As"], {}
    yield stud8.card_mask, ["As"], {}
    yield stud8.evaluate, ["As"], {}
    yield stud8.high_value, [1], {}
    yield stud8.low_value, [1], {}
    yield stud8.evaluate_many, [[[1, 2, 3, 4, 5]]], {"out": None, "threads": 1}
    yield Rules, [], asdict(Rules())
    yield Rules.named, ["open-pair", 200], {}
    yield Hand, [], {"seed": 1, "number": 2, "cards": ["As", ""], "community": "Kd", **table}
    yield View, [], seen | table
    yield stud8.Rake, [5], {"cap": 9, "from_street": 4}
    yield stud8.Tracker, [], {"seat": 0, **table}
    yield lambda *given: stud8.Tracker(**table).deal(*given), [0, "As"], {}
    yield lambda *given, to: tracked().act(*given, to=to), [0, 1], {"to": 50}
    yield lambda *given: tracked(2, 0).show(*given), [0, "2d 3d"], {}
    yield lambda action: live().act(action), [1], {}
    yield lambda seat: call_down(live()).show(seat), [0], {}
    yield live().cost, [1], {}
    yield live().view, [0], {}
    yield view.sample, [], {"seed": 1}
    yield load("tight"), [view], {"seed": 1}
    yield action_values, [view], {"policy": "call", "rollouts": 2, "seed": 1}
    yield stud8.bots.sample, [view, {0: "**3s"}], {"seed": 1}
    yield stud8.Range, ["AA*"], {}
    yield stud8.equity, [["As 2s 3s", "KK*"]], {"dead": "4d", "trials": 9, "seed": 1, "threads": 1}
    yield stud8.equity_many, [[[[255] * 7] * 2]], {"trials": 9, "seed": 1, "threads": 1}
    yield stud8.simulate, [], {"hands": 2, "threads": 1, "executor": None, **match}
    yield stud8.play_hand, [], {"number": 1, **match}


@pytest.mark.parametrize(
    "call", list(calls()), ids=lambda call: getattr(call[0], "__name__", "bot")
)
def test_any_argument_is_taken_or_refused_with_a_documented_error(call):
    function, by_position, by_name = call
    function(*by_position, **by_name)
    refused = 0
    for value in STRANGE:
        tries = [(by_position, by_name | {name: value}) for name in by_name]
        for i in range(len(by_position)):
            tries.append(([*by_position[:i], value, *by_position[i + 1 :]], by_name))
        for arguments, options in tries:
            try:
                function(*arguments, **options)
            except (Stud8Error, TypeError):
                refused += 1
    assert refused > len(STRANGE) / 2


def half_made(kind, **options):
    """An object whose __init__ never ran, and ones whose __init__ failed at each stage."""
    yield kind.__new__(kind)
    for stacks, cards in ([900, 0], None), ([900] * 8, ["As"] * 8), ([900] * 2, ["As"] * 9):
        spot = kind.__new__(kind)
        with pytest.raises(Stud8Error):
            spot.__init__(Rules(), stacks, cards=cards, **options)
        yield spot


@pytest.mark.parametrize("kind", [Hand, View])
def test_an_object_that_was_never_dealt_has_no_result(kind):
    for spot in half_made(kind, **({"seat": 0} if kind is View else {})):
        uses = [str, repr, hash, copy.copy, pickle.dumps, action_values, load("tight")]
        for name in dir(kind):
            uses += [lambda spot, name=name: getattr(spot, name)()] * (name[:2] != "__")
            uses += [lambda spot, name=name: getattr(spot, name)(1)] * (name[:2] != "__")
        for use in uses:
            with suppress(Exception):
                use(spot)
        with pytest.raises(Stud8Error):
            _ = spot.payoffs


def test_a_native_bot_that_was_never_made_is_refused():
    bot = NativeBot.__new__(NativeBot)
    with pytest.raises(Stud8Error, match="no function"):
        bot(live().view(1))
    with pytest.raises(Stud8Error, match="no function"):
        stud8.simulate([bot, "call"], 2)


def test_a_hand_is_dealt_once_even_from_inside_its_own_arguments():
    hand = Hand.__new__(Hand)

    def stacks():
        hand.__init__(Rules(), [900] * 8)
        yield from (900, 900)

    with pytest.raises(Stud8Error, match="dealt already"):
        hand.__init__(Rules(), stacks())


def test_an_action_that_ends_the_hand_while_it_is_read_is_refused():
    hand = live()

    class Meddling:
        def __index__(self):
            hand.act(Action.FOLD)
            return int(Action.CALL)

    with pytest.raises(Stud8Error, match="the hand is over"):
        hand.act(Meddling())
    assert hand.actions == (Action.RAISE, Action.FOLD)


@pytest.mark.parametrize(("name", "value"), [("cap", 999), ("big_bet", 2**62), ("small_bet", -1)])
def test_rules_that_were_forced_out_of_bounds_are_refused(name, value):
    rules = Rules()
    object.__setattr__(rules, name, value)
    with pytest.raises(Stud8Error, match="changed after"):
        Hand(rules, [900, 900])
