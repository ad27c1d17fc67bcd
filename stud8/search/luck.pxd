cimport cython
from libc.stdint cimport uint64_t
from libstud8 cimport stud8_bot

from stud8.network.network cimport Network
from stud8.policy.seating cimport Playout, Seating
from stud8.rng cimport rng_stream
from stud8.rules.state cimport State

cdef enum:
    ROLLOUTS = 192  # for a term of full weight


@cython.final
cdef class Luck:
    cdef object pro
    cdef const stud8_bot *bot
    cdef Network network

    cdef void find_departures(self, Seating seating, Playout *hand, int since) noexcept nogil
    cdef int add_departures(
        self, const Playout *hand, int since, rng_stream stream, double *chips
    ) except -1 nogil
    cdef int add_values(
        self, const State *lines, const double *weights, int count, int rollouts,
        rng_stream *stream, double *chips,
    ) except -1 nogil

    cdef int add_all_cards(self, Playout *hand, rng_stream stream, double *chips) except -1 nogil
    cdef int add_seen_cards(
        self, const State *s, int seat, rng_stream stream, double *chips
    ) except -1 nogil


cdef rng_stream stream_of(uint64_t seed, uint64_t number) noexcept nogil
