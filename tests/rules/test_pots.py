import pytest
from support import call_down, dealt, play

from stud8 import Pot, Rules, Stud8Error
from stud8.engine.internal import recorded_hand

KINGS = "Kc Kd Kh Ks 9c 9d Tc"
QUEENS = "Qc Qd Qh Qs 9h 9s Td"
SEVEN_LOW = "Ac 2c 3d 4d 7c Jc Jd"
SAME_LOW = "Ad 2d 3c 4c 7d Jh Js"


def all_in(cards, stacks):
    return dealt(*cards, stacks=stacks, ante=max(stacks))


def test_if_all_fold_to_the_bring_in_the_pot_is_the_antes():
    hand = play(dealt("Ac Ad 2c", "Kc Kd 5c", "Qc Qd 6c", ante=2), "cff")
    assert (hand.pot, hand.payoffs) == (6, (4, -2, -2))


def test_the_unmatched_part_of_a_bet_goes_back():
    assert all_in([QUEENS, KINGS], [9, 4]).payoffs == (-4, 4)


def test_with_no_low_the_high_takes_all():
    assert all_in([KINGS, QUEENS], [5, 5]).pots == (Pot(10, 0, (0, 1), {0: 10}, {}),)


def test_the_odd_chip_between_the_halves_goes_high():
    (pot,) = all_in([SEVEN_LOW, KINGS, QUEENS], [5, 5, 5]).pots
    assert (pot.high, pot.low) == ({1: 8}, {0: 7})


def test_one_player_may_scoop():
    assert all_in(["As 2s 3s 4s 5s Th Ts", SEVEN_LOW], [5, 5]).payoffs == (5, -5)


def test_tied_players_odd_chips_go_from_the_lowest_seat_up():
    (pot,) = all_in([KINGS, SEVEN_LOW, SAME_LOW, "Ah 2h 3s 4s 7h Th Ts"], [7] * 4).pots
    assert pot.low == {1: 5, 2: 5, 3: 4}


def test_a_side_pot_with_no_low_of_its_own_is_not_halved():
    main, side = all_in([SEVEN_LOW, KINGS, QUEENS], [2, 10, 10]).pots
    assert (main.high, main.low, side.high, side.low) == ({1: 3}, {0: 3}, {1: 16}, {})


def test_pots_are_never_merged_so_each_has_its_own_odd_chip():
    hand = all_in(["5c 5d 6c 6d Th Ts 5h", SAME_LOW, QUEENS, KINGS, SEVEN_LOW], [1, 2, 3, 3, 3])
    assert [(pot.amount, pot.high[3]) for pot in hand.pots] == [(5, 3), (4, 2), (3, 2)]


def test_folded_chips_fill_pots_but_make_none():
    hand = call_down(play(dealt(SEVEN_LOW, KINGS, QUEENS), "crcf"))
    assert [(pot.amount, pot.seats) for pot in hand.pots] == [(23, (1, 2))]


def recorded(cards, stacks, **record):
    return recorded_hand(Rules(ante=max(stacks)), stacks, cards, **record)


def test_rake_comes_off_before_the_halves():
    (pot,) = recorded([KINGS, SEVEN_LOW], [38, 38], rake=[3]).pots
    assert (pot.amount, pot.rake, pot.high, pot.low) == (76, 3, {0: 37}, {1: 36})


def test_rake_that_the_main_pot_cannot_pay_comes_off_the_next():
    pots = recorded([KINGS, SEVEN_LOW, QUEENS], [1, 9, 9], rake=[5]).pots
    assert [pot.rake for pot in pots] == [3, 2]


def test_rake_beyond_the_pot_is_refused():
    with pytest.raises(Stud8Error, match="rake is more than the pot"):
        _ = recorded([KINGS, QUEENS], [5, 5], rake=[11]).payoffs


def test_unknown_cards_win_no_showdown():
    assert recorded(["?? ?? Kc Kd Kh Ks", SEVEN_LOW], [5, 5]).payoffs == (-5, 5)


def test_between_unknown_hands_only_a_muck_decides():
    assert recorded(["", ""], [5, 5], mucked=[0]).payoffs == (-5, 5)
    with pytest.raises(Stud8Error, match="can't be decided"):
        _ = recorded(["", ""], [5, 5]).payoffs


def test_a_recorded_forfeit_loses_whatever_it_held():
    assert recorded([KINGS, QUEENS], [5, 5], forfeited=[0]).payoffs == (-5, 5)


@pytest.mark.parametrize(
    ("odd_chips", "payoffs"), [([-1, 1, 0], (2, 3, -5)), ([-1, 0, 1], (3, 2, -5))]
)
def test_recorded_odd_chips_move_only_among_a_pots_winners(odd_chips, payoffs):
    hand = recorded([KINGS, SEVEN_LOW, QUEENS], [5, 5, 5], odd_chips=odd_chips)
    assert hand.payoffs == payoffs
    assert {**hand.pots[0].high, **hand.pots[0].low} == {0: payoffs[0] + 5, 1: payoffs[1] + 5}
