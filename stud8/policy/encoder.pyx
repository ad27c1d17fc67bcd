# cython: cdivision=True
"""Writes what one seat knows as an observation.

To the CPU the play is random, so small tables stand in for the branches that it would miss.
"""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset
from libstud8 cimport stud8_move

from stud8.engine.view cimport View
from stud8.rules.state cimport DECK_SIZE, DOOR, RAISE, RAISE_BIG, State, has

from stud8.arguments import wrong_type
from stud8.errors import Stud8Error

cdef enum:  # the bytes of BettingFeatures
    OPENED, PASSED, CALLS, FOLDED, RAISES

# The byte that counts a move, by the street's earlier raises (0 to 3 or more) and by the action.
cdef uint8_t[4][4] COUNTER = [
    [FOLDED, PASSED, RAISES, RAISES],
    [FOLDED, CALLS, RAISES + 1, RAISES + 1],
    [FOLDED, CALLS, RAISES + 2, RAISES + 2],
    [FOLDED, CALLS, RAISES + 3, RAISES + 3],
]

cdef CardFeatures[256] CARDS  # all zeros for UNKNOWN
cdef int card
for card in range(DECK_SIZE):
    CARDS[card].rank[card // 4] = CARDS[card].suit[card % 4] = 1

# A variable, so that compilers call the library's memset: their inline `rep stos` is much slower.
cdef size_t SIZE = sizeof(Observation)
OBSERVATION_SIZE = SIZE


cdef struct Scale:
    int64_t big_bet
    double inverse


cdef void observe(State *s, int viewer, Observation *out) noexcept nogil:
    """The state may hold hidden cards: of the other seats' cards, this reads only the boards."""
    cdef SeatFeatures *features[8]  # by seat at the table; `out.seats` starts from the viewer
    cdef Scale scale = Scale(s.setup.rules.big_bet, 1.0 / s.setup.rules.big_bet)
    cdef int seat, action, players = s.setup.players
    cdef int legal = s.betting.legal if s.betting.actor == viewer else 0
    cdef int seventh = s.cards.planned_community if s.cards.has_community else s.cards.of[viewer][6]
    memset(out, 0, SIZE)
    put_cards(out.cards, s.cards.of[viewer], 7)
    out.community, out.players, out.seat = s.cards.has_community, players, viewer
    out.street[s.betting.street - 3] = 1
    for action in range(4):
        out.legal[action] = has(legal, action)
    out.pot = in_bets(2 * s.betting.pot, scale)
    out.to_call = in_bets(8 * s.betting.to_call, scale) if legal else 0
    for seat in range(players):
        features[seat] = &out.seats[seat - viewer + players * (seat < viewer)]
        put_seat(s, seat, scale, features[seat])
        if not has(s.betting.live | 1 << viewer, seat):
            put_cards(out.dead, &s.cards.of[seat][DOOR], 4)
    out.seventh = CARDS[seventh]
    put_betting(s, features, out)


cdef inline uint8_t in_bets(int64_t chips, Scale scale) noexcept nogil:
    """Whole big bets, rounded up, and 255 at most.

    Half a chip keeps the product clear of every whole number, by more than a double's error while
    the big bet is below 2**42. So this is exact, without the cost of a division.
    """
    return <uint8_t>((min(chips, 255 * scale.big_bet) + scale.big_bet - 0.5) * scale.inverse)


cdef inline void put_cards(uint8_t *out, const uint8_t *cards, int count) noexcept nogil:
    """Unknown cards go to the first byte of the next field, so that must be written later."""
    cdef int i
    for i in range(count):
        out[min(cards[i], <uint8_t>DECK_SIZE)] = 1
    out[<int>DECK_SIZE] = 0


cdef inline void put_seat(State *s, int seat, Scale scale, SeatFeatures *out) noexcept nogil:
    cdef int i
    for i in range(4):
        out.board[i] = CARDS[s.cards.of[seat][DOOR + i]]
    out.live = has(s.betting.live, seat)
    out.stack = in_bets(8 * s.betting.stacks[seat], scale)
    out.paid = in_bets(8 * (s.setup.starting_stacks[seat] - s.betting.stacks[seat]), scale)
    out.bet = in_bets(8 * s.betting.bets[seat], scale)


cdef inline void put_betting(State *s, SeatFeatures **features, Observation *out) noexcept nogil:
    cdef uint8_t *counters
    cdef stud8_move move
    cdef int opens, street = 0, raises = 0
    for move in s.betting.moves[:s.betting.move_count]:
        counters = <uint8_t *>&features[move.seat].betting[move.street - 3]
        opens, street = move.street != street, move.street
        raises *= 1 - opens
        counters[<int>OPENED] |= opens
        counters[COUNTER[min(raises, 3)][move.action]] += 1
        raises += move.action >= RAISE
        if move.action == RAISE_BIG:
            out.big_raise = raises


def observations_of(views):
    """A row of bytes for each of a list of views."""
    import numpy as np

    cdef tuple listed = tuple(views)
    cdef uint8_t[:, ::1] rows = np.empty((len(listed), SIZE), np.uint8)
    cdef View view
    for row, given in enumerate(listed):
        if not isinstance(given, View):
            raise wrong_type("view", "a View, as from hand.view(seat)", given)
        view = given
        if not view.state.betting.live:
            raise Stud8Error("no hand was dealt")
        observe(&view.state, view.seat, <Observation *>&rows[row, 0])
    return rows.base


def legal_masks(observations):
    """Four flags for each row, as a new array."""
    cdef Observation row
    cdef Py_ssize_t start = <char *>row.legal - <char *>&row
    return observations[:, start:start + 4].astype(bool)
