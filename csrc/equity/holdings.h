/* Draws cards for several ranges at once.
 *
 * A holding is one to three cards, to be chosen from a weighted list. A try draws each holding in
 * turn and fails if two share a card; then everything is drawn again. So each way to deal them
 * together comes up in proportion to the product of its weights, whatever their order.
 */
#ifndef STUD8_HOLDINGS_H
#define STUD8_HOLDINGS_H

#include <stdbool.h>

#include "dealing/rng.h"
#include "stud8.h"

enum { MAX_HOLDINGS = 5 * STUD8_MAX_SEATS }; /* third street, and each later card */
enum { MAX_CHOICES = 22100, MAX_WEIGHT = 1 << 30 };

typedef struct {
    uint64_t cards;
    uint32_t weight; /* from 1 to MAX_WEIGHT */

    uint32_t alias; /* the rest is filled in by prepare_holdings */
    uint64_t kept;
} choice;

typedef struct {
    int owners;      /* the set of players who hold the cards: empty for folded ones */
    int count;       /* from 1 to MAX_CHOICES */
    choice *choices; /* in rising order of mask, all with equally many cards */

    int size, room; /* the rest is filled in by prepare_holdings */
    bool by_card;
    uint32_t heaviest;
    uint64_t support, total;
} holding;

/* Tries fail least often if the holdings that draw on the fewest cards come first. */
void prepare_holdings(holding *holdings, int count);

/* Writes each holding's mask to `drawn`. Returns `count`, or the holding at which the try failed.
 */
int try_holdings(const holding *holdings, int count, rng_stream *stream, uint64_t *drawn);

/* The mean work of dealing the holdings, failed tries included, in draws from a list. It is 0 if a
 * fixed series of tries shows it to be far over `most`. `furthest` is the most that one try drew.
 */
uint64_t cost_of_holdings(const holding *holdings, int count, uint64_t most, int *furthest);

/* For wide holdings that leave so few cards over that nearly every try fails. It deals them in any
 * way, and then swaps cards by Metropolis's rule, so the proportions are only nearly right. There
 * must be a way to deal them.
 */
void stir_holdings(const holding *holdings, int count, rng_stream *stream, uint64_t *drawn);

#endif
