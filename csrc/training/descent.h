/* Learning from a batch of samples: back-propagation, and a step of RMSprop. */
#ifndef STUD8_DESCENT_H
#define STUD8_DESCENT_H

#include "policy_gradient.h"

enum { BATCH = 512 };
enum { ROWS = FEATURES + 1 + NARROW, REST = (2 + OUTPUTS) * NARROW }; /* a part, seen flat */

typedef PART_OF(float) float_part;

/* The running mean square of the gradient: one for each wide row, and one for each other weight.
 * It is 0 for a row that was never touched. */
typedef struct {
    float rows[ROWS], rest[REST];
} part_moments;

/* One thread's working memory. It should start on a cache line. */
typedef struct {
    float wide[BATCH][WIDE], second_slopes[NARROW][WIDE], narrow_slopes[BATCH][NARROW];
    int ends[FEATURES + 1];
    uint16_t users[BATCH * MOST_FEATURES]; /* the samples that use each feature, in turn */
} workspace;

/* Moves the weights along the slopes of up to BATCH samples, and rounds them into `played`.
 *
 * Threads call this on one part with no lock, as in Hogwild (Niu and others, 2011). A step that is
 * lost or half seen is only more noise. */
typedef void descent(float_part *weights, part_moments *moments, network_part *played,
                     const sample *samples, int count, float rate, workspace *work);

descent descend_avx2, descend_baseline;

/* Runs the best of those that the CPU path allows. */
void descend(cpu_level level, float_part *weights, part_moments *moments, network_part *played,
             const sample *samples, int count, float rate, workspace *work);

/* Moves an average of the weights by `share` of the way to them, in the rows that were touched. */
void blend(float_part *average, const float_part *weights, const part_moments *moments,
           float share);

#endif
