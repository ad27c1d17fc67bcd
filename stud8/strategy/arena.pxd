cimport cython
from libc.stdint cimport int64_t, uint64_t

from stud8.engine.loop cimport Lineup
from stud8.policy.seating cimport Playout, Seating
from stud8.rng cimport rng_stream
from stud8.rules.state cimport State

cdef enum:
    EXPLOITER, BOT  # in the seating. The rest of the table follows, clockwise from the bot

cdef enum:
    # By street, the wagers faced (none, one, more), the bot's action and the exploiter's.
    KINDS = 5 * 3 * 3 * 3
    TOTAL = KINDS  # where the whole result is kept


cdef struct Entry:
    double in_deal, net, squares  # in big bets. The squares are of whole deals
    double count, uncontested


cdef struct Example:
    double merit
    uint64_t number
    int move  # the exploiter's
    State state  # at some time after it, or of no players if there is no example


@cython.final
cdef class Ledger:
    cdef readonly int64_t deals
    cdef Entry[KINDS + 1] entries
    cdef Example[KINDS] shown

    cdef void add(self, double won) noexcept nogil
    cdef void credit(self, int kind, double gain, double often, double uncontested) noexcept nogil
    cdef bint wants(self, int kind, double merit) noexcept nogil
    cdef void show(
        self, int kind, double merit, const State *s, int move, uint64_t number
    ) noexcept nogil
    cdef void close_deal(self) noexcept nogil


@cython.final
cdef class Arena:
    cdef State blank
    cdef readonly Seating seating

    cdef rng_stream stream_for(self, uint64_t number, int use) noexcept nogil
    cdef int seat_for(self, uint64_t number) noexcept nogil
    cdef void seat(self, Playout *hand, int seat, int player) noexcept nogil
    cdef void deal(self, Lineup *lineup, State *s, uint64_t number) noexcept nogil
    cdef int settle(self, Lineup *lineup, Playout *hand, int seat, double *won) except -1 nogil


cdef int situation_of(const State *s) noexcept nogil
cdef int kind_of(int situation, int usual, int action) noexcept nogil
cdef bint is_endgame(const State *s, int street) noexcept nogil
