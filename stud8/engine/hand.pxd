from libc.stdint cimport uint64_t

from stud8.engine.spot cimport Spot
from stud8.rules.state cimport State


cdef class Hand(Spot):
    cdef readonly uint64_t seed, number


cdef Hand hand_of(const State *s, rules, uint64_t seed, uint64_t number)
