/* The primitives that AVX2 and AVX-512 share, after the file that includes this has defined
 * b_table. plain.h says what each one does. Both keep floats in 256 bits. */
#define PS(operation) _mm256_##operation##_ps
#include "x86.h"

/* What lanes_columns.h needs. A shuffle or a table works within each part of 16 bytes, and
 * v_load_spaced loads those parts from places so far apart. b_equal gives all ones or zero.
 * b_store_zipped stores the bytes that v_zip_lower would take, and then the others. */
#define HAS_BYTE_SHUFFLE
static inline vec b_shuffle(vec a, vec picks) { return MM(shuffle_epi8)(a, picks); }
static inline vec b_max(vec a, vec b) { return MM(max_epu8)(a, b); }
static inline vec b_add(vec a, vec b) { return MM(add_epi8)(a, b); }
static inline vec b_subtract(vec a, vec b) { return MM(sub_epi8)(a, b); }

static inline vec v_count(vec a) {
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    vec low = b_shuffle(b_table(counts), v_and(a, v_all(0x0F0F)));
    vec high = b_shuffle(b_table(counts), v_and(v_right(a, 4), v_all(0x0F0F)));
    return MM(maddubs_epi16)(v_add(low, high), v_all(0x0101));
}

static inline void store_sum_of_halves(int32_t out[4], __m256i a) {
    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    _mm_storeu_si128((void *)out, sum);
}

#define REALS 8
typedef __m256 reals;
#define r_add_product(c, a, b) PS(fmadd)(a, b, c)
#define r_if_less(a, b, x) PS (and)(x, PS(cmp)(a, b, _CMP_LT_OQ))
#define r_if_equal(a, b, x) PS (and)(x, PS(cmp)(a, b, _CMP_EQ_OQ))

static inline void r_transpose(const float *from, size_t from_stride, float *to, size_t to_stride) {
    for (size_t half = 0; half < REALS; half += 4, to += 4 * to_stride) {
        reals rows[4];
        for (size_t i = 0; i < 4; i++) {
            const float *row = from + i * from_stride + half;
            rows[i] = PS(insertf128)(_mm256_castps128_ps256(_mm_loadu_ps(row)),
                                     _mm_loadu_ps(row + 4 * from_stride), 1);
        }
        reals a = PS(unpacklo)(rows[0], rows[1]), b = PS(unpacklo)(rows[2], rows[3]);
        reals c = PS(unpackhi)(rows[0], rows[1]), d = PS(unpackhi)(rows[2], rows[3]);
        r_store(to, PS(shuffle)(a, b, 0x44));
        r_store(to + to_stride, PS(shuffle)(a, b, 0xEE));
        r_store(to + 2 * to_stride, PS(shuffle)(c, d, 0x44));
        r_store(to + 3 * to_stride, PS(shuffle)(c, d, 0xEE));
    }
}
