from support import call_down, dealt, play

# Seat 0 brings in and has the best hand. Seat 2 always has the best board, and the worst hand.
TABLE = ("Kc Kd 2c Kh 9c Tc Ks", "Qc Qd 5c Qh 9d Td 3s", "Jc 4d Ac Jd 9h 6s 6d")


def order(hand):
    return [(each.seat, each.shown) for each in call_down(hand).showdown]


def test_the_lowest_seat_shows_first_if_nobody_bet_and_beaten_hands_muck():
    assert order(dealt(*TABLE)) == [(0, True), (1, False), (2, False)]


def test_the_last_aggressor_shows_first_whatever_the_street():
    assert order(play(dealt(*TABLE), "cr")) == [(1, True), (2, False), (0, True)]


def test_a_folded_aggressor_passes_clockwise():
    hand = play(dealt(*TABLE, open_fold=True), "crcc ccf")
    assert order(hand) == [(2, True), (0, True)]


def test_best_board_ignores_bets_before_seventh_street():
    assert order(play(dealt(*TABLE, first_to_show="best_board"), "cr"))[0] == (2, True)


def test_best_board_yields_to_a_bet_on_seventh_street():
    hand = play(dealt(*TABLE, first_to_show="best_board"), "ccc" * 4 + "ccr")
    assert order(hand)[0] == (1, True)


def test_a_low_or_a_tie_must_be_shown():
    lows = ("Ac 2d 3d 4d 7c Jc Jd", "Ad 2h 3c 4c 7d Jh Js", "Ah 2s 3h 4h 8d 9h Th")
    assert order(dealt(TABLE[0], *lows)) == [(0, True), (1, True), (2, True), (3, False)]


def test_a_hand_that_contends_for_a_side_pot_must_be_shown():
    hand = dealt(*TABLE, stacks=[1, 50, 50], ante=2)
    assert order(hand) == [(0, True), (1, True), (2, False)]


def test_a_loser_may_show_by_choice():
    hand = call_down(dealt(*TABLE))
    hand.show(2)
    assert order(hand) == [(0, True), (1, False), (2, True)]


def test_everyone_may_look_at_mucked_hands_but_not_at_folded_ones():
    hand = call_down(play(dealt(*TABLE), "cf"))
    assert [each.cards for each in hand.view(1).showdown] == [hand.cards[0], hand.cards[2]]
    assert "[?? ??] 5c" in str(hand.view(0))


def test_an_uncontested_winners_cards_stay_hidden_unless_he_shows():
    hand = play(dealt(*TABLE), "cff")
    assert "Kc" not in str(hand.view(1))
    hand.show(0)
    assert "Kc" in str(hand.view(1))
