import os
import random
import signal
import threading
from dataclasses import replace

import numpy as np
import pytest
from plain_solver import PlainGame, checked_to, small_ranges, with_down_cards
from support import call_down, dealt, play, random_rules, turns

import stud8
from stud8 import Action, Hand, Range, Rules, Stud8Error
from stud8.cards import cpu
from stud8.solver import cfr
from stud8.solver.ranges import ranges_at, starting_hands
from stud8.solver.spots import obstacle
from stud8.solver.tree import public_side

FOLD, CALL, RAISE = Action.FOLD, Action.CALL, Action.RAISE
ANY = {0: "***", 1: "***"}
SOME = {0: "A2*, KK*, 36*", 1: "33*, A4*, 77*"}


def random_spot(seed, street, most_cap=8):
    """From any table, with odd chips, and often with rake, short stacks and a round under way."""
    rng = random.Random(seed)
    while True:
        rules = random_rules(rng)
        rake = rng.choice([None, stud8.Rake(percent=5, cap=rng.choice([None, 4]))])
        rules = replace(rules, cap=min(rules.cap, most_cap), rake=rake)
        stacks = [rng.randint(20, rng.choice([150, 3000])) for _ in range(rng.randint(2, 6))]
        hand = Hand(rules, stacks, seed=rng.getrandbits(64))
        spots = [h.copy() for h in turns(hand, rng) if h.street == street and not obstacle(h)]
        if spots:
            return rng.choice([spots[0], rng.choice(spots)]), rng


def assert_confirmed(spot, ranges, gap):
    solution = stud8.solve(spot, ranges, gap=gap)
    plain = PlainGame(spot, ranges, solution)
    assert solution.gap <= gap
    assert plain.gap() == pytest.approx(solution.gap, abs=5e-6)
    values = [plain.value(seat) for seat in range(spot.players) if seat in spot.live]
    assert [solution.values[seat] for seat in spot.live] == pytest.approx(values, abs=2e-3)
    return solution, plain


def assert_action_values(solution, plain, lines):
    for line in lines:
        for down, values in plain.action_values(line).items():
            assert solution.action_values(down, line) == pytest.approx(values, abs=2e-3)


@pytest.mark.parametrize("seed", range(24))
def test_a_plain_best_response_confirms_seventh_street(seed):
    spot, rng = random_spot(seed, 7)
    solution, plain = assert_confirmed(spot, small_ranges(spot, rng, 12), 0.001)
    assert_action_values(solution, plain, plain.lines())


@pytest.mark.parametrize("seed", range(6))
def test_a_plain_best_response_confirms_sixth_street(seed):
    spot, rng = random_spot(seed, 6, most_cap=2)
    solution, plain = assert_confirmed(spot, small_ranges(spot, rng, 3, among=6), 0.002)
    lines = [*plain.lines()]
    assert_action_values(solution, plain, [(), *rng.sample(lines, min(len(lines), 3))])


def test_a_full_tree_on_sixth_street_is_confirmed():
    spot = checked_to(6)
    assert_confirmed(spot, small_ranges(spot, random.Random(1), 2, among=6), 0.005)


def test_the_highest_cap_with_open_folds_is_confirmed():
    spot = checked_to(7, cap=8, open_fold=True)
    assert_confirmed(spot, small_ranges(spot, random.Random(1), 70), 0.001)


@pytest.mark.parametrize("ante", [1, 2, 3, 4])
def test_ties_and_quarters_give_their_odd_chips_as_the_rule_book_does(ante):
    boards = "?? ?? 2c 3d 4h Ks", "?? ?? 2d 3h 4s Kc", "?? ?? 9c"
    spot = play(dealt(*boards, ante=ante), "ccf" + "cc" * 3)
    hands = [
        ["As 5s Qd", "Ac 7c 7d", "Qs Js 9d", "8c 6c Kd"],
        ["Ah 5h Td", "Ad 7h Th", "Qh Jh 9h", "8d 6d Kh", "8s 7s Qc"],
    ]
    ranges = {
        seat: {tuple(map(stud8.Card, hand.split())): 1 for hand in hands[seat]} for seat in (0, 1)
    }
    solution, plain = assert_confirmed(spot, ranges, 0.001)
    assert {0, 1, 7} <= plain.examples.keys()  # a tie without a low, a tie both ways, a quarter
    assert_action_values(solution, plain, plain.lines())
    assert solution.values[2] == -ante
    assert sum(solution.values) == pytest.approx(0, abs=1e-4)


