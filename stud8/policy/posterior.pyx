# cython: boundscheck=False, wraparound=False, cdivision=True
"""What a seat's play says of its down cards, by Bayes' rule, if it plays as a network does."""

from cpython cimport array
from libc.stdint cimport uint8_t, uint64_t
from libstud8 cimport STUD8_DECK_SIZE

from stud8.network.network cimport Mix, Network
from stud8.policy.native_bot cimport check_boards
from stud8.engine cimport loop
from stud8.engine.base cimport HandBase
from stud8.engine.loop cimport Lineup
from stud8.engine.states cimport NEVER, copy_state, replay
from stud8.rules.state cimport State, card_mask

import array

from stud8.cards.text import DECK
from stud8.errors import Stud8Error

cdef double DOUBT = 0.005  # the least likelihood of any action, so that no play empties a range

cdef array.array MASKS = array.array("Q"), WEIGHTS = array.array("d"), MIXES = array.array("f")
cdef tuple CARDS = tuple(DECK)


cdef struct Unseen:
    int count
    uint8_t[STUD8_DECK_SIZE] cards  # rising


cdef class Posterior:
    """Every holding of a seat that has no `known` card and no up card, with weights that add up
    to 1. Of the hand it reads only what is public.

    `masks` and `weights` are arrays in the same order: by the highest card, then by the next.
    """

    cdef readonly array.array masks, weights
    cdef Unseen unseen
    cdef int size  # of a holding

    def __cinit__(self, Network network not None, HandBase hand not None, seat, uint64_t known):
        cdef State seen
        cdef int player = hand.checked_seat(seat)
        copy_state(&seen, &hand.state)
        check_boards(&seen)
        if seen.cards.dealt[player] < 3:
            raise Stud8Error(f"seat {player} has not been dealt in yet")
        list_unseen(&seen, known, &self.unseen)
        self.size = 3 if seen.cards.dealt[player] == 7 else 2
        if self.unseen.count < self.size:
            raise Stud8Error(f"too few cards are unseen for seat {player} to hold")
        self.list_pairs()
        self.weigh(network, &seen, player, 3, 9 - self.size)
        if self.size == 3:
            self.add_last_card()
            self.weigh(network, &seen, player, 7, 7)

    cdef int list_pairs(self) except -1:
        cdef int high, low, n = 0
        cdef const uint8_t *cards = self.unseen.cards
        self.masks = array.clone(MASKS, pair_number(self.unseen.count, 0), False)
        self.weights = array.clone(WEIGHTS, len(self.masks), False)
        for high in range(self.unseen.count):
            for low in range(high):
                self.masks.data.as_ulonglongs[n] = card_mask(cards[high]) | card_mask(cards[low])
                self.weights.data.as_doubles[n] = 1
                n += 1
        return 0

    cdef int add_last_card(self) except -1:
        """Any of a triple's cards may have come last, so it has the weight of its three pairs."""
        cdef int high, middle, low, n = 0, count = self.unseen.count
        cdef array.array masks = array.clone(MASKS, len(self.masks) * (count - 2) // 3, False)
        cdef array.array weights = array.clone(WEIGHTS, len(masks), False)
        cdef const double *of_pair = self.weights.data.as_doubles
        for high in range(count):
            for middle in range(high):
                for low in range(middle):
                    masks.data.as_ulonglongs[n] = card_mask(self.unseen.cards[high]) | (
                        self.masks.data.as_ulonglongs[pair_number(middle, low)]
                    )
                    weights.data.as_doubles[n] = (
                        of_pair[pair_number(high, middle)]
                        + of_pair[pair_number(high, low)]
                        + of_pair[pair_number(middle, low)]
                    )
                    n += 1
        self.masks, self.weights = masks, weights
        return 0

    cdef int weigh(
        self, Network network, const State *seen, int seat, int first, int last
    ) except -1:
        """Takes in the seat's actions on the streets from `first` to `last`."""
        cdef size_t n, count = len(self.masks)
        cdef array.array scratch = array.clone(MIXES, 4 * count, False)
        cdef Mix *mixes = <Mix *>scratch.data.as_floats
        cdef double *weights = self.weights.data.as_doubles
        cdef const uint64_t *masks = <uint64_t *>self.masks.data.as_ulonglongs
        cdef State then
        cdef Lineup lineup
        cdef int i
        with nogil:
            loop.open_lineup(&lineup, seen, 0)
            for i in range(seen.betting.move_count):
                move = seen.betting.moves[i]
                if move.seat != seat or not first <= move.street <= last:
                    continue
                copy_state(&then, seen)
                replay(&then, seen.betting.moves, i, NEVER)
                loop.enter_hand(&lineup, &then, 0)
                network.mixes(loop.view_for(&lineup, &then, seat), masks, count, mixes)
                for n in range(count):
                    weights[n] *= DOUBT + (1 - DOUBT) * mixes[n][move.action]
            normalise(weights, count)
        return 0

    def as_dict(self):
        """{cards, highest first: weight}"""
        cdef list cards = [CARDS[card] for card in self.unseen.cards[:self.unseen.count]]
        cdef const double *weight = self.weights.data.as_doubles
        cdef dict holdings = {}
        cdef int high, middle, low
        for high in range(len(cards)):
            for middle in range(high):
                if self.size == 2:
                    holdings[cards[high], cards[middle]] = weight[0]
                    weight += 1
                    continue
                for low in range(middle):
                    holdings[cards[high], cards[middle], cards[low]] = weight[0]
                    weight += 1
        return holdings


def seen_elsewhere(HandBase hand not None, seat):
    """The mask of the other seats' cards, as far as they are known."""
    cdef int other, player = hand.checked_seat(seat)
    cdef uint64_t mask = 0
    for other in range(hand.state.setup.players):
        mask |= 0 if other == player else hand.state.cards.held[other]
    return mask


cdef inline int pair_number(int high, int low) noexcept nogil:
    return high * (high - 1) // 2 + low


cdef void list_unseen(const State *s, uint64_t known, Unseen *unseen) noexcept nogil:
    cdef int seat, card
    for seat in range(s.setup.players):
        known |= s.cards.boards[seat]
    if s.cards.has_community:
        known |= card_mask(s.cards.planned_community)
    unseen.count = 0
    for card in range(STUD8_DECK_SIZE):
        if not known & card_mask(card):
            unseen.cards[unseen.count] = card
            unseen.count += 1


cdef void normalise(double *weights, size_t count) noexcept nogil:
    cdef double total = 0
    cdef size_t n
    for n in range(count):
        total += weights[n]
    for n in range(count):
        weights[n] /= total
