from libc.stdint cimport uint64_t

from stud8.engine.loop cimport Lineup
from stud8.rules.state cimport State

cdef enum:
    PASSED = 4  # in place of an action


cdef int ask_python(
    bot, const State *s, rules, uint64_t random, double *mix, bint may_pass=*
) except -1
cdef int tell_python(listener, const Lineup *lineup, const State *s, int seat, rules) except -1
cdef int blame(name, const State *s, rules, int answer, uint64_t seed, uint64_t number) except -1
