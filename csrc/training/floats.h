/* Vectors of FLOATS floats. The file that includes this chooses the instructions.
 *
 * `clamp` keeps a value from -most to most. `gated` is `a` where 0 < gate < most, and else 0. */
#include "vector/kernels.h"

#if defined(USE_AVX2)
enum { FLOATS = 8 };
typedef __m256 floats;

KERNEL_INLINE floats load(const float *p) { return _mm256_loadu_ps(p); }
KERNEL_INLINE void store(float *p, floats a) { _mm256_storeu_ps(p, a); }
KERNEL_INLINE floats splat(float x) { return _mm256_set1_ps(x); }
KERNEL_INLINE floats add(floats a, floats b) { return _mm256_add_ps(a, b); }
KERNEL_INLINE floats add_product(floats c, floats a, floats b) { return _mm256_fmadd_ps(a, b, c); }

KERNEL_INLINE floats clamp(floats a, float most) {
    return _mm256_min_ps(_mm256_max_ps(a, splat(-most)), splat(most));
}

KERNEL_INLINE floats gated(floats a, floats gate, float most) {
    a = _mm256_and_ps(a, _mm256_cmp_ps(gate, splat(0), _CMP_GT_OQ));
    return _mm256_and_ps(a, _mm256_cmp_ps(gate, splat(most), _CMP_LT_OQ));
}

#elif defined(CPU_X86_64)
#include <emmintrin.h>

enum { FLOATS = 4 };
typedef __m128 floats;

KERNEL_INLINE floats load(const float *p) { return _mm_loadu_ps(p); }
KERNEL_INLINE void store(float *p, floats a) { _mm_storeu_ps(p, a); }
KERNEL_INLINE floats splat(float x) { return _mm_set1_ps(x); }
KERNEL_INLINE floats add(floats a, floats b) { return _mm_add_ps(a, b); }
KERNEL_INLINE floats add_product(floats c, floats a, floats b) { return add(c, _mm_mul_ps(a, b)); }

KERNEL_INLINE floats clamp(floats a, float most) {
    return _mm_min_ps(_mm_max_ps(a, splat(-most)), splat(most));
}

KERNEL_INLINE floats gated(floats a, floats gate, float most) {
    return _mm_and_ps(a, _mm_and_ps(_mm_cmpgt_ps(gate, splat(0)), _mm_cmplt_ps(gate, splat(most))));
}

#elif defined(CPU_ARM64)
#include <arm_neon.h>

enum { FLOATS = 4 };
typedef float32x4_t floats;

KERNEL_INLINE floats load(const float *p) { return vld1q_f32(p); }
KERNEL_INLINE void store(float *p, floats a) { vst1q_f32(p, a); }
KERNEL_INLINE floats splat(float x) { return vdupq_n_f32(x); }
KERNEL_INLINE floats add(floats a, floats b) { return vaddq_f32(a, b); }
KERNEL_INLINE floats add_product(floats c, floats a, floats b) { return vfmaq_f32(c, a, b); }

KERNEL_INLINE floats clamp(floats a, float most) {
    return vminnmq_f32(vmaxnmq_f32(a, splat(-most)), splat(most));
}

KERNEL_INLINE floats gated(floats a, floats gate, float most) {
    return vbslq_f32(vandq_u32(vcgtzq_f32(gate), vcltq_f32(gate, splat(most))), a, splat(0));
}

#else
enum { FLOATS = 1 };
typedef float floats;

KERNEL_INLINE floats load(const float *p) { return *p; }
KERNEL_INLINE void store(float *p, floats a) { *p = a; }
KERNEL_INLINE floats splat(float x) { return x; }
KERNEL_INLINE floats add(floats a, floats b) { return a + b; }
KERNEL_INLINE floats add_product(floats c, floats a, floats b) { return c + a * b; }
KERNEL_INLINE floats clamp(floats a, float most) { return a > most ? most : a > -most ? a : -most; }

KERNEL_INLINE floats gated(floats a, floats gate, float most) {
    return gate > 0 && gate < most ? a : 0;
}
#endif
