from libc.stdint cimport uint64_t
from libstud8 cimport stud8_bot, stud8_view

from stud8.rng cimport rng_stream
from stud8.rules.state cimport Outcome, State


cdef struct Lineup:
    # Who plays a hand. Each thread needs its own.
    const stud8_bot *bots[8]  # by seat: NULL for one that the caller plays
    bint has_listeners  # whether any bot wants to hear how a hand ends
    int watched  # the seats whose results are wanted: play stops once they have all folded
    int answer  # the last that a bot gave
    rng_stream deals, first_choices, choices
    stud8_view view


cdef void open_lineup(Lineup *lineup, const State *s, uint64_t seed) noexcept nogil
cdef void start_hand(Lineup *lineup, State *s, uint64_t deal, uint64_t number) noexcept nogil
cdef void begin_hand(Lineup *lineup, State *s, uint64_t number) noexcept nogil
cdef void enter_hand(Lineup *lineup, const State *s, uint64_t number) noexcept nogil
cdef bint run_bots(Lineup *lineup, State *s) noexcept nogil
cdef void act(State *s, int action) noexcept nogil
cdef void finish_hand(Lineup *lineup, const State *s, Outcome *outcome) noexcept nogil
cdef const stud8_view *view_for(Lineup *lineup, const State *s, int seat) noexcept nogil
cdef uint64_t random_word(const Lineup *lineup, const State *s) noexcept nogil
