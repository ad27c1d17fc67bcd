/* Vectors of WIDTH numbers of the type `real`, in plain C. Memory always holds floats. This file
 * defines the meaning of each primitive. */
#include "pass.h"

typedef struct {
    real lanes[WIDTH];
} vec;

#define LANEWISE(expression)                                                                       \
    vec result;                                                                                    \
    for (int i = 0; i < WIDTH; i++)                                                                \
        result.lanes[i] = expression;                                                              \
    return result

static inline vec f_all(float x) { LANEWISE(x); }
static inline vec f_load(const float *from) { LANEWISE(from[i]); }
static inline vec f_add(vec a, vec b) { LANEWISE(a.lanes[i] + b.lanes[i]); }
static inline vec f_subtract(vec a, vec b) { LANEWISE(a.lanes[i] - b.lanes[i]); }
static inline vec f_times(vec a, vec b) { LANEWISE(a.lanes[i] * b.lanes[i]); }
static inline vec f_divide(vec a, vec b) { LANEWISE(a.lanes[i] / b.lanes[i]); }
static inline vec f_is_zero(vec a) { LANEWISE(a.lanes[i] == 0); }
static inline vec f_max(vec a, vec b) {
    LANEWISE(a.lanes[i] > b.lanes[i] ? a.lanes[i] : b.lanes[i]);
}

static inline void f_store(float *to, vec a) {
    for (int i = 0; i < WIDTH; i++)
        to[i] = (float)a.lanes[i];
}

/* Lane j of vector i becomes lane i of vector j. A stride is the floats from one to the next. */
static inline void f_transpose(const float *restrict from, size_t from_stride, float *restrict to,
                               size_t to_stride) {
    for (size_t i = 0; i < WIDTH; i++)
        for (size_t j = 0; j < WIDTH; j++)
            to[j * to_stride + i] = from[i * from_stride + j];
}
