"""Draws the down cards of several seats together, from their ranges."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libstud8 cimport stud8_count

from stud8.engine.view cimport View, view_of
from stud8.ranges.sampler cimport MAX_HOLDINGS, community_of
from stud8.ranges.weighted cimport WeightedMasks
from stud8.rng cimport RNG_FOR_SAMPLES, rng_fraction, rng_next, rng_open
from stud8.rules.state cimport card_mask, lowest

from stud8.ranges.seats import supposed_by


cdef extern from "simd/bits.h" nogil:
    int lowest_card(uint64_t mask)


@cython.final
cdef class DownCards(Sampler):
    """For a view and a user's {seat: range}. It never changes, so threads may share it.

    A deal is as likely as the product of its hands' weights. It is only nearly so for ranges
    that take over `stirs_above` draws to deal, which the caller must know can be dealt at all.
    """

    def __cinit__(self, View view not None, ranges, uint64_t stirs_above=0):
        cdef int seat, players = view.state.setup.players
        supposed, self.stirs_above = supposed_by(view, ranges), stirs_above
        for seat in range(players):
            self.add_seat(view, seat, supposed)
        self.add_community(community_of(view))
        self.settle(players, whole=True)
        for i, (_, held) in enumerate(self.parts):
            if held._by_last_card is not None:
                self.ordered[i] = <PyObject *>held

    cdef void draw_into(self, State *seen, rng_stream *stream) noexcept nogil:
        """Plans the cards in a copy of the view's state, from which `sample_from` deals the rest.

        It may be called again on the same copy.
        """
        cdef uint64_t[MAX_HOLDINGS] drawn
        cdef uint8_t[3] cards
        cdef uint8_t *hand
        cdef double fraction
        cdef int i, size, place, other
        self.draw_holdings(stream, drawn)
        for i in range(self.table.holding_count):
            hand = seen.cards.deck[lowest(self.table.holdings[i].owners)]
            if self.ordered[i] and stud8_count(drawn[i]) == 3:
                fraction = rng_fraction(rng_next(stream))
                hand[6] = (<WeightedMasks>self.ordered[i]).last_of(drawn[i], fraction)
                drawn[i] &= ~card_mask(hand[6])
            size = stud8_count(drawn[i])
            for place in range(size):  # shuffling them on the way
                other = rng_next(stream) % <uint64_t>(place + 1)
                cards[place] = lowest_card(drawn[i])
                cards[place], cards[other] = cards[other], cards[place]
                drawn[i] &= drawn[i] - 1
            if size != 1:
                hand[0], hand[1] = cards[0], cards[1]
            if size != 2:
                hand[6] = cards[size - 1]

    def sample(self, View view not None, uint64_t seed):
        """A `Hand`, from the view that this was made for."""
        cdef View supposed = view_of(&view.state, view.seat, view.rules)
        # Far from number 0, where View.sample starts to deal the other cards.
        cdef rng_stream stream = rng_open(seed, RNG_FOR_SAMPLES, 1ULL << 54)
        with nogil:
            self.draw_into(&supposed.state, &stream)
        return supposed.sample(seed=seed)
