import pytest
from history.samples import site_text
from support import call_down, play

from stud8 import Hand, Rules, Stud8Error
from stud8.history.sites.bring_ins import with_bring_ins
from stud8.history.splitting import passages


def text(letters, bring_in=75, small_bet=250):
    rules = Rules(ante=40, bring_in=bring_in, small_bet=small_bet, big_bet=2 * small_bet)
    return (
        site_text(call_down(play(Hand(rules, [9000] * 2, seed=1), letters)), stars=False) + "\n\n"
    )


def bring_ins(*texts):
    found = with_bring_ins(passages(iter(["".join(texts)])))
    return [each.transcript().rules.bring_in for each in found]


def test_an_unpaid_bring_in_is_that_of_the_hands_before_or_after():
    assert bring_ins(text("rf"), text("c"), text("rf")) == [75, 75, 75]


def test_other_stakes_say_nothing_of_it():
    assert bring_ins(text("c", 100, 400), text("rf")) == [100, 62]


def test_a_fault_met_while_looking_ahead_loses_no_hand():
    def damaged():
        yield from passages(iter([text("rf") * 2]))
        raise Stud8Error("damaged")

    found = with_bring_ins(damaged())
    assert [next(found).transcript().rules.bring_in for _ in range(2)] == [62, 62]
    with pytest.raises(Stud8Error, match="damaged"):
        next(found)
