/* The vector primitives in plain C, as a vector of one lane. This file defines their meaning.
 *
 * A vector has LANES lanes of 16 bits. A test gives all ones in the lanes where it holds, and zero
 * in the others. v_max and v_greater take values below 2^15, where signed and unsigned agree.
 */
#include <stdbool.h>
#include <stdint.h>

#include "stud8_cards.h"

#define LANES 1
typedef uint16_t vec;

static inline vec v_all(int x) { return (vec)x; }
static inline vec v_and(vec a, vec b) { return a & b; }
static inline vec v_or(vec a, vec b) { return a | b; }
static inline vec v_xor(vec a, vec b) { return a ^ b; }
static inline vec v_without(vec a, vec b) { return a & (vec)~b; }
static inline vec v_add(vec a, vec b) { return (vec)(a + b); }
static inline vec v_max(vec a, vec b) { return a > b ? a : b; }
static inline vec v_equal(vec a, vec b) { return v_all(-(a == b)); }
static inline vec v_greater(vec a, vec b) { return v_all(-(a > b)); }
static inline vec v_select(vec test, vec a, vec b) { return (a & test) | v_without(b, test); }
static inline bool v_any(vec a) { return a != 0; }
static inline vec v_count(vec a) { return (vec)stud8_count(a); }
#define v_left(a, bits) ((vec)((a) << (bits)))
#define v_right(a, bits) ((vec)((a) >> (bits)))

/* Transposes LANES masks into one vector of rank sets for each suit. */
static inline void v_load_suits(const uint64_t *masks, vec suits[4]) {
    for (int suit = 0; suit < 4; suit++)
        suits[suit] = (vec)(*masks >> 16 * suit);
}

/* Stores each lane as upper << 16 | lower. */
static inline void v_store_pairs(uint32_t *out, vec upper, vec lower) {
    *out = (uint32_t)upper << 16 | lower;
}

/* Stores lanes that are below 256. */
static inline void v_store_bytes(uint8_t *out, vec a) { *out = (uint8_t)a; }
