cimport cython
from libc.stdint cimport uint8_t, uint64_t

from stud8.engine.loop cimport Lineup
from stud8.network.network cimport Mix
from stud8.policy.policy cimport Policy
from stud8.rng cimport rng_stream
from stud8.rules.state cimport State
from stud8.strategy.arena cimport Arena

cdef enum:
    MOST_ROWS = 11_480  # the triples of the 42 cards that are unseen on sixth street, heads-up


cdef struct Range:
    # A row for each holding. Its cards are in dealing order, and `down` of them count so far.
    int size, down
    uint8_t[MOST_ROWS][3] cards
    uint64_t[MOST_ROWS] masks
    double[MOST_ROWS] weights
    Mix[MOST_ROWS] mixes  # at the decision that it was last asked about


@cython.final
cdef class Reader:
    cdef Arena arena
    cdef Lineup lineup
    cdef int draws  # of holdings, for a range that is sampled

    cdef uint64_t number
    cdef int seat  # the exploiter's
    cdef bint knows_all
    cdef rng_stream stream
    cdef int unseen_count
    cdef uint8_t[52] unseen

    cdef void begin(self, const State *s, uint64_t number, bint knows_all) noexcept nogil
    cdef int read(self, const State *s, int seat, Range *held) except -1 nogil
    cdef int ask(self, const State *s, Range *held) except -1 nogil
    cdef void deal_last(self, int seat, const Range *pairs, Range *to, int copies) noexcept nogil
    cdef int copies_for(self, const Range *pairs) noexcept nogil
    cdef int draw(self, uint64_t taken) noexcept nogil
    cdef bint is_exact(self, int seat) noexcept nogil

    cdef int policy_at(self, int seat) noexcept nogil
    cdef void deal_pairs(self, const State *s, int seat, Range *held) noexcept nogil
    cdef void list_triples(self, const Range *pairs, Range *to) noexcept nogil
    cdef void sift(self, Range *held, int action) noexcept nogil
    cdef int ask_with_gil(self, State *s, Range *held, int answer) except -1 with gil
    cdef int ask_batches(self, Policy policy, State *s, Range *held) except -1


cdef void put(Range *held, int row, int first, int second, int last, double weight) noexcept nogil
cdef void narrow(const Range *held, Range *to, int action) noexcept nogil
cdef void suppose(State *s, int seat, const uint8_t *cards) noexcept nogil
cdef void redeal(State *s, rng_stream *stream) noexcept nogil
