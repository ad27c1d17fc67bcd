/* Back-propagation over the primitives of floats.h. The file that includes this names DESCEND.
 *
 * Each large gradient is a sum of wide rows, picked by a list: the samples that use a feature, the
 * samples in which a unit is active, or the units that are active in a sample. So one kernel makes
 * them all, in registers, and a row of the first layer is stepped as soon as its sum is known.
 */
#include <math.h>
#include <string.h>

#include "descent.h"
#include "floats.h"
#include "vector/prefetch.h"

#define MOST ((float)MOST_ACTIVE / ONE) /* of a weight, as of an activation */
#define FORGETTING 0.02f                /* the share of a mean square that each step replaces */
#define DECAY 0.01f                     /* of a wide row, at each step, as a share of the rate */

/* The dense layers' rates, as shares of the first layer's. */
#define SECOND_RATE 0.4f
#define REST_RATE 0.3f

enum { HELD = 8 }; /* vectors of sums that stay in registers while the rows go by */

/* Adds up the picked rows, each times its factor if there are any. */
KERNEL_INLINE void sum_rows(const float *rows, const uint16_t *picks, const float *factors,
                            int count, float sums[WIDE]) {
    for (int column = 0; column < WIDE; column += HELD * FLOATS) {
        floats held[HELD];
        for (int i = 0; i < HELD; i++)
            held[i] = splat(0);
        for (int n = 0; n < count; n++) {
            const float *row = rows + picks[n] * WIDE + column;
            floats factor = splat(factors ? factors[n] : 1);
            for (int i = 0; i < HELD; i++)
                held[i] = add_product(held[i], factor, load(row + i * FLOATS));
        }
        for (int i = 0; i < HELD; i++)
            store(sums + column + i * FLOATS, held[i]);
    }
}

/* The same for every row whose factor, one in each `stride` floats, isn't 0. */
KERNEL_INLINE void mix_rows(const float *rows, const float *factors, int stride, int count,
                            float sums[WIDE]) {
    uint16_t picks[BATCH];
    float picked[BATCH];
    int size = 0;
    for (int n = 0; n < count; n++) {
        picks[size] = (uint16_t)n, picked[size] = factors[n * stride];
        size += fabsf(factors[n * stride]) > 0;
    }
    sum_rows(rows, picks, picked, size, sums);
}

KERNEL_INLINE float mean_square(const float row[WIDE]) {
    floats even = splat(0), odd = splat(0);
    float lanes[FLOATS], total = 0;
    for (int i = 0; i < WIDE; i += 2 * FLOATS) {
        even = add_product(even, load(row + i), load(row + i));
        odd = add_product(odd, load(row + i + FLOATS), load(row + i + FLOATS));
    }
    store(lanes, add(even, odd));
    for (int i = 0; i < FLOATS; i++)
        total += lanes[i];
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
    floats size = splat(step_size(moment, mean_square(slopes), rate)), decay = splat(-rate * DECAY);
    for (int i = 0; i < WIDE; i += FLOATS) {
        floats weight = load(weights + i);
        weight = add_product(add_product(weight, decay, weight), size, load(slopes + i));
        weight = clamp(weight, MOST);
        store(weights + i, weight);
        store(slopes + i, weight);
    }
    for (int i = 0; i < WIDE; i++)
        played[i] = rounded(slopes[i]);
}

/* Takes a sample back through the third layer. `rest` is laid out as the end of a part. */
KERNEL_INLINE void back_to_narrow(const float_part *weights, const sample *taken,
                                  float slopes[NARROW], float rest[2 + OUTPUTS][NARROW]) {
    float narrow[NARROW];
    for (int i = 0; i < NARROW; i++)
        narrow[i] = taken->pass.narrow[i] * (1.0f / ONE);
    for (int i = 0; i < NARROW; i += FLOATS) {
        floats sum = splat(0);
        for (int k = 0; k < OUTPUTS; k++) {
            floats slope = splat(taken->slopes[k]);
            sum = add_product(sum, slope, load(weights->third[k] + i));
            store(rest[1 + k] + i, add_product(load(rest[1 + k] + i), slope, load(narrow + i)));
        }
        sum = gated(sum, load(narrow + i), MOST);
        store(slopes + i, sum);
        store(rest[0] + i, add(load(rest[0] + i), sum));
    }
    for (int k = 0; k < OUTPUTS; k++)
        rest[1 + OUTPUTS][k] += taken->slopes[k];
}

/* A counting sort. The bias is a last feature, which every sample uses. */
static void list_users(const sample *samples, int count, workspace *work) {
    int start = 0;
    memset(work->ends, 0, sizeof work->ends);
    for (int n = 0; n < count; n++)
        for (int i = 0; i < samples[n].pass.feature_count; i++)
            work->ends[samples[n].pass.features[i]]++;
    for (int feature = 0; feature <= FEATURES; feature++) {
        int users = work->ends[feature];
        work->ends[feature] = start;
        start += users;
    }
    for (int n = 0; n < count; n++) {
        for (int i = 0, size = samples[n].pass.feature_count; i < size; i++)
            work->users[work->ends[samples[n].pass.features[i]]++] = (uint16_t)n;
        work->users[work->ends[FEATURES]++] = (uint16_t)n;
    }
}

void DESCEND(float_part *weights, part_moments *moments, network_part *played,
             const sample *samples, int count, float rate, workspace *work) {
    float *flat = (float *)weights, *wide = (float *)work->wide, slopes[WIDE];
    float rest[2 + OUTPUTS][NARROW] = {{0}}, *narrow_slopes = (float *)work->narrow_slopes;
    int16_t *flat_played = (int16_t *)played;

    for (int n = 0; n < count; n++) {
        back_to_narrow(weights, &samples[n], work->narrow_slopes[n], rest);
        for (int i = 0; i < WIDE; i++)
            work->wide[n][i] = samples[n].pass.wide[i] * (1.0f / ONE);
    }
    for (int unit = 0; unit < NARROW; unit++)
        mix_rows(wide, narrow_slopes + unit, NARROW, count, work->second_slopes[unit]);

    /* From here on, `wide` holds the slopes of the first layer's sums. */
    for (int n = 0; n < count; n++) {
        mix_rows((float *)weights->second, work->narrow_slopes[n], 1, NARROW, slopes);
        for (int i = 0; i < WIDE; i += FLOATS)
            store(work->wide[n] + i, gated(load(slopes + i), load(work->wide[n] + i), MOST));
    }
    list_users(samples, count, work);
    for (int row = 0, start = 0; row <= FEATURES; start = work->ends[row++]) {
        if (work->ends[row] == start)
            continue;
        prefetch((const char *)(flat + row * WIDE), 2 * sizeof slopes);
        sum_rows(wide, work->users + start, NULL, work->ends[row] - start, slopes);
        step_row(flat + row * WIDE, moments->rows + row, flat_played + row * WIDE, slopes, rate);
    }

    for (int row = ROWS - NARROW; row < ROWS; row++)
        step_row(flat + row * WIDE, moments->rows + row, flat_played + row * WIDE,
                 work->second_slopes[row - (ROWS - NARROW)], rate * SECOND_RATE);
    for (int i = 0; i < REST; i++) {
        float slope = rest[i / NARROW][i % NARROW], *weight = flat + ROWS * WIDE + i;
        float size = step_size(moments->rest + i, slope * slope, rate * REST_RATE);
        float moved = fminf(fmaxf(*weight + size * slope, -MOST), MOST);
        *weight = moved, flat_played[ROWS * WIDE + i] = rounded(moved);
    }
}
