from libc.stdint cimport uint8_t

from stud8.rng cimport rng_stream


cdef extern from "dealing/deck.h" nogil:
    void plan_deal(uint8_t deck[8][7], int players, rng_stream stream)
    void plan_rest(uint8_t deck[8][7], int players, int community, rng_stream *stream)
