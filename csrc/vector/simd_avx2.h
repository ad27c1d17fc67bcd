/* The vector primitives on AVX2. simd_plain.h says what each one does. */
#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

#define LANES 16
typedef __m256i vec, test;

static inline vec v_all(int x) { return _mm256_set1_epi16((short)x); }
static inline vec v_and(vec a, vec b) { return _mm256_and_si256(a, b); }
static inline vec v_or(vec a, vec b) { return _mm256_or_si256(a, b); }
static inline vec v_xor(vec a, vec b) { return _mm256_xor_si256(a, b); }
static inline vec v_without(vec a, vec b) { return _mm256_andnot_si256(b, a); }
static inline vec v_add(vec a, vec b) { return _mm256_add_epi16(a, b); }
static inline vec v_subtract(vec a, vec b) { return _mm256_sub_epi16(a, b); }
static inline vec v_max(vec a, vec b) { return _mm256_max_epi16(a, b); }
static inline test v_equal(vec a, vec b) { return _mm256_cmpeq_epi16(a, b); }
static inline test v_greater(vec a, vec b) { return _mm256_cmpgt_epi16(a, b); }
static inline vec v_select(test t, vec a, vec b) { return _mm256_blendv_epi8(b, a, t); }
static inline bool v_any(vec a) { return !_mm256_testz_si256(a, a); }
static inline vec v_excess(vec a, vec b) { return _mm256_subs_epu16(a, b); }
static inline vec v_times(vec a, vec b) { return _mm256_mullo_epi16(a, b); }
static inline vec v_times_high(vec a, vec b) { return _mm256_mulhi_epu16(a, b); }
static inline vec v_load(const uint16_t *lanes) { return _mm256_loadu_si256((const void *)lanes); }
static inline void v_store(uint16_t *lanes, vec a) { _mm256_storeu_si256((void *)lanes, a); }
#define v_left(a, bits) _mm256_slli_epi16(a, bits)
#define v_right(a, bits) _mm256_srli_epi16(a, bits)

#include "lane_tests.h"

static inline vec b_step_past(vec a, vec b) { return _mm256_sub_epi8(a, _mm256_cmpgt_epi8(a, b)); }
static inline vec b_step_back(vec a, vec b) { return _mm256_add_epi8(a, _mm256_cmpgt_epi8(a, b)); }

static inline vec b_table(const uint8_t bytes[16]) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)bytes));
}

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

static inline vec v_count(vec a) {
    vec table =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    vec low = _mm256_shuffle_epi8(table, v_and(a, v_all(0x0F0F)));
    vec high = _mm256_shuffle_epi8(table, v_and(v_right(a, 4), v_all(0x0F0F)));
    return _mm256_maddubs_epi16(v_add(low, high), v_all(0x0101));
}

static inline vec load_halves(const void *low, const void *high) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128(low)),
                                   _mm_loadu_si128(high), 1);
}

static inline void v_load_suits(const uint64_t *masks, vec suits[4]) {
    vec a = load_halves(masks, masks + 8), b = load_halves(masks + 2, masks + 10);
    vec c = load_halves(masks + 4, masks + 12), d = load_halves(masks + 6, masks + 14);
    vec e = _mm256_unpacklo_epi16(a, b), f = _mm256_unpackhi_epi16(a, b);
    vec g = _mm256_unpacklo_epi16(c, d), h = _mm256_unpackhi_epi16(c, d);
    a = _mm256_unpacklo_epi16(e, f), b = _mm256_unpackhi_epi16(e, f);
    c = _mm256_unpacklo_epi16(g, h), d = _mm256_unpackhi_epi16(g, h);
    suits[0] = _mm256_unpacklo_epi64(a, c), suits[1] = _mm256_unpackhi_epi64(a, c);
    suits[2] = _mm256_unpacklo_epi64(b, d), suits[3] = _mm256_unpackhi_epi64(b, d);
}

static inline void v_store_pairs(uint32_t *out, vec upper, vec lower) {
    vec a = _mm256_unpacklo_epi16(lower, upper), b = _mm256_unpackhi_epi16(lower, upper);
    _mm256_storeu_si256((void *)out, _mm256_permute2x128_si256(a, b, 0x20));
    _mm256_storeu_si256((void *)(out + 8), _mm256_permute2x128_si256(a, b, 0x31));
}

static inline void v_store_bytes(uint8_t *out, vec a) {
    _mm_storeu_si128((void *)out,
                     _mm_packus_epi16(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1)));
}

/* What lanes_columns.h needs. A shuffle, a zip or a table works within each part of 16 bytes, and
 * v_load_spaced loads those parts from places so far apart. b_equal gives all ones or zero. */
#define HAS_BYTE_SHUFFLE
static inline vec b_shuffle(vec a, vec picks) { return _mm256_shuffle_epi8(a, picks); }
static inline vec b_max(vec a, vec b) { return _mm256_max_epu8(a, b); }
static inline vec b_add(vec a, vec b) { return _mm256_add_epi8(a, b); }
static inline vec b_subtract(vec a, vec b) { return _mm256_sub_epi8(a, b); }
static inline vec b_equal(vec a, vec b) { return _mm256_cmpeq_epi8(a, b); }
#define v_zip_lower(bits, a, b) _mm256_unpacklo_epi##bits(a, b)
#define v_zip_upper(bits, a, b) _mm256_unpackhi_epi##bits(a, b)

/* Stores the bytes that v_zip_lower would take, and then the others. */
static inline void b_store_zipped(uint8_t *out, vec a) {
    _mm256_storeu_si256((void *)out, _mm256_permute4x64_epi64(a, 0xD8));
}

static inline vec v_load_spaced(const uint8_t *first, int apart) {
    return load_halves(first, first + apart);
}
