/* Vectors of SHORTS 16-bit integers, and `dots`, the 32-bit sums of their products. All sums wrap
 * round. The file that includes this chooses the instructions. */
#include "vector/kernels.h"

#if defined(USE_AVX512)
enum { SHORTS = 32 };
typedef __m512i shorts, dots;

KERNEL_INLINE shorts load_shorts(const int16_t *p) { return _mm512_loadu_si512(p); }
KERNEL_INLINE void store_shorts(int16_t *p, shorts a) { _mm512_storeu_si512(p, a); }
KERNEL_INLINE shorts add_shorts(shorts a, shorts b) { return _mm512_add_epi16(a, b); }
KERNEL_INLINE dots no_dots(void) { return _mm512_setzero_si512(); }

KERNEL_INLINE shorts clamp_shorts(shorts a, int16_t most) {
    return _mm512_min_epi16(_mm512_max_epi16(a, _mm512_setzero_si512()), _mm512_set1_epi16(most));
}

KERNEL_INLINE dots add_products(dots sum, shorts a, shorts b) {
    return _mm512_add_epi32(sum, _mm512_madd_epi16(a, b));
}

KERNEL_INLINE void store_totals(int32_t out[4], const dots sums[4]) {
    dots a = sums[0], b = sums[1], c = sums[2], d = sums[3];
    dots ab = _mm512_add_epi32(_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
    dots cd = _mm512_add_epi32(_mm512_unpacklo_epi32(c, d), _mm512_unpackhi_epi32(c, d));
    dots quarters = _mm512_add_epi32(_mm512_unpacklo_epi64(ab, cd), _mm512_unpackhi_epi64(ab, cd));
    __m256i halves =
        _mm256_add_epi32(_mm512_castsi512_si256(quarters), _mm512_extracti64x4_epi64(quarters, 1));
    __m128i low = _mm256_castsi256_si128(halves), high = _mm256_extracti128_si256(halves, 1);
    _mm_storeu_si128((__m128i *)out, _mm_add_epi32(low, high));
}

#elif defined(USE_AVX2)
enum { SHORTS = 16 };
typedef __m256i shorts, dots;

KERNEL_INLINE shorts load_shorts(const int16_t *p) { return _mm256_loadu_si256((const shorts *)p); }
KERNEL_INLINE void store_shorts(int16_t *p, shorts a) { _mm256_storeu_si256((shorts *)p, a); }
KERNEL_INLINE shorts add_shorts(shorts a, shorts b) { return _mm256_add_epi16(a, b); }
KERNEL_INLINE dots no_dots(void) { return _mm256_setzero_si256(); }

KERNEL_INLINE shorts clamp_shorts(shorts a, int16_t most) {
    return _mm256_min_epi16(_mm256_max_epi16(a, _mm256_setzero_si256()), _mm256_set1_epi16(most));
}

KERNEL_INLINE dots add_products(dots sum, shorts a, shorts b) {
    return _mm256_add_epi32(sum, _mm256_madd_epi16(a, b));
}

KERNEL_INLINE void store_totals(int32_t out[4], const dots sums[4]) {
    dots halves =
        _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[3]));
    __m128i low = _mm256_castsi256_si128(halves), high = _mm256_extracti128_si256(halves, 1);
    _mm_storeu_si128((__m128i *)out, _mm_add_epi32(low, high));
}

#elif defined(USE_BASELINE) && defined(CPU_X86_64)
#include <emmintrin.h>

enum { SHORTS = 8 };
typedef __m128i shorts, dots;

KERNEL_INLINE shorts load_shorts(const int16_t *p) { return _mm_loadu_si128((const shorts *)p); }
KERNEL_INLINE void store_shorts(int16_t *p, shorts a) { _mm_storeu_si128((shorts *)p, a); }
KERNEL_INLINE shorts add_shorts(shorts a, shorts b) { return _mm_add_epi16(a, b); }
KERNEL_INLINE dots no_dots(void) { return _mm_setzero_si128(); }

KERNEL_INLINE shorts clamp_shorts(shorts a, int16_t most) {
    return _mm_min_epi16(_mm_max_epi16(a, _mm_setzero_si128()), _mm_set1_epi16(most));
}

KERNEL_INLINE dots add_products(dots sum, shorts a, shorts b) {
    return _mm_add_epi32(sum, _mm_madd_epi16(a, b));
}

KERNEL_INLINE void store_totals(int32_t out[4], const dots sums[4]) {
    dots a = sums[0], b = sums[1], c = sums[2], d = sums[3];
    dots ab = _mm_add_epi32(_mm_unpacklo_epi32(a, b), _mm_unpackhi_epi32(a, b));
    dots cd = _mm_add_epi32(_mm_unpacklo_epi32(c, d), _mm_unpackhi_epi32(c, d));
    dots totals = _mm_add_epi32(_mm_unpacklo_epi64(ab, cd), _mm_unpackhi_epi64(ab, cd));
    _mm_storeu_si128((dots *)out, totals);
}

#elif defined(USE_BASELINE) && defined(CPU_ARM64)
#include <arm_neon.h>

enum { SHORTS = 8 };
typedef int16x8_t shorts;
typedef int32x4_t dots;

KERNEL_INLINE shorts load_shorts(const int16_t *p) { return vld1q_s16(p); }
KERNEL_INLINE void store_shorts(int16_t *p, shorts a) { vst1q_s16(p, a); }
KERNEL_INLINE dots no_dots(void) { return vdupq_n_s32(0); }

KERNEL_INLINE shorts add_shorts(shorts a, shorts b) {
    return vreinterpretq_s16_u16(vaddq_u16(vreinterpretq_u16_s16(a), vreinterpretq_u16_s16(b)));
}

KERNEL_INLINE shorts clamp_shorts(shorts a, int16_t most) {
    return vminq_s16(vmaxq_s16(a, vdupq_n_s16(0)), vdupq_n_s16(most));
}

KERNEL_INLINE dots add_products(dots sum, shorts a, shorts b) {
    return vmlal_high_s16(vmlal_s16(sum, vget_low_s16(a), vget_low_s16(b)), a, b);
}

KERNEL_INLINE void store_totals(int32_t out[4], const dots sums[4]) {
    vst1q_s32(out, vpaddq_s32(vpaddq_s32(sums[0], sums[1]), vpaddq_s32(sums[2], sums[3])));
}

#else
enum { SHORTS = 1 };
typedef int16_t shorts;
typedef uint32_t dots;

KERNEL_INLINE shorts load_shorts(const int16_t *p) { return *p; }
KERNEL_INLINE void store_shorts(int16_t *p, shorts a) { *p = a; }
KERNEL_INLINE shorts add_shorts(shorts a, shorts b) { return (shorts)(a + b); }
KERNEL_INLINE dots no_dots(void) { return 0; }
KERNEL_INLINE shorts clamp_shorts(shorts a, int16_t most) {
    return a < 0 ? 0 : a < most ? a : most;
}
KERNEL_INLINE dots add_products(dots sum, shorts a, shorts b) { return sum + (dots)(a * b); }

KERNEL_INLINE void store_totals(int32_t out[4], const dots sums[4]) {
    for (int i = 0; i < 4; i++)
        out[i] = (int32_t)sums[i];
}
#endif
