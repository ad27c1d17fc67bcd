/* Shuffling. A deck is laid out before the hand as seven cards for each seat, so that a card
 * depends only on the stream, the seat and the position, and never on the play.
 *
 * Eight seats have 56 places for 52 cards. Four seventh cards are left UNPLANNED, and the dealer
 * makes them up from cards that folded players never received.
 */
#ifndef STUD8_DECK_H
#define STUD8_DECK_H

#include <string.h>

#include "rng.h"
#include "stud8.h"

enum { UNPLANNED = 254 };

/* The mask of any byte: 0 unless it is a card. A load is quicker here than a test and a shift. */
static inline uint64_t known_card_mask(int card) {
#define RANK(r)                                                                                    \
    UINT64_C(1) << r, UINT64_C(1) << (16 + r), UINT64_C(1) << (32 + r), UINT64_C(1) << (48 + r)
    static const uint64_t masks[256] = {RANK(0),  RANK(1),  RANK(2), RANK(3), RANK(4),
                                        RANK(5),  RANK(6),  RANK(7), RANK(8), RANK(9),
                                        RANK(10), RANK(11), RANK(12)};
#undef RANK
    return masks[(uint8_t)card];
}

/* Swaps card `i` with one of those from `i` on, and returns what is left of the random word.
 *
 * One word makes four draws: multiplying a 58-bit fraction by a bound leaves the draw in the top
 * bits and a new fraction below. Four bounds multiply to less than 2^23, so each outcome's
 * probability is right to within one part in 2^35. */
static inline uint64_t draw_card(uint8_t *cards, size_t size, size_t i, uint64_t word) {
    word = (word & ((UINT64_C(1) << 58) - 1)) * (size - i);
    uint8_t *here = cards + i, *there = here + (word >> 58), card = *there;
    *there = *here;
    *here = card;
    return word;
}

/* The first `count` steps of a Fisher-Yates shuffle. */
static inline void shuffle(uint8_t *cards, size_t size, size_t count, rng_stream *stream) {
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        uint64_t word = rng_next(stream);
        for (size_t step = 0; step < 4; step++)
            word = draw_card(cards, size, i + step, word);
    }
    for (uint64_t word = i < count ? rng_next(stream) : 0; i < count; i++)
        word = draw_card(cards, size, i, word);
}

/* Lays out a whole deal. A seat gets the same cards at a table of any size, except for the seventh
 * cards of seats 4 to 6, which an eighth player takes as his fourth to sixth. */
static inline void plan_deal(uint8_t deck[STUD8_MAX_SEATS][7], int players, rng_stream stream) {
    static const uint8_t ordered[STUD8_MAX_SEATS * 7] = {
        0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17,
        18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35,
        36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51,
    };
    memcpy(deck, ordered, sizeof ordered);
    shuffle((uint8_t *)deck, STUD8_DECK_SIZE, players < 8 ? 7 * players : STUD8_DECK_SIZE, &stream);
    if (players < 8)
        return;
    for (int seat = 4; seat < 7; seat++) {
        deck[7][seat - 1] = deck[seat][6];
        deck[seat][6] = UNPLANNED;
    }
    deck[7][6] = UNPLANNED;
}

/* Fills the UNPLANNED places, earliest streets first, from the cards that the deal doesn't hold. */
static inline void plan_rest(uint8_t deck[STUD8_MAX_SEATS][7], int players, int community,
                             rng_stream *stream) {
    uint8_t taken[256] = {0}, stub[STUD8_DECK_SIZE];
    int size = 0, wanted = 0, next = 0;
    taken[(uint8_t)community] = 1;
    for (int seat = 0; seat < players; seat++)
        for (int position = 0; position < 7; position++) {
            taken[deck[seat][position]] = 1;
            wanted += deck[seat][position] == UNPLANNED;
        }
    for (int card = 0; card < STUD8_DECK_SIZE; card++) {
        stub[size] = (uint8_t)card;
        size += !taken[card];
    }
    shuffle(stub, size, wanted < size ? wanted : size, stream);
    for (int position = 0; position < 7; position++)
        for (int seat = 0; seat < players && next < size; seat++)
            if (deck[seat][position] == UNPLANNED)
                deck[seat][position] = stub[next++];
}

#endif
