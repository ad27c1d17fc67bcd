# cython: boundscheck=False, wraparound=False, cdivision=True
"""The arrays of `Holdings`, and the loops over them."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.math cimport INFINITY, fabs
from libc.string cimport memset
from libstud8 cimport STUD8_ALL_CARDS, STUD8_DECK_SIZE, stud8_card_mask, stud8_count

from array import array

from stud8.cards.text import DECK
from stud8.errors import Stud8Error


cdef extern from "simd/bits.h" nogil:
    int lowest_card(uint64_t mask)
    uint64_t choose(int n, int k)


cdef double ROUNDING = 1e-12
cdef Py_ssize_t TRIPLES = 22_100


cdef WeightedMasks with_room(kind, Py_ssize_t most):
    """An empty one, to `append` to until it is `normalised`."""
    cdef WeightedMasks made = WeightedMasks.__new__(kind)
    made.by_last_card = None
    made.storage = PyBytes_FromStringAndSize(NULL, most * (sizeof(uint64_t) + sizeof(double)))
    made.mask = <uint64_t *><char *>made.storage
    made.weight = <double *>(made.mask + most)
    return made


cdef inline void append(WeightedMasks held, uint64_t mask, double weight) noexcept:
    held.mask[held.count], held.weight[held.count] = mask, weight
    held.count += 1


cdef tuple cards_of(uint64_t mask):
    """Highest first."""
    cdef list cards = []
    mask &= STUD8_ALL_CARDS
    while mask:
        cards.append(DECK[lowest_card(mask)])
        mask &= mask - 1
    cards.sort(reverse=True)
    return tuple(cards)


cdef class WeightedMasks:
    """Distinct masks of one, two or three cards each, with weights that add up to 1.

    It never changes once it is made. Inside the package it may be empty.
    """

    @classmethod
    def _of(
        cls, const uint64_t[:] masks not None, const double[:] weights not None,
        const double[::1] by_last_card=None,
    ):
        """Copies buffers of uint64 and float64, in their order. It trusts the masks."""
        cdef WeightedMasks made = with_room(cls, len(masks))
        cdef Py_ssize_t i
        if len(masks) != len(weights):
            raise ValueError(f"there are {len(masks)} masks but {len(weights)} weights")
        if by_last_card is not None and len(by_last_card) != 3 * TRIPLES:
            raise ValueError("by_last_card needs three weights for every triple")
        made.by_last_card = by_last_card
        for i in range(len(masks)):
            append(made, masks[i], weights[i])
        return made.normalised()

    @classmethod
    def _any_card(cls, cards):
        """One of the cards of a mask."""
        cdef uint64_t left = cards & STUD8_ALL_CARDS
        cdef WeightedMasks made = with_room(cls, stud8_count(left))
        while left:
            append(made, left & ~(left - 1), 1)
            left &= left - 1
        return made.normalised()

    cdef WeightedMasks normalised(self):
        cdef uint64_t common = STUD8_ALL_CARDS, support = 0
        cdef double total = 0, lightest = INFINITY, heaviest = 0, weight
        cdef Py_ssize_t i
        for i in range(self.count):
            weight = self.weight[i]
            total += weight
            lightest, heaviest = min(lightest, weight), max(heaviest, weight)
            if weight:
                common &= self.mask[i]
                support |= self.mask[i]
        if self.count and not (0 < total < INFINITY and lightest >= 0):
            raise Stud8Error("weights must be finite and 0 or more, and one of them above 0")
        if fabs(total - 1) < ROUNDING:  # so that a copy is equal
            total = 1
        for i in range(self.count):
            self.weight[i] /= total
        self.common, self.support = common & support, support
        self.lightest, self.heaviest = lightest / total, heaviest / total
        return self

    cdef WeightedMasks without(self, uint64_t taken, uint64_t settled=0):
        """Those that have a weight and no `taken` card, less the `settled` cards that all have."""
        if not self.support & (taken | settled) and self.lightest:
            return self
        cdef WeightedMasks made = with_room(type(self), self.count)
        cdef Py_ssize_t i
        made.by_last_card = self.by_last_card
        for i in range(self.count):
            if self.weight[i] and not self.mask[i] & taken:
                append(made, self.mask[i] & ~settled, self.weight[i])
        return made.normalised()

    def _without(self, uint64_t taken):
        return self.without(taken)

    def _with_last_card(self, uint64_t lasts):
        """From hole cards to three down cards, the last of which is any card of a mask.

        Three cards weigh as much as the hole cards among them that leave such a card.
        """
        cdef WeightedMasks made = with_room(type(self), TRIPLES)
        cdef double[STUD8_DECK_SIZE][STUD8_DECK_SIZE] of_pair
        cdef uint64_t[STUD8_DECK_SIZE] bit = [stud8_card_mask(card) for card in DECK]
        cdef uint64_t holes
        cdef int high, middle, low
        cdef double weight
        cdef Py_ssize_t i
        memset(of_pair, 0, sizeof(of_pair))
        for i in range(self.count):
            holes = self.mask[i] & STUD8_ALL_CARDS
            if stud8_count(holes) == 2:
                low, high = lowest_card(holes), lowest_card(holes & (holes - 1))
                of_pair[low][high] = of_pair[high][low] = self.weight[i]
        cdef double[::1] odds = array("d", bytes(3 * TRIPLES * sizeof(double)))
        made.by_last_card, i = odds, 0
        for high in range(STUD8_DECK_SIZE):
            for middle in range(high):
                for low in range(middle):
                    odds[i] = of_pair[high][middle] if lasts & bit[low] else 0
                    odds[i + TRIPLES] = of_pair[high][low] if lasts & bit[middle] else 0
                    odds[i + 2 * TRIPLES] = of_pair[middle][low] if lasts & bit[high] else 0
                    if weight := odds[i] + odds[i + TRIPLES] + odds[i + 2 * TRIPLES]:
                        append(made, bit[high] | bit[middle] | bit[low], weight)
                    i += 1
        return made.normalised()

    cdef int last_of(self, uint64_t triple, double fraction) noexcept nogil:
        """Draws the card of a triple that came last, by `by_last_card`."""
        cdef int a = lowest_card(triple), b = lowest_card(triple & (triple - 1))
        cdef int c = lowest_card(triple & ~stud8_card_mask(a) & ~stud8_card_mask(b))
        cdef int low = min(a, b, c), high = max(a, b, c), middle = a + b + c - low - high
        cdef const double *odds = &self.by_last_card[choose(high, 3) + choose(middle, 2) + low]
        fraction *= odds[0] + odds[TRIPLES] + odds[2 * TRIPLES]
        cdef int[3] cards = [low, middle, high]
        return cards[(fraction >= odds[0]) + (fraction >= odds[0] + odds[TRIPLES])]

    @property
    def _by_last_card(self):
        return None if self.by_last_card is None else self.by_last_card.base

    def _by_cards(self):
        cdef Py_ssize_t i
        if self.by_cards is None:
            self.by_cards = {cards_of(self.mask[i]): self.weight[i] for i in range(self.count)}
        return self.by_cards

    @property
    def _masks(self):
        return memoryview(self.storage).cast("Q")[:self.count]

    @property
    def _weights(self):
        return memoryview(self.storage).cast("d")[len(self.storage) // 16:][:self.count]

    @property
    def _size(self):
        """How many cards each has."""
        return stud8_count(self.mask[0]) if self.count else 0

    def __len__(self):
        return self.count
