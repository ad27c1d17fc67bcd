import ctypes

import numpy as np
import pkrbot
import pokerfast.equity
import pytest

import stud8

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
    out = np.empty(HANDS, np.uint16)

    def evaluate():
        library.pf_evaluate(cards.ctypes, HANDS, 7, out.ctypes)
        return HANDS

    return evaluate


def evaluating(hands):
    return lambda: len(stud8.evaluate_many(hands, threads=1)[0])


def test_masks(race, masks, ompeval):
    work = "`evaluate_many`, high and low, 2^20 masks"
    race(work, evaluating(masks), OMPEVAL, ompeval, unit="hands", target=7, rounds=101)


def test_cards(race, cards, ompeval):
    work = "`evaluate_many`, from (n, 7) uint8 cards"
    race(work, evaluating(cards), OMPEVAL, ompeval, unit="hands", target=3, rounds=101)


def test_one_call(race, cards, masks):
    def calling(function, hands):
        def call():
            for hand in hands:
                function(hand)
            return len(hands)

        return call

    deck = [pkrbot.Card(str(stud8.Card(card))) for card in range(52)]
    lists = [[deck[card] for card in row] for row in cards[:10_000]]
    ours = calling(stud8.high_value, masks[:10_000].tolist())
    theirs = calling(pkrbot.evaluate, lists)
    race("One `high_value` call", ours, "pkrbot", theirs, unit="calls", target=2, rounds=101)
