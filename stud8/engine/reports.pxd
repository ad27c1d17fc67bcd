from stud8.rules.state cimport Outcome, State


cdef tuple seat_tuple(int seats)
cdef tuple card_tuple(const State *s, int seat, int start, int stop)
cdef tuple cards_held(const State *s, int seat)
cdef str decision_word(const State *s, int action)
cdef tuple list_pots(const Outcome *outcome)
cdef tuple list_showdown(const State *s)
cdef tuple list_events(const State *s)
