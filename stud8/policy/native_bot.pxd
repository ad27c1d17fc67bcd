from libc.stdint cimport uint64_t
from libstud8 cimport stud8_bot

from stud8.engine.loop cimport Lineup
from stud8.network.network cimport Network
from stud8.rules.state cimport State


cdef class NativeBot:
    cdef stud8_bot bot
    cdef readonly str name
    """What results and errors call it."""
    cdef readonly Network _network  # a Strategy's, which gives its mixes exactly
    cdef object keep_alive


cdef const stud8_bot *native_of(bot) noexcept
cdef int open_table(Lineup *lineup, const State *s, uint64_t seed, bots) except -1
cdef int ask_native(NativeBot bot, const State *s, rules, uint64_t random) except -1
cdef int refuse(const State *s, rules, int answer) except -1 with gil
