cimport cython
from libc.stdint cimport int64_t, uint32_t

from stud8.rules.state cimport (
    HELD_UNSEEN, MUCKED_UNSEEN, Outcome, Pot, State,
    count, has, high_value, just, low_value, lowest, several,
)

cdef void settle(State *s, Outcome *outcome) noexcept nogil
cdef int64_t payoff(Outcome *outcome, int seat) noexcept nogil
cdef void return_uncalled(State *s, Outcome *outcome) noexcept nogil


@cython.locals(floor=int64_t, ceiling=int64_t, amount=int64_t)
cdef void build_pots(State *s, Outcome *outcome) noexcept nogil
cdef void take_rake(State *s, Outcome *outcome) noexcept nogil
cdef void read_hands(State *s, Outcome *outcome) noexcept nogil
cdef void split_pot(Outcome *outcome, Pot *pot) noexcept nogil


@cython.locals(best=uint32_t, winners=int)
cdef int best_hands(int seats, uint32_t *values) noexcept nogil
cdef void share(Outcome *outcome, int64_t chips, int winners, int64_t *shares) noexcept nogil
