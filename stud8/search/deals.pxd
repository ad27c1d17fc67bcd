cimport cython
from cpython.object cimport PyObject

from stud8.engine.view cimport View
from stud8.ranges.down_cards cimport DownCards
from stud8.ranges.sampler cimport Sampler
from stud8.rng cimport rng_stream
from stud8.rules.state cimport State


@cython.final
cdef class Deals:
    cdef readonly View view
    cdef DownCards ranges

    cdef int deal(self, State *hand, rng_stream *stream) except -1 nogil


@cython.final
cdef class StartingCards(Sampler):
    cdef PyObject *by_door[8]  # for each part, its range, whose "last card" is the door card

    cdef void put_into(self, State *s, int first_seat, rng_stream shuffled) noexcept nogil