def test_a_community_card_leaves_two_cards_down():
    spot = Hand(Rules(), [9000] * 8, seed=5)
    while spot.street < 7:
        spot.act(CALL)
    play(spot, "r ffffff")
    assert spot.community is not None
    solution, plain = assert_confirmed(spot, small_ranges(spot, random.Random(1), 9), 0.001)
    assert_action_values(solution, plain, plain.lines())


def test_an_all_in_on_sixth_street_is_dealt_out():
    spot = play(checked_to(6, stacks=[500, 62]), "r")
    solution, plain = assert_confirmed(spot, small_ranges(spot, random.Random(2), 4), 0.001)
    assert [*plain.lines()] == [()]
    assert_action_values(solution, plain, [()])


def test_value_bets_and_bluffs_against_a_bluff_catcher_give_the_frequencies_of_theory():
    spot = checked_to(7, "?? ?? Kd Kc 9h 4d", "?? ?? Qs Js 9c 2h")
    pot, bet = spot.pot, spot.rules.big_bet
    ranges = {0: {"Ks Kh 2c": 1, "Tc 7d 3s": 1}, 1: {"Qh Jh 3c": 1}}
    solution = stud8.solve(spot, ranges, gap=1e-5)
    bluffs = bet / (pot + bet)
    assert solution.probabilities("Ks Kh 2c")[RAISE] == pytest.approx(1, abs=0.002)
    assert solution.probabilities("Tc 7d 3s")[RAISE] == pytest.approx(bluffs, abs=0.002)
    mix = solution.probabilities("Qh Jh 3c", [RAISE])
    assert mix == pytest.approx({FOLD: bluffs, CALL: pot / (pot + bet), RAISE: 0}, abs=0.002)
    assert solution.values[0] == pytest.approx(pot * (1 + bluffs) / 2 - pot / 2, abs=0.01)


def test_a_hopeless_hand_checks_where_it_could_fold_for_nothing():
    spot = checked_to(7, "?? ?? Kd Kc 9h 4d", "?? ?? Qs Js 9c 2h", open_fold=True)
    solution = stud8.solve(spot, {0: {"Ks Kh 2c": 1}, 1: {"Qh Jh 3c": 1}})
    for cards in "Qh Jh 3c", "Th 7h 3d":
        assert solution.probabilities(cards, [CALL])[FOLD] < 0.001


def test_hands_that_are_nearly_all_blocked_are_still_exact():
    spot = checked_to(7)
    ranges = small_ranges(spot, random.Random(3), 6)
    common = next(iter(ranges[0]))
    ranges = {seat: dict.fromkeys(ranges[seat], 0.0001) | {common: 1} for seat in (0, 1)}
    solution, plain = assert_confirmed(spot, ranges, 0.001)
    assert_action_values(solution, plain, [()])


def test_only_public_cards_are_read():
    spot = checked_to(7)
    ranges = {0: "A2*, KK*", 1: "$W$W*"}
    one = with_down_cards(spot, {0: ("As", "2c", "3c"), 1: ("Ah", "3h", "9h")})
    other = with_down_cards(spot, {0: ("Ks", "Kc", "3h"), 1: ("Qh", "Jh", "As")})
    spots = one, other, one.view(0), other.view(1)
    assert len({stud8.solve(each, ranges, gap=0.02).values for each in spots}) == 1


