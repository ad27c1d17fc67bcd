"""Counts and seeded signatures taken from the first release. A change here is a broken promise."""

import ctypes
import random
import shutil
import subprocess
from collections import Counter
from hashlib import sha256

import numpy as np
import pytest
from support import DATA, played_out, random_hand, random_rules, turns

import stud8
from stud8 import Hand, Rules, simulate
from stud8.bots import NativeBot

SMALL = {"ante": 1, "bring_in": 2, "small_bet": 6, "big_bet": 12}
PAIRED = ["As 2s 9c 9d", "Kd Kh 3c 4d", "5h 6h Qs Js"]


def perft(hand, counts):
    """Walks the whole betting tree."""
    if hand.is_over:
        counts.update(endings=1, chips=sum(map(abs, hand.payoffs)))
        return counts
    counts[hand.street] += 1
    for action in hand.legal_actions:
        branch = hand.copy()
        branch.act(action)
        perft(branch, counts)
    return counts


@pytest.mark.parametrize(
    ("rules", "stacks", "expected"),
    [
        ({}, [999, 999], [10, 90, 810, 7290, 65610, 118098, 24066732]),
        ({"cap": 1}, [999, 999, 999], [14, 84, 396, 1764, 7596, 9858, 801064]),
        ({"cap": 2, "open_fold": True}, [999, 999], [6, 30, 150, 750, 3750, 7810, 791164]),
        (
            {"open_pair_big_bet": True, "cap": 3},
            [999, 70],
            [8, 140, 1040, 5168, 17288, 31238, 3643476],
        ),
        (
            {"open_pair_big_bet": True},
            [40, 23, 35],
            [176, 3586, 8215, 12422, 17297, 46814, 3483226],
        ),
        (
            {"short_all_in": "next_level"},
            [40, 23, 35],
            [192, 1994, 6497, 10338, 14871, 37734, 2767742],
        ),
        ({}, [1, 2, 5, 10, 17, 20], [329, 1318, 2666, 3072, 3486, 11912, 367384]),
        (
            {"cap": 1},
            [4, 8, 3, 9, 2, 8, 6, 14],
            [1363, 13708, 22592, 31678, 42240, 118928, 6121518],
        ),
    ],
)
def test_perft(rules, stacks, expected):
    """Decisions on each street, endings, and the chips that change hands over all of them."""
    cards = (PAIRED + [""] * 5)[: len(stacks)]
    counts = perft(Hand(Rules(**SMALL | rules), stacks, cards=cards, seed=1), Counter())
    assert [counts[key] for key in (3, 4, 5, 6, 7, "endings", "chips")] == expected


def signature(items):
    return sha256("\n".join(map(str, items)).encode()).hexdigest()[:16]


def story(hand):
    fields = "kind street seat amount total action all_in cards pot half".split()  # noqa: SIM905
    events = [[getattr(event, name) for name in fields] for event in hand.events]
    shown = [
        (h.seat, h.shown, h.high and h.high.cards, h.low and h.low.cards) for h in hand.showdown
    ]
    return events, shown, hand.payoffs


def runs(bot):
    rng = random.Random(1)
    for players in [*range(2, 9)] * 4:
        bots = [bot, *rng.choices([bot, "call", "raise", "random"], k=players - 1)]
        stacks = [rng.randint(1, 400) for _ in bots]
        options = {"rules": random_rules(rng), "stacks": stacks, "duplicate": rng.random() < 0.5}
        result = simulate(bots, 500, seed=players, **options)
        yield result.decisions, [(x.net, x.scoop_rate, x.low_rate, round(x.ci95)) for x in result]


def test_random_hands():
    rng = random.Random(1)
    assert (
        signature(story(played_out(random_hand(rng), rng)) for _ in range(500))
        == "71c2356ab14be136"
    )


def test_views_and_their_observations():
    rng = random.Random(2)
    views = [now.view(1) for _ in range(60) for now in turns(random_hand(rng), rng)]
    seen = [(story_so_far(view), view.dead, stud8.rl.encode(view).tobytes()) for view in views]
    assert signature(seen) == "836426ca15bdaeec"


def story_so_far(view):
    return view.cards, view.boards, view.stacks, view.bets, view.legal_actions, len(view.events)


def test_runs_of_native_bots():
    assert signature(runs("random")) == "6fff43ffcf1b699b"


def test_runs_of_a_python_bot_that_mixes():
    def mixer(view):
        return dict.fromkeys(view.legal_actions, 1 / len(view.legal_actions))

    assert signature(runs(mixer)) == "6fff43ffcf1b699b"


def test_a_vector_environment():
    env = stud8.rl.VectorEnv(16, bots=[None, "random", None], seed=1)
    step, steps = env.reset(), []
    for number in range(200):
        step = env.step(np.where(step.mask[:, number % 3], number % 3, 1))
        steps.append([array.tobytes() for array in step])
    assert signature(steps) == "b1389fe121f3c923"


@pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")
def test_a_c_bot_built_on_the_first_headers(tmp_path):
    source, built = DATA / "c-interface-1/bot.c", tmp_path / "bot.so"
    subprocess.run(["cc", "-shared", "-fPIC", source, "-o", built], check=True)
    exported = ctypes.c_char.in_dll(ctypes.CDLL(str(built)), "exported")
    kind = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)
    name = b"stud8_bot"
    capsule = kind(("PyCapsule_New", ctypes.pythonapi))(ctypes.addressof(exported), name, None)
    assert signature(runs(NativeBot(capsule))) == "443008d153a05382"
