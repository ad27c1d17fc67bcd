from statistics import fmean

import pytest
from sessions import seen_from, session
from support import call_down, play

from stud8 import Hand, Rules, simulate
from stud8.history import Record
from stud8.review import review

WHEEL, ROLLED_UP = "As 2s 3s 4s 5s Kc Qd", "Kd Kh Ks 9c Td 9h Jc"
RAGS = "9d 4h Qc Jh 2d 7c Tc"


def graded(cards, letters, seat=0):
    hand = call_down(play(Hand(Rules(), [8000] * len(cards), cards=cards, seed=1), letters))
    return review([Record(seen_from(hand, seat), hero=f"p{seat + 1}")])


@pytest.mark.parametrize(
    ("cards", "letters", "kind", "method"),
    [
        ([ROLLED_UP, WHEEL], "c f", "Third street: fold", "rollouts"),
        ([WHEEL, ROLLED_UP], "cc cc rf", "Fifth street: fold", "rollouts"),
        ([WHEEL, ROLLED_UP], "cc cc cc rf", "Sixth street: fold", "solver"),
        ([WHEEL, ROLLED_UP], "cc cc cc cc rf", "Seventh street: fold", "solver"),
    ],
)
def test_a_folded_monster_is_the_costliest_mistake(cards, letters, kind, method):
    worst = graded(cards, letters).mistakes[0]
    assert worst.kind.startswith(kind)
    assert (worst.method, worst.values["fold"]) == (method, 0)
    assert worst.loss == pytest.approx(worst.values[worst.best])
    assert worst.loss > 0.5


def test_a_call_that_cannot_win_loses_just_its_price():
    last = graded([RAGS, "8c 8d Ac Ad Ah 6s 3h"], "cc rc rc rc rc").grades[-1]
    assert (last.action, last.best, last.is_mistake) == ("call", "fold", True)
    assert last.loss == pytest.approx(1)


def test_folding_rags_to_a_raise_is_no_mistake():
    (grade,) = graded([RAGS, WHEEL, ROLLED_UP], "c r f").grades
    assert (grade.action, grade.best, grade.loss) == ("fold", "fold", 0)


def test_a_grade_reads_no_card_that_he_had_not_seen():
    other_ends = "As 2s 3s 4s 5s Kc 8h", "6d 7d Ks 9c Td 9h 2c"
    one, other = (graded(cards, "cc rc rc rc").grades for cards in ([WHEEL, ROLLED_UP], other_ends))
    assert [grade for grade in one if grade.street < 7] == [g for g in other if g.street < 7] != []


def test_the_mean_loss_orders_the_bots_as_matches_do():
    bots = ("pro", "tight", "random")
    won = [simulate([bot, "pro"], 100_000, seed=1, duplicate=True)[0].net for bot in bots]
    reviews = [review(session([bot, "pro"], 24)) for bot in bots]
    lost = [fmean(grade.loss for grade in each.grades) for each in reviews]
    assert won == sorted(won, reverse=True)
    assert lost == sorted(lost)

    for found in reviews:
        assert all(each.values[each.best] == max(each.values.values()) for each in found.grades)
        assert all(each.loss > 3 * each.stderr for each in found.mistakes)
        assert [each.loss for each in found.mistakes] == sorted(
            (each.loss for each in found.grades if each.is_mistake), reverse=True
        )
        assert sum(leak.loss for leak in found.leaks) == pytest.approx(
            sum(each.loss for each in found.mistakes)
        )


def test_grades_depend_on_neither_the_threads_nor_the_other_hands():
    hands = session(["tight", "pro", "pro"], 6)
    apart = [grade for hand in hands for grade in review([hand], threads=1).grades]
    assert list(review(hands, threads=3).grades) == apart
