from stud8.odds.kernels cimport Sampler
from stud8.rng cimport rng_stream
from stud8.rules.state cimport State


cdef class DownCards:
    cdef Sampler sampler

    cdef void draw_into(self, State *seen, rng_stream *stream) noexcept nogil
