cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport uint64_t
from libstud8 cimport stud8_bot, stud8_view

from stud8.engine.loop cimport Lineup
from stud8.rules.state cimport Outcome, State

cdef enum:
    MOST_POLICIES = 64  # a team of eight for each of eight rotations

ctypedef double[4] LoggedMix


cdef struct Playout:
    # A hand in play. Policy `team + bot_at[seat]` plays a seat, and `guest` one that has none.
    uint64_t number  # chooses the bots' random words
    int team
    int[8] bot_at
    const stud8_bot *guest
    LoggedMix *mixes  # if not NULL, by move: the answer of each bot that isn't native
    State state


@cython.final
cdef class Seating:
    cdef readonly tuple policies
    cdef readonly object rules
    cdef readonly uint64_t seed
    cdef readonly int window
    cdef readonly bint is_native, has_native_listeners
    cdef bint has_python_listeners
    cdef const stud8_bot *natives[MOST_POLICIES]
    cdef PyObject *networks[MOST_POLICIES]  # of the native bots whose mixes are known
    cdef int[MOST_POLICIES] kinds

    cdef int open(self, Lineup *lineup, const State *s, bint is_real) except -1
    cdef int play_out(self, Lineup *lineup, Playout *hands, int count) except -1 nogil
    cdef int finish(self, Lineup *lineup, Playout *hand, Outcome *outcome) except -1 nogil
    cdef void recall_mix(
        self, Playout *hand, int move, const stud8_view *view, uint64_t down
    ) noexcept nogil

    cdef int run_on(self, Lineup *lineup, Playout *hand) except -1 nogil
    cdef int ask(self, Lineup *lineup, Playout *hand) except -1 with gil
    cdef int ask_in_batches(self, Lineup *lineup, Playout *hands, int count) except -1 with gil
    cdef int ask_batch(self, Lineup *lineup, Playout **hands, int count) except -1
    cdef int tell_end(self, Lineup *lineup, Playout *hand) except -1 with gil
    cdef int blame(self, Playout *hand, int seat, error) except -1


cdef bytes room_for(size_t count, size_t size)
