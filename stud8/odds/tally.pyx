# cython: cdivision=True
"""Adds up deals, counted or sampled, into an `EquityResult`."""

cimport cython
from cpython.object cimport PyObject_GenericSetAttr
from libc.math cimport sqrt
from libc.stdint cimport uint64_t
from libstud8 cimport STUD8_MAX_SEATS

from stud8.ranges.sampler cimport WHOLE_POT, Outcomes, player_sums

from stud8.odds.results import EquityResult, HandEquity


cdef struct Sums:  # as `player_sums`, but weighted
    double share, scoop, high_win, high_tie, low_win, low_tie, makes_low, quartered
    uint64_t square  # of a sample, and too great to be exact as a double


@cython.final
cdef class Tally:
    """The sums of a sample are exact, and so don't depend on how it was cut into jobs."""

    cdef int players
    cdef readonly uint64_t deals
    cdef double weight
    cdef Sums[STUD8_MAX_SEATS] sums

    def __cinit__(self, int players):
        self.players = min(players, STUD8_MAX_SEATS)

    cdef Sums *of(self, int player) except NULL:
        if not 0 <= player < self.players:
            raise ValueError(f"there is no player {player}")
        return &self.sums[player]

    def add(self, Outcomes outcomes not None, order=None, double weight=1):
        """`order` has the players that the outcomes are of, if they come in another."""
        cdef const player_sums *more
        cdef Sums *own
        cdef int i
        self.deals += outcomes.deals
        self.weight += weight * outcomes.deals
        for i in range(outcomes.players):
            own, more = self.of(i if order is None else <int>order[i]), &outcomes.sums[i]
            own.square += more.square
            own.share += weight * more.share
            own.scoop += weight * more.scoop
            own.high_win += weight * more.high_win
            own.high_tie += weight * more.high_tie
            own.low_win += weight * more.low_win
            own.low_tie += weight * more.low_tie
            own.makes_low += weight * more.makes_low
            own.quartered += weight * more.quartered

    def add_lows(self, int player, double weighted_deals):
        self.of(player).makes_low += weighted_deals

    cpdef double standard_error(self, int player) except -1:
        """Trials that all agree don't show that no other outcome exists, hence the floor.

        The rest is `estimates.standard_error`, which a short sample has no time to call.
        """
        cdef Sums *own = self.of(player)
        cdef double n = self.deals, spread = max(n * own.square - own.share * own.share, 0)
        return max(sqrt(spread / (n * max(n - 1, 1)) / n) / <int>WHOLE_POT, 1 / n)

    cdef inline double part(self, double deals) noexcept:
        return min(deals / self.weight, 1)

    def result(self, list names not None, seed):
        """Exact, unless the deals came from a seed."""
        cdef list hands = []
        cdef Sums *own
        cdef int player
        for player in range(self.players):
            own = &self.sums[player]
            hands.append(filled(HandEquity, (
                names[player], min(own.share / (<int>WHOLE_POT * self.weight), 1.0),
                0.0 if seed is None else self.standard_error(player), self.part(own.scoop),
                self.part(own.high_win), self.part(own.high_tie), self.part(own.low_win),
                self.part(own.low_tie), self.part(own.makes_low), self.part(own.quartered),
            )))
        return filled(EquityResult, (tuple(hands), seed is None, self.deals, seed, None, None))


cdef object filled(kind, tuple values):
    """A frozen dataclass with slots, in a fifth of the time that its own constructor takes."""
    cdef tuple names = kind.__slots__
    cdef Py_ssize_t i
    made = kind.__new__(kind)
    for i in range(len(names)):
        PyObject_GenericSetAttr(made, names[i], values[i])
    return made
