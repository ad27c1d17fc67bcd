/* The primitives that SSE2, AVX2 and AVX-512 spell alike. plain.h says what each one does.
 *
 * The file that includes this names the instructions of its width: MM for those on lanes, BITS for
 * those on a whole vector, and PS for those on floats. */
static inline vec v_all(int x) { return MM(set1_epi16)((short)x); }
static inline vec v_and(vec a, vec b) { return BITS (and)(a, b); }
static inline vec v_or(vec a, vec b) { return BITS(or)(a, b); }
static inline vec v_xor(vec a, vec b) { return BITS(xor)(a, b); }
static inline vec v_without(vec a, vec b) { return BITS(andnot)(b, a); }
static inline vec v_add(vec a, vec b) { return MM(add_epi16)(a, b); }
static inline vec v_subtract(vec a, vec b) { return MM(sub_epi16)(a, b); }
static inline vec v_max(vec a, vec b) { return MM(max_epi16)(a, b); }
static inline vec v_excess(vec a, vec b) { return MM(subs_epu16)(a, b); }
static inline vec v_times(vec a, vec b) { return MM(mullo_epi16)(a, b); }
static inline vec v_times_high(vec a, vec b) { return MM(mulhi_epu16)(a, b); }
static inline vec v_clamp(vec a, vec most) { return MM(min_epi16)(v_max(a, v_all(0)), most); }
static inline vec v_load(const void *lanes) { return BITS(loadu)(lanes); }
static inline void v_store(void *lanes, vec a) { BITS(storeu)(lanes, a); }
#define v_left(a, bits) MM(slli_epi16)(a, bits)
#define v_right(a, bits) MM(srli_epi16)(a, bits)

/* These interleave items of so many bits, within each part of 16 bytes. */
#define v_zip_lower(bits, a, b) MM(unpacklo_epi##bits)(a, b)
#define v_zip_upper(bits, a, b) MM(unpackhi_epi##bits)(a, b)

/* Each part of the result is one suit of the eight masks in that part of a, b, c and d. */
static inline void zip_suits(vec a, vec b, vec c, vec d, vec suits[4]) {
    vec e = v_zip_lower(16, a, b), f = v_zip_upper(16, a, b);
    vec g = v_zip_lower(16, c, d), h = v_zip_upper(16, c, d);
    a = v_zip_lower(16, e, f), b = v_zip_upper(16, e, f);
    c = v_zip_lower(16, g, h), d = v_zip_upper(16, g, h);
    suits[0] = v_zip_lower(64, a, c), suits[1] = v_zip_upper(64, a, c);
    suits[2] = v_zip_lower(64, b, d), suits[3] = v_zip_upper(64, b, d);
}

typedef vec dots;
static inline dots d_zero(void) { return v_all(0); }
static inline dots d_add(dots a, dots b) { return MM(add_epi32)(a, b); }

static inline dots d_add_products(dots d, vec a, vec b) {
    d = d_add(d, MM(madd_epi16)(a, b));
#if defined(__GNUC__) && !defined(__clang__)
    __asm__("" : "+v"(d)); /* or GCC makes all of a layer's products first, and spills them */
#endif
    return d;
}

/* Each part of the result has that part's share of the four totals. */
static inline dots total_parts(const dots d[4]) {
    dots first = d_add(v_zip_lower(32, d[0], d[1]), v_zip_upper(32, d[0], d[1]));
    dots second = d_add(v_zip_lower(32, d[2], d[3]), v_zip_upper(32, d[2], d[3]));
    return d_add(v_zip_lower(64, first, second), v_zip_upper(64, first, second));
}

#define r_all PS(set1)
#define r_load PS(loadu)
#define r_store PS(storeu)
#define r_add PS(add)
#define r_subtract PS(sub)
#define r_times PS(mul)
#define r_divide PS(div)
#define r_max PS(max)
#define r_min PS(min)
