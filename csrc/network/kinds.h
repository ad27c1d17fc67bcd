/* Sorts hands and boards into the few kinds that a player would tell apart, and lists features.
 *
 * `ranks` is a set with the deuce at bit 0. `lows` is a set of eight with the ace at bit 0.
 */
#ifndef STUD8_KINDS_H
#define STUD8_KINDS_H

#include <assert.h>
#include <stdbool.h>

#include "simd/bits.h"

enum { RANKS = 13, ALL_RANKS = 0x1FFF, NINE = 7, JACK = 9, ACE = 12 };

/* Features come in groups, numbered one after another in the order in which they are listed. */
typedef struct {
    uint16_t *end;
    int group; /* the number of the next group's first feature */
} feature_list;

/* Starts a group of any number of features, and returns the number of its first. */
static inline int open_group(feature_list *list, int size) { return (list->group += size) - size; }

/* Passes over a group that is listed elsewhere, from the number `first` on. */
static inline void skip_group(feature_list *list, int size, int first) {
    assert(list->group == first);
    list->group = first + size;
}

static inline void turn_on(feature_list *list, int feature) { *list->end++ = (uint16_t)feature; }

static inline void one_of(feature_list *list, int size, int which) {
    turn_on(list, open_group(list, size) + which);
}

static inline void one_of_if(feature_list *list, bool applies, int size, int which) {
    one_of(list, size, which);
    list->end -= !applies;
}

static inline int at_most(int most, int n) { return n < most ? n : most; }

/* The size of a set of ranks: the product spreads its bits one to a nibble, and the next adds. */
static inline int count_ranks(uint32_t ranks) {
    const uint64_t nibbles = UINT64_C(0x111111111111111);
    return (int)((ranks * UINT64_C(0x200040008001) & nibbles) * nibbles >> 56) & 15;
}

/* The highest member of a set of ranks, or 0 if it is empty. */
static inline int top_rank(uint32_t ranks) {
#ifdef __GNUC__
    return 31 - __builtin_clz(ranks | 1);
#else
    for (int shift = 1; shift < 16; shift *= 2)
        ranks |= ranks >> shift;
    return count_ranks(ranks | 1) - 1;
#endif
}

/* Numbers up to 1,023 on a scale of 64 steps, eight to each doubling. */
static inline int log_scale(int n) {
    int shift = top_rank((uint32_t)n >> 3);
    return 8 * shift + (n >> shift);
}

/* Numbers a set of ranks by its highest and its lowest. */
enum { RANK_PAIRS = RANKS * (RANKS + 1) / 2 };
static inline int rank_pair(uint32_t ranks) {
    return top_rank(ranks) * (top_rank(ranks) + 1) / 2 + top_rank((uint32_t)only_lowest(ranks));
}

static inline uint64_t cards_of(uint32_t ranks) { return ranks * UINT64_C(0x0001000100010001); }
static inline uint32_t lows_of(uint64_t mask) { return stud8_ace_low_(stud8_ranks(mask)) & 0xFF; }

/* Undoes stud8_ace_low_. */
static inline uint32_t ace_high(uint32_t line) { return (line >> 1 | line << ACE) & ALL_RANKS; }

/* The `count` lowest members of a set. */
static inline uint32_t lowest_of(uint32_t set, int count) {
    uint32_t rest = set;
    while (count--)
        rest &= rest - 1;
    return set ^ rest;
}

/* The value of the best low that `hidden` more cards could make with these. */
static inline uint32_t best_low_with(uint32_t lows, int hidden) {
    while (hidden--)
        lows |= lows + 1;
    lows = lowest_of(lows & 0xFF, 5);
    return count_ranks(lows) == 5 ? 0xFF ^ lows : 0;
}

static inline int category_of(uint32_t high) { return (int)(high >> STUD8_CATEGORY_SHIFT); }
static inline uint32_t major_of(uint32_t high) { return high >> STUD8_MAJOR_SHIFT & ALL_RANKS; }

/* The rank that names a high: its pair, its top card, and so on. */
static inline int leading_rank(uint32_t high) {
    return top_rank(major_of(high) ? major_of(high) : high & ALL_RANKS);
}

