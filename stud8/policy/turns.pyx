# cython: boundscheck=False, wraparound=False, cdivision=True
"""A network's answers at each of a seat's turns, and their product along its line of play.

A network tells few of the holdings apart, so a turn keeps one mix for each kind of holding, and a
style bends only those. An answer depends on public facts alone, so it serves every viewer, every
style and every later decision of the hand.
"""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memset
from libstud8 cimport (
    STUD8_ALL_CARDS, STUD8_DECK_SIZE, STUD8_MAX_MOVES, STUD8_NO_CARD, stud8_card_mask, stud8_count,
    stud8_view,
)

from stud8.engine cimport loop
from stud8.engine.base cimport HandBase
from stud8.engine.loop cimport Lineup
from stud8.engine.states cimport NEVER, copy_state, replay
from stud8.network.network cimport Mix, Network
from stud8.policy.native_bot cimport open_table
from stud8.policy.policy cimport check_public_cards
from stud8.policy.tilted cimport Kind, Tilted, choices_of, grade, situation_of
from stud8.rules.state cimport State, has, several

import numpy as np

from stud8.ranges.orders import PAIRS
from stud8.rules.config import Action

cdef enum:
    PAIR_COUNT = 1326
    TRIPLE_COUNT = 22_100
    MOST_WAYS = 8

cdef size_t SCRATCH = sizeof(uint64_t) + sizeof(Mix) + sizeof(Kind) + 5 * sizeof(uint16_t)
cdef tuple ACTIONS = tuple(Action)
DOUBT = doubted(0)


@cython.final
cdef class Spot:
    """What everyone knew at a turn. Two are equal if that is the same."""

    cdef stud8_view view

    @property
    def has_seventh(self):
        """Whether the seat to act has three cards down."""
        return self.view.street == 7 and self.view.community == STUD8_NO_CARD

    @property
    def legal_actions(self):
        return tuple([ACTIONS[action] for action in range(4) if has(self.view.legal, action)])

    def __eq__(self, other):
        if not isinstance(other, Spot):
            return NotImplemented
        return not memcmp(&self.view, &(<Spot>other).view, sizeof(stud8_view))

    def __hash__(self):
        return hash((self.view.up_mask, self.view.move_count, self.view.pot))


def choices_made(HandBase hand not None, int seat):
    """(spot, action) wherever the seat had a choice. The live players' up cards must be known."""
    cdef State whole, s
    cdef Lineup lineup
    cdef int i
    cdef list made = []
    with cython.critical_section(hand):
        copy_state(&whole, &hand.state)
    if not whole.betting.move_count:
        return made
    copy_state(&s, &whole)
    replay(&s, whole.betting.moves, 0, NEVER)
    memset(&lineup, 0, sizeof(lineup))
    open_table(&lineup, &s, 0, ())
    for i in range(whole.betting.move_count):
        if s.betting.actor == seat and several(s.betting.legal):
            made.append((spot_of(&lineup, &s), ACTIONS[whole.betting.moves[i].action]))
        loop.act(&s, whole.betting.moves[i].action)
    return made


cdef Spot spot_of(Lineup *lineup, const State *s):
    cdef Spot spot = Spot.__new__(Spot)
    check_public_cards(s)
    loop.enter_hand(lineup, s, 0)
    memcpy(&spot.view, loop.view_for(lineup, s, s.betting.actor), sizeof(stud8_view))
    spot.view.mask &= spot.view.up_mask
    spot.view.cards[0] = spot.view.cards[1] = STUD8_NO_CARD
    spot.view.cards[6] = spot.view.community
    return spot


