cimport cython
from libc.stdint cimport int64_t, uint32_t

from stud8.rules.state cimport (
    HELD_UNSEEN, MILLION, MUCKED_UNSEEN, Outcome, SettledPot, State,
    count, has, high_value, just, low_value, lowest, several, without_lowest,
)

cdef void settle(const State *s, Outcome *outcome) noexcept nogil
cdef int64_t payoff(const Outcome *outcome, int seat) noexcept nogil
cdef void return_uncalled(const State *s, Outcome *outcome) noexcept nogil


@cython.locals(floor=int64_t, ceiling=int64_t, amount=int64_t)
cdef void build_pots(const State *s, Outcome *outcome) noexcept nogil


@cython.locals(recorded=int64_t, due=int64_t, unpaid=int64_t)
cdef void take_rake(const State *s, Outcome *outcome) noexcept nogil


@cython.locals(chips=int64_t, rate=int64_t, rake=int64_t)
cdef int64_t rake_by_rule(const State *s, const Outcome *outcome) noexcept nogil
cdef void read_hands(const State *s, Outcome *outcome) noexcept nogil
cdef void split_pot(Outcome *outcome, SettledPot *pot) noexcept nogil


@cython.locals(best=uint32_t, winners=int)
cdef int best_hands(int seats, const uint32_t *values) noexcept nogil
cdef void share(Outcome *outcome, int64_t chips, int winners, int64_t *shares) noexcept nogil


@cython.locals(moved=int)
cdef void move_odd_chips(const State *s, Outcome *outcome) noexcept nogil
cdef bint can_move_odd_chips(const State *s, SettledPot *pot) noexcept nogil
cdef int64_t *shares_of(SettledPot *pot, int seat) noexcept nogil