/* Nothing; ace high; four sizes of pair; three of two pair; trips; straight; flush; better. */
enum { HIGH_CLASSES = 13 };
static inline int high_class(uint32_t high) {
    int category = category_of(high), rank = leading_rank(high), ace = rank == ACE;
    int classes[] = {ace, 2 + (rank >= NINE) + (rank > JACK) + ace, 6 + (rank >= NINE) + ace};
    return category < STUD8_TRIPS ? classes[category] : at_most(12, category + 6);
}

/* Four sizes of nothing; each pair; each top pair of two; three sizes of trips, of straight, of
 * flush and of full house; better. */
enum { FINE_HIGH_CLASSES = 4 + RANKS + (RANKS - 1) + 4 * 3 + 1 };
static inline int fine_high_class(uint32_t high) {
    int category = category_of(high), rank = leading_rank(high);
    int classes[] = {rank > JACK ? rank - JACK : 0, 4 + rank, 16 + rank};
    int size = category == STUD8_STRAIGHT ? (rank > 4) + (rank >= NINE)
               : category == STUD8_FLUSH  ? (rank > JACK) + (rank == ACE)
                                          : (rank >= NINE) + (rank == ACE);
    return category < STUD8_TRIPS ? classes[category] : at_most(41, 20 + 3 * category + size);
}

/* How rough a set of lows is: 0 if it is five high or better, and up to 3 for eight high. */
static inline int roughness(uint32_t lows) { return top_rank(lows >> 4); }

/* No draw; two lows; three, smooth or rough; four, and five, by their roughness. */
enum { LOW_CLASSES = 12 };
static inline int low_class(uint32_t best_five) {
    int rough = roughness(best_five);
    int classes[] = {0, 0, 1, 2 + rough / 2, 4 + rough, 8 + rough};
    return classes[count_ranks(best_five)];
}

/* A board with no low card; one; then two, three and four by the roughness of the best three. */
enum { BOARD_LOW_CLASSES = 14 };
static inline int board_low_class(uint32_t lows) {
    int count = count_ranks(lows);
    return count < 2 ? count : 4 * count - 6 + roughness(lowest_of(lows, 3));
}

/* A board's high: nothing; an ace; a low pair; a high pair; aces; two pair; better. */
enum { STRENGTHS = 7 };
static inline int strength_of(uint32_t high) {
    static const uint8_t of_class[HIGH_CLASSES] = {0, 1, 2, 3, 3, 4, 5, 5, 5, 6, 6, 6, 6};
    return of_class[high_class(high)];
}

enum { BOARD_KINDS = 5 * STRENGTHS };
static inline int board_kind(uint64_t board, uint32_t high) {
    return count_ranks(lows_of(board)) * STRENGTHS + strength_of(high);
}

/* The number of cards in a mask's longest suit. `suit` gets all the cards of that suit. */
static inline int longest_suit(uint64_t mask, uint64_t *suit) {
    uint64_t counts = stud8_suit_counts_(mask);
    int best = 0;
    for (int i = 0; i < 4; i++) {
        int tagged = (int)(counts >> 16 * i & 15) << 2 | i;
        best = tagged > best ? tagged : best;
    }
    *suit = (uint64_t)ALL_RANKS << 16 * (best & 3);
    return best >> 2;
}

/* Of the ten straights, with the wheel at bit 0, those that have so many of their ranks. */
typedef struct {
    uint32_t two, three, four;
} straights;

static inline straights straights_of(uint64_t mask) {
    uint32_t line = stud8_ace_low_(stud8_ranks(mask)), one = 0;
    straights with = {0, 0, 0};
    for (int i = 0; i < 5; i++) {
        uint32_t held = line >> i & 0x3FF;
        with.four |= with.three & held;
        with.three |= with.two & held;
        with.two |= one & held;
        one |= held;
    }
    return with;
}

/* How many of a board's cards could be in one flush, and how many in one straight. */
enum { SHAPES = 16 };
static inline int shape_of(uint64_t board, uint64_t *suit) {
    straights with = straights_of(board);
    int suited = longest_suit(board, suit);
    return 4 * (suited - (suited > 0)) + (with.two != 0) + (with.three != 0) + (with.four != 0);
}

#endif
