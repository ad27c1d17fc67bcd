/* Vectors of FLOATS numbers on every CPU, in as many of its registers as that takes. Each f_
 * function does what the r_ primitive of that name does in plain.h. */
enum { FLOATS = 8, REGISTERS = FLOATS / REALS };

typedef struct {
    reals r[REGISTERS];
} floats;

#define EACH_REGISTER(expression)                                                                  \
    floats result;                                                                                 \
    for (int i = 0; i < REGISTERS; i++)                                                            \
        result.r[i] = expression;                                                                  \
    return result
#define OF_TWO(operation) EACH_REGISTER(operation(a.r[i], b.r[i]))
#define OF_THREE(operation) EACH_REGISTER(operation(a.r[i], b.r[i], c.r[i]))

static inline floats f_all(float x) { EACH_REGISTER(r_all(x)); }
static inline floats f_load(const float *from) { EACH_REGISTER(r_load(from + i * REALS)); }
static inline floats f_add(floats a, floats b) { OF_TWO(r_add); }
static inline floats f_subtract(floats a, floats b) { OF_TWO(r_subtract); }
static inline floats f_times(floats a, floats b) { OF_TWO(r_times); }
static inline floats f_divide(floats a, floats b) { OF_TWO(r_divide); }
static inline floats f_max(floats a, floats b) { OF_TWO(r_max); }
static inline floats f_min(floats a, floats b) { OF_TWO(r_min); }
static inline floats f_add_product(floats a, floats b, floats c) { OF_THREE(r_add_product); }
static inline floats f_if_less(floats a, floats b, floats c) { OF_THREE(r_if_less); }
static inline floats f_if_equal(floats a, floats b, floats c) { OF_THREE(r_if_equal); }

static inline void f_store(float *to, floats a) {
    for (int i = 0; i < REGISTERS; i++)
        r_store(to + i * REALS, a.r[i]);
}

static inline void f_transpose(const float *restrict from, size_t from_stride, float *restrict to,
                               size_t to_stride) {
    for (size_t i = 0; i < FLOATS; i += REALS)
        for (size_t j = 0; j < FLOATS; j += REALS)
            r_transpose(from + i * from_stride + j, from_stride, to + j * to_stride + i, to_stride);
}
