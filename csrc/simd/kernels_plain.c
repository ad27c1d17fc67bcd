/* The kernels in plain C, for any CPU. */
#include "kernels.h"

#define TABLE kernels_plain
#define PATH "plain"
#include "plain.h"

/* Learning rounds differently on each CPU, so plain C is no standard for it, and only slower. */
#if defined(CPU_X86_64) || defined(CPU_ARM64)
#include "training/descent.h"

#define HAS_DESCEND
static void descend(float_part *weights, part_moments *moments, network_part *played,
                    const sample *samples, int count, float rate, workspace *work) {
    kernels_baseline.descend(weights, moments, played, samples, count, rate, work);
}

static void weigh_rows(const float *rows, const float *factors, int count, int width, float *sums) {
    kernels_baseline.weigh_rows(rows, factors, count, width, sums);
}
#endif

#include "lanes.h"
