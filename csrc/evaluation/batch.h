/* Feeds an array of any layout to the kernels, a block at a time. */
#ifndef STUD8_BATCH_H
#define STUD8_BATCH_H

#include "simd/kernels.h"

/* Rows of `width` integers, or masks if `width` is 0: native byte order, any alignment. */
typedef struct {
    const char *data;
    size_t rows;
    int width, item_size;
    ptrdiff_t row_stride, item_stride;
} batch;

/* Writes the values of the rows, or only checks the rows if `highs` is NULL.
 * Returns the first row that is no hand, or -1. */
ptrdiff_t batch_evaluate(const kernel_table *kernels, const batch *hands, uint32_t *highs,
                         uint8_t *lows);

#endif
