/* The vector primitives on AVX2. plain.h says what each one does. */

#define LANES 16
typedef __m256i vec, test;

static inline vec b_table(const uint8_t bytes[16]) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)bytes));
}

#define MM(operation) _mm256_##operation
#define BITS(operation) _mm256_##operation##_si256
#include "avx.h"

static inline test v_equal(vec a, vec b) { return _mm256_cmpeq_epi16(a, b); }
static inline test v_greater(vec a, vec b) { return _mm256_cmpgt_epi16(a, b); }
static inline vec v_select(test t, vec a, vec b) { return _mm256_blendv_epi8(b, a, t); }
static inline bool v_any(vec a) { return !_mm256_testz_si256(a, a); }

#include "lane_tests.h"

static inline vec b_step_past(vec a, vec b) { return _mm256_sub_epi8(a, _mm256_cmpgt_epi8(a, b)); }
static inline vec b_step_back(vec a, vec b) { return _mm256_add_epi8(a, _mm256_cmpgt_epi8(a, b)); }

/* A shuffle gives zero for a negative index, so each part of the table corrects those before it. */
static inline void b_store_found(uint16_t *lanes, const uint8_t table[64], vec a) {
    vec found = v_all(0), before = v_all(0);
    for (int first = 0; first < 64; first += 16, a = _mm256_sub_epi8(a, v_all(0x1010))) {
        vec part = b_table(table + first);
        found = v_xor(found, _mm256_shuffle_epi8(v_xor(part, before), a));
        before = part;
    }
    v_store(lanes, found);
}

/* Both bytes look in one table: the upper one at the number less eight, modulo 16. */
static inline vec v_bit(vec a) {
    vec table =
        _mm256_setr_epi32(0x08040201, (int)0x80402010, 0, 0, 0x08040201, (int)0x80402010, 0, 0);
    return _mm256_shuffle_epi8(table, v_xor(v_times(a, v_all(0x0101)), v_all(0x0800)));
}

static inline int v_sum(vec a) {
    __m128i sum = _mm_add_epi16(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    sum = _mm_add_epi16(sum, _mm_unpackhi_epi64(sum, sum));
    return (int)((uint64_t)_mm_cvtsi128_si64(sum) * 0x0001000100010001 >> 48);
}

static inline vec v_load_spaced(const void *first, int apart) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128(first)),
                                   _mm_loadu_si128((const void *)((const char *)first + apart)), 1);
}

static inline void v_load_suits(const uint64_t *masks, vec suits[4]) {
    zip_suits(v_load_spaced(masks, 64), v_load_spaced(masks + 2, 64), v_load_spaced(masks + 4, 64),
              v_load_spaced(masks + 6, 64), suits);
}

static inline void v_store_pairs(uint32_t *out, vec upper, vec lower) {
    vec a = _mm256_unpacklo_epi16(lower, upper), b = _mm256_unpackhi_epi16(lower, upper);
    v_store(out, _mm256_permute2x128_si256(a, b, 0x20));
    v_store(out + 8, _mm256_permute2x128_si256(a, b, 0x31));
}

static inline void v_store_bytes(uint8_t *out, vec a) {
    _mm_storeu_si128((void *)out,
                     _mm_packus_epi16(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1)));
}

static inline vec b_equal(vec a, vec b) { return _mm256_cmpeq_epi8(a, b); }

static inline void b_store_zipped(uint8_t *out, vec a) {
    v_store(out, _mm256_permute4x64_epi64(a, 0xD8));
}

static inline void d_store_totals(int32_t out[4], const dots d[4]) {
    store_sum_of_halves(out, total_parts(d));
}
