/* The vector primitives on SSE2. plain.h says what each one does. */
#include <emmintrin.h>

#define LANES 8
typedef __m128i vec, test;

#define MM(operation) _mm_##operation
#define BITS(operation) _mm_##operation##_si128
#define PS(operation) _mm_##operation##_ps
#include "x86.h"

static inline test v_equal(vec a, vec b) { return _mm_cmpeq_epi16(a, b); }
static inline test v_greater(vec a, vec b) { return _mm_cmpgt_epi16(a, b); }
static inline vec v_select(test t, vec a, vec b) { return v_or(v_and(a, t), v_without(b, t)); }
static inline bool v_any(vec a) { return _mm_movemask_epi8(v_equal(a, v_all(0))) != 0xFFFF; }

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
    zip_suits(v_load(masks), v_load(masks + 2), v_load(masks + 4), v_load(masks + 6), suits);
}

static inline void v_store_pairs(uint32_t *out, vec upper, vec lower) {
    v_store(out, v_zip_lower(16, lower, upper));
    v_store(out + 4, v_zip_upper(16, lower, upper));
}

static inline void v_store_bytes(uint8_t *out, vec a) {
    _mm_storel_epi64((void *)out, _mm_packus_epi16(a, a));
}

static inline void d_store_totals(int32_t out[4], const dots d[4]) { v_store(out, total_parts(d)); }

#define REALS 4
typedef __m128 reals;
#define r_add_product(c, a, b) r_add(c, r_times(a, b))
#define r_if_less(a, b, x) _mm_and_ps(x, _mm_cmplt_ps(a, b))
#define r_if_equal(a, b, x) _mm_and_ps(x, _mm_cmpeq_ps(a, b))

static inline void r_transpose(const float *from, size_t from_stride, float *to, size_t to_stride) {
    reals rows[4];
    for (size_t i = 0; i < 4; i++)
        rows[i] = r_load(from + i * from_stride);
    _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
    for (size_t i = 0; i < 4; i++)
        r_store(to + i * to_stride, rows[i]);
}
