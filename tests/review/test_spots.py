import pytest
from support import dealt, play

from stud8 import Stud8Error, solve
from stud8.history import Record
from stud8.review.spots import solvable_spot

RANGES = {0: "A2*, A3*", 1: "QQ*, KT*"}


def test_a_folded_players_unknown_up_card_does_not_stop_the_solver():
    cards = "As 2s 2d 5c 7h Kd 9d", "Qh Qd Qs Js 9c 9h 3c", "?? ?? ??"
    hand = play(dealt(*cards, ante=5), "ccf cc cc cc cc")
    spot = solvable_spot([Record(hand)], street=7)
    assert spot.hand.boards[2] == (None,)
    first, second, folded = solve(spot.hand, RANGES).values
    assert (first + second, folded) == pytest.approx((5, -5), abs=1e-3)


def test_a_live_players_unknown_up_card_is_named_as_the_obstacle():
    cards = "As 2s 2d 5c 7h Kd 9d", "Qh Qd Qs Js 9c ?? 3c", "?? ?? Tc"
    with pytest.raises(Stud8Error, match=r"up card|board"):
        solvable_spot([Record(play(dealt(*cards), "ccf cc cc cc cc"))])
