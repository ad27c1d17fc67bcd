#include "descent.h"

void descend(cpu_level level, float_part *weights, part_moments *moments, network_part *played,
             const sample *samples, int count, float rate, workspace *work) {
    descent *best = descend_baseline;
#ifdef CPU_X86_64
    best = level >= LEVEL_AVX2 ? descend_avx2 : best;
#endif
    (void)level;
    best(weights, moments, played, samples, count, rate, work);
}

static void blend_floats(float *average, const float *weights, int count, float share) {
    for (int i = 0; i < count; i++)
        average[i] += share * (weights[i] - average[i]);
}

void blend(float_part *average, const float_part *weights, const part_moments *moments,
           float share) {
    float *to = (float *)average;
    const float *from = (const float *)weights;
    for (int row = 0; row < ROWS; row++)
        if (moments->rows[row] > 0)
            blend_floats(to + row * WIDE, from + row * WIDE, WIDE, share);
    blend_floats(to + ROWS * WIDE, from + ROWS * WIDE, REST, share);
}
