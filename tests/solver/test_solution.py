import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from plain_solver import PlainGame, checked_to, small_ranges, unseen

import stud8
from stud8 import Action, IllegalActionError, Stud8Error

FOLD, CALL, RAISE = Action.FOLD, Action.CALL, Action.RAISE


@pytest.fixture(scope="module", params=[6, 7])
def solved(request):
    spot = checked_to(request.param, cap=2)
    ranges = small_ranges(spot, random.Random(4), 3 if request.param == 6 else 20)
    return spot, ranges, stud8.solve(spot, ranges)


def test_a_hand_outside_the_range_plays_a_best_response(solved):
    spot, ranges, solution = solved
    used = {card for hand in ranges[spot.actor] for card in hand}
    outsider = tuple(card for card in unseen(spot) if card not in used)[: spot.street - 4]
    plain = PlainGame(spot, ranges | {spot.actor: {outsider: 1}}, solution)
    values, mix = solution.action_values(outsider), solution.probabilities(outsider)
    assert values == pytest.approx(plain.action_values(())[outsider], abs=1e-3)
    assert mix[max(values, key=values.get)] == 1
    assert max(values.values()) == pytest.approx(plain.value(spot.actor, lambda line: True))


def test_a_summary_adds_up_the_hands_that_come_to_a_decision(solved):
    spot, ranges, solution = solved
    plain = PlainGame(spot, ranges, solution)
    for line in [(), (CALL,), (CALL, RAISE), *([(CALL, CALL, RAISE)] * (spot.street == 6))]:
        summary, seat = solution.summary(line), plain.hand(line).actor
        weights = plain.by_hand(seat, plain.deals_at(line, spot.live))
        mix = {action: each @ weights / weights.sum() for action, each in plain.mixes(line).items()}
        value = plain.walk(seat, line, plain.deals_at(line, spot.live), lambda line: False).sum()
        assert (summary.seat, summary.street) == (seat, plain.hand(line).street)
        assert summary.frequency == pytest.approx(weights.sum(), rel=1e-5)
        assert summary.probabilities == pytest.approx(mix, abs=1e-5)
        assert sum(kind.share for kind in summary.kinds) == pytest.approx(1)
        mean = sum(kind.share * kind.value for kind in summary.kinds)
        assert mean == pytest.approx(value / weights.sum(), abs=1e-3)


def test_a_fold_is_worth_exactly_what_was_paid(solved):
    spot, ranges, solution = solved
    assert solution.action_values(next(iter(ranges[1 - spot.actor])), [RAISE])[FOLD] == -50


def test_a_line_that_a_hand_avoids_is_still_played_well():
    spot = checked_to(7, "?? ?? Kd Kc 9h 4d", "?? ?? Qs Js 9c 2h")
    ranges = {0: {"Ks Kh 2c": 1, "Tc 7d 3s": 1}, 1: {"Qh Jh 3c": 1}}
    solution = stud8.solve(spot, ranges, gap=1e-4)
    assert solution.probabilities("Qh Jh 3c", [RAISE])[RAISE] < 0.001
    assert solution.probabilities("Qh Jh 3c", [RAISE, RAISE, RAISE])[RAISE] < 0.01
    assert solution.probabilities("Ks Kh 2c", [CALL, RAISE])[RAISE] > 0.99


def test_cards_come_in_any_order_and_with_the_seats_own_board():
    spot = checked_to(7)
    solution = stud8.solve(spot, {0: "A2*", 1: "A3*"}, gap=0.01)
    forms = "Ah 3d 9c", "9c, ah, 3D", [50, 5, 28], "Ah 3d 2s 6s 6h 8c 9c"
    assert len({str(solution.action_values(cards)) for cards in forms}) == 1


def test_threads_may_share_a_solution():
    spot = checked_to(7)
    hands = [*small_ranges(spot, random.Random(1), 40, among=44)[1]]
    one, shared = (stud8.solve(spot, {0: "A2*", 1: "A**"}, gap=0.02) for _ in range(2))
    with ThreadPoolExecutor(4) as pool:
        assert [*pool.map(shared.action_values, hands)] == [*map(one.action_values, hands)]


@pytest.mark.parametrize(
    ("cards", "line", "error", "words"),
    [
        ("Ah 3d", [], Stud8Error, "has 3 down cards on seventh street, not the 2"),
        ("Ah 3d Kd", [], Stud8Error, "Kd can't be down"),
        ("Ah 3d 9c", [FOLD], IllegalActionError, "action 0 .* nothing is owed"),
        ("Ah 3d 9c", [RAISE, 7], IllegalActionError, "action 1 .* no action"),
        ("Ah 3d 9c", [RAISE, CALL], Stud8Error, "the hand is over"),
        ("Ah 3d 9c", CALL, TypeError, "sequence of Actions"),
        ("As 3d 9c", [], Stud8Error, "seat 0 never plays this line"),
    ],
)
def test_a_question_without_an_answer_names_the_cause(cards, line, error, words):
    solution = stud8.solve(checked_to(7), {0: {"As 2c 3c": 1}, 1: {"Ah 3d 9c": 1}})
    with pytest.raises(error, match=words):
        solution.action_values(cards, line)
