# Version 1 of the observation. It never changes: rl/observation.py describes it to NumPy.

from libc.stdint cimport uint8_t

from stud8.rules.state cimport State


cdef struct CardFeatures:
    uint8_t[13] rank
    uint8_t[4] suit


cdef struct BettingFeatures:
    uint8_t opened, passed, calls, folded
    uint8_t[4] raises


cdef struct SeatFeatures:
    CardFeatures[4] board
    BettingFeatures[5] betting
    uint8_t live, stack, paid, bet


cdef struct Observation:
    uint8_t[52] cards, dead
    CardFeatures seventh
    uint8_t community
    uint8_t[5] street
    uint8_t[4] legal
    uint8_t players, seat, pot, to_call, big_raise
    SeatFeatures[8] seats


cdef void observe(State *s, int viewer, Observation *out) noexcept nogil
