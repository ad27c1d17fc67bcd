"""Samples that a release stored, which never change. The earliest formats have theirs beside
tests/engine/test_storage.py, tests/table/test_cash_game.py and tests/history/."""

import json
import pickle
import random

import pytest
from support import DATA, call_down, play, random_hand, turns

import stud8
from stud8 import Hand, Rake, Rules, Table, Tracker
from stud8.engine.internal import recorded_hand

STORED = DATA / "stored"
RULES = Rules.named("open-pair", 10, short_all_in="next_level", cap=5, rake=Rake(2.5, 30, 4))


def opened(name):
    return pickle.loads((STORED / f"{name}.pickle").read_bytes())


def hands_and_views():
    """What hands-2.pickle holds."""
    seeded = play(Hand(RULES, [500, 17, 500, 90, 90, 90, 90, 90], seed=2**63, number=42), "crcf")
    cards = ["Ks Kh Qs Qh Js Jh Tc", "Kd Kc Qd Qc Jd Jc Th", "As Ah Ad Ac 9s 9h 9d"]
    notes = {"rake": [2], "forfeited": [2], "odd_chips": [-1, 1, 0]}
    record = call_down(recorded_hand(RULES, [90] * 3, cards, **notes))
    return RULES, seeded, record, seeded.view(2), *(each.view() for each in trackers())


def trackers():
    """What trackers-1.pickle holds: in mid-deal, in mid-betting, and at the showdown."""
    for count in (2, 4, 10, 11):
        tracker = Tracker(RULES, [800, 800, 12], seat=0)
        for method, *arguments in TRACKED[:count]:
            getattr(tracker, method)(*arguments)
        yield tracker


TRACKED = [
    ("deal", 2, "?? ?? 3d"),
    ("deal", 0, "As 2s 8s"),
    ("deal", 1, "?? ?? Kh"),
    ("act", 2, "completes"),
    ("act", 0, "calls"),
    ("act", 1, "folds"),
    ("deal", 0, "4d 9c 6h Qs"),
    ("deal", 2, "3c Jd"),
    ("deal", 2, "Td ??"),
    ("show", 0, "As 2s 8s 4d 9c 6h Qs"),
    ("muck", 2),
]


def table(seed):
    """What table-1.pickle holds, and with a key table-2.pickle."""
    table = Table(RULES, seed=seed)
    for seat, name in enumerate(["Аня", "bob", "cy"]):
        table.join(name, 800, seat=2 * seat + 1)
    call_down(table.deal())
    play(table.deal(), "r")
    table.sit_out("cy")
    return table


def spots():
    """Views on every street, heads-up and at larger tables, under all kinds of rules."""
    rng = random.Random(3)
    for players in [2, 2, 2, 3, 2, 4, 2, 6, 2, 8] * 6:
        for turn, hand in enumerate(turns(random_hand(rng, players), rng)):
            if turn % 3 == 0:
                yield hand.view(hand.actor)


def mixes(strategy):
    return [list(strategy.probabilities(view).values()) for view in spots()]


def test_rules_hands_and_views_of_format_2_open_whole():
    old, new = opened("hands-2"), hands_and_views()
    assert (old[0], old[3:]) == (new[0], new[3:])
    assert (old[1].seed, old[1].number) == (2**63, 42)
    assert call_down(old[1]).events == call_down(new[1]).events
    assert old[2].events == new[2].events
    assert old[2].payoffs == (2, 3, -7)


def test_trackers_of_format_1_open_whole_and_follow_the_rest_of_the_hand():
    *_, last = trackers()
    for old, new, count in zip(opened("trackers-1"), trackers(), (2, 4, 10, 11), strict=True):
        assert (old.view(), old.waiting_for) == (new.view(), new.waiting_for)
        for method, *arguments in TRACKED[count:]:
            getattr(old, method)(*arguments)
        assert old.hand().events == last.hand().events


@pytest.mark.parametrize(("name", "seed"), [("table-1", 2**53 - 1), ("table-2", 3**161)])
def test_a_table_opens_whole_and_deals_on_as_it_would_have(name, seed):
    old, new = opened(name), table(seed)
    assert (old.seed, old.rules, old.hand.seed) == (seed, RULES, new.hand.seed)
    assert call_down(old.hand).events == call_down(new.hand).events
    assert call_down(old.deal()).events == call_down(new.deal()).events
    assert (old.players, old.look_back("Аня")) == (new.players, new.look_back("Аня"))


@pytest.mark.parametrize("name", ["sparse-1", "sparse-2"])
def test_a_strategy_of_each_format_plays_as_it_did(name, cpu_path, tmp_path):
    """Most of the weights are 0. Each feature has a random one in two parts of the network or more.
    The second is narrower than this build's network."""
    stored = json.loads((STORED / f"{name}.json").read_text())
    strategy = stud8.strategy.load(STORED / f"{name}.strategy")
    assert [(run.command, run.seed, run.hands, run.decisions) for run in strategy.runs] == [
        ("random weights", 1, 2, 3)
    ]
    strategy.save(tmp_path / "again.strategy")
    for each in strategy, stud8.strategy.load(tmp_path / "again.strategy"):
        assert mixes(each) == [pytest.approx(mix, abs=1e-6) for mix in stored]