def test_a_seat_without_a_range_has_the_one_that_pro_infers_in_public():
    spot = play(with_down_cards(checked_to(7), {0: ("As", "2c", "3c"), 1: ("Ah", "3h", "9h")}), "r")
    ranges = {seat: stud8.strategy.load().range(spot.view(seat), seat) for seat in (0, 1)}
    inferred = stud8.solve(spot.view(0), gap=0.02).values
    assert inferred == pytest.approx(stud8.solve(spot, ranges, gap=0.02).values, abs=1e-3)
    assert inferred != pytest.approx(stud8.solve(spot, ANY, gap=0.02).values, abs=1e-3)


def test_text_a_range_and_weights_mean_the_same():
    spot = checked_to(7)
    forms = "AsKs*, 3c3d*@50", Range("AsKs*, 3c3d*@50"), {"Ks As": 2, "3c3d": 1}
    values = [stud8.solve(spot, {0: form, 1: "AA*"}, gap=0.01).values[0] for form in forms]
    assert values == pytest.approx([values[0]] * 3, abs=1e-4)


@pytest.mark.parametrize("street", [6, 7])
def test_threads_and_cpu_paths_change_nothing(street, cpu_path):
    spot, ranges = checked_to(street, cap=street - 5), {0: "$L$L*", 1: "$L$L*"}
    found = stud8.solve(spot, ranges, gap=0.1, threads=3)
    cpu.use_path(cpu.paths()[0])
    alone = stud8.solve(spot, ranges, gap=0.1, threads=1)
    assert (found.gap, found.values) == (alone.gap, alone.values)


def test_progress_rises_to_its_total():
    calls = []
    stud8.solve(checked_to(7), SOME, gap=1e-5, progress=lambda *call: calls.append(call))
    assert len(calls) > 2
    assert calls == sorted(calls)
    assert calls[-1][0] == calls[-1][1]


def test_ctrl_c_stops_it_and_leaves_no_thread():
    threads = threading.active_count()
    timer = threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        stud8.solve(checked_to(6), ANY, gap=1e-6, threads=2)
    timer.join()
    assert threading.active_count() == threads


def test_a_gap_that_is_not_reached_is_warned_of(monkeypatch):
    monkeypatch.setattr(cfr, "MAX_SOLVER_ITERATIONS", 10)
    with pytest.warns(RuntimeWarning, match="after 10 iterations"):
        assert stud8.solve(checked_to(7), SOME, gap=1e-6).gap > 1e-6


THREE = "?? ?? 4d 5c 7h Kd", "?? ?? 2s 6s 6h 8c", "?? ?? 9c 9d Jh Qs"


@pytest.mark.parametrize(
    ("spot", "ranges", "cause"),
    [
        (checked_to(5), ANY, "it is fifth street"),
        (call_down(Hand(Rules(), [900, 900], seed=1)), ANY, "the hand is over"),
        (play(dealt(*THREE), "ccc" * 3), ANY, "3 players are live"),
        (play(dealt(*THREE, stacks=[500, 500, 3]), "ccc cc cc"), ANY, "all-in and contests a pot"),
        (checked_to(7), {0: {"As Ks Qs": 1}, 1: {"As 3c 3d": 1}}, "can't be dealt together"),
        (checked_to(6), {0: "AsAh*", 1: "AsKs*, AhKh*"}, "can't be dealt together"),
    ],
)
def test_a_spot_that_cannot_be_solved_says_why_and_points_to_action_values(spot, ranges, cause):
    with pytest.raises(Stud8Error, match=f"{cause}.*action_values"):
        stud8.solve(spot, ranges)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"spot": "As Ks"}, TypeError, "a Hand or a View"),
        ({"gap": 0}, Stud8Error, "gap must be from 0.000001 to 1"),
        ({"gap": float("nan")}, Stud8Error, "gap must be from 0.000001 to 1"),
        ({"gap": "1%"}, TypeError, "must be a number"),
        ({"threads": 0}, Stud8Error, "threads"),
        ({"progress": True}, TypeError, "progress"),
        ({"ranges": ["AA*", "KK*"]}, TypeError, "from seats to ranges"),
        ({"ranges": {2: "AA*"}}, Stud8Error, "a seat"),
        ({"ranges": {0: "AAK"}}, Stud8Error, "fits no hand"),
        ({"ranges": {0: {"As Ks Qs": -1}}}, Stud8Error, "weight"),
    ],
)
def test_bad_arguments_are_refused(options, error, words):
    with pytest.raises(error, match=words):
        stud8.solve(**{"spot": checked_to(7), "ranges": ANY} | options)


