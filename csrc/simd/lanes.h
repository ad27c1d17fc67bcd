/* Builds every kernel over the primitives included before it, as the table TABLE named PATH. */
#include "evaluation/lanes_evaluate.h"
#include "floats.h"
#include "lanes_random.h"

#include "equity/lanes_runouts.h"
#include "equity/lanes_trials.h"
#include "evaluation/lanes_batch.h"
#include "evaluation/lanes_columns.h"
#include "network/lanes_keys.h"
#include "network/lanes_layers.h"
#include "solver/lanes_showdown.h"
#include "solver/lanes_walks.h"
#ifndef HAS_DESCEND
#include "training/lanes_descent.h"
#endif

const kernel_table TABLE = {
    .name = PATH,
    .check_masks = check_masks,
    .evaluate_masks = evaluate_masks,
#ifdef HAS_BYTE_SHUFFLE
    .evaluate_rows = evaluate_rows,
#endif
    .play_trials = play_trials,
    .compare_runouts = compare_runouts,
    .key_holdings = key_holdings,
    .add_rows = add_rows,
    .run_layers = run_layers,
    .descend = descend,
    .weigh_rows = weigh_rows,
    .spread = spread,
    .show_down = show_down,
    .gather = gather,
};
