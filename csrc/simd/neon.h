/* The vector primitives on 64-bit NEON. plain.h says what each one does. */
#include <arm_neon.h>

#define LANES 8
typedef uint16x8_t vec, test;
#define SIGNED vreinterpretq_s16_u16

static inline vec v_all(int x) { return vdupq_n_u16((uint16_t)x); }
static inline vec v_and(vec a, vec b) { return vandq_u16(a, b); }
static inline vec v_or(vec a, vec b) { return vorrq_u16(a, b); }
static inline vec v_xor(vec a, vec b) { return veorq_u16(a, b); }
static inline vec v_without(vec a, vec b) { return vbicq_u16(a, b); }
static inline vec v_add(vec a, vec b) { return vaddq_u16(a, b); }
static inline vec v_subtract(vec a, vec b) { return vsubq_u16(a, b); }
static inline vec v_max(vec a, vec b) { return vmaxq_u16(a, b); }
static inline test v_equal(vec a, vec b) { return vceqq_u16(a, b); }
static inline test v_greater(vec a, vec b) { return vcgtq_u16(a, b); }
static inline vec v_select(test t, vec a, vec b) { return vbslq_u16(t, a, b); }
static inline bool v_any(vec a) { return vmaxvq_u16(a) != 0; }
static inline vec v_count(vec a) { return vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u16(a))); }
static inline vec v_excess(vec a, vec b) { return vqsubq_u16(a, b); }
static inline vec v_times(vec a, vec b) { return vmulq_u16(a, b); }
static inline vec v_bit(vec a) { return vshlq_u16(v_all(1), SIGNED(v_and(a, v_all(15)))); }
static inline int v_sum(vec a) { return vaddvq_u16(a); }
static inline vec v_load(const void *lanes) { return vld1q_u16(lanes); }
static inline void v_store(void *lanes, vec a) { vst1q_u16(lanes, a); }
#define v_left(a, bits) vshlq_n_u16(a, bits)
#define v_right(a, bits) vshrq_n_u16(a, bits)

#include "lane_tests.h"

static inline vec v_times_high(vec a, vec b) {
    uint32x4_t first = vmull_u16(vget_low_u16(a), vget_low_u16(b)), second = vmull_high_u16(a, b);
    return vuzp2q_u16(vreinterpretq_u16_u32(first), vreinterpretq_u16_u32(second));
}

#define BYTEWISE(op, a, b)                                                                         \
    vreinterpretq_u16_u8(op(vreinterpretq_u8_u16(a), vreinterpretq_u8_u16(b)))
static inline vec b_step_past(vec a, vec b) {
    return BYTEWISE(vsubq_u8, a, BYTEWISE(vcgtq_u8, a, b));
}
static inline vec b_step_back(vec a, vec b) {
    return BYTEWISE(vaddq_u8, a, BYTEWISE(vcgtq_u8, a, b));
}

static inline void b_store_found(uint16_t *lanes, const uint8_t table[64], vec a) {
    vst1q_u8((uint8_t *)lanes, vqtbl4q_u8(vld1q_u8_x4(table), vreinterpretq_u8_u16(a)));
}

static inline void v_load_suits(const uint64_t *masks, vec suits[4]) {
    uint16x8x4_t loaded = vld4q_u16((const uint16_t *)masks);
    for (int suit = 0; suit < 4; suit++)
        suits[suit] = loaded.val[suit];
}

static inline void v_store_pairs(uint32_t *out, vec upper, vec lower) {
    vst1q_u32(out, vreinterpretq_u32_u16(vzip1q_u16(lower, upper)));
    vst1q_u32(out + 4, vreinterpretq_u32_u16(vzip2q_u16(lower, upper)));
}

static inline void v_store_bytes(uint8_t *out, vec a) { vst1_u8(out, vmovn_u16(a)); }

static inline vec v_clamp(vec a, vec most) {
    return vminq_u16(vreinterpretq_u16_s16(vmaxq_s16(SIGNED(a), vdupq_n_s16(0))), most);
}

typedef int32x4_t dots;
static inline dots d_zero(void) { return vdupq_n_s32(0); }

static inline dots d_add_products(dots d, vec a, vec b) {
    d = vmlal_s16(d, vget_low_s16(SIGNED(a)), vget_low_s16(SIGNED(b)));
    return vmlal_high_s16(d, SIGNED(a), SIGNED(b));
}

static inline void d_store_totals(int32_t out[4], const dots d[4]) {
    vst1q_s32(out, vpaddq_s32(vpaddq_s32(d[0], d[1]), vpaddq_s32(d[2], d[3])));
}

#define REALS 4
typedef float32x4_t reals;
#define r_all vdupq_n_f32
#define r_load vld1q_f32
#define r_store vst1q_f32
#define r_add vaddq_f32
#define r_subtract vsubq_f32
#define r_times vmulq_f32
#define r_divide vdivq_f32
#define r_max vmaxnmq_f32
#define r_min vminnmq_f32
#define r_add_product vfmaq_f32
#define r_if_less(a, b, x) vbslq_f32(vcltq_f32(a, b), x, r_all(0))
#define r_if_equal(a, b, x) vbslq_f32(vceqq_f32(a, b), x, r_all(0))

static inline void r_transpose(const float *from, size_t from_stride, float *to, size_t to_stride) {
    reals a = r_load(from), b = r_load(from + from_stride);
    reals c = r_load(from + 2 * from_stride), d = r_load(from + 3 * from_stride);
    reals ac = vzip1q_f32(a, c), bd = vzip1q_f32(b, d);
    r_store(to, vzip1q_f32(ac, bd));
    r_store(to + to_stride, vzip2q_f32(ac, bd));
    ac = vzip2q_f32(a, c), bd = vzip2q_f32(b, d);
    r_store(to + 2 * to_stride, vzip1q_f32(ac, bd));
    r_store(to + 3 * to_stride, vzip2q_f32(ac, bd));
}
