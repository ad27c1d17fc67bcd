from libc.stdint cimport uint64_t


cdef extern from "dealing/rng.h" nogil:
    enum:
        RNG_FOR_DEALS, RNG_FOR_BOTS, RNG_FOR_SAMPLES, RNG_FOR_EQUITY, RNG_FOR_TRAINING

    ctypedef struct rng_stream:
        uint64_t counter

    rng_stream rng_open(uint64_t seed, int purpose, uint64_t number)
    rng_stream rng_ahead(rng_stream stream, uint64_t numbers)
    uint64_t rng_next(rng_stream *stream)
    uint64_t rng_peek(rng_stream stream, int skip)
    double rng_fraction(uint64_t word)
