/* Builds every kernel over the primitives included before it, as the table TABLE named PATH. */
#include "evaluation/lanes_evaluate.h"
#include "lanes_random.h"

#include "equity/lanes_runouts.h"
#include "equity/lanes_trials.h"
#include "evaluation/lanes_batch.h"
#include "evaluation/lanes_columns.h"

const kernel_table TABLE = {
    .name = PATH,
    .level = LEVEL,
    .check_masks = check_masks,
    .evaluate_masks = evaluate_masks,
#ifdef HAS_BYTE_SHUFFLE
    .evaluate_rows = evaluate_rows,
#endif
    .play_trials = play_trials,
    .compare_runouts = compare_runouts,
};
