/* High and low values of LANES hands at once, with no table and no branch.
 *
 * Each suit is a vector of rank sets. Ands and ors of the four give the ranks held once, twice,
 * three and four times, from which selects choose the major ranks. The minor ranks are what is left
 * once the lowest has been dropped for each card past the fifth. stud8_cards.h has the layouts.
 */
#include "stud8_cards.h"

/* A high value in two halves of 16 bits. */
typedef struct {
    vec upper, lower;
} high_lanes;

static inline vec is_empty(vec ranks) { return v_equal(ranks, v_all(0)); }
static inline vec drop_lowest(vec ranks) { return v_and(ranks, v_add(ranks, v_all(-1))); }
static inline vec ace_low(vec ranks) { return v_or(v_left(ranks, 1), v_right(ranks, 12)); }
static inline vec or_else(vec ranks, vec other) {
    return v_or(ranks, v_and(other, is_empty(ranks)));
}

static inline vec all_ranks(const vec suits[4]) {
    return v_or(v_or(suits[0], suits[1]), v_or(suits[2], suits[3]));
}

static inline vec card_count(const vec suits[4]) {
    return v_add(v_add(v_count(suits[0]), v_count(suits[1])),
                 v_add(v_count(suits[2]), v_count(suits[3])));
}

/* Where the test holds (and so is -1), drops the lowest rank unless it is the only one. */
static inline vec drop_kicker(vec ranks, vec test) {
    return or_else(v_and(ranks, v_add(ranks, test)), ranks);
}

static inline vec straight_top(vec ranks) {
    vec line = ace_low(ranks), runs = v_and(line, v_right(line, 1));
    runs = v_and(v_and(runs, v_right(runs, 2)), v_right(line, 4));
    return v_left(v_without(runs, v_right(runs, 1)), 3);
}

static inline vec category_unless(int category, vec test) {
    return v_without(v_all(category << (STUD8_CATEGORY_SHIFT - 16)), test);
}

/* The highs of hands of `cards` cards, at most seven. */
KERNEL_INLINE high_lanes lanes_high(const vec suits[4], vec cards) {
    vec flush = v_all(0), longest = v_all(0);
    for (int suit = 0; suit < 4; suit++) {
        vec length = v_count(suits[suit]);
        flush = v_or(flush, v_and(suits[suit], v_greater(length, v_all(4))));
        longest = v_max(longest, length);
    }
    vec no_flush = is_empty(flush);

    /* With a flush, the other suits' cards count for nothing. */
    vec ranks = v_or(flush, v_and(all_ranks(suits), no_flush));
    cards = v_select(no_flush, cards, longest);

    vec cd_both = v_and(suits[0], suits[1]), cd_either = v_or(suits[0], suits[1]);
    vec hs_both = v_and(suits[2], suits[3]), hs_either = v_or(suits[2], suits[3]);
    vec twice = v_or(v_or(cd_both, hs_both), v_and(cd_either, hs_either));
    vec thrice = v_or(v_and(cd_both, hs_either), v_and(hs_both, cd_either));
    vec quads = v_and(cd_both, hs_both);
    vec other_pairs = drop_lowest(twice);
    vec no_full_house = v_or(is_empty(thrice), is_empty(other_pairs));

    vec pairs = v_select(is_empty(drop_lowest(other_pairs)), twice, other_pairs);
    vec trips = or_else(drop_lowest(thrice), thrice);
    vec major = v_and(or_else(quads, or_else(trips, pairs)), no_flush);
    vec minor = v_select(v_without(is_empty(quads), no_full_house), twice, ranks);
    minor = drop_kicker(v_xor(minor, major), v_greater(cards, v_all(5)));
    minor = drop_kicker(minor, v_greater(cards, v_all(6)));

    vec straight = straight_top(ranks), no_straight = is_empty(straight);
    major = v_or(straight, v_and(major, no_straight));
    minor = v_and(minor, no_straight);

    vec category = category_unless(STUD8_PAIR, is_empty(twice));
    category = v_max(category, category_unless(STUD8_TWO_PAIR, is_empty(other_pairs)));
    category = v_max(category, category_unless(STUD8_TRIPS, is_empty(thrice)));
    category = v_max(category, category_unless(STUD8_STRAIGHT, no_straight));
    category = v_max(category, category_unless(STUD8_FLUSH, no_flush));
    category = v_max(category, category_unless(STUD8_FULL_HOUSE, no_full_house));
    category = v_max(category, category_unless(STUD8_QUADS, is_empty(quads)));
    category = v_max(category, category_unless(STUD8_STRAIGHT_FLUSH, v_or(no_straight, no_flush)));

    high_lanes high = {v_or(category, v_right(major, 16 - STUD8_MAJOR_SHIFT)),
                       v_or(v_left(major, STUD8_MAJOR_SHIFT), minor)};
    return high;
}

KERNEL_INLINE vec lanes_low(const vec suits[4]) {
    vec ranks = v_and(ace_low(all_ranks(suits)), v_all(0xFF));
    vec from_fifth = drop_lowest(drop_lowest(drop_lowest(drop_lowest(ranks))));
    vec five = v_xor(ranks, drop_lowest(from_fifth));
    return v_without(v_xor(five, v_all(0xFF)), is_empty(from_fifth));
}
