from libc.stdint cimport uint8_t, uint64_t
from libstud8 cimport STUD8_DECK_SIZE


cdef struct CardList:
    int count, unknown
    uint64_t mask  # of those that are known
    uint8_t[STUD8_DECK_SIZE] cards  # STUD8_NO_CARD for each ??


cdef int read_cards(cards, CardList *read) except -1
cdef int read_known_cards(cards, CardList *read) except -1
cdef str text_of(const uint8_t *cards, int count)
