import pickle

import numpy as np
import pytest

from stud8 import Card, Stud8Error, card_mask

ACE_TEN = 1 << 16 * 3 + 12 | 1 << 16 * 2 + 8


@pytest.mark.parametrize(
    "cards",
    [
        "As Th",
        "AsTh",
        "as, th",
        "AS TH",
        "As10h",
        "A♠ 10♥",
        "A♠\ufe0fT♥\ufe0f",
        "A♤ T♡",
        "[As Th]",
        "['As', 'Th']",
        "\ufeff As\u00a0Th\r\n",
        "As-Th",
        "As\u2011Th",
        "As \u2014 Th",
        "Ａｓ Ｔｈ",
        ["As", "10h"],
        ("Th", 51),
        {Card("As"), Card("Th")},
        np.array([51, 34], np.uint8),
        np.array(["As", "Th"]),
    ],
)
def test_cards_are_read_as_people_type_them(cards):
    assert card_mask(cards) == ACE_TEN


def test_a_card_is_four_times_its_rank_plus_its_suit():
    assert [Card(name) for name in ("2c", "2d", "2h", "2s", "3c", "As")] == [0, 1, 2, 3, 4, 51]
    assert (Card("Kd").rank, Card("Kd").suit, str(Card(45)), f"{Card(45)}") == (11, 1, "Kd", "Kd")


def test_the_two_of_clubs_is_true():
    assert Card("2c")


def test_a_card_pickles_as_a_card():
    assert repr(pickle.loads(pickle.dumps(Card("Qh")))) == "Qh"


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ("As Xd", "unknown card 'Xd' in 'As Xd'"),
        ("As K", "unknown card 'K'"),
        ("1h", "unknown card '1h'"),
        ("As as", "As appears twice"),
        (["As", 51], "As appears twice"),
        ([52], "from 0 to 51, not 52"),
        ([-1], "not -1"),
        ("As ??", "must be known"),
        ("As" * 600, "at most 1,000 characters"),
    ],
)
def test_bad_cards_are_named(cards, cause):
    with pytest.raises(Stud8Error, match=cause):
        card_mask(cards)


@pytest.mark.parametrize("cards", [None, 51, b"As", [1.0], [True], [["As"]]])
def test_a_wrong_type_is_a_type_error(cards):
    with pytest.raises(TypeError):
        card_mask(cards)


def test_a_card_is_formatted_as_its_name_unless_a_number_is_asked_for():
    ace = Card("As")
    assert f"{ace}|{ace:>4}|{ace:<3}|{ace:03d}" == "As|  As|As |051"
