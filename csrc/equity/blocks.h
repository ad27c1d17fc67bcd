/* The blocks of work that the equity code hands to the vector kernels. */
#ifndef STUD8_BLOCKS_H
#define STUD8_BLOCKS_H

#include "dealing/rng.h"
#include "stud8.h"

enum { TRIAL_BLOCK = 128, TRIAL_PAIRS = TRIAL_BLOCK / 2 };

/* A block has a row for each card that a trial deals. First come those that the caller has chosen
 * for each trial, and then those left to chance. */
typedef struct {
    int players, chosen_rows, rows; /* where each kind of row ends */
    int deck_size;
    uint8_t deck[64]; /* the cards that no trial knows, each as its bit of a mask */
    struct {
        uint64_t known;
        int row_count;
        uint8_t rows[7];
    } hands[STUD8_MAX_SEATS];
} trial_plan;

/* One player's values in each trial. A high is cut into halves of 15 bits, as v_max needs. */
enum { TRIAL_CATEGORY_SHIFT = STUD8_CATEGORY_SHIFT - 15 };
typedef struct {
    uint16_t upper[TRIAL_BLOCK], lower[TRIAL_BLOCK], low[TRIAL_BLOCK];
} trial_values;

typedef struct {
    /* Trial i is in the lower byte of pair i, and trial TRIAL_PAIRS + i in the upper. The caller
     * writes the chosen cards for each block, as places in the plan's deck. */
    _Alignas(64) uint16_t rows[STUD8_DECK_SIZE][TRIAL_PAIRS];
    trial_values values[STUD8_MAX_SEATS];

    /* For each trial, the sets of players with the best high and low, as high << players | low. */
    uint16_t winners[TRIAL_BLOCK];
} trial_block;

enum { WORSE, EQUAL, BETTER, COMPARISONS };
static inline int compare(int a, int b) { return (a >= b) + (a > b); }

enum { RUNOUT_BLOCK = 2048, RUNOUT_PADDING = 32 };
#define NO_RUNOUT (UINT64_C(1) << 63)

/* Run-outs in columns, with each set of cards cut in four. The count is a multiple of
 * RUNOUT_PADDING, made up with entries whose cards are NO_RUNOUT. Highs and lows are below 2^15. */
typedef struct {
    _Alignas(64) uint16_t cards[4][RUNOUT_BLOCK], highs[RUNOUT_BLOCK], lows[RUNOUT_BLOCK];
    int count;
} runout_block;

#endif
