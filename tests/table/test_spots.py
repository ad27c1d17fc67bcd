import pytest
from support import dealt, play

from stud8 import Action, Rules, Stud8Error, Tracker
from stud8.table.spots import Spot, view_from_doors

SPOT = Spot(dealt("As 2s 3s", "Kd Kh Qc", "9c 9d 8h"))
RERAISES = ["reraise", "Re-raises", "re raise", "3bet", "3-bets", "3 bet", "three-bet"]


@pytest.mark.parametrize("word", RERAISES)
def test_a_reraise_is_read_in_any_spelling(word):
    line = SPOT.line(f"brings in, complete raise/{word}-call")
    assert SPOT.words(line) == ["bring_in", "complete", "raise", "raise", "call"]


@pytest.mark.parametrize("word", RERAISES)
def test_a_tracker_takes_a_reraise_too(word):
    tracker = Tracker(Rules(), [900, 900], seat=0)
    tracker.deal(0, "As 2s 3s")
    tracker.deal(1, "?? ?? Kd")
    tracker.act(0, "completes")
    tracker.act(1, word)
    assert tracker.view().actions == (Action.RAISE, Action.RAISE)


@pytest.mark.parametrize(
    ("text", "cause"), [("bring in, 3bet", "be a complete"), ("complete, bet", "be a raise")]
)
def test_a_word_must_fit_its_place(text, cause):
    with pytest.raises(Stud8Error, match=cause):
        SPOT.line(text)


def test_the_actions_that_followed_are_told_only_of_a_spot_that_came_up():
    history = play(SPOT.hand.copy(), "cr")
    assert Spot(SPOT.after((Action.CALL,)), history=history).played() == (Action.RAISE,)
    assert Spot(SPOT.after((Action.RAISE,)), history=history).played() == ()


def test_stacks_are_those_before_the_ante():
    view = view_from_doors(Rules(), "2c Kd 9h", "complete", stacks=[900, 140, 500])
    assert (view.seat, view.to_call, view.stacks[1:]) == (2, 100, (0, 460))


def test_stacks_that_the_ante_takes_leave_no_decision():
    with pytest.raises(Stud8Error, match="third street is over"):
        view_from_doors(Rules(), "2c Kd", "", stacks=40)
