from libc.stdint cimport uint64_t

from stud8.engine.loop cimport Lineup
from stud8.rules.state cimport State


cdef int ask_python(bot, const State *s, rules, uint64_t random) except -1
cdef int tell_python(listener, const Lineup *lineup, const State *s, int seat, rules) except -1
cdef int blame(name, const State *s, rules, int answer, uint64_t seed, uint64_t number) except -1
