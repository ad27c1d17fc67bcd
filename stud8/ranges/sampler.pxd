from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libstud8 cimport STUD8_DECK_SIZE, STUD8_MAX_SEATS, STUD8_NO_CARD, stud8_card_mask, stud8_view

from stud8.engine.view cimport View
from stud8.rng cimport rng_stream


cdef extern from "equity/sampler.h" nogil:
    enum:
        TRIAL_BLOCK, WHOLE_POT, MAX_HOLDINGS

    ctypedef struct choice:
        uint64_t cards
        uint32_t weight

    ctypedef struct holding:
        int owners, count
        choice *choices

    ctypedef struct matchup:
        int players, holding_count
        uint64_t[STUD8_MAX_SEATS] known
        uint64_t gone
        bint deal_community
        holding[MAX_HOLDINGS] holdings

    ctypedef struct player_sums:
        uint64_t share, square, scoop, high_win, high_tie, low_win, low_tie, makes_low, quartered

    ctypedef struct made_hands:
        uint64_t[9] highs
        uint64_t[256] lows


cdef enum:
    MAX_PILES = 10  # eight hands, the dead cards and the community card


cdef struct Piles:  # the cards that have been dealt, by who holds them
    int count
    int[MAX_PILES] sizes  # seen or not
    uint64_t[MAX_PILES] masks
    uint64_t gone  # all of them
    bint is_faulty  # a card came twice, or is no card


cdef inline void add_pile(Piles *piles, const uint8_t *cards, Py_ssize_t size) noexcept nogil:
    cdef uint64_t mask = 0
    cdef Py_ssize_t i
    for i in range(size):
        if cards[i] < STUD8_DECK_SIZE:
            piles.is_faulty |= (piles.gone | mask) & stud8_card_mask(cards[i]) != 0
            mask |= stud8_card_mask(cards[i])
        else:
            piles.is_faulty |= cards[i] != STUD8_NO_CARD
    piles.masks[piles.count], piles.sizes[piles.count] = mask, <int>size
    piles.gone |= mask
    piles.count += 1


cdef inline uint8_t community_of(View view) noexcept:
    return view.state.cards.planned_community if view.state.cards.has_community else STUD8_NO_CARD


cdef class Outcomes:
    cdef int players
    cdef uint64_t *by_winners
    cdef uint64_t deals
    cdef player_sums[STUD8_MAX_SEATS] sums

    cdef void sample(
        self, const matchup *table, uint64_t seed, uint64_t first_block, uint64_t trials
    ) noexcept nogil
    cdef void share_pots(self) noexcept nogil


cdef class Sampler:
    cdef Piles piles
    cdef list holders  # of each pile, for messages
    cdef list ranges  # (pile, Holdings), for the cards of a pile that aren't known
    cdef matchup table
    cdef readonly list parts
    cdef readonly uint64_t draws  # the mean work of dealing the ranges once, or 0 to stir them
    cdef uint64_t stirs_above  # if not 0, work past which ranges are stirred and not refused

    cdef int add(self, const uint8_t *cards, int size, str holder, ranges=*) except -1
    cdef int add_seat(self, View view, int seat, dict ranges) except -1
    cdef int add_community(self, uint8_t card) except -1
    cdef Piles settle(self, int owners, bint whole) except *
    cdef void draw_holdings(self, rng_stream *stream, uint64_t *drawn) noexcept nogil


cdef void *allocate(size_t count, size_t size) except NULL
cdef tuple made_counts(made_hands *made)
cdef double rough_equity(const stud8_view *view, uint64_t random, int blocks) noexcept nogil
