from libc.stdint cimport uint32_t, uint64_t
from libstud8 cimport STUD8_MAX_SEATS, stud8_view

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


cdef class Outcomes:
    cdef int players
    cdef uint64_t *deals
    cdef player_sums[STUD8_MAX_SEATS] sums

    cdef void sample(
        self, const matchup *table, uint64_t seed, uint64_t first_block, uint64_t trials
    ) noexcept nogil
    cdef tuple counts(self, uint64_t shared=*)


cdef class Sampler:
    cdef matchup table
    cdef readonly uint64_t draws  # the mean work of dealing the ranges once

    cdef void draw_holdings(self, rng_stream *stream, uint64_t *drawn) noexcept nogil


cdef double rough_equity(const stud8_view *view, uint64_t random, int blocks) noexcept nogil