@cython.final
cdef class Turn:
    """A network's mix at a spot, for each of some masks. Those with a card that is up get any."""

    def __cinit__(self, Network network not None, Spot spot not None, const uint64_t[::1] masks):
        cdef Py_ssize_t size = len(masks), asked = 0, i
        cdef const stud8_view *view = &spot.view
        if not view.legal or not 0 < size <= TRIPLE_COUNT:
            raise ValueError("a turn needs a spot, and at most a mask for each triple")
        self.situation, self.choices = situation_of(view), choices_of(view)
        self.holdings, self.has_seventh = size, spot.has_seventh
        self.number_storage = PyBytes_FromStringAndSize(NULL, size * sizeof(uint16_t))
        scratch = PyBytes_FromStringAndSize(NULL, size * SCRATCH)
        cdef uint64_t *possible = <uint64_t *><char *>scratch
        cdef Mix *mixes = <Mix *>(possible + size)
        cdef Kind *kinds = <Kind *>(mixes + size)
        cdef uint16_t *places = <uint16_t *>(kinds + size)
        cdef uint16_t *kind_of = <uint16_t *><char *>self.number_storage
        cdef uint64_t barred = view.up_mask | ~STUD8_ALL_CARDS
        for i in range(size):
            possible[asked], places[asked], kind_of[i] = masks[i], <uint16_t>i, 0
            asked += not masks[i] & barred
        if not asked or stud8_count(possible[0]) != 2 + self.has_seventh:
            raise ValueError("these are no holdings for the spot")
        with nogil:
            network.mixes(view, possible, asked, mixes)
            for i in range(asked):
                kinds[i].mix = mixes[i]
                grade(view, possible[i], &kinds[i])
            self.kinds = number_kinds(kinds, places, asked, kind_of, places + size)
        self.kind_storage = (<char *>kinds)[:self.kinds * sizeof(Kind)]
        self.kind_of, self.kind = kind_of, <Kind *><char *>self.kind_storage

    @property
    def mixes(self):
        """A row for each kind."""
        return np.frombuffer(self.kind_storage, np.float32).reshape(self.kinds, -1)[:, :4]

    def chances(self, tuple styles not None, int action):
        """Of an action, by kind and by style."""
        chances = np.empty((self.kinds, len(styles)))
        cdef double[:, ::1] table = chances
        cdef double[4] mix
        cdef Py_ssize_t kind, way
        cdef Tilted style
        for way in range(len(styles)):
            style = <Tilted?>styles[way]
            for kind in range(self.kinds):
                style.tilt(&self.kind[kind], self.situation, self.choices, mix)
                table[kind, way] = doubted(mix[action & 3])
        return chances


cdef Py_ssize_t number_kinds(
    Kind *found, const uint16_t *places, Py_ssize_t size, uint16_t *kind_of, uint16_t *slots
) noexcept nogil:
    """Moves the distinct ones to the front, and counts them. It needs under 4 slots for each."""
    cdef Py_ssize_t kinds = 0, i
    cdef uint32_t room = 2, slot
    cdef uint64_t[2] words
    while room < 2 * size:
        room *= 2
    memset(slots, 0xFF, room * sizeof(uint16_t))
    for i in range(size):
        memcpy(words, found[i].mix, sizeof(words))
        slot = (words[0] + 3 * words[1]) * 0x9E3779B97F4A7C15ULL >> 48 & room - 1
        while slots[slot] != 0xFFFF and memcmp(&found[slots[slot]], &found[i], sizeof(Kind)):
            slot = slot + 1 & room - 1
        if slots[slot] == 0xFFFF:
            found[kinds] = found[i]
            slots[slot] = <uint16_t>kinds
            kinds += 1
        kind_of[places[i]] = slots[slot]
    return kinds


