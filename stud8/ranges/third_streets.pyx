"""A weight for every third street: two hole cards, in either order, under a door card."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libstud8 cimport STUD8_DECK_SIZE, stud8_card_mask

from array import array

from stud8.cards.text import cards_in
from stud8.ranges.holdings import Holdings

cdef enum:
    PAIRS = 1326

cpdef enum:  # how two cards can relate
    SAME_RANK = 1
    OTHER_RANK = 2
    SAME_SUIT = 4
    OTHER_SUIT = 8

cdef uint8_t[PAIRS][2] HOLES = [(low, high) for high in range(52) for low in range(high)]


cdef inline bint relate(int a, int b, int required) noexcept nogil:
    cdef int found = SAME_RANK if a >> 2 == b >> 2 else OTHER_RANK
    found |= SAME_SUIT if a & 3 == b & 3 else OTHER_SUIT
    return a != b and not required & ~found


cdef inline int pair_of(int low, int high) noexcept nogil:
    return high * (high - 1) // 2 + low


cdef inline uint64_t hole_mask(int pair) noexcept nogil:
    return stud8_card_mask(HOLES[pair][0]) | stud8_card_mask(HOLES[pair][1])


@cython.final
cdef class Weights:
    """Starts out all 0. The methods that return nothing change it, while a range is parsed."""

    cdef double[STUD8_DECK_SIZE][PAIRS] of

    def add_pattern(self, cards, relations):
        """Sets to 1 what fits three masks, and relations of cards 0 and 1, 0 and 2, 1 and 2."""
        cdef uint64_t first, second, doors
        cdef int holes, first_to_door, second_to_door, pair, order, a, b, door
        first, second, doors = cards
        holes, first_to_door, second_to_door = relations
        for pair in range(PAIRS):
            for order in range(2):
                a, b = HOLES[pair][order], HOLES[pair][1 - order]
                if first & stud8_card_mask(a) and second & stud8_card_mask(b):
                    for door in range(STUD8_DECK_SIZE if relate(a, b, holes) else 0):
                        if doors & stud8_card_mask(door) and relate(a, door, first_to_door):
                            if relate(b, door, second_to_door):
                                self.of[door][pair] = 1

    def add_hands(self, masks):
        """Sets to 1 each of these sets of three cards, whichever is the door card."""
        cdef int low, middle, high
        for mask in masks:
            low, middle, high = sorted(cards_in(mask))
            self.of[low][pair_of(middle, high)] = self.of[middle][pair_of(low, high)] = 1
            self.of[high][pair_of(low, middle)] = 1

    def scale(self, double factor):
        cdef int door, pair
        for door in range(STUD8_DECK_SIZE):
            for pair in range(PAIRS):
                self.of[door][pair] *= factor

    def combine(self, str operator, Weights other not None):
        """`,` takes the larger weight, `:` multiplies by the other's, and `!` by 1 less that."""
        cdef bint either = operator == ",", both = operator == ":"
        cdef int door, pair
        cdef double a, b
        for door in range(STUD8_DECK_SIZE):
            for pair in range(PAIRS):
                a, b = self.of[door][pair], other.of[door][pair]
                self.of[door][pair] = max(a, b) if either else a * (b if both else 1 - b)

    def weight(self, int first, int second, int door):
        cdef int low = min(first, second), high = max(first, second)
        if not (0 <= low < high < STUD8_DECK_SIZE and 0 <= door < STUD8_DECK_SIZE):
            raise ValueError("these are not three cards")
        return self.of[door][pair_of(low, high)]

    def holes_under(self, int door):
        """The `Holdings` that go with a door card."""
        if not 0 <= door < STUD8_DECK_SIZE:
            raise ValueError(f"{door} is no card")
        cdef const double *weights = self.of[door]
        cdef int pair
        return Holdings._of(
            array("Q", [hole_mask(pair) for pair in range(PAIRS) if weights[pair]]),
            array("d", [weights[pair] for pair in range(PAIRS) if weights[pair]]),
        )

    def hands(self):
        """For each three cards in it: their mask, total weight, and number of possible doors."""
        cdef list hands = []
        cdef int low, middle, high
        cdef double a, b, c
        for high in range(STUD8_DECK_SIZE):
            for middle in range(high):
                for low in range(middle):
                    a = self.of[low][pair_of(middle, high)]
                    b = self.of[middle][pair_of(low, high)]
                    c = self.of[high][pair_of(low, middle)]
                    if a or b or c:
                        cards = hole_mask(pair_of(low, middle)) | stud8_card_mask(high)
                        hands.append((cards, a + b + c, (a > 0) + (b > 0) + (c > 0)))
        return hands
