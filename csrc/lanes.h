/* Builds every kernel over the primitives included before it, as the table TABLE named PATH. */
#include "lanes_evaluate.h"

#include "lanes_batch.h"
#include "lanes_runouts.h"
#include "lanes_trials.h"

const kernel_table TABLE = {
    .name = PATH,
    .check_masks = check_masks,
    .evaluate_masks = evaluate_masks,
    .make_masks = make_masks,
    .play_trials = play_trials,
    .compare_runouts = compare_runouts,
};
