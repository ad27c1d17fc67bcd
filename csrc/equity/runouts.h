/* Exact equity. A run-out is one way to complete one player's hand, and is evaluated just once.
 *
 * Its cards are a set of positions in the deck of unseen cards. Run-outs are numbered in rising
 * order of that set, which is the combinatorial number system: positions p < q < r are number
 * choose(p, 1) + choose(q, 2) + choose(r, 3).
 */
#ifndef STUD8_RUNOUTS_H
#define STUD8_RUNOUTS_H

#include "outcomes.h"
#include "simd/kernels.h"

enum { HIGH_CLASSES = 8684, LOW_CLASSES = 57 };

/* A class orders hands as their values do, but is small enough to index with. Low 0 is no low. */
typedef struct {
    uint64_t cards;
    uint16_t high, low;
} runout;

/* Those numbered from `first` to `first + count` of a player's run-outs. */
typedef struct {
    uint64_t known, unseen; /* masks: the player's own cards, and the deck */
    uint64_t first;
    size_t count;
    runout *items;
} runout_list;

/* Fills in a list's items, and returns how many of them make a low. */
size_t evaluate_runouts(const kernel_table *kernels, const runout_list *list);

/* Adds what the run-outs make. It needs no items. */
void count_runouts(const kernel_table *kernels, const runout_list *list, made_hands *made);

/* The next two add to `outcomes` the deals that take one run-out from each list, with no card
 * shared. The lists have one deck. All are complete but the last, which is best the longest. */

/* Any number of players, one deal at a time. The ways to choose from all the lists but the last are
 * numbered, with the first list as the top digit, and it counts those from `start` to `stop`. */
void enumerate_deals(const kernel_table *kernels, int players, const runout_list *lists,
                     uint64_t start, uint64_t stop, uint64_t *outcomes);

/* Two players, without visiting the deals. The first needs at most MAX_SWEPT cards, and no more
 * than the second. Returns false if memory ran out. */
enum { MAX_SWEPT = 4 };
bool sweep_deals(const runout_list lists[2], uint64_t *outcomes);

#endif
