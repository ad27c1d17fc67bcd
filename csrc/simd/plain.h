/* The vector primitives in plain C, as a vector of one lane. This file defines their meaning.
 *
 * A vector has LANES lanes of 16 bits, and a test holds in some of them. v_where and v_unless clear
 * the other lanes or those, and v_less_one takes one from those. v_max and v_greater take values
 * below 2^15, where signed and unsigned agree.
 */
#include <stdbool.h>
#include <stddef.h>

#include "stud8_cards.h"

#define LANES 1
typedef uint16_t vec, test;

static inline vec v_all(int x) { return (vec)x; }
static inline vec v_and(vec a, vec b) { return a & b; }
static inline vec v_or(vec a, vec b) { return a | b; }
static inline vec v_xor(vec a, vec b) { return a ^ b; }
static inline vec v_without(vec a, vec b) { return a & (vec)~b; }
static inline vec v_add(vec a, vec b) { return (vec)(a + b); }
static inline vec v_subtract(vec a, vec b) { return (vec)(a - b); }
static inline vec v_max(vec a, vec b) { return a > b ? a : b; }
static inline test v_equal(vec a, vec b) { return v_all(-(a == b)); }
static inline test v_greater(vec a, vec b) { return v_all(-(a > b)); }
static inline vec v_select(test t, vec a, vec b) { return (a & t) | v_without(b, t); }
static inline bool v_any(vec a) { return a != 0; }
static inline vec v_count(vec a) { return (vec)stud8_count(a); }
static inline vec v_excess(vec a, vec b) { return (vec)(a > b ? a - b : 0); }
static inline vec v_times(vec a, vec b) { return (vec)((uint32_t)a * b); }
static inline vec v_times_high(vec a, vec b) { return (vec)((uint32_t)a * b >> 16); }
static inline vec v_bit(vec a) { return (vec)(1 << (a & 15)); }
static inline vec v_load(const void *lanes) { return *(const vec *)lanes; }
static inline void v_store(void *lanes, vec a) { *(vec *)lanes = a; }
#define v_left(a, bits) ((vec)((a) << (bits)))
#define v_right(a, bits) ((vec)((a) >> (bits)))

#include "lane_tests.h"

/* The sum of the lanes, which must be below 2^15. */
static inline int v_sum(vec a) { return a; }

/* These take a lane as two separate bytes, below 2^7. A step is by one, where a is the greater. */
static inline int greater_bytes(vec a, vec b) {
    return (a >> 8 > b >> 8) << 8 | ((a & 255) > (b & 255));
}
static inline vec b_step_past(vec a, vec b) { return (vec)(a + greater_bytes(a, b)); }
static inline vec b_step_back(vec a, vec b) { return (vec)(a - greater_bytes(a, b)); }

/* Stores the entry of a table for each byte. */
static inline void b_store_found(uint16_t *lanes, const uint8_t table[64], vec a) {
    *lanes = (vec)(table[a >> 8] << 8 | table[a & 255]);
}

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

/* From here on a lane is signed. `dots` are 32-bit sums of products of lanes, which wrap round, and
 * whose totals are stored four at a time. */
static inline vec v_clamp(vec a, vec most) { return (int16_t)a < 0 ? 0 : a < most ? a : most; }

typedef uint32_t dots;
static inline dots d_zero(void) { return 0; }
static inline dots d_add_products(dots d, vec a, vec b) {
    return d + (dots)((int16_t)a * (int16_t)b);
}

static inline void d_store_totals(int32_t out[4], const dots d[4]) {
    for (int i = 0; i < 4; i++)
        out[i] = (int32_t)d[i];
}

/* A register of REALS numbers, from which floats.h makes vectors. Memory always holds floats.
 * r_add_product alone differs between CPUs: it rounds once on those that can fuse it. */
#define REALS 1
#ifdef IN_DOUBLES
typedef double reals;
#else
typedef float reals;
#endif
#define r_all(x) (x)
#define r_load(from) (*(from))
#define r_store(to, a) (*(to) = (float)(a))
#define r_add(a, b) ((a) + (b))
#define r_subtract(a, b) ((a) - (b))
#define r_times(a, b) ((a) * (b))
#define r_divide(a, b) ((a) / (b))
#define r_max(a, b) ((a) > (b) ? (a) : (b))
#define r_min(a, b) ((a) < (b) ? (a) : (b))
#define r_if_less(a, b, x) ((a) < (b) ? (x) : 0)
#define r_if_equal(a, b, x) ((a) == (b) ? (x) : 0)
#define r_add_product(c, a, b) ((c) + (a) * (b))

/* Lane j of register i becomes lane i of register j. A stride is the floats from one to the next.
 */
#define r_transpose(from, from_stride, to, to_stride) (*(to) = *(from))
