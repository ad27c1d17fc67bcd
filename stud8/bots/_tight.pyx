"""The `tight` bot plays by the book: it starts with hands that can scoop, bets what it has made,
draws to lows and flushes, and gives up the rest. It never bluffs."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libstud8 cimport (
    STUD8_CALL, STUD8_CATEGORY_SHIFT, STUD8_MAJOR_SHIFT, STUD8_PAIR, STUD8_TRIPS, STUD8_TWO_PAIR,
    stud8_high_value, stud8_ranks, stud8_view,
)

from stud8.bots.choices cimport give_up, raise_most, raise_small
from stud8.rules.state cimport board_value, lowest, without_lowest

cdef enum:  # sets of ranks
    ACE = 0x1000
    SIX_OR_UNDER = 0x101F
    JACKS_UP = 0x1E00

cdef uint64_t SUITS = 0x0001000100010001  # times a set of ranks, that set in every suit
cdef uint8_t[128] COUNTS = [bin(bits).count("1") for bits in range(128)]

cdef enum Plan:
    GIVE_UP, STAY, LEAD, PRESS  # LEAD bets but doesn't raise; PRESS raises to the cap


cdef int play_tight(void *context, const stud8_view *view, uint64_t random) noexcept nogil:
    cdef Plan plan = opening_plan(view) if view.street == 3 else later_plan(view)
    if plan == PRESS:
        return raise_most(view)
    if plan == LEAD and view.wagers == 0:
        return raise_small(view)
    return give_up(view) if plan == GIVE_UP else STUD8_CALL


cdef inline int rival_seats(const stud8_view *view) noexcept nogil:
    return view.live & ~(1 << view.seat)


cdef inline int count_rivals(const stud8_view *view) noexcept nogil:
    return COUNTS[view.live >> 1] + (view.live & 1) - 1


cdef inline uint32_t best_board(const stud8_view *view) noexcept nogil:
    cdef int seats = rival_seats(view)
    cdef uint32_t best = 0
    while seats:
        best, seats = max(best, board_value(view.boards[lowest(seats)])), without_lowest(seats)
    return best


cdef bint may_face_low(const stud8_view *view) noexcept nogil:
    """Whether a rival shows enough low cards to have a low now."""
    cdef int seats = rival_seats(view), needed = 2 if view.street == 7 else 3
    while seats and low_ranks(view.boards[lowest(seats)]) < needed:
        seats = without_lowest(seats)
    return seats != 0


cdef Plan opening_plan(const stud8_view *view) noexcept nogil:
    cdef uint32_t high = board_value(view.mask), ranks = stud8_ranks(view.mask)
    cdef uint32_t pair = major_ranks(high)
    cdef int lows = low_ranks(view.mask), rivals = count_rivals(view)
    cdef bint suited = has_suited(view.mask, 3)
    if category(high) == STUD8_TRIPS or pair == ACE:
        return PRESS
    if lows == 3:
        if suited:
            return PRESS
        return LEAD if ranks & ACE or not ranks & ~SIX_OR_UNDER else STAY
    if pair & JACKS_UP and pair >= best_board(view):  # one up card's value is its rank
        return LEAD
    if (pair or suited) and (lows == 2 or ranks & ACE):
        return STAY
    if rivals == 1 and pair:
        return LEAD
    if rivals <= 2 and (pair or suited or ranks & ACE or lows == 2 and view.wagers < 2):
        return STAY
    return GIVE_UP


cdef Plan later_plan(const stud8_view *view) noexcept nogil:
    cdef uint32_t high = board_value(view.mask) if view.street == 4 else stud8_high_value(view.mask)
    cdef uint32_t to_beat = best_board(view)
    cdef int made = category(high) if high > to_beat else 0
    cdef int lows = low_ranks(view.mask), rivals = count_rivals(view)
    cdef bint drawing
    if made >= STUD8_TRIPS:
        return PRESS if made > category(to_beat) + 1 else LEAD
    if lows >= 5:
        if not may_face_low(view) or low_ranks(view.mask & SIX_OR_UNDER * SUITS) >= 5:
            return PRESS
        return LEAD
    if made == STUD8_TWO_PAIR or view.street == 4 and lows == 4:
        return LEAD
    if made == STUD8_PAIR and major_ranks(high) & JACKS_UP:
        return LEAD if rivals <= 2 else STAY
    drawing = lows == 4 or has_suited(view.mask, 4) and not has_suited(view.mask, 5)
    if drawing and view.street < 7 or view.street == 4 and lows == 3 and view.wagers < 2:
        return STAY
    if made == STUD8_PAIR and (rivals <= 2 or view.street == 4):
        return STAY
    if rivals == 1 and high > to_beat and view.pot >= 5 * view.to_call:
        return STAY
    return GIVE_UP


cdef inline int category(uint32_t high) noexcept nogil:
    return high >> STUD8_CATEGORY_SHIFT


cdef inline uint32_t major_ranks(uint32_t high) noexcept nogil:
    return high >> STUD8_MAJOR_SHIFT & 0x1FFF


cdef inline int low_ranks(uint64_t mask) noexcept nogil:
    cdef uint32_t ranks = stud8_ranks(mask)
    return COUNTS[ranks & 0x7F] + (ranks >> 12)


cdef inline bint has_suited(uint64_t mask, int cards) noexcept nogil:
    """Whether a suit has so many or more. Each round takes one card from every suit."""
    cdef uint64_t guards = 0x8000 * SUITS
    cdef int _
    for _ in range(cards - 1):
        mask &= (mask | guards) - SUITS
    return mask != 0
