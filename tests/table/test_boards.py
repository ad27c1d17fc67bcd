import random

import pytest
from plain_solver import small_ranges
from support import dealt, play

import stud8
from stud8 import Stud8Error
from stud8.table.boards import hand_from_boards

BOARDS = "4d 5c 7h Kd", "2s 6s 6h 8c"


@pytest.mark.parametrize("street", [6, 7])
def test_a_spot_from_boards_is_solved_as_the_hand_that_leads_to_it(street):
    cards = [f"?? ?? {board}" for board in (*BOARDS, "Ac")]
    real = play(dealt(*cards, ante=1, stacks=[500, 34, 9]), "cfc" + "cc" * (street - 4))
    typed = hand_from_boards(real.rules, BOARDS, street=street, pot=9, dead="Ac", stacks=[496, 30])
    assert (typed.pot, typed.actor, typed.boards) == (real.pot, real.actor, real.boards)
    ranges = small_ranges(real, random.Random(1), 5)
    assert stud8.solve(typed, ranges).values == stud8.solve(real, ranges).values


@pytest.mark.parametrize(
    ("boards", "options", "words"),
    [
        (["4d 5c 7h", BOARDS[1]], {}, "four up cards, not the 3"),
        (BOARDS, {"dead": "Kd"}, "Kd appears twice"),
        (BOARDS, {"dead": range(24, 49)}, "24 cards at most"),
        (BOARDS, {"pot": 0}, "the pot must be"),
        (BOARDS, {"stacks": [5, 0]}, "a stack must be"),
    ],
)
def test_an_impossible_spot_is_refused(boards, options, words):
    with pytest.raises(Stud8Error, match=words):
        hand_from_boards(stud8.Rules(), boards, **{"street": 7, "pot": 900} | options)
