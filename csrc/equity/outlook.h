/* A rough share of the pot on each street of one deal, for a watcher who sees every down card.
 *
 * Each is a mean over a few run-outs of the cards that the deal has not used by then. So its change
 * from one street to the next has a mean of exactly zero, however rough it is.
 */
#ifndef STUD8_OUTLOOK_H
#define STUD8_OUTLOOK_H

#include "dealing/deck.h"
#include "outcomes.h"
#include "simd/bits.h"
#include "simd/kernels.h"

enum { FEW_RUNOUTS = 16 };

/* By street, by the place of a seat among `seats`, and by run-out. */
typedef struct {
    int seats;
    uint32_t highs[8][STUD8_MAX_SEATS][FEW_RUNOUTS];
    uint8_t lows[8][STUD8_MAX_SEATS][FEW_RUNOUTS];
} outlook;

/* Looks at the streets from `first` to `last`, whose cards `deck` must plan for the seats. The stub
 * is what was `unseen` on the first, and must have enough cards to take all the seats to the end.
 */
static inline void look_out(outlook *seen, const kernel_table *kernels, const uint8_t deck[][7],
                            int seats, uint64_t unseen, int first, int last, rng_stream stream) {
    uint8_t stub[STUD8_DECK_SIZE];
    int size = 0, players = stud8_count((uint64_t)(seen->seats = seats));
    for (; unseen; unseen &= unseen - 1)
        stub[size++] = (uint8_t)lowest_card(unseen);
    shuffle(stub, (size_t)size, (size_t)size, &stream);

    for (int street = first; street <= last; street++) {
        uint64_t held[STUD8_MAX_SEATS] = {0}, used = 0, cards[STUD8_DECK_SIZE];
        for (int rest = seats, place = 0; rest; rest = without_lowest(rest), used |= held[place++])
            for (int position = 0; position < street; position++)
                held[place] |= known_card_mask(deck[lowest(rest)][position]);
        int left = 0;
        for (int i = 0; i < size; i++)
            left += !((cards[left] = known_card_mask(stub[i])) & used);

        /* Going round the stub, each run-out gives the seats the next few of these packets. */
        uint64_t packets[FEW_RUNOUTS + STUD8_MAX_SEATS] = {0}, masks[STUD8_MAX_SEATS * FEW_RUNOUTS];
        for (int i = 0, next = 0; i < FEW_RUNOUTS + players; i++)
            for (int n = street; n < 7; n++, next = next + 1 < left ? next + 1 : 0)
                packets[i] |= cards[next];
        for (int place = 0; place < players; place++)
            for (int i = 0; i < FEW_RUNOUTS; i++)
                masks[place * FEW_RUNOUTS + i] = held[place] | packets[place + i];
        kernels->evaluate_masks(masks, (size_t)players * FEW_RUNOUTS, 7,
                                (uint32_t *)seen->highs[street], (uint8_t *)seen->lows[street]);
    }
}

/* A seat's share against the others that are `live`, who must be among those that were seen. */
static inline double share_on(const outlook *seen, int street, int seat, int live) {
    int highs[FEW_RUNOUTS] = {0}, lows[FEW_RUNOUTS] = {0}, total = 0;
    int high_winners[FEW_RUNOUTS] = {0}, low_winners[FEW_RUNOUTS] = {0};
    for (int rest = seen->seats, place = 0; rest; rest = without_lowest(rest), place++) {
        int one = just(lowest(rest));
        for (int i = 0; i < FEW_RUNOUTS && live & one; i++) {
            int high = (int)seen->highs[street][place][i], low = seen->lows[street][place][i];
            high_winners[i] = (high_winners[i] & -(high <= highs[i])) | (one & -(high >= highs[i]));
            low_winners[i] = (low_winners[i] & -(low <= lows[i])) | (one & -(low >= lows[i]));
            highs[i] = high > highs[i] ? high : highs[i], lows[i] = low > lows[i] ? low : lows[i];
        }
    }
    for (int i = 0; i < FEW_RUNOUTS; i++)
        total += share_of(seat, high_winners[i], low_winners[i] & -(lows[i] != 0));
    return (double)total / (FEW_RUNOUTS * WHOLE_POT);
}

#endif
