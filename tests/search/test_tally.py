"""Rollouts whose swings are taken out have the same means, and smaller errors that are true."""

import pytest
from support import dealt, play

from stud8 import Action, Hand, Rules, equity
from stud8.policy.loading import policies
from stud8.policy.seating import Seating
from stud8.search.deals import Deals
from stud8.search.rollouts import Rollouts
from stud8.search.tally import Tally

FOLD, CALL, RAISE = Action.FOLD, Action.CALL, Action.RAISE


def tally_of(view, bot, count, seed=1, swings=True, ranges=None):
    with policies([bot]) as seated:
        seating = Seating(seated * view.players, view.rules, seed)
        tally = Tally(Rollouts(Deals(view, ranges or {}, {}), seating, swings=swings))
        tally.play_until(count)
    return tally


def after(letters, stacks, seed=2):
    hand = play(Hand(Rules(), stacks, seed=seed), letters)
    return hand.view(hand.actor)


def test_the_error_covers_a_known_value_as_often_as_it_says(cpu_path):
    hand = play(dealt("Kd Kh 9c 9d", "As 2s 3d 4c"), "cc cr")
    view, share = hand.view(0), equity(["Kd Kh 9c 9d", "As 2s 3d 4c"])[0].equity
    known = share * (view.pot + view.to_call) - view.to_call
    runs = [tally_of(view, "call", 256, seed, ranges={1: {"As 2s": 1}}) for seed in range(200)]
    misses = [(x.mean(CALL) - x.mean(FOLD) - known) / x.error(CALL, FOLD) for x in runs]
    assert 180 <= sum(abs(each) < 1.96 for each in misses) <= 198
    assert abs(sum(misses)) < 3 * len(runs) ** 0.5


@pytest.mark.parametrize(
    ("letters", "stacks"),
    [
        ("c", [9000] * 2),
        ("crc", [9000] * 6),
        ("ccc ccc cc", [300, 900, 9000]),
        ("c", [9000] * 8),
        ("cfccccccr", [9000] * 8),
    ],
)
@pytest.mark.parametrize("bot", ["random", "call"])
def test_swings_change_no_mean(letters, stacks, bot):
    view = after(letters, stacks)
    plain, steadied = (tally_of(view, bot, 20_000, swings=each) for each in (False, True))
    for action in CALL, RAISE:
        error = plain.error(action, FOLD)
        assert steadied.mean(action) == pytest.approx(plain.mean(action), abs=3.5 * error)
        assert steadied.error(action, FOLD) <= 1.2 * error


def test_swings_take_out_half_the_variance_of_playing_a_good_hand():
    view = play(dealt("As 2s 4s", "Kd Kh 2c", "Qd Qh Qc"), "cr").view(0)
    plain, steadied = (tally_of(view, "pro", 4000, swings=each) for each in (False, True))
    assert steadied.error(CALL, FOLD) ** 2 < plain.error(CALL, FOLD) ** 2 / 2


def test_nobody_is_asked_once_the_viewer_has_folded():
    view, asked = after("c", [9000] * 4), []

    def folds_on_fifth(seen):
        asked.append((seen.street, view.seat in seen.live))
        if seen.seat != view.seat:
            return seen.legal_actions[-1]
        return FOLD if seen.street == 5 and seen.to_call else CALL

    assert tally_of(view, folds_on_fifth, 50).mean(FOLD) == -view.rules.ante
    assert {*asked} == {(3, True), (4, True), (5, True)}
