# cython: embedsignature=True, embedsignature.format=clinic
"""Cards as people type them, as numbers and as masks."""

cimport cython
from cpython.object cimport PyObject
from cpython.sequence cimport PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS
from libstud8 cimport STUD8_ALL_CARDS, STUD8_NO_CARD, stud8_card_mask, stud8_count

import unicodedata
from collections.abc import Iterable
from typing import SupportsIndex, Union

from stud8.arguments import brief, format_named, integer
from stud8.errors import Stud8Error
from stud8.limits import MAX_CARD_TEXT

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
UNKNOWN_TEXT = "??"
ALL_CARDS = STUD8_ALL_CARDS

CardsLike = str | Iterable[Union[str, SupportsIndex, None]]

cdef enum:
    END_OF_TEXT = 256


class Card(int):
    """A card: the integer `4 * rank + suit`, which prints as its name.

    Ranks 2 to A are 0 to 12, and suits c, d, h, s are 0 to 3. `Card("As")` is `Card(51)`.
    """

    __slots__ = ()

    def __new__(cls, card):
        cdef CardList read
        read_known_cards([card], &read)
        if read.count != 1:
            raise Stud8Error(f"{brief(card)} is not one card")
        return deck[read.cards[0]]

    @property
    def rank(self):
        """0 for a two, up to 12 for an ace."""
        return <int>self >> 2

    @property
    def suit(self):
        """0 to 3 for clubs, diamonds, hearts and spades."""
        return <int>self & 3

    def __bool__(self):
        return True  # or `if card:` would take the two of clubs for a missing card

    def __repr__(self):
        return names[<int>self]

    __format__ = format_named


cdef object card_type = Card
cdef tuple deck = tuple([int.__new__(Card, number) for number in range(STUD8_DECK_SIZE)])
cdef tuple names = tuple([rank + suit for rank in RANKS for suit in SUITS])
cdef uint64_t[STUD8_DECK_SIZE] card_masks = [stud8_card_mask(card) for card in deck]
DECK = deck


cdef inline bint is_separator(Py_UCS4 letter) noexcept:
    # Besides spaces and punctuation, pasted text has zero-width marks, and a variation selector
    # after a suit that was drawn as an emoji.
    return letter.isspace() or letter in (
        ",;./[](){}'\"`\u2018\u2019\u201a\u201b\u201c\u201d-\u2010\u2012\u2013\u2014\u2212"
        "\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"
    )


cdef inline int place_in(str letters, Py_UCS4 wanted) noexcept:
    cdef int place = 0
    for letter in letters:
        if letter == wanted:
            return place
        place += 1
    return -1


cdef str normal_text(text):
    if len(text) > MAX_CARD_TEXT:
        raise Stud8Error(f"a list of cards has at most {MAX_CARD_TEXT:,} characters")
    text = str.__str__(text)
    return text if text.isascii() else unicodedata.normalize("NFKC", text)


cdef int next_card(str text, Py_ssize_t *at, typed) except -1:
    """Reads on from `at` in the normal form of what was typed. `??` is STUD8_NO_CARD."""
    cdef Py_ssize_t start = at[0], stop, longest
    while start < len(text) and is_separator(text[start]):
        start += 1
    if start == len(text):
        return END_OF_TEXT
    cdef bint is_ten = text[start] == "1" and text.startswith("10", start)
    stop, longest = start + 1, min(start + 2 + is_ten, len(text))
    while stop < longest and not is_separator(text[stop]):
        stop += 1
    at[0] = stop

    cdef int rank = place_in("23456789TJQKA23456789tjqka", "T" if is_ten else text[start])
    cdef int suit = place_in("cdhsCDHS♣♦♥♠♧♢♡♤", text[stop - 1])
    if rank >= 0 and suit >= 0:
        return 4 * (rank % 13) + suit % 4
    name = text[start:stop]
    if name == "??":
        return STUD8_NO_CARD
    place = "" if name == typed else f" in {brief(typed)}"
    raise Stud8Error(
        f"unknown card {name!r}{place}: a card is a rank (2-9, T, J, Q, K, A) "
        "and then a suit (c, d, h, s)"
    )


def reads_as_cards(text):
    """Whether text holds nothing but cards and separators, even if a card is repeated."""
    cdef Py_ssize_t at = 0
    try:
        text = normal_text(text)
        while next_card(text, &at, text) != END_OF_TEXT:
            pass
    except Stud8Error:
        return False
    return True


