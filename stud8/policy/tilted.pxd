from libc.stdint cimport uint64_t
from libstud8 cimport STUD8_FOLD, stud8_view

from stud8.network.network cimport Mix, Network
from stud8.policy.native_bot cimport NativeBot
from stud8.rules.state cimport has


cdef extern from "network/network.h" nogil:
    int choices_of(const stud8_view *view)


cdef enum:
    BRINGING_IN, THIRD_UNRAISED, THIRD_RAISED, MIDDLE_UNBET, MIDDLE_BET, LAST_UNBET, LAST_BET
    SITUATIONS

cdef enum:  # rows of slopes, which follow the situations' tilts
    THIRD_HIGH = SITUATIONS
    THIRD_LOW, LATER_HIGH, LATER_LOW
    ROWS

cdef enum:  # a hand has a grade for high and one for low
    GRADES = 5
    USUAL_GRADE = 1

cdef enum:
    STEPS = 255  # a probability is rounded to one of so many, so that its power is in a table


cdef struct Kind:
    # All that a style tells of a holding.
    Mix mix  # the network's
    int high, low


cdef class Tilted(NativeBot):
    cdef Network base
    cdef double[STEPS + 1] curve
    cdef double[SITUATIONS][GRADES][GRADES][4] factors

    cdef void tilt(self, const Kind *kind, int situation, int choices, double *to) noexcept nogil
    cdef void mixes(
        self, const stud8_view *view, const uint64_t *holdings, size_t size, Mix *mixes
    ) noexcept nogil


cdef void grade(const stud8_view *view, uint64_t down, Kind *kind) noexcept nogil


cdef inline int high_row(int situation) noexcept nogil:
    """The row for low is the next."""
    return THIRD_HIGH if situation < MIDDLE_UNBET else LATER_HIGH


cdef inline int step_of(float probability) noexcept nogil:
    return <int>(probability * <int>STEPS + 0.5)


cdef inline int situation_of(const stud8_view *view) noexcept nogil:
    cdef bint is_bet = has(choices_of(view), STUD8_FOLD)
    if view.street == 3:
        return BRINGING_IN if not is_bet else THIRD_RAISED if view.wagers else THIRD_UNRAISED
    if view.street == 7:
        return LAST_BET if is_bet else LAST_UNBET
    return MIDDLE_BET if is_bet else MIDDLE_UNBET
