import ctypes
import random

import pytest
from plain_solver import PlainGame, after, checked_to, small_ranges, with_down_cards

import stud8
from stud8 import Action, BotError, IllegalActionError, Stud8Error

FOLD, CALL, RAISE = Action.FOLD, Action.CALL, Action.RAISE
NUTS, AIR, CATCHER = "Ks Kh 2c", "Tc 7d 3s", "Qh Jh 3c"
POLAR = {0: {NUTS: 1, AIR: 1}, 1: {CATCHER: 1}}


def polar_spot():
    return checked_to(7, "?? ?? Kd Kc 9h 4d", "?? ?? Qs Js 9c 2h")


def never_bluffs(view):
    return None if stud8.evaluate(view.cards).high.category != "pair" else view.legal_actions[0]


def by_low(view):
    """A mix that depends on the cards and on the betting."""
    eager = 0.7 if stud8.low_value(view.mask) else 0.1
    first, *_, last = view.legal_actions
    return {first: 1 - eager, last: eager}


def test_a_bluff_catcher_folds_to_someone_who_never_bluffs():
    solution = stud8.solve(polar_spot(), POLAR, locks={0: never_bluffs}, gap=1e-4)
    assert solution.probabilities(AIR) == {CALL: 1, RAISE: 0}
    assert solution.action_values(CATCHER, [RAISE])[CALL] == pytest.approx(-70)
    assert solution.probabilities(CATCHER, [RAISE])[FOLD] > 0.99
    assert solution.values[0] == pytest.approx(0, abs=0.02)


@pytest.mark.parametrize("play", [CALL, {CALL: 1.0}, [0, 1, 0, 0], "call"])
def test_nobody_bluffs_a_player_who_is_locked_to_call(play):
    solution = stud8.solve(polar_spot(), POLAR, locks={(RAISE,): play}, gap=1e-4)
    assert solution.probabilities(CATCHER, [RAISE]) == {FOLD: 0, CALL: 1, RAISE: 0}
    assert solution.probabilities(AIR)[RAISE] < 0.01
    assert solution.values[0] == pytest.approx(10, abs=0.02)


@pytest.mark.parametrize("street", [6, 7])
@pytest.mark.parametrize("bot", [by_low, "tight"])
def test_a_seat_locked_everywhere_meets_an_exact_best_response(street, bot):
    spot = checked_to(street, cap=2)
    ranges = small_ranges(spot, random.Random(5), 2 if street == 6 else 12)
    solution = stud8.solve(spot, ranges, locks={0: bot})
    plain = PlainGame(spot, ranges, solution)
    assert solution.gap < 1e-6
    assert solution.values[1] == pytest.approx(plain.value(1, lambda line: True), abs=1e-3)
    for down in ranges[0]:
        view = after(with_down_cards(spot, {0: down}), [RAISE]).view(0)
        answer = stud8.bots.load(bot)(view)
        mix = dict.fromkeys(view.legal_actions, 0) | (answer if bot is by_low else {answer: 1})
        assert solution.probabilities(down, [RAISE]) == pytest.approx(mix)


def test_pro_is_locked_to_its_own_probabilities():
    spot, pro = checked_to(6, cap=2), stud8.strategy.load()
    down = [stud8.Card(card) for card in ("As", "2c", "9h")]
    solution = stud8.solve(spot, {0: "As2c*", 1: "Ah3h*"}, locks={0: "pro"})
    for line in (RAISE,), (CALL, CALL, RAISE):
        view = after(with_down_cards(spot, {0: down}), line).view(0)
        assert solution.probabilities(view.cards, line) == pytest.approx(pro.probabilities(view))


def test_the_gap_counts_only_the_decisions_that_are_free():
    spot, locked = checked_to(7), [(RAISE,), (CALL, RAISE)]
    ranges = small_ranges(spot, random.Random(6), 15)
    solution = stud8.solve(spot, ranges, locks=dict.fromkeys(locked, by_low))
    plain = PlainGame(spot, ranges, solution)
    assert plain.gap(lambda line: line not in locked) == pytest.approx(solution.gap, abs=5e-6)
    assert plain.gap() > 10 * solution.gap