@cython.final
cdef class Line:
    """How likely a seat's play is with each holding, in each of a few ways that it may play.

    `turns` has (a `Turn` over all pairs or triples, the chances of its action by kind and way).
    """

    cdef double[:, ::1] of_pairs
    cdef list late  # the turns with three cards down
    cdef uint64_t gone
    cdef bint has_seventh

    def __cinit__(self, turns, int ways, uint64_t gone, bint has_seventh):
        cdef const double[:, ::1] chances
        cdef Turn turn
        if not 0 < ways <= MOST_WAYS:
            raise ValueError(f"a line has 1 to {MOST_WAYS} ways")
        self.of_pairs = np.ones((PAIR_COUNT, ways))
        self.late, self.gone, self.has_seventh = [], gone, has_seventh
        for turn, table in turns:
            chances = table
            if (turn.holdings, turn.kinds, ways) != (
                TRIPLE_COUNT if turn.has_seventh else PAIR_COUNT, chances.shape[0], chances.shape[1]
            ):
                raise ValueError("these chances are not of this turn")
            if turn.has_seventh:
                self.late.append((turn, table))
            else:
                multiply(&self.of_pairs[0, 0], turn, &chances[0, 0], ways)

    def weights(self, const double[::1] shares not None):
        """Over the ways, each with a share: a row for all `PAIRS`, or for each last card a row for
        all `TRIPLES`."""
        if len(shares) != self.of_pairs.shape[1]:
            raise ValueError("each way needs a share")
        if self.has_seventh:
            return self.by_last_card(&shares[0], len(shares))
        weights = np.dot(self.of_pairs.base, shares.base)
        weights[PAIRS & np.uint64(self.gone) != 0] = 0
        return weights[None]

    cdef by_last_card(self, const double *shares, int ways):
        cdef Late[STUD8_MAX_MOVES] late
        cdef const double[:, ::1] chances
        cdef int turns = len(self.late), i
        if turns > STUD8_MAX_MOVES:
            raise ValueError("no hand has so many turns")
        for i in range(turns):
            chances = self.late[i][1]
            late[i] = Late((<Turn>self.late[i][0]).kind_of, &chances[0, 0])
        weights = np.zeros((3, TRIPLE_COUNT))
        cdef double[:, ::1] rows = weights
        cdef const double *of_pairs = &self.of_pairs[0, 0]
        with nogil:
            spread(of_pairs, late, turns, shares, ways, self.gone, &rows[0, 0])
        return weights


cdef struct Late:
    const uint16_t *kind_of
    const double *chances


cdef void multiply(double *weights, Turn turn, const double *chances, int ways) noexcept:
    cdef Py_ssize_t i
    cdef const double *row
    cdef int way
    for i in range(turn.holdings):
        row = chances + turn.kind_of[i] * ways
        for way in range(ways):
            weights[i * ways + way] *= row[way]


cdef void spread(
    const double *of_pairs, const Late *late, int turns, const double *shares, int ways,
    uint64_t gone, double *rows,
) noexcept nogil:
    """From pairs to triples, in the orders of ranges/orders.py."""
    cdef int[STUD8_DECK_SIZE] cards
    cdef int unseen = 0, a, b, c, high, middle, low, triple, way, turn
    cdef const double *without_low
    cdef const double *without_middle
    cdef const double *without_high
    cdef double share, low_last, middle_last, high_last
    for c in range(STUD8_DECK_SIZE):
        cards[unseen] = c
        unseen += not gone & stud8_card_mask(c)
    for a in range(unseen):
        for b in range(a):
            high, middle = cards[a], cards[b]
            without_low = of_pairs + pair_number(high, middle) * ways
            for c in range(b):
                low = cards[c]
                triple = high * (high - 1) * (high - 2) // 6 + pair_number(middle, low)
                without_middle = of_pairs + pair_number(high, low) * ways
                without_high = of_pairs + pair_number(middle, low) * ways
                low_last = middle_last = high_last = 0
                for way in range(ways):
                    if share := shares[way]:
                        for turn in range(turns):
                            share *= late[turn].chances[late[turn].kind_of[triple] * ways + way]
                        low_last += share * without_low[way]
                        middle_last += share * without_middle[way]
                        high_last += share * without_high[way]
                rows[triple] = low_last
                rows[triple + TRIPLE_COUNT] = middle_last
                rows[triple + 2 * TRIPLE_COUNT] = high_last


cdef inline int pair_number(int high, int low) noexcept nogil:
    return high * (high - 1) // 2 + low
