from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset
from libstud8 cimport STUD8_NO_CARD, stud8_bot, stud8_view

from stud8.rules.state cimport DOOR, State, card_mask


cdef class NativeBot:
    cdef stud8_bot bot
    cdef readonly str name
    """What results and errors call it."""
    cdef object keep_alive


cdef int ask_python(bot, State *s, rules, uint64_t random) except -1


cdef inline void clear_view(stud8_view *view, State *s) noexcept nogil:
    """Readies a native view for a table. It is then kept up by `restart_view` and `update_view`."""
    memset(view, 0, sizeof(stud8_view))
    memset(view.up_cards, STUD8_NO_CARD, sizeof(view.up_cards))
    view.ante, view.bring_in = s.rules.ante, s.rules.bring_in
    view.small_bet, view.big_bet, view.cap = s.rules.small_bet, s.rules.big_bet, s.rules.cap
    view.players = s.players


cdef inline void restart_view(stud8_view *view) noexcept nogil:
    """Call before the view is used for another hand at the same kind of table."""
    view.street = view.move_count = 0


cdef inline void update_view(stud8_view *view, State *s) noexcept nogil:
    """Makes it the actor's view, copying only what has changed since it was last updated."""
    cdef int seat, i
    cdef uint64_t up_mask = 0
    if view.street != s.street:
        view.street, view.community = s.street, STUD8_NO_CARD
        memcpy(view.stacks, s.stacks, sizeof(view.stacks))
        memcpy(view.bets, s.bets, sizeof(view.bets))
        memcpy(view.boards, s.boards, sizeof(view.boards))
        for seat in range(s.players):
            up_mask |= s.boards[seat]
            memcpy(view.up_cards[seat], &s.cards[seat][DOOR], 4)
        if s.has_community:
            view.community = s.planned_community
            up_mask |= card_mask(view.community)
        view.up_mask = up_mask
    for i in range(view.move_count, s.move_count):
        seat = s.moves[i].seat
        view.moves[i].street, view.moves[i].seat = s.moves[i].street, seat
        view.moves[i].action = s.moves[i].action
        view.stacks[seat], view.bets[seat] = s.stacks[seat], s.bets[seat]
    view.move_count = s.move_count
    view.seat, view.legal, view.live, view.wagers = s.actor, s.legal, s.live, s.wagers
    view.pot, view.price, view.to_call = s.pot, s.price, s.to_call
    view.mask = s.held[s.actor]
    memcpy(view.cards, s.cards[s.actor], 7)


cdef inline bint is_legal(State *s, int action) noexcept nogil:
    return 0 <= action < 4 and s.legal >> action & 1
