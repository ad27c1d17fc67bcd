/* Cards, masks and hand values, and the evaluation of one hand. Part of the public C interface.
 *
 * card  4 * rank + suit. Ranks 2..A are 0..12; suits c, d, h, s are 0..3.
 * mask  A set of cards, with bit 16 * suit + rank for each: four 13-bit sets of ranks.
 * high  category << 26 | major << 13 | minor, where major and minor are sets of ranks. Major has
 *       the quads, the trips, the pairs, or a straight's top card. Minor has the kickers, a full
 *       house's pair, or all five ranks of a flush.
 * low   255 minus the low's five ranks, as a set with the ace at bit 0. 0 is no low.
 *
 * In both kinds of value, bigger wins. Names that end in an underscore are private.
 */
#ifndef STUD8_CARDS_H
#define STUD8_CARDS_H

#include <stdint.h>

enum { STUD8_DECK_SIZE = 52, STUD8_MAJOR_SHIFT = 13, STUD8_CATEGORY_SHIFT = 26 };

enum {
    STUD8_HIGH_CARD,
    STUD8_PAIR,
    STUD8_TWO_PAIR,
    STUD8_TRIPS,
    STUD8_STRAIGHT,
    STUD8_FLUSH,
    STUD8_FULL_HOUSE,
    STUD8_QUADS,
    STUD8_STRAIGHT_FLUSH
};

#define STUD8_ALL_CARDS UINT64_C(0x1FFF1FFF1FFF1FFF)

/* The mask of one card, which must be from 0 to 51. */
static inline uint64_t stud8_card_mask(int card) {
    return UINT64_C(1) << (16 * (card & 3) + (card >> 2));
}

/* The set of ranks that a mask holds in any suit. */
static inline uint32_t stud8_ranks(uint64_t mask) {
    mask |= mask >> 32;
    return (uint32_t)(mask | mask >> 16) & 0x1FFF;
}

/* The number of cards in each suit, in that suit's 16 bits. */
static inline uint64_t stud8_suit_counts_(uint64_t mask) {
    mask -= mask >> 1 & UINT64_C(0x5555555555555555);
    mask = (mask & UINT64_C(0x3333333333333333)) + (mask >> 2 & UINT64_C(0x3333333333333333));
    mask = (mask + (mask >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (mask + (mask >> 8)) & UINT64_C(0x001F001F001F001F);
}

/* The number of cards in a mask, or of members in any other set of bits. */
static inline int stud8_count(uint64_t mask) {
    return (int)(stud8_suit_counts_(mask) * UINT64_C(0x0001000100010001) >> 48);
}

static inline uint32_t stud8_value_(int category, uint32_t major, uint32_t minor) {
    return (uint32_t)category << STUD8_CATEGORY_SHIFT | major << STUD8_MAJOR_SHIFT | minor;
}

/* Drops the lowest rank, unless it is the only one. */
static inline uint32_t stud8_drop_(uint32_t ranks) {
    uint32_t rest = ranks & (ranks - 1);
    return rest ? rest : ranks;
}

/* Drops a rank for each card past the fifth. */
static inline uint32_t stud8_kickers_(uint32_t ranks, int cards) {
    if (cards > 5)
        ranks = stud8_drop_(ranks);
    return cards > 6 ? stud8_drop_(ranks) : ranks;
}

/* The ranks moved up one bit, with the ace at both ends. */
static inline uint32_t stud8_ace_low_(uint32_t ranks) { return ranks << 1 | ranks >> 12; }

/* The top rank of the best straight, as a set, or 0. */
static inline uint32_t stud8_straight_(uint32_t ranks) {
    uint32_t line = stud8_ace_low_(ranks), runs = line & line >> 1;
    runs &= runs >> 2 & line >> 4;
    return (runs & ~(runs >> 1)) << 3;
}

/* The value of the best high in a mask of at most seven cards. */
static inline uint32_t stud8_high_value(uint64_t mask) {
    uint32_t c = mask & 0x1FFF, d = mask >> 16 & 0x1FFF;
    uint32_t h = mask >> 32 & 0x1FFF, s = mask >> 48 & 0x1FFF;
    uint32_t ranks = c | d | h | s, straight;
    uint32_t twice = (c & d) | (h & s) | ((c | d) & (h | s));
    uint32_t thrice = (c & d & (h | s)) | (h & s & (c | d));
    uint32_t other_pairs = twice & (twice - 1);
    uint64_t counts = stud8_suit_counts_(mask);
    int cards = stud8_count(mask);

    /* Adding 11 carries a count of five into bit 4. Seven cards with a flush or a straight in them
     * can't also hold quads or a full house. */
    if ((counts + UINT64_C(0x000B000B000B000B)) & UINT64_C(0x0010001000100010)) {
        while ((counts & 0xFFFF) < 5)
            counts >>= 16, mask >>= 16;
        ranks = mask & 0x1FFF;
        if ((straight = stud8_straight_(ranks)))
            return stud8_value_(STUD8_STRAIGHT_FLUSH, straight, 0);
        return stud8_value_(STUD8_FLUSH, 0, stud8_kickers_(ranks, counts & 0xFFFF));
    }
    if ((straight = stud8_straight_(ranks)))
        return stud8_value_(STUD8_STRAIGHT, straight, 0);
    if (thrice) {
        uint32_t quads = c & d & h & s, trips = stud8_drop_(thrice);
        if (quads)
            return stud8_value_(STUD8_QUADS, quads, stud8_kickers_(ranks ^ quads, cards));
        if (other_pairs)
            return stud8_value_(STUD8_FULL_HOUSE, trips, stud8_drop_(twice ^ trips));
        return stud8_value_(STUD8_TRIPS, trips, stud8_kickers_(ranks ^ trips, cards));
    }
    uint32_t pairs = other_pairs & (other_pairs - 1) ? other_pairs : twice;
    return stud8_value_((twice != 0) + (other_pairs != 0), pairs,
                        stud8_kickers_(ranks ^ pairs, cards));
}

/* The value of the best eight-or-better low in a mask, or 0. */
static inline uint32_t stud8_low_value(uint64_t mask) {
    uint32_t ranks = stud8_ace_low_(stud8_ranks(mask)) & 0xFF, from_fifth = ranks;
    for (int i = 0; i < 4; i++)
        from_fifth &= from_fifth - 1;
    uint32_t low = 0xFF ^ ranks ^ (from_fifth & (from_fifth - 1));
    return low & (0u - (from_fifth != 0));
}

#endif
