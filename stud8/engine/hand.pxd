from libc.stdint cimport uint64_t

from stud8.engine.base cimport HandBase
from stud8.rules.state cimport State


cdef class Hand(HandBase):
    cdef readonly uint64_t seed
    """The seed that dealt the cards that weren't given."""
    cdef readonly uint64_t number
    """Which of the seed's deals this is."""
    cdef public bint _seeds_its_views  # as at a Table, for the bots that are called with them


cdef Hand hand_of(const State *s, rules, uint64_t seed, uint64_t number)
