from stud8.ranges.sampler cimport Sampler
from stud8.rng cimport rng_stream
from stud8.rules.state cimport State


cdef class DownCards(Sampler):
    cdef void draw_into(self, State *seen, rng_stream *stream) noexcept nogil
