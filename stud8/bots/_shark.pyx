# cython: cdivision=True
"""The `shark` bot plays by the numbers. It samples its equity against the boards and the dead
cards, marks that down for its rivals' raises, and then weighs it against the pot odds.

The constants were tuned in duplicate matches against the other built-in bots."""

from libc.stdint cimport uint64_t
from libstud8 cimport STUD8_CALL, STUD8_RAISE, stud8_count, stud8_view

from stud8.bots.choices cimport give_up, raise_most
from stud8.ranges.sampler cimport rough_equity

cdef int BLOCKS = 2  # of 128 trials, for a standard error of about 0.025
cdef double RESPECT = 0.3  # what one raise from each rival adds to the odds against it
cdef double TO_BET = 0.85, TO_RAISE = 1.15  # the equity needed, in fair shares of the pot
cdef double BETS_TO_COME = 0.4  # big bets that it expects to pay on each later street


cdef int play_shark(void *context, const stud8_view *view, uint64_t random) noexcept nogil:
    cdef int players = stud8_count(view.live)
    cdef double equity = rough_equity(view, random, BLOCKS)
    equity /= 1 + (1 - equity) * RESPECT * raises_by_rivals(view) / (players - 1)
    if equity * players > (TO_RAISE if view.wagers else TO_BET):
        return raise_most(view)
    cdef double later = BETS_TO_COME * view.big_bet * (7 - view.street)
    if equity * (view.pot + view.to_call + 2 * later) > view.to_call + later:
        return STUD8_CALL
    return give_up(view)


cdef int raises_by_rivals(const stud8_view *view) noexcept nogil:
    """On every street so far, by the rivals who are still in."""
    cdef int i, raises = 0, rivals = view.live & ~(1 << view.seat)
    for i in range(view.move_count):
        if view.moves[i].action >= STUD8_RAISE:
            raises += rivals >> view.moves[i].seat & 1
    return raises
