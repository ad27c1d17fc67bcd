"""Runs the rule book as plain Python beside its compiled form, which also catches a stale build."""

import importlib.util
import random
import re
import sys
from dataclasses import fields
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import played_out, random_hand, turns

import stud8.rules
from stud8.rules import state

FOLDER = Path(stud8.rules.__file__).parent


@pytest.fixture
def book(monkeypatch):
    pure_cython = SimpleNamespace(compiled=False, address=lambda struct: struct)
    monkeypatch.setitem(sys.modules, "cython", pure_cython)
    book = SimpleNamespace()
    for name in ("dealing", "betting", "streets", "pots", "showdown"):
        spec = importlib.util.spec_from_file_location(f"stud8.rules.{name}", FOLDER / f"{name}.py")
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        monkeypatch.setitem(sys.modules, spec.name, module)
        monkeypatch.setattr(stud8.rules, name, module, raising=False)
        setattr(book, name, module)
    return book


def python_state(hand):
    rules, deck = hand.rules, hand.__reduce__()[1][1][3]
    house = state.HouseRules(
        *(rules.ante, rules.bring_in, rules.small_bet, rules.big_bet, rules.cap),
        rules.open_pair_big_bet,
        rules.first_to_show == "best_board",
        rules.short_all_in == "half_bet",
        rules.open_fold,
    )
    s = state.State(state.Setup(house, hand.players))
    s.setup.starting_stacks[: hand.players] = hand.starting_stacks
    s.cards.deck[: hand.players] = (
        list(deck[7 * seat : 7 * seat + 7]) for seat in range(hand.players)
    )
    s.cards.planned_community = deck[-1]
    return s


def test_the_engine_runs_the_compiled_rules():
    for name in ("dealing", "betting", "streets", "pots", "showdown"):
        assert not sys.modules[f"stud8.rules.{name}"].__file__.endswith(".py")


def test_the_python_and_the_compiled_rules_play_alike(book):
    rng = random.Random(4)
    for _ in range(1000):
        hand = random_hand(rng)
        s = python_state(hand)
        book.streets.begin(s)
        for _ in turns(hand, rng):
            for action in hand.actions[s.betting.move_count :]:
                book.streets.act(s, action)
            assert (s.betting.street, s.betting.actor, s.betting.pot) == (
                hand.street,
                hand.actor,
                hand.pot,
            )
            assert s.betting.legal == sum(1 << action for action in hand.legal_actions)
        for action in played_out(hand, rng).actions[s.betting.move_count :]:
            book.streets.act(s, action)
        book.pots.settle(s, outcome := state.Outcome())
        assert (
            tuple(book.pots.payoff(outcome, seat) for seat in range(s.setup.players))
            == hand.payoffs
        )
        shown = sum(1 << each.seat for each in hand.showdown if each.shown)
        assert book.showdown.shown_seats(s, outcome) == shown
        assert not shown or book.showdown.first_to_show(s) == hand.showdown[0].seat


@pytest.mark.parametrize(
    "struct", ["HouseRules", "Setup", "Notes", "Cards", "Betting", "State", "SettledPot", "Outcome"]
)
def test_the_python_description_has_the_fields_of_the_struct(struct):
    pxd = (Path(__file__).parents[2] / "stud8/rules/state.pxd").read_text()
    body = re.search(rf"cdef struct {struct}:\n((?:    .*\n|\n)+)", pxd)[1]
    declared = {
        name for names in re.findall(r"(?m)^    \w\S* (.*)", body) for name in names.split(", ")
    }
    assert declared == {field.name for field in fields(getattr(state, struct))}
