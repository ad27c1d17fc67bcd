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

/* What each of a set of winners gets of half the pot. */
static inline int part_of_half(int winners) {
    enum { HALF = WHOLE_POT / 2 };
    static const uint16_t parts[] = {0,        HALF,     HALF / 2, HALF / 3, HALF / 4,
                                     HALF / 5, HALF / 6, HALF / 7, HALF / 8};
    return several(winners) ? parts[stud8_count((uint64_t)winners)] : HALF;
}

/* A player's part of WHOLE_POT, from the sets of winners. */
static inline int share_of(int player, int high_winners, int low_winners) {
    return has(high_winners, player) * part_of_half(high_winners) * (low_winners ? 1 : 2) +
           has(low_winners, player) * part_of_half(low_winners);
}

/* Sums over deals. The first two are of the player's share of WHOLE_POT and of its square. Who
 * makes a low is no part of an outcome, so that is counted apart. */
typedef struct {
    uint64_t share, square, scoop, high_win, high_tie, low_win, low_tie, makes_low, quartered;
} player_sums;

/* The deals in which a player ends with each category of high, and with each value of low. */
typedef struct {
    uint64_t highs[STUD8_STRAIGHT_FLUSH + 1], lows[256];
} made_hands;

/* Moves the deals of one outcome into each player's sums, and returns how many they were. */
uint64_t share_pot(int players, uint64_t *outcomes, size_t index, player_sums *sums);

/* The same for all the outcomes, which have at most 2^42 deals. */
uint64_t share_pots(int players, uint64_t *outcomes, player_sums *sums);

#endif
