from statistics import fmean

import pytest
from plain_solver import checked_to, with_down_cards
from support import dealt, play

import stud8
from stud8 import Action, Stud8Error
from stud8.advice.search import Budget, public_view, search
from stud8.policy.loading import policies
from stud8.ranges.holdings import Holdings

FOLD, CALL, RAISE = Action.FOLD, Action.CALL, Action.RAISE


def searched(view, bots, ranges=None, seed=1, **budget):
    with policies(bots) as seated:
        return search(view, ranges or {}, seated, Budget(**budget), seed)


def fifth_street(own, line=""):
    """The viewer is first, with the better board."""
    return play(dealt(own, "?? ?? 2c 7d 9s"), "cc" * 2 + line).view(0)


def test_two_players_on_the_last_street_are_solved():
    spot = checked_to(7, "?? ?? Kd Kc 9h 4d", "?? ?? Qs Js 9c 2h")
    view = play(with_down_cards(spot, {1: ("Qh", "Jh", "3c")}), "r").view(1)
    ranges = {0: Holdings({"Ks Kh 2c": 3, "Tc 7d 3s": 1}), 1: Holdings({"Qh Jh 3c": 1})}
    found = searched(view, ["pro"] * 2, ranges, seventh_street_gap=1e-4)
    assert (found.method, found.best, found.values[FOLD]) == ("solver", CALL, 0)
    assert found.values[CALL] == pytest.approx(120 / 4 - 20 * 3 / 4, abs=0.01)
    assert found.mix[CALL] > 0.99
    assert found.stderr[CALL] == 0 <= found.stderr[FOLD] < view.pot / 100


def test_a_clearly_better_action_takes_the_policys_share_at_the_first_look():
    found = searched(fifth_street("Kh Ks Kd Kc Qh"), ["call", "call"])
    assert (found.method, found.best, found.work) == ("rollouts", RAISE, Budget().first_look)
    assert found.mix == {CALL: 0, RAISE: 1}


def test_the_policy_stands_where_the_lead_is_not_clear():
    found = searched(fifth_street("Kh Ks Kd Kc Qh"), ["call", "call"], errors=1000)
    assert (found.best, found.mix) == (RAISE, {CALL: 1, RAISE: 0})
    assert found.work == Budget().most_rollouts


def test_rollouts_deal_from_the_ranges_and_ignore_the_viewers_own():
    view = fifth_street("3h 8s Kd Kc Qh")
    ranges = {0: Holdings({"As Ah": 1}), 1: Holdings({"9h 9d": 1})}
    assert searched(view, ["call"] * 2).best == RAISE
    assert searched(view, ["call"] * 2, ranges).best == CALL


def test_an_interval_covers_the_true_lead_as_often_as_it_claims():
    view = fifth_street("3h 8s Kd Kc Qh")
    truth = stud8.bots.action_values(view, policy="call", infer=False, rollouts=200_000, seed=999)
    looks = [searched(view, ["call"] * 2, seed=seed, most_rollouts=256) for seed in range(200)]
    misses = [each.values[RAISE] - each.values[CALL] - truth[RAISE] + truth[CALL] for each in looks]
    covered = (
        abs(miss) < 1.96 * max(each.stderr.values())
        for miss, each in zip(misses, looks, strict=True)
    )
    assert 0.9 < fmean(covered) < 0.99


def test_a_check_is_worth_no_less_than_a_fold():
    view, ranges = fifth_street("3h 8s Kd Jc Qh"), {1: Holdings({"9h 9d": 1})}
    found = searched(view, ["call", "raise"], ranges)
    assert (found.values[CALL], found.best) == (0, CALL)


def test_a_seed_repeats_the_findings():
    view = fifth_street("3h 8s Kd Kc Qh")
    one, again, other = (
        searched(view, ["pro"] * 2, seed=seed, most_rollouts=256) for seed in (1, 1, 2)
    )
    assert one == again != other


def test_a_public_view_shows_no_down_card():
    view = fifth_street("3h 8s Kd Kc Qh")
    public = public_view(view, 1)
    assert (public.boards, public.actions) == (view.boards, view.actions)
    assert "3h 8s" in stud8.infer(public, 1)


def test_it_must_be_the_viewers_turn():
    with pytest.raises(Stud8Error, match="not the turn of seat 0"):
        searched(fifth_street("3h 8s Kd Kc Qh", "r"), ["pro"] * 2)