cdef int add_card(CardList *read, int card) except -1:
    cdef uint64_t bit = 0 if card == STUD8_NO_CARD else stud8_card_mask(card)
    if read.mask & bit:
        raise Stud8Error(f"the card {names[card]} appears twice")
    if read.count == STUD8_DECK_SIZE:
        raise Stud8Error(f"there are only {len(deck)} cards")
    read.cards[read.count] = card
    read.count += 1
    read.unknown += not bit
    read.mask |= bit
    return 0


cdef int add_item(CardList *read, item) except -1:
    cdef Py_ssize_t at = 0
    cdef int card
    if item is None:
        return add_card(read, STUD8_NO_CARD)
    if not isinstance(item, str):
        if (type(item) is not int and type(item) is not card_type) or not 0 <= item <= 51:
            item = integer("a card", item, 0, STUD8_DECK_SIZE - 1)
        return add_card(read, item)
    text = normal_text(item)
    while (card := next_card(text, &at, item)) != END_OF_TEXT:
        add_card(read, card)
    return 0


cdef inline bint read_card_objects(cards, CardList *read) except -1:
    """The usual case, a short list or tuple of distinct `Card`s. False if it is anything else."""
    cdef Py_ssize_t count = PySequence_Fast_GET_SIZE(cards), i
    cdef int card
    cdef PyObject **items = PySequence_Fast_ITEMS(cards)
    cdef uint64_t mask = 0
    if count > STUD8_DECK_SIZE:
        return False
    for i in range(count):
        if <PyObject *>items[i].ob_type != <PyObject *>card_type:
            return False
        card = <object>items[i]
        if not 0 <= card < STUD8_DECK_SIZE:
            return False
        read.cards[i] = <uint8_t>card
        mask |= card_masks[card]
    read.count, read.unknown, read.mask = <int>count, 0, mask
    return stud8_count(mask) == count


cdef int read_cards(cards, CardList *read) except -1:
    """Distinct cards, in order, from anything that `card_mask` takes."""
    if type(cards) is list or type(cards) is tuple:
        with cython.critical_section(cards):
            if read_card_objects(cards, read):
                return 0
    elif isinstance(cards, str):
        cards = (cards,)
    elif isinstance(cards, (bytes, bytearray)) or not isinstance(cards, Iterable):
        raise TypeError(f"cards are text or a sequence of cards, not {type(cards).__name__}")
    read.count = read.unknown = read.mask = 0
    for item in cards:
        add_item(read, item)
    return 0


cdef int read_known_cards(cards, CardList *read) except -1:
    read_cards(cards, read)
    if read.unknown:
        raise Stud8Error(f"every card must be known here, but {UNKNOWN_TEXT} is an unknown card")
    return 0


cdef tuple as_tuple(const CardList *read):
    return tuple([None if c == STUD8_NO_CARD else deck[c] for c in read.cards[:read.count]])


def parse_partly_known(cards):
    """Distinct cards, in order, with None for each `??`."""
    cdef CardList read
    read_cards(cards, &read)
    return as_tuple(&read)


def parse_cards(cards):
    """Distinct cards, in order, all of them known."""
    cdef CardList read
    read_known_cards(cards, &read)
    return as_tuple(&read)


@cython.binding(False)  # Python calls a plain built-in sooner
def card_mask(cards):
    """The set of cards as an integer, with bit `16 * suit + rank` for each.

    Takes text such as `"As Kd"`, `"AsKd"`, `"as, 10h"` or `"[A♠ K♦]"`, or a sequence of cards,
    each a name or a number.
    """
    cdef CardList read
    read_known_cards(cards, &read)
    return read.mask


def mask_of(cards):
    """The mask of the known ones among cards that are already parsed."""
    cdef uint64_t mask = 0
    for card in cards:
        if card is not None:
            mask |= stud8_card_mask(<int>deck[card])
    return mask


def cards_in(uint64_t mask):
    """The cards of a mask, in the order of its bits."""
    cdef int bit
    return [deck[4 * (bit % 16) + bit // 16] for bit in range(64) if mask >> bit & 1]


def known(cards):
    return tuple([card for card in cards if card is not None])


cdef str text_of(const uint8_t *cards, int count):
    """As `format_cards`, for numbers."""
    return " ".join([UNKNOWN_TEXT if c == STUD8_NO_CARD else names[c] for c in cards[:count]])


def format_cards(cards, str separator=" "):
    return separator.join([
        names[card] if type(card) is card_type else UNKNOWN_TEXT if card is None else str(card)
        for card in cards
    ])
