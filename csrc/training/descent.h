/* Learning from a batch of samples: back-propagation, and a step of RMSprop. */
#ifndef STUD8_DESCENT_H
#define STUD8_DESCENT_H

#include "policy_gradient.h"

enum { BATCH = 512 };
enum { ROWS = FEATURES + 1, REST = (2 + OUTPUTS) * NARROW }; /* with the bias; after `second` */

typedef struct STACK_OF(float) float_stack;
typedef struct float_part PART_OF(float, float_stack) float_part;

/* The running mean square of the gradient: one for each wide row, and one for each other weight.
 * It is 0 for a row that was never touched. */
typedef struct {
    float rows[NARROW], rest[REST];
} stack_moments;

typedef struct part_moments {
    float rows[ROWS];
    stack_moments stacks[STACKS];
} part_moments;

/* One thread's working memory. It should start on a cache line. */
typedef struct workspace {
    float wide[BATCH][WIDE], second_slopes[NARROW][WIDE], narrow_slopes[BATCH][NARROW];
    const sample *samples[BATCH]; /* in order of their stacks, as the arrays above are */
    int ends[ROWS];
    uint16_t users[BATCH * MOST_FEATURES]; /* the samples that use each feature, in turn */
} workspace;

static inline void blend_floats(float *average, const float *weights, int count, float share) {
    for (int i = 0; i < count; i++)
        average[i] += share * (weights[i] - average[i]);
}

/* Moves an average of the weights by `share` of the way to them, in the rows that were touched. */
static inline void blend(float_part *average, const float_part *weights,
                         const part_moments *moments, float share) {
    float *to = (float *)average;
    const float *from = (const float *)weights;
    for (int row = 0; row < ROWS; row++)
        if (moments->rows[row] > 0)
            blend_floats(to + row * WIDE, from + row * WIDE, WIDE, share);
    blend_floats(to + ROWS * WIDE, from + ROWS * WIDE, STACKS * (NARROW * WIDE + REST), share);
}

#endif
