/* The network of a strategy, in integers, so that every CPU gives the same play.
 *
 * It has a part for each street of a heads-up game, and one for each street of a larger game. In a
 * part, each feature that is on picks a row of the first layer, and the rows are added, as in
 * Stockfish's NNUE. A stack of two dense layers follows: from fifth street on, the one for that
 * kind of decision. Weights and activations are in units of 1 / ONE.
 */
#ifndef STUD8_NETWORK_H
#define STUD8_NETWORK_H

#include <stddef.h>

#include "features.h"
#include "simd/kernels.h"

enum { PARTS = 10, STACKS = 8, WIDE = 128, NARROW = 32, ACTIONS = 4, OUTPUTS = 2 * ACTIONS };
enum { ONE_SHIFT = 9, ONE = 1 << ONE_SHIFT, MOST_ACTIVE = 4000 };

/* Training keeps the same layout in floats. A part is a whole number of cache lines. */
#define STACK_OF(number)                                                                           \
    {                                                                                              \
        number second[NARROW][WIDE], second_bias[NARROW];                                          \
        number third[OUTPUTS][NARROW], third_bias[NARROW]; /* of which OUTPUTS are used */         \
    }
#define PART_OF(number, stack)                                                                     \
    {                                                                                              \
        number first[FEATURES][WIDE], first_bias[WIDE];                                            \
        stack stacks[STACKS];                                                                      \
    }

typedef struct network_stack STACK_OF(int16_t) network_stack;
typedef struct network_part PART_OF(int16_t, network_stack) network_part;

/* One decision's way through a part. The outputs are in units of 1 / ONE^2. The first ACTIONS are
 * logits, on which 1.0 is four doublings of the odds. The rest are values, for training alone. */
typedef struct network_pass {
    int16_t wide[WIDE], narrow[NARROW];
    int32_t outputs[OUTPUTS];
    uint16_t features[MOST_FEATURES];
    int part, stack, feature_count;
} network_pass;

/* Some features, and the sum of their rows. A table's and a hand's together make a decision's. */
typedef struct {
    int16_t sums[WIDE];
    uint16_t features[MOST_FEATURES];
    int count;
} summed_rows;

typedef struct {
    summed_rows rows; /* with the bias */
    table_reading table;
    int part, stack;
} summed_table;

/* The actions worth a thought: the legal ones, without a fold that saves nothing. */
static inline int choices_of(const stud8_view *view) {
    return view->legal & ~((view->to_call == 0) << STUD8_FOLD);
}

/* Each function takes all PARTS parts, and the view of a seat that is to act. */

void network_run(const kernel_table *kernels, const network_part *parts, const stud8_view *view,
                 network_pass *pass);

/* Draws an action with 64 random bits. */
int network_act(const kernel_table *kernels, const network_part *parts, const stud8_view *view,
                uint64_t random);

/* The probability of each action, for each of `count` masks of down cards in place of the seat's
 * own. A holding has as many cards as the seat has down, and none that is face up. */
void network_mixes(const kernel_table *kernels, const network_part *parts, const stud8_view *view,
                   const uint64_t *holdings, size_t count, float (*mixes)[ACTIONS]);

void network_sum_table(const kernel_table *kernels, const network_part *parts,
                       const stud8_view *view, summed_table *spot);

/* While two players are left, these hold for all of a seat's spots on a street that have the same
 * `pressure`. */
void network_sum_hands(const kernel_table *kernels, const network_part *parts,
                       const summed_table *spot, const uint64_t *holdings, int count,
                       summed_rows *hands);

#endif
