from libc.stdint cimport int64_t

from stud8.rules.state cimport Outcome, State


cdef class HandBase:
    cdef readonly object rules
    """The `Rules` of the table."""
    cdef State state

    cdef int set_table(self, rules, stacks) except -1
    cdef int plan_cards(self, cards, community, int rest) except -1
    cdef int replay_actions(self, actions, int halt) except -1
    cdef int checked_action(self, action) except -1
    cdef int checked_seat(self, seat) except -1
    cdef int settled(self, Outcome *outcome) except -1
    cdef tuple by_seat(self, const int64_t *chips)
    cdef tuple stored(self)
    cdef int restore(self, stored) except -1


cdef int load_table(State *s, rules, stacks) except -1
cdef tuple action_tuple(int actions)
cdef int action_code(action) except -1
cdef str refusal_reason(const State *s, int action)
