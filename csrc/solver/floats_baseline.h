/* Vectors of floats on SSE2 or NEON, in two registers each. floats_plain.h has the meanings. */
#include "pass.h"
#include "vector/kernels.h"

#ifdef CPU_X86_64
#include <emmintrin.h>

typedef __m128 quad;
#define q_all _mm_set1_ps
#define q_load _mm_loadu_ps
#define q_store _mm_storeu_ps
#define q_add _mm_add_ps
#define q_subtract _mm_sub_ps
#define q_times _mm_mul_ps
#define q_divide _mm_div_ps
#define q_max _mm_max_ps
#define q_zip_low _mm_unpacklo_ps
#define q_zip_high _mm_unpackhi_ps
#define q_is_zero(a) _mm_and_ps(_mm_cmpeq_ps(a, q_all(0)), q_all(1))
#else
#include <arm_neon.h>

typedef float32x4_t quad;
#define q_all vdupq_n_f32
#define q_load vld1q_f32
#define q_store vst1q_f32
#define q_add vaddq_f32
#define q_subtract vsubq_f32
#define q_times vmulq_f32
#define q_divide vdivq_f32
#define q_max vmaxq_f32
#define q_zip_low vzip1q_f32
#define q_zip_high vzip2q_f32
#define q_is_zero(a) vbslq_f32(vceqzq_f32(a), q_all(1), q_all(0))
#endif

typedef float real;
typedef struct {
    quad low, high;
} vec;

#define BOTH(operation)                                                                            \
    return (vec) { operation(a.low, b.low), operation(a.high, b.high) }

static inline vec f_all(float x) { return (vec){q_all(x), q_all(x)}; }
static inline vec f_load(const float *from) { return (vec){q_load(from), q_load(from + 4)}; }
static inline vec f_add(vec a, vec b) { BOTH(q_add); }
static inline vec f_subtract(vec a, vec b) { BOTH(q_subtract); }
static inline vec f_times(vec a, vec b) { BOTH(q_times); }
static inline vec f_divide(vec a, vec b) { BOTH(q_divide); }
static inline vec f_max(vec a, vec b) { BOTH(q_max); }
static inline vec f_is_zero(vec a) { return (vec){q_is_zero(a.low), q_is_zero(a.high)}; }

static inline void f_store(float *to, vec a) {
    q_store(to, a.low);
    q_store(to + 4, a.high);
}

static inline void f_transpose(const float *from, size_t from_stride, float *to, size_t to_stride) {
    for (size_t i = 0; i < WIDTH; i += 4)
        for (size_t j = 0; j < WIDTH; j += 4) {
            const float *in = from + i * from_stride + j;
            float *out = to + j * to_stride + i;
            quad a = q_load(in), b = q_load(in + from_stride);
            quad c = q_load(in + 2 * from_stride), d = q_load(in + 3 * from_stride);
            quad ac = q_zip_low(a, c), bd = q_zip_low(b, d);
            q_store(out, q_zip_low(ac, bd));
            q_store(out + to_stride, q_zip_high(ac, bd));
            ac = q_zip_high(a, c), bd = q_zip_high(b, d);
            q_store(out + 2 * to_stride, q_zip_low(ac, bd));
            q_store(out + 3 * to_stride, q_zip_high(ac, bd));
        }
}
