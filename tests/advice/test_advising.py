import json
import re
from statistics import fmean, stdev

import pytest
from support import dealt, play

from stud8 import Action, Stud8Error, advise, equity, infer
from stud8.advice import facts
from stud8.advice.answer import advice_fields
from stud8.play import hints
from stud8.policy.reading import Reading, Way
from stud8.policy.shipped import shipped
from stud8.policy.tilted import SITUATION_COUNT, SLOPE_COUNT, Tilted
from stud8.review.grading import grade_hand

FOLD, CALL, RAISE = Action.FOLD, Action.CALL, Action.RAISE
KINGS = "Qd Jh Kd Kh 9c Tc 9d"


def spot(own, rival, letters, **options):
    view = play(dealt(own, rival, **options), letters).view(0)
    assert view.legal_actions
    return view


def said(view, opponents=None):
    reasons = advise(view, opponents, 1).reasons
    assert 2 <= len(reasons) <= 3
    return " ".join(reasons)


def test_the_values_and_equity_of_a_known_end_are_exact():
    view = spot("As 2s 3d 4c 7h Qs Jd", KINGS, "cc cc cc cc r")
    advice = advise(view, {1: {"Qd Jh 9d": 1}}, 1)
    pot = (view.pot + view.to_call) / view.rules.big_bet
    assert advice.values[CALL] == pytest.approx(pot / 2 - 1, abs=0.03)
    assert (advice.equity, advice.scoop, advice.half, advice.quarter) == (0.5, 0, 1, 0)
    assert advice.kinds == {1: {"a straight or better": 1}}
    assert advice.reasons[0] == (
        f"You are playing for the low half: a call costs 1 big bet for a half of {pot / 2:g} big "
        f"bets, so it needs {2 / pot:.0%} of that half, and you win it over 99% of the time."
    )
    assert advice.reasons[1] == "Your 7-4-3-2-A low is a lock: no hand can beat or tie it."


def test_a_shared_low_is_a_quarter():
    view = spot("As 2s 3d 4c 7h Qs Jd", "Ad 2d 3h 4h 7c Kd Kh", "cc cc cc cc c")
    advice = advise(view, {1: {"Ad 2d Kh": 1}}, 1)
    assert (advice.equity, advice.quarter) == (0.25, 1)


def test_the_equity_is_against_the_strangers_range():
    view = spot("As 2s 3d 4c", KINGS, "cc r")
    advice = advise(view, seed=1)
    assert dict(advice.ranges[1]) == pytest.approx(dict(infer(view, 1)))
    assert sum(advice.kinds[1].values()) == pytest.approx(1)
    blind = advise(view, {1: "call"}, 1)
    assert blind.equity == pytest.approx(equity(view, seed=1)[0].equity, abs=0.03)
    price = view.to_call / (view.pot + view.to_call)
    assert f"needs {price:.0%} of the pot, and your equity is {advice.equity:.0%}" in str(advice)


def test_outs_are_live_or_dead():
    view = spot("As 2s 3d 4c Jh", "Qd Qh 5d 6h 6c", "cc cc c")
    assert "13 live outs to a low (3 dead), and 3 live outs to a straight (1 dead)" in said(view)


@pytest.mark.parametrize(
    ("rival", "is_lock"), [("Kd Kh 9c", True), ("Kd Kh 2c", False), ("Kd 8h 9c", True)]
)
def test_a_lock_is_one_that_no_cards_can_tie(rival, is_lock):
    hand = play(dealt("As 2s 3d 4c 7h", f"Qd Jh {rival}"), "cc cc")
    assert facts.has_low_lock(hand.view(0)) == is_lock


def test_a_lock_with_cards_to_come_is_a_freeroll():
    advice = advise(spot("As 2s 3s 4s 7h", KINGS, "cc cc r"), seed=1)
    assert f"freerolling for the high, and scoop {advice.scoop:.0%} of" in advice.reasons[1]


def test_a_high_is_a_lock_only_if_no_down_cards_beat_it():
    quads = play(dealt("As Ad Ah Ac 9h Jd 2c", "3c 3d Kd Kh 7c 2s 9d"), "cc cc cc cc")
    assert facts.has_high_lock(quads.view(0))
    full = play(dealt("As Ad Ah 9c 9h Jd 2c", "3c 3d Kd Kh 7c 2s 9d"), "cc cc cc cc")
    assert not facts.has_high_lock(full.view(0))


