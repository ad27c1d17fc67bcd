/* Sampled equity. Trials come in numbered blocks of TRIAL_BLOCK, and each block is a function of
 * the seed and its number alone. */
#ifndef STUD8_SAMPLER_H
#define STUD8_SAMPLER_H

#include "holdings.h"
#include "outcomes.h"
#include "simd/kernels.h"

/* Each hand is dealt up to seven cards, and the deck must have enough. */
typedef struct {
    int players;
    uint64_t known[STUD8_MAX_SEATS]; /* a known community card is in every hand */
    uint64_t gone;                   /* every known card: those above, and the dead ones */
    bool deal_community;             /* whether one card still to come is everybody's */
    int holding_count;
    holding holdings[MAX_HOLDINGS]; /* prepared, free of gone cards, and possible together */
} matchup;

/* Plays `trials` trials from the start of `first_block`, and adds them to each player's sums.
 * `outcomes` is room to count in: all zero, as it is left. */
void sample_trials(const kernel_table *kernels, const matchup *table, uint64_t seed,
                   uint64_t first_block, uint64_t trials, uint64_t *outcomes, player_sums *sums);

/* Adds the hands that player 0 makes in those same trials. */
void sample_made_hands(const kernel_table *kernels, const matchup *table, uint64_t seed,
                       uint64_t first_block, uint64_t trials, made_hands *made);

/* The sum of player 0's shares of WHOLE_POT over a few blocks of trials, at a table without
 * holdings. It needs no array of outcomes, and so suits a bot that asks on every turn. */
int sample_shares(const kernel_table *kernels, const matchup *table, rng_stream stream, int blocks);

#endif