def test_a_lock_on_a_line_stands_in_place_of_its_seats():
    solution = stud8.solve(polar_spot(), POLAR, locks={(RAISE,): FOLD, 1: "call"})
    assert solution.probabilities(CATCHER, [RAISE])[FOLD] == 1
    assert solution.probabilities(CATCHER, [CALL])[CALL] == 1


def test_a_lock_holds_for_a_hand_outside_the_range():
    solution = stud8.solve(polar_spot(), POLAR, locks={1: "call"})
    assert solution.probabilities("As Ah Ad", [RAISE])[CALL] == 1


def test_a_native_bot_that_mixes_is_sampled():
    @ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_uint64)
    def folds_a_quarter(context, view, random):
        return CALL if random % 4 else FOLD

    locks = {(RAISE,): stud8.bots.NativeBot(folds_a_quarter)}
    mix = stud8.solve(polar_spot(), POLAR, locks=locks).probabilities(CATCHER, [RAISE])
    assert mix == pytest.approx({FOLD: 0.25, CALL: 0.75, RAISE: 0}, abs=0.05)


def test_a_line_that_a_lock_rules_out_has_an_empty_summary():
    summary = stud8.solve(polar_spot(), POLAR, locks={0: "call"}).summary([RAISE])
    assert (summary.frequency, summary.kinds) == (0, ())


@pytest.mark.parametrize(
    ("locks", "error", "words"),
    [
        ([0], TypeError, "locks must map"),
        ({RAISE: "call"}, TypeError, r"\(Action.RAISE,\)"),
        ({0: None}, TypeError, "not None"),
        ({2: "call"}, Stud8Error, "a seat"),
        ({0: "nobody"}, Stud8Error, "unknown bot"),
        ({(FOLD,): CALL}, IllegalActionError, "action 0 of the line"),
        ({(): FOLD}, IllegalActionError, "may not FOLD"),
        ({(): {CALL: 0.5}}, Stud8Error, "add up to 0.5"),
        ({0: lambda view: 1 / 0}, BotError, "ZeroDivisionError"),
        ({(CALL,): lambda view: FOLD}, BotError, r"after \[CALL\].*may not FOLD"),
    ],
)
def test_a_bad_lock_names_the_cause(locks, error, words):
    with pytest.raises(error, match=words):
        stud8.solve(polar_spot(), POLAR, locks=locks)


def test_a_lock_follows_a_bot_that_looks_at_the_order_of_its_cards():
    def bets_a_last_deuce(view):
        return view.legal_actions[-1 if view.cards[6] == stud8.Card("2c") else 0]

    ranges = {0: {NUTS: 1}, 1: {CATCHER: 1}}
    solution = stud8.solve(polar_spot(), ranges, locks={0: bets_a_last_deuce})
    assert solution.probabilities(NUTS)[RAISE] == pytest.approx(1 / 3)
    known_holes = stud8.solve(
        polar_spot(), {**ranges, 0: {"Ks Kh": 1}}, locks={0: bets_a_last_deuce}
    )
    assert known_holes.probabilities(NUTS)[RAISE] == 1


def test_a_lock_weighs_each_order_by_what_the_bot_did_with_it_earlier():
    def by_first_card(view):
        is_first = view.cards[0] == stud8.Card("Ks")
        return view.legal_actions[-1] if is_first else CALL

    ranges = {0: {NUTS: 1}, 1: {CATCHER: 1}}
    solution = stud8.solve(polar_spot(), ranges, locks={0: by_first_card})
    assert solution.probabilities(NUTS)[RAISE] == pytest.approx(1 / 3)
    assert solution.probabilities(NUTS, [RAISE, RAISE])[RAISE] == pytest.approx(1)
    assert solution.probabilities(NUTS, [CALL, RAISE])[RAISE] == pytest.approx(0)
