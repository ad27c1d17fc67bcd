# The three things that a bot can mean to do, each as the nearest legal action.

from libstud8 cimport STUD8_CALL, STUD8_FOLD, STUD8_RAISE, STUD8_RAISE_BIG, stud8_view


cdef inline int give_up(const stud8_view *view) noexcept nogil:
    return STUD8_FOLD if view.to_call and view.legal >> STUD8_FOLD & 1 else STUD8_CALL


cdef inline int raise_small(const stud8_view *view) noexcept nogil:
    return STUD8_RAISE if view.legal >> STUD8_RAISE & 1 else STUD8_CALL


cdef inline int raise_most(const stud8_view *view) noexcept nogil:
    return STUD8_RAISE_BIG if view.legal >> STUD8_RAISE_BIG & 1 else raise_small(view)
