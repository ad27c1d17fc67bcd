from libc.stdint cimport uint64_t
from libstud8 cimport stud8_view


cdef int play_tight(void *context, const stud8_view *view, uint64_t random) noexcept nogil
