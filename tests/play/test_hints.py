import re

import pytest
from support import call_down, dealt, play

from stud8.play.hints import grades, holding, odds, offers, pot_odds

RIVAL = "Td Th Qc Qd Qh 8h Tc"


@pytest.mark.parametrize(
    ("cards", "said"),
    [
        ("Ks Kd 9c", "a pair of kings; no low."),
        ("As 2s 7s", "ace high; no low. Drawing: three to a low, three to a flush."),
        ("As 2s 7s 6s", "four to a low (16 outs), four to a flush (9 outs)."),
        ("As 2s 7d 6c Kd Kh", "a pair of kings; no low. Drawing: four to a low (15 outs)."),
        ("As 2s 3d 4c 7d", "ace high; 7-4-3-2-A. Drawing: four to a straight (4 outs)."),
        ("9s 9d 9h Js Jd 2s", "a full house, nines full of jacks; no low."),
        ("As 2s 7s 6s Kd Kh 9c", "a pair of kings; no low."),
    ],
)
def test_a_hand_is_named_with_its_live_draws(cards, said):
    hand = play(dealt(cards, RIVAL), "cc" * (len(cards.split()) - 3))
    assert holding(hand.view(0)).endswith(said)


@pytest.mark.parametrize(
    ("stack", "said"),
    [
        (500, "$0.10 to win $0.20, or 2.0 to 1. A call needs 33% of the pot."),
        (9, "$0.04 to win $0.14, or 3.5 to 1. A call needs 22% of the pot."),
    ],
)
def test_pot_odds_count_only_what_the_player_can_win(stack, said):
    hand = dealt("As 2s 3s", RIVAL, stacks=[500, stack], ante=5)
    assert pot_odds(hand.view(0)) is None
    assert pot_odds(play(hand, "r").view(1)) == f"Pot odds: {said}"


def test_a_side_pot_has_its_own_equity_among_those_who_can_win_it():
    cards = "Ks Kd Kh 9s 9d 2c", "Tc Td Th Jc Qd 9h", "2d 3d Ac Ad Ah As"
    hand = dealt(*cards, stacks=[500, 500, 1], ante=5)
    while (hand.street, hand.actor) != (6, 0):
        play(hand, "c")
    main, _, side = odds(hand.view(0))
    assert float(re.search(r"main pot is .*?([\d.]+)%", main)[1]) < 1
    assert float(re.search(r"side pot 1.* ([\d.]+)%", side)[1]) > 90


def test_grades_pick_out_the_fold_of_a_hand_that_cannot_lose():
    hand = play(dealt("As 2s 3s 4s 5s Kd Kh", RIVAL), "cc" * 4)
    play(hand, "rf")
    lines = grades(hand.view(0))
    assert len(lines) == sum(seat == 0 for _, seat, _ in hand.moves)
    assert lines[-1].startswith("Seventh street, As 2s 3s 4s 5s Kd Kh: fold. A mistake of ")
    assert lines[-1].endswith("(solver).")


def test_a_player_who_never_acted_gets_no_grade():
    hand = call_down(dealt("As 2s 3s", RIVAL, stacks=[1, 500], ante=5))
    assert grades(hand.view(0)) == ["You had no decision to make."]


@pytest.mark.parametrize(
    ("letters", "options", "expected"),
    [
        ("", {}, "bring in for $0.03, complete to $0.10"),
        ("c", {}, "fold, call $0.03, complete to $0.10"),
        ("cr", {}, "fold, call $0.07, raise to $0.20"),
        ("r", {"cap": 1}, "fold, call $0.10"),
        ("cc", {}, "check, bet $0.10"),
        ("cc", {"open_pair_big_bet": True}, "check, bet $0.10, bet $0.20"),
        ("r", {"stacks": [99, 17]}, "fold, call $0.10, raise to $0.17 (all-in)"),
        ("r", {"stacks": [99, 4]}, "fold, call $0.04 (all-in)"),
    ],
)
def test_only_the_legal_choices_are_offered_in_the_games_words(letters, options, expected):
    hand = play(dealt("As Ks 2c 5d", "Ah Kh 9c 9d", **options), letters)
    assert ", ".join(offers(hand.view(hand.actor)).values()) == expected
