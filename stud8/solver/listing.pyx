# cython: boundscheck=False, wraparound=False, cdivision=True
"""Numbers a player's hands, and describes them as the passes of csrc/solver/ read them."""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libstud8 cimport stud8_count, stud8_high_value, stud8_low_value

import numpy as np


cdef extern from "simd/bits.h" nogil:
    int lowest_bit(uint64_t cards)


cdef extern from "solver/pass.h" nogil:
    enum:
        WIDTH, MAX_CARDS, TALLIES, HALVES, TIE, WIN, TIE_WITHOUT_LOW


cdef enum:
    RANKS = 13
    SYMBOLS = RANKS + 2  # merged hands are tallied by rank, and each player has his blank
    RANK_PAIRS = SYMBOLS * (SYMBOLS + 1) // 2

cdef uint64_t ONE_SUIT = 0x1FFF, ONE_RANK = 0x0001000100010001
cdef uint32_t HAS_LOW = 1U << 31  # in a strength for the second half of the pot

ORDINALS = MAX_CARDS * (MAX_CARDS - 1) * (MAX_CARDS - 2) // 6


def ordinals(const uint64_t[::1] masks, uint64_t unseen):
    """Numbers each set among those of as many unseen cards."""
    found = np.empty(len(masks), np.intp)
    cdef Py_ssize_t[::1] ordinal = found
    cdef uint8_t[64] places
    cdef int[3] cards
    cdef Py_ssize_t hand
    with nogil:
        place_cards(places, unseen)
        for hand in range(masks.shape[0]):
            spell(cards, masks[hand], places, 0)
            ordinal[hand] = ordinal_of(cards[0], cards[1], cards[2])
    return found


def merged_ordinals(const uint64_t[::1] masks, uint64_t board):
    """The same number for sets that differ only in suits which can make no flush."""
    found = np.empty(len(masks), np.intp)
    cdef Py_ssize_t[::1] ordinal = found
    cdef uint8_t[3][64] codes  # without a flush, and with one in either suit that may make it
    cdef uint64_t[2] suits = [0, 0]
    cdef int[3] cards
    cdef Py_ssize_t hand
    cdef int[2] needed = [4, 4]
    cdef int down = stud8_count(masks[0]), enough = stud8_count(board) + down - 2
    cdef int bit, suit, flush, least, most, suit_count = 0
    for suit in range(4):
        if stud8_count(board & ONE_SUIT << 16 * suit) + down >= enough:
            suits[suit_count] = ONE_SUIT << 16 * suit
            needed[suit_count] = enough - stud8_count(board & suits[suit_count])
            suit_count += 1
    for flush in range(3):
        for bit in range(64):
            codes[flush][bit] = bit % 16 + RANKS * flush * (flush and suits[flush - 1] >> bit & 1)
    with nogil:
        for hand in range(masks.shape[0]):
            flush = 0
            for suit in range(suit_count):
                flush += (1 + suit) * (stud8_count(masks[hand] & suits[suit]) >= needed[suit])
            spell(cards, masks[hand], codes[flush], 0)
            least, most = min(cards[0], cards[1], cards[2]), max(cards[0], cards[1], cards[2])
            ordinal[hand] = ordinal_of(
                least, cards[0] + cards[1] + cards[2] - least - most + 1, most + 2
            )
    return found


def strengths(const uint64_t[::1] masks, uint64_t board):
    """As [half of the pot][hand]."""
    found = np.empty((HALVES, len(masks)), np.uint32)
    cdef uint32_t[:, ::1] strength = found
    cdef uint32_t high, low
    cdef Py_ssize_t hand
    with nogil:
        for hand in range(masks.shape[0]):
            high, low = stud8_high_value(masks[hand] | board), stud8_low_value(masks[hand] | board)
            strength[0, hand], strength[1, hand] = high, HAS_LOW | low if low else high
    return found


