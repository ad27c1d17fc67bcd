# cython: cdivision=True
"""Writes what one seat knows as an observation."""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset

from stud8.engine.view cimport View
from stud8.rules cimport betting
from stud8.rules.state cimport CALL, DOOR, FOLD, RAISE_BIG, UNKNOWN, State, has

from stud8.errors import Stud8Error


cdef void observe(State *s, int viewer, Observation *out) noexcept nogil:
    """The state may hold hidden cards: of the other seats, this reads only the boards."""
    cdef SeatFeatures *features[8]  # by seat at the table; `out.seats` starts from the viewer
    cdef int seat, action
    memset(out, 0, sizeof(Observation))
    out.players, out.seat = s.players, viewer
    out.street[s.street - 3] = 1
    out.pot = in_units(s, s.pot, 2)
    if s.actor == viewer:
        out.to_call = in_units(s, betting.cost(s, CALL), 8)
        for action in range(4):
            out.legal[action] = has(s.legal, action)
    put_own_cards(s, viewer, out)
    for seat in range(s.players):
        features[seat] = &out.seats[seat - viewer + (s.players if seat < viewer else 0)]
        put_seat(s, seat, features[seat])
        if seat != viewer and not has(s.live, seat):
            put_cards(out.dead, &s.cards[seat][DOOR], 4)
    put_betting(s, features, out)


cdef inline uint8_t in_units(State *s, int64_t chips, int per_big_bet) noexcept nogil:
    """Rounded up, so that only no chips at all read as 0, and 255 at most.

    Doubles divide several times faster than 64-bit integers, and here they are exact: with a big
    bet below 2**44, no quotient below 256 can round up to a whole number.
    """
    cdef int64_t big_bet = s.rules.big_bet
    return <uint8_t>(<double>(min(chips * per_big_bet, 255 * big_bet) + big_bet - 1) / big_bet)


cdef inline void put_card(CardFeatures *out, int card) noexcept nogil:
    if card != UNKNOWN:
        out.rank[card >> 2] = out.suit[card & 3] = 1


cdef inline void put_cards(uint8_t *out, const uint8_t *cards, int count) noexcept nogil:
    cdef int i
    for i in range(count):
        if cards[i] != UNKNOWN:
            out[cards[i]] = 1


cdef inline void put_own_cards(State *s, int viewer, Observation *out) noexcept nogil:
    put_cards(out.cards, s.cards[viewer], 7)
    put_card(&out.seventh, s.planned_community if s.has_community else s.cards[viewer][6])
    out.community = s.has_community


cdef inline void put_seat(State *s, int seat, SeatFeatures *out) noexcept nogil:
    cdef int i
    for i in range(4):
        put_card(&out.board[i], s.cards[seat][DOOR + i])
    out.live = has(s.live, seat)
    out.stack = in_units(s, s.stacks[seat], 8)
    out.paid = in_units(s, s.starting_stacks[seat] - s.stacks[seat], 8)
    out.bet = in_units(s, s.bets[seat], 8)


cdef inline void put_betting(State *s, SeatFeatures **features, Observation *out) noexcept nogil:
    cdef BettingFeatures *own
    cdef int i, action, street = 0, raises = 0
    for i in range(s.move_count):
        own = &features[s.moves[i].seat].betting[s.moves[i].street - 3]
        if s.moves[i].street != street:
            street, raises = s.moves[i].street, 0
            own.opened = 1
        action = s.moves[i].action
        if action == FOLD:
            own.folded = 1
        elif action != CALL:
            own.raises[min(raises, 3)] += 1
            raises += 1
            if action == RAISE_BIG:
                out.big_raise = raises
        elif raises:
            own.calls += 1
        else:
            own.passed = 1


def encode_into(View view not None, uint8_t[::1] out not None):
    if not view.state.live:
        raise Stud8Error("no hand was dealt")
    if len(out) != sizeof(Observation):
        raise Stud8Error(f"an observation has {sizeof(Observation)} bytes, not {len(out)}")
    observe(&view.state, view.seat, <Observation *>&out[0])
