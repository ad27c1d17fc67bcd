from libc.stdint cimport int64_t

from stud8.rules.dealing cimport (
    deal_next_street, deal_third_street, first_to_act, may_show_open_pair,
)
from stud8.rules.state cimport (
    ALLOWED, CALL, CAPPED, FOLD, MUST_BRING_IN, NO_BIG_BET, NO_OPPONENT, NOBODY, NOT_REOPENED,
    NOTHING_OWED, RAISE, RAISE_BIG, TOO_SHORT, TOO_SHORT_FOR_BIG, State,
    clockwise_from, just, has, lowest, several,
)

cdef void begin(State *s) noexcept nogil
cdef void act(State *s, int action) noexcept nogil
cdef int64_t cost(State *s, int action) noexcept nogil
cdef int refusal(State *s, int action) noexcept nogil
cdef int fold_refusal(State *s) noexcept nogil
cdef int raise_refusal(State *s) noexcept nogil
cdef int big_bet_refusal(State *s) noexcept nogil
cdef void pay(State *s, int seat, int64_t chips) noexcept nogil
cdef void raise_price(State *s, int64_t total) noexcept nogil
cdef bint is_full_wager(State *s, int64_t total) noexcept nogil
cdef bint reopens_betting(State *s, int64_t total) noexcept nogil
cdef bint reaches_half_bet(State *s, int64_t total) noexcept nogil
cdef bint round_is_over(State *s) noexcept nogil
cdef void next_round(State *s) noexcept nogil
cdef void open_round(State *s) noexcept nogil
cdef void give_turn(State *s, int seat) noexcept nogil
