import random

import pytest
from support import call_down, dealt, play

from stud8 import Action, Card, Hand, Rules, evaluate


def test_the_lowest_door_card_brings_in_and_the_ace_is_high():
    assert dealt("2c 2d Ah", "Ks Kd 3s", "4c 4d Kh").actor == 1


def test_equal_door_cards_go_by_suit():
    assert dealt("Ac Ad 2s", "Kc Kd 2h", "Qc Qd 2d").actor == 2


def test_an_all_in_bring_in_passes_clockwise():
    assert dealt("Ac Ad 9s", "Kc Kd 3h", "Qc Qd 2d", stacks=[50, 50, 1], ante=1).actor == 0


def test_the_best_board_opens_later_streets():
    assert play(dealt("2c 2d As Ks", "Kc Kd 3h 3s"), "cc").actor == 1


def test_boards_full_of_pairs_and_trips_rank_as_high_hands_do():
    rng = random.Random(1)
    for _ in range(2000):
        cards = [4 * rank + suit for rank in rng.sample(range(13), 3) for suit in range(4)]
        rng.shuffle(cards)
        boards = cards[:4], cards[4:8]
        hand = dealt(*([None, None, *board] for board in boards))
        while hand.street < 6:
            hand.act(Action.CALL)
        first, second = (evaluate(board).high for board in boards)
        assert hand.actor == (second > first)


def test_straights_and_flushes_do_not_count_on_a_board():
    hand = play(dealt("2c 2d 9s 8s 7s 6s", "Kc Kd Th 4d 3c 2h"), "cc cc cc")
    assert (hand.street, hand.actor) == (6, 1)


def test_equal_boards_go_to_the_lowest_seat():
    assert play(dealt("2c 2d 3c 4c", "5c 5d Kc 9c", "6c 6d 9s Ks"), "ccc").actor == 1


def test_a_folded_board_opens_nothing():
    assert play(dealt("2c 2d 3c 4c", "5c 5d Ac", "6c 6d 9s Ks"), "cfc").actor == 2


def test_an_all_in_best_board_passes_clockwise():
    hand = dealt("2c 2d 3c 4c", "5c 5d Kc Qc", "6c 6d As Ah", stacks=[50, 50, 3])
    assert play(hand, "ccc").actor == 0


def test_only_live_players_get_cards_all_in_or_not():
    hand = call_down(play(dealt("Ac Ad 2c", "Kc Kd 5c", "Qc Qd 6c", stacks=[3, 50, 50]), "cf"))
    assert [len(cards) for cards in hand.cards] == [7, 3, 7]


def test_eight_players_share_a_community_card():
    hand = call_down(Hand(Rules(), [8000] * 8, seed=1))
    assert [len(cards) for cards in hand.cards] == [6] * 8
    assert all(shown.cards[6] == hand.community for shown in hand.showdown)


@pytest.mark.parametrize(("calls", "shared"), [(1, False), (8, True)])
def test_the_community_card_comes_only_when_the_deck_is_short(calls, shared):
    """One fold on third street leaves seven cards for seven players. A later one leaves fewer."""
    hand = call_down(play(Hand(Rules(open_fold=True), [8000] * 8, seed=1), "c" * calls + "f"))
    assert (hand.community is not None) == shared


def test_the_community_card_is_part_of_no_board():
    cards = [
        "2c 2d Ah Kh Qh Jh",
        "3c 3d 2h 4c 5c 9c",
        "3h 3s 2s 4d 5d 9d",
        "4h 4s 6c 7c 8c Tc",
        "5h 5s 6d 7d 8d Td",
        "Jc Jd 6h 7h 8h Th",
        "Qc Qd 6s 7s 8s Ts",
        "Kc Kd 9h Js Qs Ks",
    ]
    hand = play(dealt(*cards, community="9s"), "c" * 32)
    assert (hand.street, hand.community, hand.actor) == (7, Card("9s"), 0)


def test_a_fold_changes_nobodys_cards():
    everyone = call_down(Hand(Rules(), [8000] * 7, seed=5))
    fewer = call_down(play(Hand(Rules(), [8000] * 7, seed=5), "cff"))
    assert all(fewer.cards[seat] == everyone.cards[seat] for seat in fewer.live)


def test_a_seats_first_six_cards_are_the_same_at_any_table():
    full = call_down(Hand(Rules(), [8000] * 8, seed=5, number=9)).cards
    for players in range(2, 8):
        cards = call_down(Hand(Rules(), [8000] * players, seed=5, number=9)).cards
        assert [own[:6] for own in cards] == list(full[:players])
