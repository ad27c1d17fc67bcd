/* Random numbers: SplitMix64 (Steele, Lea and Flood, 2014), which passes BigCrush.
 *
 * Its state is a counter, so a stream can be entered at any point. A seed and a purpose choose a
 * stream, and each numbered hand owns the next RNG_WORDS_PER_NUMBER words of it. No result can then
 * depend on how the work was divided. This is not a cryptographic generator.
 */
#ifndef STUD8_RNG_H
#define STUD8_RNG_H

#include <stdint.h>

#define RNG_GAMMA UINT64_C(0x9E3779B97F4A7C15)

enum { RNG_WORDS_PER_NUMBER = 512 };
enum { RNG_FOR_DEALS, RNG_FOR_BOTS, RNG_FOR_SAMPLES, RNG_FOR_EQUITY, RNG_FOR_TRAINING };

typedef struct {
    uint64_t counter;
} rng_stream;

static inline uint64_t rng_mix(uint64_t z) {
    z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
    return z ^ z >> 31;
}

/* The stream of a later number. */
static inline rng_stream rng_ahead(rng_stream stream, uint64_t numbers) {
    stream.counter += RNG_GAMMA * RNG_WORDS_PER_NUMBER * numbers;
    return stream;
}

static inline rng_stream rng_open(uint64_t seed, int purpose, uint64_t number) {
    rng_stream first = {rng_mix(rng_mix(seed + RNG_GAMMA) + RNG_GAMMA * (uint64_t)(purpose + 1))};
    return rng_ahead(first, number);
}

static inline uint64_t rng_next(rng_stream *stream) {
    return rng_mix(stream->counter += RNG_GAMMA);
}

/* The word that rng_next would give after `skip` others. */
static inline uint64_t rng_peek(rng_stream stream, int skip) {
    return rng_mix(stream.counter + RNG_GAMMA * (uint64_t)(skip + 1));
}

/* A word as a fraction in [0, 1). */
static inline double rng_fraction(uint64_t word) { return (double)(word >> 11) * 0x1p-53; }

#endif