def test_a_folded_seat_has_no_range():
    spot = play(dealt(*THREE), "cfc" + "cc" * 3)
    folded = ({0, 1, 2} - {*spot.live}).pop()
    with pytest.raises(Stud8Error, match=f"seat {folded} has folded"):
        stud8.solve(spot, {folded: "***"})


FLUSHING = "?? ?? 4d 5d 7d Kd", "?? ?? 2s 6s 6h 8h"


@pytest.mark.parametrize("boards", [(), FLUSHING])
def test_merged_hands_stand_for_hands_of_one_strength_and_all_their_weight(boards):
    root = public_side(checked_to(6, *boards))
    for holes in starting_hands(root, ranges_at(root, ANY)):
        exact, merged = holes.dealt_on(), holes.merge().dealt_on()
        numbers = merged.find(exact.masks)
        assert len(merged) < len(exact) / 6
        assert (merged.strengths[:, numbers] == exact.strengths).all()
        weights = np.bincount(numbers, exact.weights[: len(exact)])
        assert weights == pytest.approx(merged.weights[: len(merged)])


@pytest.mark.parametrize("street", [6, 7])
def test_merged_play_is_nearly_exact_where_no_flush_can_be_made(street, monkeypatch):
    monkeypatch.delattr(cfr.Player, "take_regrets")  # so the real game can't go on from there
    spot = checked_to(street, "?? ?? 4d 5c 7h Ks", "?? ?? 2s 6d 6h 8c", cap=2)
    assert stud8.solve(spot, ANY, gap=0.0003).gap <= 0.0003


@pytest.mark.parametrize("gap", [0.01, 0.0001])
def test_a_plain_best_response_confirms_a_start_from_merged_hands(gap, monkeypatch):
    monkeypatch.setattr(cfr, "_HANDS_FOR_MERGING", 1)
    spot = checked_to(7, *FLUSHING)
    assert_confirmed(spot, small_ranges(spot, random.Random(1), 60), gap)


@pytest.mark.parametrize("street", [6, 7])
@pytest.mark.parametrize("locks", [None, {0: "call"}, {(): CALL}])
@pytest.mark.parametrize("own", ["As3h*", "7c8c*"])
def test_a_wheel_is_not_folded_after_a_line_that_the_rival_never_takes(street, locks, own):
    cards, boards = "As 3h 9c"[: 3 * street - 13], ("?? ?? Kd Kc 9h 4d", "?? ?? 2s 4s 5c Qh")
    spot = checked_to(street, *boards)
    solution = stud8.solve(spot, {0: "TcJd*", 1: own}, locks=locks)
    for line in (RAISE,), (RAISE, RAISE, RAISE), (CALL, RAISE, RAISE):
        assert solution.probabilities(cards, line)[FOLD] < 1e-4


def test_a_hopeless_hand_is_folded_after_a_line_that_a_lock_rules_out():
    spot = checked_to(7, "?? ?? Kd Kc 9h 4d", "?? ?? Qs Js 9c 2h")
    ranges = {0: {"Ks Kh 2c": 1}, 1: {"Qh Jh 3c": 1, "Ts 9s 8s": 1}}
    solution = stud8.solve(spot, ranges, locks={0: "call"})
    assert solution.probabilities("Qh Jh 3c", [RAISE])[FOLD] > 0.99
    assert solution.probabilities("Ts 9s 8s", [RAISE])[RAISE] > 0.99


def test_cards_that_leave_the_rival_no_hand_call():
    solution = stud8.solve(checked_to(7), {0: {"As 2c 3c": 1}, 1: {"Ah 3d 9c": 1, "As 3d 4h": 1}})
    for cards in "As 3d 4h", "As 3d 5h":
        assert solution.probabilities(cards, [CALL, RAISE]) == {FOLD: 0, CALL: 1, RAISE: 0}
