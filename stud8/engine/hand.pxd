from libc.stdint cimport uint64_t

from stud8.engine.spot cimport Spot
from stud8.rules.state cimport State


cdef class Hand(Spot):
    cdef readonly uint64_t seed
    """The seed that dealt the cards that weren't given."""
    cdef readonly uint64_t number
    """Which of the seed's deals this is."""


cdef Hand hand_of(const State *s, rules, uint64_t seed, uint64_t number)
