"""A style is a bot like any other, and a file."""

import json
import pickle
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from support import DATA, dealt, play, random_hand

from stud8 import Action, Stud8Error, bots, simulate, solve
from stud8.cards.text import mask_of
from stud8.policy import style_file
from stud8.policy.habits import Habit
from stud8.policy.policy import policy_of
from stud8.review.chart import chart
from stud8.strategy import FittedStyle, exploit, load

SAMPLE = DATA / "stored/style-1.style"
FIELDS = style_file.decode(SAMPLE.read_bytes(), "the sample")
STYLE = load(SAMPLE)


def mix_of(bot, view):
    down = view.mask & ~mask_of([*view.boards[view.seat], view.community])
    return policy_of(bot).mixes(view, np.array([down], np.uint64)).ravel()


def in_python(view):
    return mix_of(STYLE, view).tolist()


def test_the_frozen_sample_opens_and_is_saved_as_it_was(tmp_path):
    assert repr(STYLE) == "<FittedStyle Аня, from 300 hands>"
    assert str(STYLE).startswith("Аня, from 300 hands: loose, hard to bluff\n")
    STYLE.save(tmp_path / "any name")
    assert json.loads((tmp_path / "any name").read_bytes()) == json.loads(SAMPLE.read_bytes())
    assert str(bots.load(str(tmp_path / "any name"))) == str(STYLE)


@pytest.mark.parametrize(
    ("cards", "letters", "situation", "slopes", "grades"),
    [
        (("Ks Kd 2c", "3h 4d As"), "", 0, 7, (2, 0)),
        (("Ks Kd 2c", "3h 4d As"), "c", 1, 7, (0, 3)),
        (("7s 7d 2c", "3h 4d As"), "cr", 2, 7, (1, 1)),
        (("Ks Kd 2c 2d", "3h 4d As 9c"), "cc", 3, 9, (3, 0)),
        (("Ks Kd 2c 2d", "3h 4d As 9c"), "cc r", 4, 9, (0, 2)),
        (("Ks Kd 2c 2d Kh 9s 9h", "3h 4d As 9c 7d 8d Qs"), "cc cc cc cc", 5, 9, (4, 0)),
        (("Ks Kd 2c 2d Kh 9s 9h", "3h 4d As 9c 7d 8d Qs"), "cc cc cc cc r", 6, 9, (0, 3)),
    ],
)
def test_its_mix_is_the_formula(cards, letters, situation, slopes, grades):
    hand, rows = play(dealt(*cards), letters), np.array(FIELDS["tilts"])
    view = hand.view(hand.actor)
    fold, raising = rows[situation] + (np.array(grades) - 1) @ rows[slopes : slopes + 2]
    pros = np.round(mix_of(load(), view) * 255) / 255
    odds = (pros + FIELDS["floor"]) ** FIELDS["power"] * np.exp([fold, 0, raising, raising])
    odds *= [action in view.legal_actions for action in Action]
    assert mix_of(STYLE, view) == pytest.approx(odds / odds.sum(), abs=1e-6)
    drawn = Counter(STYLE(view, seed=seed) for seed in range(3000))
    assert [drawn[action] / 3000 for action in Action] == pytest.approx(odds / odds.sum(), abs=0.04)


def test_it_plays_legally_under_any_rules_and_never_folds_for_nothing():
    rng = random.Random(1)
    for hand in (random_hand(rng) for _ in range(300)):
        while not hand.is_over:
            action = STYLE(hand.view(hand.actor), seed=rng.getrandbits(64))
            assert action != Action.FOLD or hand.to_call
            hand.act(action)


def test_a_match_is_the_same_by_path_on_threads_and_in_other_processes():
    def net(bot, **options):
        return simulate([bot, "pro"], 3000, seed=1, rows=True, **options).rows["net"].tolist()

    assert policy_of(STYLE).is_native
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        assert net(STYLE, threads=1) == net(str(SAMPLE), threads=2) == net(STYLE, executor=executor)
    assert str(pickle.loads(pickle.dumps(STYLE))) == str(STYLE)


def test_a_lock_the_chart_and_rollouts_take_its_exact_mixes():
    river = play(dealt("Ks Kd 2c 9d Td Js 3d", "Ah 2d 3c 5s 7h Qc 4h"), "cc cc cc cc")
    ranges = {0: {"Ks Kd 3d": 1, "Qs Qh 8c": 2}, 1: {"Ad 2h 4h": 1, "Kh Kc Qd": 3, "9s 9h 6c": 1}}
    ours, theirs = (solve(river, ranges, locks={1: bot}).values for bot in (STYLE, in_python))
    assert ours == pytest.approx(theirs, abs=1e-3)
    third = play(dealt("As 2s 3h", "Qd Qc 6d"), "c").view(1)
    assert chart(third, STYLE).overall == pytest.approx(chart(third, in_python).overall, abs=1e-5)
    view = river.view(river.actor)
    assert set(bots.action_values(view, policy=SAMPLE, seed=1, infer=True)) == {*view.legal_actions}


def test_it_can_be_exploited():
    assert exploit(STYLE, 20_000, seed=1, threads=1).big_bets_per_100 > 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data[:-30], "is damaged or cut short"),
        (lambda data: b"", "is not a style file"),
        (lambda data: b"[" * 50_000, "is not a style file"),
        (lambda data: data.replace(b"300", b"301", 1), "is damaged: its checksum"),
        (lambda data: data.replace(b": 1,", b": 2,", 1), "is a style of format 2.* later stud8"),
        *(
            (lambda data, field=field: style_file.encode(FIELDS | field), "is damaged: it holds no")
            for field in (
                {"power": float("nan")},
                {"floor": 0},
                {"tilts": [[0, 1e9]] * 11},
                {"tilts": [[0, 0]]},
                {"hands": -1},
                {"name": 3},
                {"habits": [[1, 2, 0]] * 4},
                {"more": 1},
                {style_file.MAGIC: 0},
            )
        ),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, change, message):
    (tmp_path / "ann.style").write_bytes(change(SAMPLE.read_bytes()))
    with pytest.raises(Stud8Error, match=f"ann.style {message}"):
        bots.load(str(tmp_path / "ann.style"))


def test_a_file_survives_an_editor(tmp_path):
    text = json.dumps(json.loads(SAMPLE.read_bytes()), indent=4, ensure_ascii=False)
    (tmp_path / "ann.style").write_text(text, "utf-8-sig", newline="\r\n")
    assert str(load(tmp_path / "ann.style")) == str(STYLE)


def test_a_name_stays_text():
    assert "\x1b" not in str(FittedStyle(**FIELDS | {"name": "\x1b[2J"}))


@pytest.mark.parametrize(
    ("habit", "lean"),
    [((9, 9, 0), 0), ((20, 12, 8), 0), ((200, 120, 80), 1), ((10**6, 500_000, 520_000), 0)],
)
def test_a_word_needs_a_gap_that_is_both_sure_and_large(habit, lean):
    assert Habit(*habit).lean == lean
