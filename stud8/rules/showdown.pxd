cimport cython

from stud8.rules.dealing cimport best_board_seat
from stud8.rules.state cimport (
    HELD_UNSEEN, NOBODY, Outcome, State, clockwise_from, has, just, lowest, several,
)

cdef int first_to_show(const State *s) noexcept nogil
cdef int shown_seats(const State *s, const Outcome *outcome) noexcept nogil
cdef bint must_show(const Outcome *outcome, int seat, int shown) noexcept nogil


@cython.locals(for_high=bint, for_low=bint)
cdef bint contends(const Outcome *outcome, int seat, int rivals) noexcept nogil
cdef int open_to_inspection(const State *s) noexcept nogil
