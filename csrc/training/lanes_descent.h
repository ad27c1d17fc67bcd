/* Back-propagation.
 *
 * Each large gradient is a sum of wide rows, picked by a list: the samples that use a feature, the
 * samples in which a unit is active, or the units that are active in a sample. So one kernel makes
 * them all, in registers, and a row of the first layer is stepped as soon as its sum is known.
 */
#include <math.h>
#include <string.h>

#include "descent.h"
#include "simd/prefetch.h"

#define MOST ((float)MOST_ACTIVE / ONE) /* of a weight, as of an activation */
#define FORGETTING 0.02f                /* the share of a mean square that each step replaces */
#define DECAY 0.01f                     /* of a wide row, at each step, as a share of the rate */

/* The dense layers' rates, as shares of the first layer's. */
#define SECOND_RATE 0.4f
#define REST_RATE 0.3f

/* Vectors of sums that stay in registers while the rows go by, and those that add up squares. */
enum { HELD = REGISTERS == 1 ? 8 : 4, SQUARES = HELD / 4 };

/* A slope passes back through a unit only where its activation isn't clamped. */
static inline floats gated(floats slope, floats activation) {
    return f_if_less(activation, f_all(MOST), f_if_less(f_all(0), activation, slope));
}

/* Adds up the picked rows, each times its factor if there are any. */
KERNEL_INLINE void sum_rows(const float *rows, const uint16_t *picks, const float *factors,
                            int count, int width, float *sums) {
    for (int column = 0; column < width; column += HELD * FLOATS) {
        floats held[HELD];
        for (int i = 0; i < HELD; i++)
            held[i] = f_all(0);
        for (int n = 0; n < count; n++) {
            const float *row = rows + picks[n] * width + column;
            floats factor = f_all(factors ? factors[n] : 1);
            for (int i = 0; i < HELD; i++)
                held[i] = f_add_product(held[i], factor, f_load(row + i * FLOATS));
        }
        for (int i = 0; i < HELD; i++)
            f_store(sums + column + i * FLOATS, held[i]);
    }
}

/* The same for every row whose factor, one in each `stride` floats, isn't 0. */
KERNEL_INLINE void mix_rows(const float *rows, const float *factors, int stride, int count,
                            int width, float *sums) {
    uint16_t picks[BATCH];
    float picked[BATCH];
    int size = 0;
    for (int n = 0; n < count; n++) {
        picks[size] = (uint16_t)n, picked[size] = factors[n * stride];
        size += fabsf(factors[n * stride]) > 0;
    }
    sum_rows(rows, picks, picked, size, width, sums);
}

static void weigh_rows(const float *rows, const float *factors, int count, int width, float *sums) {
    mix_rows(rows, factors, 1, count, width, sums);
}

KERNEL_INLINE float mean_square(const float row[WIDE]) {
    floats sums[2] = {f_all(0), f_all(0)};
    float lanes[2 * FLOATS], total = 0;
    for (int i = 0; i < WIDE; i += SQUARES * FLOATS)
        for (int k = 0; k < SQUARES; k++) {
            floats some = f_load(row + i + k * FLOATS);
            sums[k] = f_add_product(sums[k], some, some);
        }
    for (int k = 0; k < SQUARES; k++)
        f_store(lanes + k * FLOATS, sums[k]);
    for (int i = 0, half = SQUARES * FLOATS / 2; i < half; i++)
        total += lanes[i] + lanes[half + i];
    return total / WIDE;
}

/* Updates a moment, and returns what to multiply the gradient by. */
KERNEL_INLINE float step_size(float *moment, float square, float rate) {
    float before = *moment, after = before + (before > 0 ? FORGETTING : 1) * (square - before);
    *moment = after + 1e-12f;
    return rate / sqrtf(after + 1e-8f);
}

/* Conversion rounds towards 0, so it is done above 0. */
KERNEL_INLINE int16_t rounded(float weight) {
    return (int16_t)((int32_t)(weight * ONE + (MOST_ACTIVE + 0.5f)) - MOST_ACTIVE);
}

KERNEL_INLINE void step_row(float *weights, float *moment, int16_t *played, float slopes[WIDE],
                            float rate) {
    floats size = f_all(step_size(moment, mean_square(slopes), rate)), decay = f_all(-rate * DECAY);
    for (int i = 0; i < WIDE; i += FLOATS) {
        floats weight = f_load(weights + i);
        weight = f_add_product(f_add_product(weight, decay, weight), size, f_load(slopes + i));
        weight = f_min(f_max(weight, f_all(-MOST)), f_all(MOST));
        f_store(weights + i, weight);
        f_store(slopes + i, weight);
    }
    for (int i = 0; i < WIDE; i++)
        played[i] = rounded(slopes[i]);
}