def entries(const uint64_t[::1] masks, uint64_t unseen, int blank, bint merged):
    """`blank`, 0 or 1, tells apart the stand-ins for the two players' third cards."""
    found = np.empty((len(masks), 7), np.uint16)
    cdef uint16_t[:, ::1] row = found
    cdef uint8_t[64] places
    cdef int[3] cards
    cdef Py_ssize_t hand
    cdef int i
    with nogil:
        place_cards(places, unseen)
        for i in range(64 * merged):
            places[i] = i % 16
        for hand in range(masks.shape[0]):
            spell(cards, masks[hand], places, (SYMBOLS if merged else MAX_CARDS) - 1 - blank)
            for i in range(3):
                row[hand, i] = WIDTH * (
                    RANK_PAIRS + cards[i] if merged else tally(cards[i], cards[i])
                )
                row[hand, 3 + i] = WIDTH * tally(cards[i // 2], cards[min(i + 1, 2)])
            row[hand, 6] = <uint16_t>hand
    return found


def rank_shares(uint64_t unseen):
    """For each tally of merged hands, the share of it that has one given card, or pair of cards."""
    found = np.zeros(RANK_PAIRS + SYMBOLS, np.float32)
    cdef float[::1] share = found
    cdef int rank, other, left, pairs
    for rank in range(RANKS):
        left = stud8_count(unseen & ONE_RANK << rank)
        share[RANK_PAIRS + rank] = <float>(1.0 / max(left, 1))
        for other in range(rank + 1):
            pairs = left * stud8_count(unseen & ONE_RANK << other)
            pairs = pairs if other < rank else (pairs - left) // 2
            share[tally(rank, other)] = <float>(1.0 / max(pairs, 1))
    return found


def twins(const int32_t[::1] same, const uint32_t[:, ::1] own, const uint32_t[:, ::1] other):
    """From the number of each hand's twin among the rival's, and both players' strengths."""
    found = np.zeros((len(same), 1 + HALVES), np.uint16)
    cdef uint16_t[:, ::1] twin = found
    cdef uint32_t ours, theirs
    cdef Py_ssize_t hand
    cdef int half
    with nogil:
        for hand in range(same.shape[0]):
            twin[hand, 0] = <uint16_t>same[hand]
            for half in range(HALVES if same[hand] < other.shape[1] else 0):
                ours, theirs = own[half, hand], other[half, same[hand]]
                twin[hand, 1 + half] = tie(ours, half) if ours == theirs else WIN * (ours > theirs)
    return found


def groups(const uint32_t[::1] own, const uint32_t[::1] other, int half):
    """From both players' strengths for a half of the pot, rising."""
    found = np.empty((len(own), 4), np.int32)
    cdef int32_t[:, ::1] group = found
    cdef int count = 0, end = 0, passed = 0
    cdef uint32_t level
    with nogil:
        while end < own.shape[0]:
            level = own[end]
            while end < own.shape[0] and own[end] == level:
                end += 1
            while passed < other.shape[0] and other[passed] < level:
                passed += 1
            group[count, 0], group[count, 1], group[count, 3] = end, passed, tie(level, half)
            while passed < other.shape[0] and other[passed] == level:
                passed += 1
            group[count, 2] = passed
            count += 1
    return found[:count]


def unblocked(
    const uint16_t[:, ::1] own, const uint16_t[:, ::1] other, const double[::1] reach,
    const float[::1] shares,
):
    """From both players' entries, the reach that shares no card with each hand, and its twin's."""
    found = np.empty(len(own))
    cdef double[::1] left = found, sums = np.zeros(TALLIES)
    cdef double total = 0
    cdef Py_ssize_t hand, i, merged_tallies = 0 if shares is None else len(shares)
    with nogil:
        for hand in range(other.shape[0]):
            total += reach[hand]
            for i in range(6):
                sums[other[hand, i] // WIDTH] += reach[hand]
        for i in range(merged_tallies):
            sums[i] *= shares[i]
        for hand in range(own.shape[0]):
            left[hand] = total
            for i in range(3):
                left[hand] += sums[own[hand, 3 + i] // WIDTH] - sums[own[hand, i] // WIDTH]
    return found


def blockers(const uint64_t[::1] masks, const uint64_t[::1] others):
    """Whether each mask shares a card with every one of the others."""
    found = np.empty(len(masks), np.bool_)
    cdef uint8_t[::1] blocks_all = found.view(np.uint8)
    cdef Py_ssize_t hand, other
    with nogil:
        for hand in range(masks.shape[0]):
            other = 0
            while other < others.shape[0] and masks[hand] & others[other]:
                other += 1
            blocks_all[hand] = other == others.shape[0]
    return found


cdef void place_cards(uint8_t *places, uint64_t among) noexcept nogil:
    cdef int bit
    for bit in range(64):
        places[bit] = stud8_count(among & ((1ULL << bit) - 1))


cdef inline void spell(int *cards, uint64_t mask, const uint8_t *codes, int blank) noexcept nogil:
    cdef int i
    for i in range(3):
        cards[i] = codes[lowest_bit(mask)] if mask else blank
        mask &= mask - 1


cdef inline int ordinal_of(int a, int b, int c) noexcept nogil:
    return a + b * (b - 1) // 2 + c * (c - 1) * (c - 2) // 6


cdef inline int tally(int one, int other) noexcept nogil:
    return max(one, other) * (max(one, other) + 1) // 2 + min(one, other)


cdef inline int tie(uint32_t strength, int half) noexcept nogil:
    return TIE_WITHOUT_LOW if half and strength < HAS_LOW else TIE
