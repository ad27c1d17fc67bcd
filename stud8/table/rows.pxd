cimport cython
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t

from stud8.rules.state cimport Outcome, State, several

cdef enum:  # what a player can do with a turn. Posting the bring-in is none of them
    FOLDS, CHECKS, CALLS, BETS, RAISES, CHECK_RAISES, KINDS


cdef struct Columns:
    int64_t *hand
    int32_t *bot
    int8_t *players
    int8_t *seat
    int8_t *position
    uint8_t *cards[7]
    int64_t *big_bet
    int64_t *paid
    int64_t *won
    int64_t *net
    int64_t *rake
    uint8_t *settled
    int8_t *street
    uint8_t *folded
    uint8_t *showdown
    uint8_t *high
    uint8_t *low
    uint8_t *scoop
    uint8_t *entered
    uint8_t *could_steal
    uint8_t *tried_steal
    uint8_t *faced_steal
    uint8_t *folded_to_steal
    int8_t *turns[8][KINDS]  # by street


cdef struct Winners:
    # Sets of seats, all empty unless there was a showdown.
    int showdown, high, low, scoop


@cython.final
cdef class Sheet:
    cdef Columns to
    cdef Py_ssize_t filled, size
    cdef readonly dict columns

    cdef void *column(self, str name, str dtype) except NULL
    cdef void write(
        self, const State *s, const Outcome *outcome, int64_t number, const int *bot_at
    ) noexcept nogil


cdef void share_rake(const Outcome *outcome, int64_t *rake) noexcept nogil


cdef inline Winners winners_of(const State *s, const Outcome *outcome) noexcept nogil:
    cdef Winners winners
    cdef int pot, main
    winners.showdown = winners.high = winners.low = winners.scoop = 0
    if several(s.betting.live):
        winners.showdown = s.betting.live
        # Whoever has the main pot to himself has the best hands in every pot that he is in.
        main = outcome.pots[0].high_winners | outcome.pots[0].low_winners
        winners.scoop = 0 if several(main) else main
        for pot in range(outcome.pot_count):
            if several(outcome.pots[pot].seats):
                winners.high |= outcome.pots[pot].high_winners
                winners.low |= outcome.pots[pot].low_winners
    return winners
