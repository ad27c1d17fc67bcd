/* Vectors of floats on AVX2. floats_plain.h says what each primitive does. */
#include <immintrin.h>

#include "pass.h"

typedef float real;
typedef __m256 vec;

static inline vec f_all(float x) { return _mm256_set1_ps(x); }
static inline vec f_load(const float *from) { return _mm256_loadu_ps(from); }
static inline vec f_add(vec a, vec b) { return _mm256_add_ps(a, b); }
static inline vec f_subtract(vec a, vec b) { return _mm256_sub_ps(a, b); }
static inline vec f_times(vec a, vec b) { return _mm256_mul_ps(a, b); }
static inline vec f_divide(vec a, vec b) { return _mm256_div_ps(a, b); }
static inline vec f_max(vec a, vec b) { return _mm256_max_ps(a, b); }
static inline void f_store(float *to, vec a) { _mm256_storeu_ps(to, a); }

static inline vec f_is_zero(vec a) {
    return _mm256_and_ps(_mm256_cmp_ps(a, f_all(0), _CMP_EQ_OQ), f_all(1));
}

static inline void f_transpose(const float *from, size_t from_stride, float *to, size_t to_stride) {
    for (size_t half = 0; half < WIDTH; half += 4, to += 4 * to_stride) {
        vec rows[4];
        for (size_t i = 0; i < 4; i++) {
            const float *row = from + i * from_stride + half;
            rows[i] = _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(row)),
                                           _mm_loadu_ps(row + 4 * from_stride), 1);
        }
        vec a = _mm256_unpacklo_ps(rows[0], rows[1]), b = _mm256_unpacklo_ps(rows[2], rows[3]);
        vec c = _mm256_unpackhi_ps(rows[0], rows[1]), d = _mm256_unpackhi_ps(rows[2], rows[3]);
        f_store(to, _mm256_shuffle_ps(a, b, 0x44));
        f_store(to + to_stride, _mm256_shuffle_ps(a, b, 0xEE));
        f_store(to + 2 * to_stride, _mm256_shuffle_ps(c, d, 0x44));
        f_store(to + 3 * to_stride, _mm256_shuffle_ps(c, d, 0xEE));
    }
}
