# cython: embedsignature=True, embedsignature.format=clinic
"""What `evaluate` returns: values now, and words and the five cards that play when asked for."""

cimport cython
from cpython.object cimport PyObject_RichCompare
from libc.stdint cimport uint32_t
from libstud8 cimport STUD8_CATEGORY_SHIFT, stud8_high_value, stud8_low_value

from stud8.cards.text cimport CardList, read_known_cards

from dataclasses import FrozenInstanceError, make_dataclass, replace

from stud8.cards.naming import CATEGORIES, high_cards, high_name, low_cards, low_name
from stud8.cards.text import format_cards
from stud8.errors import Stud8Error


cdef class Frozen:
    """Acts as a frozen dataclass of its `__match_args__`, which would be slower to make."""

    def __setattr__(self, name, value):
        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def __delattr__(self, name):
        raise FrozenInstanceError(f"cannot delete field {name!r}")

    def __replace__(self, /, **changes):  # for copy.replace
        return replace(self, **changes)

    def __reduce__(self):
        return type(self), tuple([getattr(self, name) for name in self.__match_args__])

    def __setstate__(self, fields):  # as the pickles of 0.1 call it
        self.__init__(*fields)


cdef dict fields_named(tuple names):
    return make_dataclass("Fields", names).__dataclass_fields__


cdef class Half(Frozen):
    """A hand for one half of the pot. Only its value is compared."""

    cdef readonly uint32_t value
    """As from `high_value` or `low_value`."""
    cdef uint64_t mask  # the cards that it was chosen from

    __match_args__ = ("value", "cards")
    __dataclass_fields__ = fields_named(__match_args__)

    def __init__(self, value, cards):
        self.value, self.mask = value, hand_mask(cards)

    def __richcmp__(self, other, int comparison):
        if type(other) is not type(self):
            return NotImplemented
        return PyObject_RichCompare(self.value, (<Half>other).value, comparison)

    def __hash__(self):
        return hash((self.value,))

    def __repr__(self):
        return f"<{type(self).__name__} {self}: {format_cards(self.cards)}>"


cdef class High(Half):
    """A high hand. Better hands compare greater, and `str()` names it."""

    @property
    def cards(self):
        """The five cards that play, or as many as there are, the most important first."""
        return high_cards(self.value, self.mask)

    @property
    def category(self):
        """From `"high card"`, `"pair"` and `"two pair"` up to `"straight flush"`."""
        return CATEGORIES[self.value >> STUD8_CATEGORY_SHIFT]

    def __str__(self):
        return high_name(self.value)


cdef class Low(Half):
    """An eight-or-better low. Better lows compare greater, and `str()` names it."""

    @property
    def cards(self):
        """The five cards, from the top down."""
        return low_cards(self.value, self.mask)

    def __str__(self):
        return low_name(self.value)


@cython.no_gc
cdef class Evaluation(Frozen):
    """The best high in some cards, and the best low if there is one."""

    cdef readonly High high
    """The best `High`."""
    cdef readonly Low low
    """The best `Low`, or None."""

    __match_args__ = ("high", "low")
    __dataclass_fields__ = fields_named(__match_args__)

    def __init__(self, High high not None, Low low):
        self.high, self.low = high, low

    def __eq__(self, other):
        if type(other) is not type(self):
            return NotImplemented
        return self.high == other.high and self.low == other.low

    def __hash__(self):
        return hash((self.high, self.low))

    def __str__(self):
        return f"{self.high}; {self.low or 'no low'}"

    def __repr__(self):
        return f"Evaluation(high={self.high!r}, low={self.low!r})"


cdef uint64_t hand_mask(cards) except 0:
    cdef CardList read
    read_known_cards(cards, &read)
    if not 1 <= read.count <= 7:
        raise Stud8Error(f"a hand has 1 to 7 cards, not {read.count}")
    return read.mask


cdef object evaluation_of(uint64_t mask):
    cdef Evaluation best = Evaluation.__new__(Evaluation)
    cdef uint32_t low = stud8_low_value(mask)
    best.high = High.__new__(High)
    best.high.value, best.high.mask = stud8_high_value(mask), mask
    if low:
        best.low = Low.__new__(Low)
        best.low.value, best.low.mask = low, mask
    return best


@cython.binding(False)  # Python calls a plain built-in sooner
def evaluate(cards):
    """The best high and low in 1 to 7 cards, given in any form that `card_mask` takes."""
    return evaluation_of(hand_mask(cards))
