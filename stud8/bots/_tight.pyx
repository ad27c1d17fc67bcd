"""The `tight` bot plays by the book: it starts with hands that can scoop, bets what it has made,
draws to lows and flushes, and gives up the rest. It never bluffs."""

from libc.stdint cimport uint32_t, uint64_t
from libstud8 cimport (
    STUD8_CALL, STUD8_CATEGORY_SHIFT, STUD8_MAJOR_SHIFT, STUD8_PAIR, STUD8_TRIPS, STUD8_TWO_PAIR,
    stud8_count, stud8_high_value, stud8_low_value, stud8_ranks, stud8_view,
)

from stud8.bots.choices cimport give_up, raise_most, raise_small

cdef enum:  # sets of ranks
    ACE = 0x1000
    SIX_OR_UNDER = 0x101F
    EIGHT_OR_UNDER = 0x107F
    JACKS_UP = 0x1E00

cdef enum Plan:
    GIVE_UP, STAY, LEAD, PRESS  # LEAD bets but doesn't raise; PRESS raises to the cap


cdef struct Rivals:
    int count
    int low_boards  # how many show enough low cards to have a low now
    uint32_t best_board


cdef int play_tight(void *context, const stud8_view *view, uint64_t random) noexcept nogil:
    cdef Rivals rivals = read_boards(view)
    cdef Plan plan = opening_plan(view, rivals) if view.street == 3 else later_plan(view, rivals)
    if plan == PRESS:
        return raise_most(view)
    if plan == LEAD and view.wagers == 0:
        return raise_small(view)
    return give_up(view) if plan == GIVE_UP else STUD8_CALL


cdef Rivals read_boards(const stud8_view *view) noexcept nogil:
    cdef Rivals rivals
    cdef int seat
    rivals.count = rivals.low_boards = rivals.best_board = 0
    for seat in range(view.players):
        if seat != view.seat and view.live >> seat & 1:
            rivals.count += 1
            rivals.low_boards += low_ranks(view.boards[seat]) >= (2 if view.street == 7 else 3)
            rivals.best_board = max(rivals.best_board, stud8_high_value(view.boards[seat]))
    return rivals


cdef Plan opening_plan(const stud8_view *view, Rivals rivals) noexcept nogil:
    cdef uint32_t high = stud8_high_value(view.mask), ranks = stud8_ranks(view.mask)
    cdef uint32_t pair = major_ranks(high)
    cdef int lows = low_ranks(view.mask)
    cdef bint suited = longest_suit(view.mask) == 3
    if category(high) == STUD8_TRIPS or pair == ACE:
        return PRESS
    if lows == 3:
        if suited:
            return PRESS
        return LEAD if ranks & ACE or not ranks & ~SIX_OR_UNDER else STAY
    if pair & JACKS_UP and pair >= rivals.best_board:  # one up card's value is its rank
        return LEAD
    if (pair or suited) and (lows == 2 or ranks & ACE):
        return STAY
    if rivals.count == 1 and pair:
        return LEAD
    if rivals.count <= 2 and (pair or suited or ranks & ACE or lows == 2 and view.wagers < 2):
        return STAY
    return GIVE_UP


cdef Plan later_plan(const stud8_view *view, Rivals rivals) noexcept nogil:
    cdef uint32_t high = stud8_high_value(view.mask)
    cdef int made = category(high) if high > rivals.best_board else 0
    cdef int lows = low_ranks(view.mask)
    cdef bint drawing = view.street < 7 and (lows == 4 or longest_suit(view.mask) == 4)
    if made >= STUD8_TRIPS:
        return PRESS if made > category(rivals.best_board) + 1 else LEAD
    if stud8_low_value(view.mask):
        if not rivals.low_boards or stud8_count(stud8_ranks(view.mask) & SIX_OR_UNDER) >= 5:
            return PRESS
        return LEAD
    if made == STUD8_TWO_PAIR or view.street == 4 and lows == 4:
        return LEAD
    if made == STUD8_PAIR and major_ranks(high) & JACKS_UP:
        return LEAD if rivals.count <= 2 else STAY
    if drawing or view.street == 4 and lows == 3 and view.wagers < 2:
        return STAY
    if made == STUD8_PAIR and (rivals.count <= 2 or view.street == 4):
        return STAY
    if rivals.count == 1 and high > rivals.best_board and view.pot >= 5 * view.to_call:
        return STAY
    return GIVE_UP


cdef inline int category(uint32_t high) noexcept nogil:
    return high >> STUD8_CATEGORY_SHIFT


cdef inline uint32_t major_ranks(uint32_t high) noexcept nogil:
    return high >> STUD8_MAJOR_SHIFT & 0x1FFF


cdef inline int low_ranks(uint64_t mask) noexcept nogil:
    return stud8_count(stud8_ranks(mask) & EIGHT_OR_UNDER)


cdef inline int longest_suit(uint64_t mask) noexcept nogil:
    cdef int suit, longest = 0
    for suit in range(4):
        longest = max(longest, stud8_count(mask >> 16 * suit & 0x1FFF))
    return longest
