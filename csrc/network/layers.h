/* The network's arithmetic. It is written once, in lanes_layers.h, and built for each CPU path. */
#ifndef STUD8_LAYERS_H
#define STUD8_LAYERS_H

#include "network.h"

typedef struct {
    /* Adds the rows of some features to `start`. Sums wrap round, so any weights are safe. */
    void (*add_rows)(const network_part *part, const int16_t start[WIDE], const uint16_t *features,
                     int count, int16_t sums[WIDE]);

    /* Turns the sums in `pass->wide` into activations, and runs the dense layers. */
    void (*finish)(const network_part *part, network_pass *pass);
} layer_kernels;

extern const layer_kernels layers_avx512, layers_avx2, layers_baseline, layers_plain;

#endif
