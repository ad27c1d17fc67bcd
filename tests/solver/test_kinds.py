import pytest

from stud8 import card_mask
from stud8.solver.kinds import kind_of


@pytest.mark.parametrize(
    ("down", "board", "name"),
    [
        ("Ks Qd 9c", "Kd Qs 4h 2c", "two pair with no low"),
        ("As 2s 4c", "4d 5c 7h Kd", "a seven low with a pair"),
        ("As 8s Jc", "4d 5c 7h Kd", "an eight low with no pair"),
        ("As 2s 3c", "4d 5c 9h Kd", "a wheel"),
        ("Ad 2d 3d", "4d 5c 9h Kd", "a wheel with a flush"),
        ("2s 3s 6c", "4d 5c 9h Kd", "a six low with a straight"),
        ("As Js Qc", "4d 5c 7h Kd", "a missed draw"),
        ("Ad Jd 2c", "9d 9c 7h Kd", "a missed draw"),
        ("As Js 5d", "4d 5c 7h Kd", "a small pair with no low"),
        ("9s 9h 2d", "4d Qc 7h Kd", "a big pair with no low"),
        ("Qs 9h 2c", "4d 5c Th Kd", "nothing"),
        ("4s 4h 5d", "4d 5c 7h Kd", "a full house"),
        ("As Js", "4d 5c 7h Kd", "a low draw"),
        ("Ad Jd", "4d 5c 7h Kd", "a low draw with a flush draw"),
        ("As 4s", "4d 5c 7h Kd", "a small pair with a low draw"),
        ("6s 3s", "4d 5c 8h Kd", "an eight low with a straight draw"),
        ("Qs Js", "Td 9c 9h 2d", "a big pair with a straight draw"),
    ],
)
def test_hands_are_named_as_players_name_them(down, board, name):
    assert kind_of(card_mask(down), card_mask(board)) == name
