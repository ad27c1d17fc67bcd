cimport cython

from stud8.engine.view cimport View
from stud8.ranges.down_cards cimport DownCards
from stud8.rng cimport rng_stream
from stud8.rules.state cimport State


@cython.final
cdef class Deals:
    cdef readonly View view
    cdef DownCards ranges

    cdef int deal(self, State *hand, rng_stream *stream) except -1 nogil
