/* Random numbers for a vector: Doty-Humphrey's sfc16, which needs no wide multiplication.
 *
 * There are RANDOM_LANES generators on every CPU path. Each starts from 48 bits of an rng_stream,
 * and gives at most a few hundred numbers. */
#include <string.h>

enum { RANDOM_LANES = 32, RANDOM_VECTORS = RANDOM_LANES / LANES };

typedef struct {
    vec a[RANDOM_VECTORS], b[RANDOM_VECTORS], c[RANDOM_VECTORS], counter;
} random_lanes;

KERNEL_INLINE random_lanes seed_lanes(rng_stream *stream) {
    uint16_t seeds[3 * RANDOM_LANES];
    rng_stream local = *stream;
    for (int i = 0; i < 3 * RANDOM_LANES; i += 4) {
        uint64_t word = rng_next(&local);
#if defined(CPU_X86_64) || defined(CPU_ARM64) /* little-endian */
        memcpy(seeds + i, &word, sizeof word);
#else
        for (int part = 0; part < 4; part++)
            seeds[i + part] = (uint16_t)(word >> 16 * part);
#endif
    }
    *stream = local;

    random_lanes random;
    random.counter = v_all(0);
    for (int i = 0; i < RANDOM_VECTORS; i++) {
        random.a[i] = v_load(seeds + i * LANES);
        random.b[i] = v_load(seeds + i * LANES + RANDOM_LANES);
        random.c[i] = v_load(seeds + i * LANES + 2 * RANDOM_LANES);
    }
    return random;
}

KERNEL_INLINE void next_lanes(random_lanes *random, uint16_t numbers[RANDOM_LANES]) {
    for (int i = 0; i < RANDOM_VECTORS; i++) {
        vec b = random->b[i], c = random->c[i];
        vec number = v_add(v_add(random->a[i], b), random->counter);
        random->a[i] = v_xor(b, v_right(b, 5));
        random->b[i] = v_add(c, v_left(c, 3));
        random->c[i] = v_add(v_or(v_left(c, 6), v_right(c, 10)), number);
        v_store(numbers + i * LANES, number);
    }
    random->counter = v_add(random->counter, v_all(1));
}
