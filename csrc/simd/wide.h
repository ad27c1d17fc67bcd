/* Exact 128-bit sums, in two's complement. Exact totals don't depend on the order of addition. */
#ifndef STUD8_WIDE_H
#define STUD8_WIDE_H

#include <stdint.h>

typedef struct {
    uint64_t low, high;
} wide;

static inline void wide_add_parts(wide *sum, uint64_t high, uint64_t low) {
    sum->low += low;
    sum->high += high + (sum->low < low);
}

static inline void wide_add(wide *sum, int64_t x) {
    wide_add_parts(sum, x < 0 ? UINT64_MAX : 0, (uint64_t)x);
}

static inline void wide_add_square(wide *sum, int64_t x) {
    uint64_t size = x < 0 ? 0 - (uint64_t)x : (uint64_t)x;
    uint64_t upper = size >> 32, lower = size & UINT32_MAX;
    wide_add_parts(sum, 0, lower * lower);
    if (upper)
        wide_add_parts(sum, upper * upper + (upper * lower >> 31), upper * lower << 33);
}

#endif
