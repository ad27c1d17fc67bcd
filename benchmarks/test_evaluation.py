import ctypes
from functools import partial

import numpy as np
import pkrbot
import pokerfast.equity
import pytest

import stud8
from stud8 import card_mask, evaluate, high_value

HANDS = 2**20
OMPEVAL = "pokerfast's OMPEval, high only"


@pytest.fixture(scope="module")
def cards():
    decks = np.tile(np.arange(52, dtype=np.uint8), (HANDS, 1))
    return np.ascontiguousarray(np.random.default_rng(1).permuted(decks, axis=1)[:, :7])


@pytest.fixture(scope="module")
def masks(cards):
    return (np.uint64(1) << (16 * (cards & 3) + (cards >> 2)).astype(np.uint64)).sum(axis=1)


@pytest.fixture(scope="module")
def ompeval(cards):
    library = ctypes.CDLL(pokerfast.equity.find_library())
    library.pf_init()

    def evaluate():
        out = np.empty(HANDS, np.uint16)  # as evaluate_many makes its own
        library.pf_evaluate(cards.ctypes, HANDS, 7, out.ctypes)
        return HANDS

    return evaluate


def evaluating(hands):
    return lambda: len(stud8.evaluate_many(hands, threads=1)[0])


def test_cards(race, cards, ompeval):
    work = "`evaluate_many`, high and low from 2^20 rows of seven cards"
    race(work, evaluating(cards), OMPEVAL, ompeval, unit="hands", target=7, rounds=101)


def test_masks(race, cards, masks):
    work, peer = "`evaluate_many` from masks", "the same from cards"
    race(work, evaluating(masks), peer, evaluating(cards), unit="hands", rounds=101)


def by_mask(hands):
    for cards in hands:
        high_value(card_mask(cards))
    return len(hands)


def calling(function, hands):
    for cards in hands:
        function(cards)
    return len(hands)


@pytest.mark.parametrize(
    ("call", "ours", "target"),
    [
        ("high_value(card_mask(cards))", by_mask, 1),
        ("evaluate(cards)", partial(calling, evaluate), 0.4),
    ],
    ids=["high_value", "evaluate"],
)
def test_one_call(race, cards, call, ours, target):
    """Each side reads a list of its own card objects."""
    our_lists = [[stud8.Card(card) for card in row] for row in cards[:10_000].tolist()]
    deck = [pkrbot.Card(str(stud8.Card(card))) for card in range(52)]
    theirs = partial(calling, pkrbot.evaluate, [[deck[card] for card in row] for row in our_lists])
    work = f"`{call}`, from a list of seven cards"
    race(work, partial(ours, our_lists), "pkrbot", theirs, unit="calls", target=target, rounds=101)
