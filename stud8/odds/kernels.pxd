from libc.stdint cimport uint64_t
from libstud8 cimport stud8_view


cdef double rough_equity(const stud8_view *view, uint64_t random, int blocks) noexcept nogil
