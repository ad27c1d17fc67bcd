"""Deals whole hands under a condition: that they fit a view, or start from some ranges."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from stud8.engine.base cimport HandBase
from stud8.engine.states cimport copy_state
from stud8.engine.view cimport sample_from, view_of
from stud8.ranges.weighted cimport WeightedMasks
from stud8.rng cimport rng_fraction, rng_next, rng_peek
from stud8.rules.state cimport DOOR, UNKNOWN, card_mask, lowest

from stud8.engine.internal import dealt_cards


cdef extern from "simd/bits.h" nogil:
    int lowest_card(uint64_t mask)


cdef enum:
    STIRS_ABOVE = 10_000  # draws, which take about as long as stirring
    AFTER_SHUFFLE = 64  # the word that gives a random place, as ranges take any number of them


def hidden_seats(View view not None):
    """Those that have acted and whose hole cards it doesn't show: the ones to infer a range for."""
    dealt = dealt_cards(view)
    return {seat for _, seat, *_ in view.moves if dealt[seat][0] is dealt[seat][1] is None}


def known_at(HandBase hand not None, forgotten):
    """For `Deals` alone, a view with all the down cards that a hand has, but for some seats'."""
    cdef View known = view_of(&hand.state, 0, hand.rules)
    cdef State *s = &known.state
    cdef int seat, position, card
    for seat in range(s.setup.players):
        for position in (0, 1, 6):
            if position < s.cards.dealt[seat]:
                card = UNKNOWN if seat in forgotten else hand.state.cards.of[seat][position]
                s.cards.held[seat] &= ~card_mask(s.cards.of[seat][position])
                s.cards.held[seat] |= card_mask(card)
                s.cards.of[seat][position] = s.cards.deck[seat][position] = card
    return known


@cython.final
cdef class Deals:
    """Down cards come from {seat: range}, and the rest at random. Threads may share it.

    A user's ranges are refused if they can hardly be dealt. Those that were `inferred` rule nothing
    out, so they always can be, even where a crowded seventh street leaves no card over.
    """

    def __cinit__(self, View view not None, ranges, inferred):
        self.view, self.ranges = view, DownCards(view, ranges) if ranges else None
        if inferred:
            self.ranges = DownCards(view, {**ranges, **inferred}, STIRS_ABOVE)

    cdef int deal(self, State *hand, rng_stream *stream) except -1 nogil:
        cdef State supposed
        if self.ranges is None:
            return sample_from(&self.view.state, hand, stream)
        copy_state(&supposed, &self.view.state)
        self.ranges.draw_into(&supposed, stream)
        return sample_from(&supposed, hand, stream)


@cython.final
cdef class StartingCards(Sampler):
    """For each bot, None or its first three cards, as from `starting_cards`. It never changes."""

    def __cinit__(self, ranges):
        cdef WeightedMasks held
        for bot, held in enumerate(ranges):
            if held is not None and (held._size != 3 or held.by_last_card is None):
                raise ValueError("these are no starting hands")
            self.add(NULL, 0, f"the range of bot {bot}", [] if held is None else [held])
        self.settle(min(len(self.holders), 8), whole=True)
        for i, (_, held) in enumerate(self.parts[:8]):
            self.by_door[i] = <PyObject *>held

    cdef void put_into(self, State *s, int first_seat, rng_stream shuffled) noexcept nogil:
        """Swaps drawn cards into a deck that a stream has shuffled. The rest stay random."""
        cdef rng_stream words = rng_stream(rng_peek(shuffled, AFTER_SHUFFLE))
        cdef uint64_t[8] drawn
        cdef uint8_t[256] places  # by card
        cdef uint8_t *deck = &s.cards.deck[0][0]
        cdef uint64_t word, holes
        cdef int i, seat, first, door
        self.draw_holdings(&words, drawn)
        for i in reversed(range(8 * 7)):  # the last four may hold no card, but a 0
            places[deck[i]] = i
        for i in range(self.table.holding_count):
            seat = lowest(self.table.holdings[i].owners) + first_seat
            first = 7 * (seat if seat < s.setup.players else seat - s.setup.players)
            word = rng_next(&words)
            door = (<WeightedMasks>self.by_door[i]).last_of(drawn[i], rng_fraction(word))
            holes = drawn[i] & ~card_mask(door)
            swap_into(deck, places, first + (word & 1), lowest_card(holes))
            swap_into(deck, places, first + (~word & 1), lowest_card(holes & (holes - 1)))
            swap_into(deck, places, first + DOOR, door)


cdef inline void swap_into(uint8_t *deck, uint8_t *places, int place, int card) noexcept nogil:
    cdef int other = deck[place], its_place = places[card]
    deck[its_place], places[other] = other, its_place
    deck[place] = card