/* Takes a sample back through the third layer. `rest` is laid out as the end of a stack. */
KERNEL_INLINE void back_to_narrow(const float_stack *weights, const sample *taken,
                                  float slopes[NARROW], float rest[2 + OUTPUTS][NARROW]) {
    float narrow[NARROW];
    for (int i = 0; i < NARROW; i++)
        narrow[i] = taken->pass.narrow[i] * (1.0f / ONE);
    for (int i = 0; i < NARROW; i += FLOATS) {
        floats sum = f_all(0);
        for (int k = 0; k < OUTPUTS; k++) {
            floats slope = f_all(taken->slopes[k]);
            sum = f_add_product(sum, slope, f_load(weights->third[k] + i));
            f_store(rest[1 + k] + i,
                    f_add_product(f_load(rest[1 + k] + i), slope, f_load(narrow + i)));
        }
        sum = gated(sum, f_load(narrow + i));
        f_store(slopes + i, sum);
        f_store(rest[0] + i, f_add(f_load(rest[0] + i), sum));
    }
    for (int k = 0; k < OUTPUTS; k++)
        rest[1 + OUTPUTS][k] += taken->slopes[k];
}

/* A counting sort. The bias is a last feature, which every sample uses. */
static void list_users(int count, workspace *work) {
    const sample **samples = work->samples;
    int start = 0;
    memset(work->ends, 0, sizeof work->ends);
    for (int n = 0; n < count; n++)
        for (int i = 0; i < samples[n]->pass.feature_count; i++)
            work->ends[samples[n]->pass.features[i]]++;
    for (int feature = 0; feature <= FEATURES; feature++) {
        int users = work->ends[feature];
        work->ends[feature] = start;
        start += users;
    }
    for (int n = 0; n < count; n++) {
        for (int i = 0, size = samples[n]->pass.feature_count; i < size; i++)
            work->users[work->ends[samples[n]->pass.features[i]]++] = (uint16_t)n;
        work->users[work->ends[FEATURES]++] = (uint16_t)n;
    }
}

/* Takes the samples from `first` to `end` back through their stack, and steps it. It leaves the
 * slopes of the first layer's sums in `work->wide`. */
static void descend_stack(float_stack *weights, stack_moments *moments, network_stack *played,
                          int first, int end, float rate, workspace *work) {
    float rest[2 + OUTPUTS][NARROW] = {{0}}, slopes[WIDE];
    for (int n = first; n < end; n++) {
        back_to_narrow(weights, work->samples[n], work->narrow_slopes[n], rest);
        for (int i = 0; i < WIDE; i++)
            work->wide[n][i] = work->samples[n]->pass.wide[i] * (1.0f / ONE);
    }
    for (int unit = 0; unit < NARROW; unit++)
        mix_rows((float *)work->wide + first * WIDE,
                 (float *)work->narrow_slopes + first * NARROW + unit, NARROW, end - first, WIDE,
                 work->second_slopes[unit]);
    for (int n = first; n < end; n++) {
        mix_rows((float *)weights, work->narrow_slopes[n], 1, NARROW, WIDE, slopes);
        for (int i = 0; i < WIDE; i += FLOATS)
            f_store(work->wide[n] + i, gated(f_load(slopes + i), f_load(work->wide[n] + i)));
    }

    for (int unit = 0; unit < NARROW; unit++)
        step_row(weights->second[unit], moments->rows + unit, played->second[unit],
                 work->second_slopes[unit], rate * SECOND_RATE);
    for (int i = 0; i < REST; i++) {
        float slope = rest[i / NARROW][i % NARROW], *weight = (float *)weights + NARROW * WIDE + i;
        float size = step_size(moments->rest + i, slope * slope, rate * REST_RATE);
        float moved = *weight + size * slope;
        *weight = moved < -MOST ? -MOST : moved > MOST ? MOST : moved;
        ((int16_t *)played)[NARROW * WIDE + i] = rounded(*weight);
    }
}

static void descend(float_part *weights, part_moments *moments, network_part *played,
                    const sample *samples, int count, float rate, workspace *work) {
    for (int stack = 0, end = 0; end < count; stack++) {
        int first = end;
        for (int n = 0; n < count; n++)
            if (samples[n].pass.stack == stack)
                work->samples[end++] = &samples[n];
        if (end > first)
            descend_stack(&weights->stacks[stack], &moments->stacks[stack], &played->stacks[stack],
                          first, end, rate, work);
    }

    float *flat = (float *)weights, slopes[WIDE];
    list_users(count, work);
    for (int row = 0, start = 0; row < ROWS; start = work->ends[row++]) {
        if (work->ends[row] == start)
            continue;
        prefetch((const char *)(flat + row * WIDE), 2 * sizeof slopes);
        sum_rows((float *)work->wide, work->users + start, NULL, work->ends[row] - start, WIDE,
                 slopes);
        step_row(flat + row * WIDE, moments->rows + row, (int16_t *)played + row * WIDE, slopes,
                 rate);
    }
}
