/* Builds every kernel over the primitives included before it, as the table TABLE named PATH. */
#include "lanes_evaluate.h"

#include "lanes_batch.h"

const kernel_table TABLE = {
    .name = PATH,
    .check_masks = check_masks,
    .evaluate_masks = evaluate_masks,
    .make_masks = make_masks,
};
