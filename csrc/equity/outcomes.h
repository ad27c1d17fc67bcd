/* Who won how many deals, and what that is worth to each player.
 *
 * Sampling, the sweep and enumeration all only count deals by their winners, so the pot is shared
 * out in one place. The counts are integers, and so don't depend on how the work was divided.
 */
#ifndef STUD8_OUTCOMES_H
#define STUD8_OUTCOMES_H

#include <stddef.h>

#include "dealing/seats.h"
#include "stud8.h"

/* The outcomes are an array of OUTCOME_COUNT(players) numbers of deals. */
#define OUTCOME_COUNT(players) ((size_t)1 << 2 * (players))

/* From the sets of players with the best high and the best low. If nobody has a low, it is empty.
 */
static inline int outcome_index(int players, int high_winners, int low_winners) {
    return high_winners << players | low_winners;
}

enum { WHOLE_POT = 1680 }; /* each half divides among any number of players up to eight */

/* A player's part of WHOLE_POT, from the sets of winners. */
static inline int share_of(int player, int high_winners, int low_winners) {
    int low_half = low_winners ? WHOLE_POT / 2 : 0, share = 0;
    if (has(high_winners, player))
        share += (WHOLE_POT - low_half) / stud8_count((uint64_t)high_winners);
    if (has(low_winners, player))
        share += low_half / stud8_count((uint64_t)low_winners);
    return share;
}

/* Sums over deals. The first two are of the player's share of WHOLE_POT and of its square. */
typedef struct {
    uint64_t share, square, scoop, high_win, high_tie, low_win, low_tie, quartered;
} player_sums;

/* Adds the outcomes to each player's sums, and returns the number of deals: at most 2^42. */
uint64_t share_pots(int players, const uint64_t *outcomes, player_sums *sums);

#endif