def test_a_rivals_low_is_as_likely_as_his_range_says():
    view = spot("Ks Kd Kh 9c Jd", "Ac 2c 3d 4h 6s", "cc cc")
    told = said(view, {1: {"Ac 2c": 3, "Qc Qd": 1}})
    assert "You can't make a low, and your opponent has one 75% of the time" in told


def test_a_bet_wins_at_once_as_often_as_he_folds():
    def folds_pairs(view):
        return FOLD if view.to_call and view.street == 5 and view.cards[0].rank == 10 else CALL

    view = spot("As 2s Ad Ah Jh", "Qd Qh 9d Tc 3c", "cc cc")
    queens = sum(
        p * sum(c.rank == 10 for c in cards) / 2 for cards, p in infer(view, 1, "call").items()
    )
    found = re.search(r"A bet wins the pot at once (\d+)%", said(view, {1: folds_pairs}))
    assert int(found[1]) == pytest.approx(100 * queens, abs=4)
    assert "at once" not in said(view, {1: "call"})


def test_a_calling_station_is_not_bluffed_and_a_check_is_worth_a_fold():
    view = spot("2s 3d 4c 7h Qs Jd 9h", KINGS, "cc cc cc cc c", open_fold=True)
    advice = advise(view, {1: "call"}, 1)
    assert (advice.best, advice.values) == (CALL, {FOLD: 0, CALL: 0, RAISE: -1})
    assert not advice.depends_on_read
    assert advise(view, seed=1).values[CALL] >= 0


def test_the_error_against_a_known_bot_is_that_of_sampling():
    view = spot("As 2s 3d 4c Js", KINGS, "cc cc r")
    runs = [advise(view, {1: "call"}, seed) for seed in range(16)]
    spread = stdev(each.values[each.best] for each in runs)
    assert 0.5 < spread / fmean(each.stderr[FOLD] for each in runs) < 2


def test_a_verdict_that_depends_on_the_read_says_so(monkeypatch):
    """A bet gains nothing but folds, and he may be one who always folds or one who never does."""
    view = spot("2s 3d 4c 7h Qs Jd 9h", KINGS, "rc rc rc rc c")
    held = infer(view, 1, "call")
    ways = [Way(0.5, held, tilted("nit", 8)), Way(0.5, held, tilted("calling station", -8))]
    monkeypatch.setattr(Reading, "ways", lambda *_: ways)
    advice, pot = advise(view, seed=1), view.pot / view.rules.big_bet
    assert advice.values[RAISE] == pytest.approx((pot - 1) / 2, abs=0.3)
    assert advice.stderr[CALL] == pytest.approx((pot + 1) / 4, abs=0.05)
    assert advice.depends_on_read
    assert advice.reasons[-1] == (
        "It depends on the read: if your opponent is a calling station (50% likely), "
        "it is better to check."
    )


def tilted(name, fold):
    return Tilted(
        shipped()[0], 0.01, 0.05, [(fold, -8)] * SITUATION_COUNT + [(0, 0)] * SLOPE_COUNT, name
    )


def test_following_the_hints_is_never_a_mistake():
    hand, given = dealt("As 2s 7d 4c Js 5s Kc", KINGS), []
    while not hand.is_over:
        if hand.actor == 0:
            given.append(advise(hand.view(0), {1: "tight"}, 3))
        hand.act(given[-1].best if hand.actor == 0 else CALL)
    graded = hints.graded(hand.view(0), {1: "tight"}, 3)
    assert [[*each.values.values()] for each in graded] == [[*a.values.values()] for a in given]
    assert [each.loss for each in graded] == [0] * len(given) != []
    assert hints.lost(grade_hand(hand, 0, opponents={1: "tight"}, seed=3)) == 0


def test_json_has_actions_as_words():
    advice = advise(spot("As 2s 3d", KINGS, ""), {1: "call"}, 1)
    fields = json.loads(json.dumps(advice_fields(advice)))
    assert fields["values"].keys() == fields["stderr"].keys() == {"bring_in", "complete"}
    assert fields["ranges"] == {"2": advice.kinds[1]}


@pytest.mark.parametrize(
    ("opponents", "error", "cause"),
    [
        ({0: "pro"}, Stud8Error, "is no opponent"),
        ({5: "pro"}, Stud8Error, "a seat"),
        ({1: "tigth"}, Stud8Error, "is no bot .* and no range"),
        ({1: {"As 2s": 1}}, Stud8Error, "seat 1"),
        (["pro"], TypeError, "opponents"),
    ],
)
def test_wrong_opponents_are_refused(opponents, error, cause):
    with pytest.raises(error, match=cause):
        advise(spot("As 2s 3d", KINGS, ""), opponents)
