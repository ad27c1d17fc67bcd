/* The layers, over the primitives of shorts.h. The file that includes this names the TABLE. */
#include "layers.h"
#include "shorts.h"

/* Vectors of sums that stay in registers while the rows go by. */
enum { HELD = WIDE / SHORTS < 8 ? WIDE / SHORTS : 8 };

static void add_rows(const network_part *part, const int16_t start[WIDE], const uint16_t *features,
                     int count, int16_t sums[WIDE]) {
    for (int column = 0; column < WIDE; column += HELD * SHORTS) {
        shorts held[HELD];
        for (int i = 0; i < HELD; i++)
            held[i] = load_shorts(start + column + i * SHORTS);
        for (int n = 0; n < count; n++) {
            const int16_t *row = part->first[features[n]] + column;
            for (int i = 0; i < HELD; i++)
                held[i] = add_shorts(held[i], load_shorts(row + i * SHORTS));
        }
        for (int i = 0; i < HELD; i++)
            store_shorts(sums + column + i * SHORTS, held[i]);
    }
}

/* The products of `inputs` with four neighbouring rows of weights, each with its bias. */
KERNEL_INLINE void four_units(const int16_t *inputs, int width, const int16_t *rows,
                              const int16_t *biases, int32_t out[4]) {
    dots sums[4] = {no_dots(), no_dots(), no_dots(), no_dots()};
    for (int column = 0; column < width; column += SHORTS) {
        shorts input = load_shorts(inputs + column);
        for (int i = 0; i < 4; i++)
            sums[i] = add_products(sums[i], input, load_shorts(rows + i * width + column));
    }
    store_totals(out, sums);
    for (int i = 0; i < 4; i++)
        out[i] = (int32_t)((uint32_t)out[i] + (uint32_t)(biases[i] * ONE));
}

static void finish(const network_part *part, network_pass *pass) {
    int32_t sums[NARROW];
    for (int i = 0; i < WIDE; i += SHORTS)
        store_shorts(pass->wide + i, clamp_shorts(load_shorts(pass->wide + i), MOST_ACTIVE));
    for (int i = 0; i < NARROW; i += 4)
        four_units(pass->wide, WIDE, (const int16_t *)part->second + i * WIDE,
                   part->second_bias + i, sums + i);
    for (int i = 0; i < NARROW; i++) {
        int32_t active = (sums[i] > 0 ? sums[i] : 0) >> ONE_SHIFT;
        pass->narrow[i] = (int16_t)(active < MOST_ACTIVE ? active : MOST_ACTIVE);
    }
    for (int i = 0; i < OUTPUTS; i += 4)
        four_units(pass->narrow, NARROW, (const int16_t *)part->third + i * NARROW,
                   part->third_bias + i, pass->outputs + i);
}

const layer_kernels TABLE = {add_rows, finish};
