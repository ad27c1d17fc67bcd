from cpython.object cimport PyObject

from stud8.ranges.sampler cimport MAX_HOLDINGS, Sampler
from stud8.rng cimport rng_stream
from stud8.rules.state cimport State


cdef class DownCards(Sampler):
    cdef PyObject *ordered[MAX_HOLDINGS]  # by part: its range, if that knows which card came last

    cdef void draw_into(self, State *seen, rng_stream *stream) noexcept nogil
