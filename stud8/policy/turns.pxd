cimport cython
from libc.stdint cimport uint16_t

from stud8.policy.tilted cimport Kind


@cython.final
cdef class Turn:
    cdef int situation, choices
    cdef bint has_seventh
    cdef Py_ssize_t holdings, kinds
    cdef const uint16_t *kind_of  # by holding
    cdef const Kind *kind
    cdef bytes number_storage, kind_storage


cdef inline double doubted(double probability) noexcept nogil:
    """No play is ruled out, so that none empties a range."""
    return 0.005 + 0.995 * probability
