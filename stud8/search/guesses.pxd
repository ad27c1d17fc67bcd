from libc.stdint cimport uint8_t, uint64_t

from stud8.engine.loop cimport Lineup
from stud8.rng cimport rng_stream
from stud8.rules.state cimport State

cdef enum:
    GUESSES = 256  # for each seat


cdef struct Guess:
    uint64_t mask
    uint8_t[3] cards  # the hole cards, and the seventh card or UNKNOWN


cdef struct Guesses:
    int seats  # whose cards are guessed
    Guess[8][GUESSES] of


cdef double read_betting(
    Guesses *guesses, Lineup *lineup, const State *seen, rng_stream *stream
) noexcept nogil
cdef double draw_guesses(const Guesses *guesses, State *seen, rng_stream *stream) noexcept nogil
