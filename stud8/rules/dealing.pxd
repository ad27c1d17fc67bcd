cimport cython
from libc.stdint cimport uint32_t

from stud8.rules.state cimport (
    DECK_SIZE, DOOR, NOBODY, UNKNOWN, UNPLANNED, State,
    board_value, card_mask, clockwise_from, count, has, lowest, ranks_in, without_lowest,
)

cdef void collect_cards(State *s) noexcept nogil
cdef void deal_street(State *s) noexcept nogil


@cython.locals(card=int)
cdef void deal_to(State *s, int seat, int position) noexcept nogil
cdef void give(State *s, int seat, int position, int card) noexcept nogil
cdef void deal_community(State *s) noexcept nogil
cdef bint needs_community(const State *s) noexcept nogil
cdef int take_spare(State *s) noexcept nogil
cdef int take_planned(State *s, int seat, int position) noexcept nogil
cdef int first_to_act(const State *s) noexcept nogil
cdef int bring_in_seat(const State *s) noexcept nogil


@cython.locals(best=uint32_t)
cdef int best_board_seat(const State *s) noexcept nogil
cdef bint board_is_hidden(const State *s, int seat) noexcept nogil
cdef bint hidden_board_could_open(const State *s, int opener) noexcept nogil
cdef bint may_show_open_pair(const State *s) noexcept nogil
