/* The vector primitives on AVX-512. plain.h says what each one does. */

#define LANES 32
typedef __m512i vec;
typedef __mmask32 test;

static inline vec b_table(const uint8_t bytes[16]) {
    return _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)bytes));
}

#define MM(operation) _mm512_##operation
#define BITS(operation) _mm512_##operation##_si512
#include "avx.h"

static inline bool v_any(vec a) { return _mm512_test_epi64_mask(a, a) != 0; }
static inline vec v_bit(vec a) { return _mm512_sllv_epi16(v_all(1), v_and(a, v_all(15))); }

static inline test v_equal(vec a, vec b) { return _mm512_cmpeq_epi16_mask(a, b); }
static inline test v_greater(vec a, vec b) { return _mm512_cmpgt_epi16_mask(a, b); }
static inline vec v_select(test t, vec a, vec b) { return _mm512_mask_blend_epi16(t, b, a); }
static inline vec v_where(test t, vec a) { return _mm512_maskz_mov_epi16(t, a); }
static inline vec v_unless(test t, vec a) { return v_select(t, v_all(0), a); }
static inline vec v_less_one(test t, vec a) { return _mm512_mask_add_epi16(a, t, a, v_all(-1)); }
static inline test t_and(test a, test b) { return _kand_mask32(a, b); }
static inline test t_or(test a, test b) { return _kor_mask32(a, b); }
static inline test t_without(test a, test b) { return _kandn_mask32(b, a); }

static inline vec b_step_past(vec a, vec b) {
    return _mm512_mask_add_epi8(a, _mm512_cmpgt_epi8_mask(a, b), a, v_all(0x0101));
}

static inline vec b_step_back(vec a, vec b) {
    return _mm512_mask_sub_epi8(a, _mm512_cmpgt_epi8_mask(a, b), a, v_all(0x0101));
}

static inline void b_store_found(uint16_t *lanes, const uint8_t table[64], vec a) {
    vec found = _mm512_shuffle_epi8(b_table(table), a);
    for (int first = 16; first < 64; first += 16) {
        __mmask64 reaches = _mm512_cmpgt_epi8_mask(a, _mm512_set1_epi8((char)(first - 1)));
        found = _mm512_mask_shuffle_epi8(found, reaches, b_table(table + first), a);
    }
    v_store(lanes, found);
}

static inline int v_sum(vec a) { return _mm512_reduce_add_epi32(_mm512_madd_epi16(a, v_all(1))); }

/* The unpacking works within each quarter, and leaves pairs of lanes to be put in order. */
static inline void v_load_suits(const uint64_t *masks, vec suits[4]) {
    vec by_suit = _mm512_set4_epi32(0x0F0E0706, 0x0D0C0504, 0x0B0A0302, 0x09080100), part[4];
    for (int i = 0; i < 4; i++)
        part[i] = _mm512_shuffle_epi8(_mm512_loadu_si512(masks + 8 * i), by_suit);
    vec cd = _mm512_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28, 1, 5, 9, 13, 17, 21, 25, 29);
    for (int suit = 0; suit < 4; suit += 2) {
        vec pick = _mm512_add_epi32(cd, _mm512_set1_epi32(suit));
        vec first = _mm512_permutex2var_epi32(part[0], pick, part[1]);
        vec second = _mm512_permutex2var_epi32(part[2], pick, part[3]);
        suits[suit] = _mm512_shuffle_i32x4(first, second, 0x44);
        suits[suit + 1] = _mm512_shuffle_i32x4(first, second, 0xEE);
    }
}

static inline void v_store_pairs(uint32_t *out, vec upper, vec lower) {
    vec a = _mm512_unpacklo_epi16(lower, upper), b = _mm512_unpackhi_epi16(lower, upper);
    vec first = _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11);
    vec second = _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15);
    v_store(out, _mm512_permutex2var_epi64(a, first, b));
    v_store(out + 16, _mm512_permutex2var_epi64(a, second, b));
}

static inline void v_store_bytes(uint8_t *out, vec a) {
    _mm256_storeu_si256((void *)out, _mm512_cvtepi16_epi8(a));
}

static inline vec b_equal(vec a, vec b) { return _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(a, b)); }

static inline void b_store_zipped(uint8_t *out, vec a) {
    v_store(out, _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), a));
}

static inline vec v_load_spaced(const uint8_t *first, int apart) {
    vec parts = b_table(first);
    for (int i = 1; i < 4; i++)
        parts = _mm512_mask_broadcast_i32x4(parts, (__mmask16)(15 << 4 * i),
                                            _mm_loadu_si128((const void *)(first + i * apart)));
    return parts;
}

static inline void d_store_totals(int32_t out[4], const dots d[4]) {
    dots parts = total_parts(d);
    __m256i upper = _mm512_extracti64x4_epi64(parts, 1);
    store_sum_of_halves(out, _mm256_add_epi32(_mm512_castsi512_si256(parts), upper));
}
