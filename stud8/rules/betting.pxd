cimport cython
from libc.stdint cimport int64_t

from stud8.rules.state cimport (
    ALLOWED, CALL, CAPPED, DEALER, FOLD, MUST_BRING_IN, NO_BIG_BET, NO_OPPONENT, NOBODY,
    NOT_REOPENED, NOTHING_OWED, RAISE, RAISE_BIG, TOO_SHORT, TOO_SHORT_FOR_BIG,
    Betting, HouseRules, Setup, clockwise_from, just, has, lowest, several,
)

cdef void post_antes(Betting *b, const Setup *setup) noexcept nogil
cdef void open_round(Betting *b, const HouseRules *rules, int first, bint pair_shows) noexcept nogil
cdef void act(Betting *b, const HouseRules *rules, int action) noexcept nogil
cdef void close_round(Betting *b) noexcept nogil
cdef int64_t cost(const Betting *b, const HouseRules *rules, int action) noexcept nogil
cdef int refusal(const Betting *b, const HouseRules *rules, int action) noexcept nogil
cdef int fold_refusal(const Betting *b, const HouseRules *rules) noexcept nogil
cdef int raise_refusal(const Betting *b, const HouseRules *rules) noexcept nogil
cdef int big_bet_refusal(const Betting *b, const HouseRules *rules) noexcept nogil
cdef void pay(Betting *b, int seat, int64_t chips) noexcept nogil
cdef void bet(Betting *b, int seat, int64_t chips) noexcept nogil
cdef void make_raise(Betting *b, const HouseRules *rules, int action) noexcept nogil
cdef bint is_full_wager(const Betting *b, const HouseRules *rules, int64_t total) noexcept nogil
cdef bint reopens_betting(const Betting *b, const HouseRules *rules, int64_t total) noexcept nogil
cdef bint reaches_half_bet(const Betting *b, int64_t total) noexcept nogil
cdef bint round_is_over(const Betting *b) noexcept nogil


@cython.locals(legal=int)
cdef void give_turn(Betting *b, const HouseRules *rules, int seat) noexcept nogil
