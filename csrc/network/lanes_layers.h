/* The network's arithmetic. kernels.h has the contracts. */
#include "network.h"

/* Vectors of sums that stay in registers while the rows go by. */
enum { SUMS = WIDE / LANES < 8 ? WIDE / LANES : 8 };

static void add_rows(const network_part *part, const int16_t *start, const uint16_t *features,
                     int count, int16_t *sums) {
    for (int column = 0; column < WIDE; column += SUMS * LANES) {
        vec held[SUMS];
        for (int i = 0; i < SUMS; i++)
            held[i] = v_load(start + column + i * LANES);
        for (int n = 0; n < count; n++) {
            const int16_t *row = part->first[features[n]] + column;
            for (int i = 0; i < SUMS; i++)
                held[i] = v_add(held[i], v_load(row + i * LANES));
        }
        for (int i = 0; i < SUMS; i++)
            v_store(sums + column + i * LANES, held[i]);
    }
}

/* The products of `inputs` with four neighbouring rows of weights, each with its bias. */
KERNEL_INLINE void four_units(const int16_t *inputs, int width, const int16_t *rows,
                              const int16_t *biases, int32_t out[4]) {
    dots sums[4] = {d_zero(), d_zero(), d_zero(), d_zero()};
    for (int column = 0; column < width; column += LANES) {
        vec input = v_load(inputs + column);
        for (int i = 0; i < 4; i++)
            sums[i] = d_add_products(sums[i], input, v_load(rows + i * width + column));
    }
    d_store_totals(out, sums);
    for (int i = 0; i < 4; i++)
        out[i] = (int32_t)((uint32_t)out[i] + (uint32_t)(biases[i] * ONE));
}

static void run_layers(const network_stack *stack, network_pass *pass) {
    int32_t sums[NARROW];
    for (int i = 0; i < WIDE; i += LANES)
        v_store(pass->wide + i, v_clamp(v_load(pass->wide + i), v_all(MOST_ACTIVE)));
    for (int i = 0; i < NARROW; i += 4)
        four_units(pass->wide, WIDE, (const int16_t *)stack->second + i * WIDE,
                   stack->second_bias + i, sums + i);
    for (int i = 0; i < NARROW; i++) {
        int32_t active = (sums[i] > 0 ? sums[i] : 0) >> ONE_SHIFT;
        pass->narrow[i] = (int16_t)(active < MOST_ACTIVE ? active : MOST_ACTIVE);
    }
    for (int i = 0; i < OUTPUTS; i += 4)
        four_units(pass->narrow, NARROW, (const int16_t *)stack->third + i * NARROW,
                   stack->third_bias + i, pass->outputs + i);
}
