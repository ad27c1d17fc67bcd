/* Walking and numbering sets of bits. */
#ifndef STUD8_BITS_H
#define STUD8_BITS_H

#include "stud8_cards.h"

/* The position of the lowest bit of a set that isn't empty. */
static inline int lowest_bit(uint64_t set) {
#ifdef __GNUC__
    return __builtin_ctzll(set);
#else
    return stud8_count(~set & (set - 1));
#endif
}

static inline uint64_t only_lowest(uint64_t set) { return set & (0 - set); }

static inline int lowest_card(uint64_t mask) {
    int bit = lowest_bit(mask);
    return 4 * (bit & 15) + (bit >> 4);
}

/* The ways to choose k of n. */
static inline uint64_t choose(int n, int k) {
    uint64_t ways = k <= n;
    for (int i = 1; i <= k && ways; i++)
        ways = ways * (uint64_t)(n - k + i) / (uint64_t)i;
    return ways;
}

#endif
