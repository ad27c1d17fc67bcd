from statistics import fmean

import pytest
from sessions import seen_from, session
from support import call_down, play

from stud8 import Action, Hand, Rules, advise, simulate
from stud8.engine.internal import rewound
from stud8.history import Record
from stud8.review import review
from stud8.review.grading import grade_of
from stud8.table.questions import read_question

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


def test_a_review_reads_each_opponent_by_his_style_on_any_threads():
    hands = session(["tight", "call", "raise"], 30)
    found = review(hands, threads=1, seed=2)
    assert review(hands[:4], threads=3).grades == review(hands[:4], threads=1).grades
    assert found.opponents.keys() == {"rival 1", "rival 2"}

    worst = found.mistakes[0]
    record = next(each for each in hands if each.id == worst.id)
    styles = {seat: found.opponents.get(name) for seat, name in enumerate(record.names)}
    del styles[seat := record.names.index("hero")]
    view = rewound(record.hand, worst.move).view(seat)
    assert worst == grade_of(advise(view, styles, 2), record.hand.actions[worst.move], worst.id)
    assert worst.values != grade_of(advise(view, seed=2), view.legal_actions[0]).values


def test_the_report_says_how_each_opponent_plays(tmp_path):
    found = review(session(["tight", "call"], 4, names=["hero", "<b>Al"]))
    found.save(tmp_path / "report.html")
    assert "&lt;b&gt;Al, from 4 hands: " in (tmp_path / "report.html").read_text("utf-8")


def test_a_crowded_seventh_street_can_be_graded():
    hands = session(["random", "call", "call", "pro", "tight", "call", "random", "call"], 16)
    crowded = max(
        hands, key=lambda each: (each.names.index("hero") in each.hand.live, each.hand.pot)
    )
    assert review([crowded]).grades[-1].street == 7


def test_a_grade_tells_the_big_bet_on_an_open_pair_from_the_small():
    view = read_question("(A2)K-K 3-4 --action 'bring in, call' --rules open-pair").view
    advice = advise(view, seed=0)
    grade = grade_of(advice, Action.RAISE_BIG)
    assert grade.action == "bet_big"
    assert grade.values == dict(
        zip(["check", "bet", "bet_big"], advice.values.values(), strict=True)
    )
