/* The vector primitives on SSE2. simd_plain.h says what each one does. */
#include <emmintrin.h>
#include <stdbool.h>
#include <stdint.h>

#define LANES 8
typedef __m128i vec, test;

static inline vec v_all(int x) { return _mm_set1_epi16((short)x); }
static inline vec v_and(vec a, vec b) { return _mm_and_si128(a, b); }
static inline vec v_or(vec a, vec b) { return _mm_or_si128(a, b); }
static inline vec v_xor(vec a, vec b) { return _mm_xor_si128(a, b); }
static inline vec v_without(vec a, vec b) { return _mm_andnot_si128(b, a); }
static inline vec v_add(vec a, vec b) { return _mm_add_epi16(a, b); }
static inline vec v_subtract(vec a, vec b) { return _mm_sub_epi16(a, b); }
static inline vec v_max(vec a, vec b) { return _mm_max_epi16(a, b); }
static inline test v_equal(vec a, vec b) { return _mm_cmpeq_epi16(a, b); }
static inline test v_greater(vec a, vec b) { return _mm_cmpgt_epi16(a, b); }
static inline vec v_select(test t, vec a, vec b) { return v_or(v_and(a, t), v_without(b, t)); }
static inline bool v_any(vec a) { return _mm_movemask_epi8(v_equal(a, v_all(0))) != 0xFFFF; }
static inline vec v_excess(vec a, vec b) { return _mm_subs_epu16(a, b); }
static inline vec v_times(vec a, vec b) { return _mm_mullo_epi16(a, b); }
static inline vec v_times_high(vec a, vec b) { return _mm_mulhi_epu16(a, b); }
static inline vec v_load(const uint16_t *lanes) { return _mm_loadu_si128((const void *)lanes); }
static inline void v_store(uint16_t *lanes, vec a) { _mm_storeu_si128((void *)lanes, a); }
#define v_left(a, bits) _mm_slli_epi16(a, bits)
#define v_right(a, bits) _mm_srli_epi16(a, bits)

#include "lane_tests.h"

static inline vec b_step_past(vec a, vec b) { return _mm_sub_epi8(a, _mm_cmpgt_epi8(a, b)); }
static inline vec b_step_back(vec a, vec b) { return _mm_add_epi8(a, _mm_cmpgt_epi8(a, b)); }

static inline void b_store_found(uint16_t *lanes, const uint8_t table[64], vec a) {
    uint8_t *bytes = (uint8_t *)lanes;
    v_store(lanes, a);
    for (size_t i = 0; i < sizeof a; i++)
        bytes[i] = table[bytes[i]];
}

/* SSE2 can't shift each lane by its own amount, but it can convert a float with that exponent. */
static inline vec v_bit(vec a) {
    vec powers = v_left(v_add(v_and(a, v_all(15)), v_all(127)), 7);
    vec even = _mm_cvttps_epi32(_mm_castsi128_ps(_mm_slli_epi32(powers, 16)));
    vec odd = _mm_cvttps_epi32(_mm_castsi128_ps(v_without(powers, _mm_set1_epi32(0xFFFF))));
    return v_or(even, _mm_slli_epi32(odd, 16));
}

static inline int v_sum(vec a) {
    a = v_add(a, _mm_unpackhi_epi64(a, a));
    return (int)((uint64_t)_mm_cvtsi128_si64(a) * 0x0001000100010001 >> 48);
}

static inline vec v_count(vec a) {
    a = _mm_sub_epi16(a, v_and(v_right(a, 1), v_all(0x5555)));
    a = v_add(v_and(a, v_all(0x3333)), v_and(v_right(a, 2), v_all(0x3333)));
    a = v_and(v_add(a, v_right(a, 4)), v_all(0x0F0F));
    return v_right(v_add(a, v_left(a, 8)), 8);
}

static inline void v_load_suits(const uint64_t *masks, vec suits[4]) {
    vec a = _mm_loadu_si128((const void *)masks), b = _mm_loadu_si128((const void *)(masks + 2));
    vec c = _mm_loadu_si128((const void *)(masks + 4));
    vec d = _mm_loadu_si128((const void *)(masks + 6));
    vec e = _mm_unpacklo_epi16(a, b), f = _mm_unpackhi_epi16(a, b);
    vec g = _mm_unpacklo_epi16(c, d), h = _mm_unpackhi_epi16(c, d);
    a = _mm_unpacklo_epi16(e, f), b = _mm_unpackhi_epi16(e, f);
    c = _mm_unpacklo_epi16(g, h), d = _mm_unpackhi_epi16(g, h);
    suits[0] = _mm_unpacklo_epi64(a, c), suits[1] = _mm_unpackhi_epi64(a, c);
    suits[2] = _mm_unpacklo_epi64(b, d), suits[3] = _mm_unpackhi_epi64(b, d);
}

static inline void v_store_pairs(uint32_t *out, vec upper, vec lower) {
    _mm_storeu_si128((void *)out, _mm_unpacklo_epi16(lower, upper));
    _mm_storeu_si128((void *)(out + 4), _mm_unpackhi_epi16(lower, upper));
}

static inline void v_store_bytes(uint8_t *out, vec a) {
    _mm_storel_epi64((void *)out, _mm_packus_epi16(a, a));
}
