from itertools import combinations
from math import comb

import numpy as np
import pytest

from stud8 import Stud8Error, evaluate_many, high_value, low_value

BITS = np.array([1 << 16 * (card & 3) + (card >> 2) for card in range(52)], np.uint64)


def random_cards(rows, width=7, deck=range(52)):
    decks = np.tile(np.array(deck, np.uint8), (rows, 1))
    return np.ascontiguousarray(np.random.default_rng(1).permuted(decks, axis=1)[:, :width])


def masks_of(cards):
    return BITS[cards].sum(axis=1)


def one_by_one(masks):
    masks = masks.tolist()
    return [*map(high_value, masks)], [*map(low_value, masks)]


def listed(values):
    return values[0].tolist(), values[1].tolist()


def all_hands(size):
    """In an order where the hands from the first n cards come first."""
    if size == 0:
        return np.zeros(1, np.uint64)
    fewer = all_hands(size - 1)
    return np.concatenate([fewer[: comb(top, size - 1)] | BITS[top] for top in range(52)])


def test_all_133_784_560_hands_give_the_known_counts():
    fives = all_hands(5)
    five_card_highs = np.unique(evaluate_many(fives)[0])
    assert len(five_card_highs) == 7462
    categories, lows, highs = np.zeros(9, np.int64), np.zeros(256, np.int64), set()
    for second, top in combinations(range(5, 52), 2):
        high, low = evaluate_many(fives[: comb(second, 5)] | BITS[second] | BITS[top])
        lows += np.bincount(low, minlength=256)
        values, counts = np.unique(high, return_counts=True)
        np.add.at(categories, values >> 26, counts)
        highs.update(values.tolist())
    assert categories.tolist() == [
        *(23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020),
        *(4_047_644, 3_473_184, 224_848, 41_584),
    ]
    assert len(highs) == 4824
    assert highs <= set(five_card_highs.tolist())
    assert (np.count_nonzero(lows[1:]), lows[1:].sum()) == (56, 24_530_944)


@pytest.mark.parametrize("width", range(1, 8))
@pytest.mark.parametrize(
    "deck", [range(52), range(16), range(1, 52, 2), [*range(12), *range(44, 52)]]
)
def test_every_vector_path_equals_the_scalar_one(cpu_path, width, deck):
    cards = random_cards(20_003, width, deck)
    expected = one_by_one(masks_of(cards))
    assert listed(evaluate_many(masks_of(cards))) == expected
    assert width < 5 or listed(evaluate_many(cards)) == expected


def test_any_number_of_rows_fills_the_last_vector(cpu_path):
    cards = random_cards(40)
    for rows in range(40):
        assert listed(evaluate_many(cards[:rows].copy())) == one_by_one(masks_of(cards[:rows]))


def unaligned(array):
    shifted = np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    shifted[...] = array
    return shifted


def read_only(array):
    return np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape)


LAYOUTS = [
    np.asfortranarray,
    unaligned,
    read_only,
    lambda array: array[::-1].copy()[::-1],
    lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
    lambda array: array.astype(array.dtype.newbyteorder()),
]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "masks"])
def test_any_integer_dtype_and_layout_gives_the_same_values(layout, dtype):
    cards = random_cards(2500)
    hands = masks_of(cards) if dtype == "masks" else cards.astype(dtype)
    assert listed(evaluate_many(layout(hands))) == one_by_one(masks_of(cards))


def test_threads_give_the_same_values_and_the_first_bad_row():
    masks = all_hands(5)
    assert np.array_equal(evaluate_many(masks, threads=1), evaluate_many(masks, threads=5))
    masks[[1_000_001, 2_500_000]] = 0
    with pytest.raises(Stud8Error, match="row 1000001: impossible mask"):
        evaluate_many(masks, threads=5)


@pytest.mark.parametrize("row", [0, 1030, 2002])
@pytest.mark.parametrize(
    ("dtype", "bad", "cause"),
    [
        ("u1", 0, "2c appears twice"),
        ("u1", 52, "not 52"),
        ("u1", 255, "not 255"),
        ("i1", -1, "not -1"),
        ("i8", 256 + 9, "not 265"),
    ],
)
def test_a_bad_card_is_named_with_its_row(cpu_path, row, dtype, bad, cause):
    cards = random_cards(2003).astype(dtype)
    cards[row] = [0, 1, 2, 3, 4, 5, bad]
    with pytest.raises(Stud8Error, match=f"row {row}: .*{cause}"):
        evaluate_many(cards)


@pytest.mark.parametrize("bad", [0, 0xFF, 1 << 13, 1 << 63])
def test_a_bad_mask_leaves_out_untouched(cpu_path, bad):
    masks = masks_of(random_cards(5000))
    masks[4999] = bad
    out = np.zeros(5000, np.uint32), np.zeros(5000, np.uint8)
    with pytest.raises(Stud8Error, match="row 4999: impossible mask"):
        evaluate_many(masks, out=out)
    assert not np.any(out)


@pytest.mark.parametrize("layout", [np.copy, unaligned, *LAYOUTS[3:5]])
def test_out_is_filled_and_returned(layout):
    masks = masks_of(random_cards(100))
    out = layout(np.zeros(100, np.uint32)), layout(np.zeros(100, np.uint8))
    highs, lows = evaluate_many(masks, out=out)
    assert highs is out[0]
    assert lows is out[1]
    assert listed(out) == one_by_one(masks)


def test_out_may_overlap_the_hands():
    masks = masks_of(random_cards(5000))
    expected = one_by_one(masks)
    out = masks.view(np.uint32)[5000:], np.zeros(5000, np.uint8)
    assert listed(evaluate_many(masks, out=out)) == expected


def test_a_bad_out_is_refused():
    masks, highs, lows = BITS[:4], np.zeros(4, np.uint32), np.zeros(4, np.uint8)
    for out, error, cause in [
        (highs, TypeError, "pair"),
        ((lows, lows), TypeError, "uint32"),
        ((highs[:3], lows), Stud8Error, "shape"),
        ((highs, read_only(lows)), Stud8Error, "read-only"),
        ((highs, highs.view(np.uint8)[:4]), Stud8Error, "overlap"),
    ]:
        with pytest.raises(error, match=cause):
            evaluate_many(masks, out=out)


@pytest.mark.parametrize(
    "hands", [np.arange(7), [1, 2, 3], np.ones((2, 7)), np.ones(3, bool), "As"]
)
def test_a_row_of_cards_is_never_misread_as_masks(hands):
    with pytest.raises(TypeError, match="uint64|integers"):
        evaluate_many(hands)


@pytest.mark.parametrize("shape", [(), (3, 4), (3, 8), (2, 7, 1)])
def test_a_wrong_shape_is_refused(shape):
    with pytest.raises(Stud8Error, match="shape"):
        evaluate_many(np.zeros(shape, np.uint64))
