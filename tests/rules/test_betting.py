import pytest
from support import dealt, legal, play

from stud8 import Action

# Seat 0 brings in, and has the best board on fourth and fifth street.
TABLE = ("Kc Kd 2c As Ks", "Qc Qd 5c 9s Qs", "Jc Jd 6c Ts Js", "Tc Td 7c 8s 4s")
OPEN_PAIR = ("Kc Kd 2c 2d", "Qc Qd 5c 9s", "Jc Jd 6c Ts")


def fourth_street(*stacks, cards=TABLE, **rules):
    """Everyone has called the bring-in and has these chips left."""
    hand = dealt(*cards[: len(stacks)], stacks=[stack + 3 for stack in stacks], **rules)
    return play(hand, "c" * len(stacks))


def raise_to(hand, action=Action.RAISE):
    return hand.bets[hand.actor] + hand.cost(action)


def test_everyone_antes_as_much_as_he_has_and_antes_are_no_bet():
    hand = dealt(*TABLE[:3], stacks=[50, 1, 50], ante=2)
    assert (hand.pot, hand.stacks, hand.to_call) == (5, (48, 0, 48), 3)


@pytest.mark.parametrize("open_fold", [False, True])
def test_the_bring_in_may_post_or_complete_but_not_fold(open_fold):
    assert legal(dealt(*TABLE, open_fold=open_fold)) == "cr"


def test_the_bring_in_gets_no_further_turn_if_everyone_calls():
    assert play(dealt(*TABLE), "cccc").street == 4


def test_a_short_bring_in_does_not_lower_the_price():
    assert play(dealt(*TABLE[:3], stacks=[2, 50, 50]), "c").to_call == 3


def test_the_bring_in_and_its_completion_are_one_bet_and_four_bets_cap():
    hand = play(dealt(*TABLE[:2], bring_in=50, small_bet=200, big_bet=400, stacks=[9999] * 2), "c")
    assert [hand.price, *(play(hand, "r").price for _ in range(4))] == [50, 200, 400, 600, 800]
    assert legal(hand) == "fc"


def test_the_bet_is_small_on_fourth_street_and_big_on_fifth():
    hand = fourth_street(500, 500)
    assert raise_to(hand) == 10
    assert raise_to(play(hand, "cc")) == 20


def test_folding_needs_a_debt_or_open_fold():
    assert legal(fourth_street(500, 500)) == "cr"
    assert legal(fourth_street(500, 500, open_fold=True)) == "fcr"


def test_check_raising_is_allowed():
    assert legal(play(fourth_street(500, 500), "cr")) == "fcr"


def test_a_raise_needs_chips_beyond_the_price():
    assert legal(play(fourth_street(500, 10, 500), "r")) == "fc"
    assert legal(play(fourth_street(500, 11, 500), "r")) == "fcr"


def test_a_raise_needs_an_opponent_with_chips():
    assert legal(play(fourth_street(10, 500), "r")) == "fc"


def test_half_a_bet_all_in_is_a_full_wager():
    hand = play(fourth_street(500, 17, 500), "rr")
    assert raise_to(hand) == 27
    assert legal(play(hand, "c")) == "fcr"


def test_less_than_half_a_bet_reopens_nothing_but_must_be_answered():
    hand = play(fourth_street(500, 12, 500), "rr")
    assert raise_to(hand) == 20
    assert (legal(play(hand, "c")), hand.to_call) == ("fc", 2)


def test_next_level_all_ins_reopen_at_half_a_bet_but_never_move_the_level():
    hand = play(fourth_street(500, 17, 500, short_all_in="next_level", cap=2), "rrc")
    assert (legal(hand), raise_to(hand)) == ("fcr", 20)


def test_only_the_first_all_in_past_half_a_bet_reopens():
    hand = play(fourth_street(500, 6, 500, 8, short_all_in="next_level"), "crcr")
    assert legal(hand) == "fcr"
    assert (play(hand, "c").actor, legal(hand)) == (2, "fc")


def test_the_bring_in_does_not_use_up_the_reopening():
    hand = dealt(*TABLE[:3], stacks=[500, 8, 500], bring_in=5, short_all_in="next_level")
    assert legal(play(hand, "crc")) == "fcr"


def test_an_open_pair_allows_the_big_bet_only_with_the_switch():
    assert legal(fourth_street(500, 500, cards=OPEN_PAIR, open_pair_big_bet=True)) == "crR"
    assert legal(fourth_street(500, 500, cards=OPEN_PAIR)) == "cr"
    assert legal(fourth_street(500, 500, open_pair_big_bet=True)) == "cr"


def test_the_big_bet_may_raise_a_small_one_and_then_sets_the_size():
    hand = play(fourth_street(500, 500, cards=OPEN_PAIR, open_pair_big_bet=True), "rR")
    assert (hand.price, legal(hand), raise_to(hand)) == (30, "fcr", 50)


def test_the_big_bet_outlasts_the_pairs_fold():
    hand = fourth_street(500, 500, 500, cards=OPEN_PAIR, open_pair_big_bet=True, open_fold=True)
    assert legal(play(hand, "f")) == "fcrR"


def test_the_big_bet_needs_more_chips_than_the_small_one():
    assert legal(fourth_street(10, 500, cards=OPEN_PAIR, open_pair_big_bet=True)) == "cr"
    assert legal(fourth_street(11, 500, cards=OPEN_PAIR, open_pair_big_bet=True)) == "crR"


def test_a_street_with_one_player_who_has_chips_has_no_betting():
    hand = play(dealt(*TABLE[:2], stacks=[500, 3]), "cc")
    assert (hand.is_over, hand.street) == (True, 7)


def test_a_player_with_one_legal_action_is_still_asked():
    assert legal(dealt(*TABLE[:2], stacks=[2, 500])) == "c"


def test_the_last_live_player_wins_with_no_more_cards_dealt():
    hand = play(dealt(*TABLE[:2]), "rf")
    assert (hand.is_over, hand.street, hand.showdown) == (True, 3, ())
