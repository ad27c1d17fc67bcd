import copy
import pickle
from array import array

import numpy as np
import pytest
from support import dealt

from stud8 import Card, Holdings, Stud8Error, card_mask
from stud8.bots import sample

KINGS, SUITED = (Card("Kh"), Card("Kd")), (Card("Ah"), Card("4h"))


@pytest.fixture
def held():
    return Holdings({"Kd Kh": 2, "4h Ah": 1, "KhKd": 1, "2c 2d": 0})


def test_it_maps_cards_highest_first_to_probabilities(held):
    assert [*held.items()] == [(KINGS, 0.75), (SUITED, 0.25)]
    assert (len(held), [*held], [*held.values()]) == (2, [KINGS, SUITED], [0.75, 0.25])


def test_a_lookup_takes_cards_in_any_order_or_as_text(held):
    assert held[KINGS] == held[KINGS[::-1]] == held["kd kh"] == held[["Kh", "Kd"]] == 0.75
    for missing in ("2c 2d", "Kd", "Kd Kx", 5, None):
        assert missing not in held
        assert held.get(missing, 0) == 0


def test_its_arrays_are_in_the_order_of_its_keys_and_cannot_be_changed(held):
    assert (held.masks.dtype, held.weights.dtype) == (np.uint64, np.float64)
    assert held.masks.tolist() == [*map(card_mask, held)]
    assert held.weights.tolist() == [*held.values()]
    for values in (held.masks, held.weights):
        with pytest.raises(ValueError, match="WRITEABLE"):
            values.flags.writeable = True
    with pytest.raises(TypeError):
        held[KINGS] = 1


def test_it_compares_pickles_and_prints(held):
    assert held == {SUITED: 0.25, KINGS: 0.75} == Holdings({"Ah4h": 1, "KdKh": 3})
    assert held != Holdings({"Ah4h": 1, "KdKh": 1})
    assert repr(held) == "<Holdings Kh Kd 75%, Ah 4h 25%>"
    many = Holdings({(51, card): card**0.5 for card in range(51)})
    assert repr(many).endswith(", As Ks 2.87%, and 46 more>")
    assert pickle.loads(pickle.dumps(many)) == copy.deepcopy(many) == many


def test_buffers_are_copied_in_their_order_and_normalised():
    masks = np.array([card_mask(cards) for cards in ("2c2d", "KdKh", "3c3d", "Ah4h")], np.uint64)
    weights = array("d", [6, 2])
    made = Holdings._of(masks[1::2], weights)
    weights[0] = masks[1] = 0
    assert [*made.items()] == [(KINGS, 0.75), (SUITED, 0.25)]
    for bad in ([0, 0], [2, -1], [1, np.nan], [1, np.inf]):
        with pytest.raises(Stud8Error, match="weights must be finite"):
            Holdings._of(masks[2:], array("d", bad))


def test_a_holding_without_weight_is_never_dealt():
    view = dealt("As 2s 3s", "?? ?? Qc").view(0)
    made = Holdings._of(array("Q", map(card_mask, (KINGS, SUITED))), array("d", [0, 1]))
    assert sorted(sample(view, {1: made}).cards[1][:2], reverse=True) == [*SUITED]
