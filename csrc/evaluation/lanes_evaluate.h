/* High and low values of LANES hands at once, with no table and no branch.
 *
 * Each suit is a vector of rank sets. Ands and ors of the four give the ranks held once, twice,
 * three and four times, from which selects choose the major ranks. The minor ranks are what is left
 * once the lowest has been dropped for each card past the fifth. stud8_cards.h has the layouts.
 */
#include "stud8_cards.h"

/* The ranks held at least so many times, those of a flush, and how many cards that has. Without a
 * flush, `longest` may be the length of any suit. */
typedef struct {
    vec once, twice, thrice, quads, flush, longest;
} rank_sets;

typedef struct {
    vec category, major, minor;
} high_lanes;

static inline test is_empty(vec ranks) { return v_equal(ranks, v_all(0)); }
static inline vec drop_lowest(vec ranks) { return v_and(ranks, v_add(ranks, v_all(-1))); }
static inline vec drop_lowest_where(test t, vec ranks) {
    return v_and(ranks, v_less_one(t, ranks));
}
static inline vec ace_low(vec ranks) { return v_or(v_left(ranks, 1), v_right(ranks, 12)); }

/* `all` where the test holds, and elsewhere `some`, which is a subset of it. */
static inline vec widen_where(test t, vec all, vec some) { return v_or(some, v_where(t, all)); }

static inline vec all_ranks(const vec suits[4]) {
    return v_or(v_or(suits[0], suits[1]), v_or(suits[2], suits[3]));
}

/* Where the test holds, drops the lowest rank unless it is the only one. */
static inline vec drop_kicker(test t, vec ranks) {
    vec rest = drop_lowest_where(t, ranks);
    return widen_where(is_empty(rest), ranks, rest);
}

/* Moved down nine, an ace stands in for the rank below 2345. */
static inline vec straight_top(vec ranks) {
    vec twos = v_and(ranks, v_left(ranks, 1)), fours = v_and(twos, v_left(twos, 2));
    vec fives = v_and(fours, v_or(v_left(ranks, 4), v_right(ranks, 9)));
    return v_without(fives, v_right(fives, 1));
}

KERNEL_INLINE rank_sets sets_of(const vec suits[4], const vec lengths[4]) {
    vec cd_both = v_and(suits[0], suits[1]), cd_either = v_or(suits[0], suits[1]);
    vec hs_both = v_and(suits[2], suits[3]), hs_either = v_or(suits[2], suits[3]);
    vec within = v_or(cd_both, hs_both), across = v_and(cd_either, hs_either), flush = v_all(0);
    for (int suit = 0; suit < 4; suit++)
        flush = v_or(flush, v_where(v_greater(lengths[suit], v_all(4)), suits[suit]));
    vec longest = v_max(v_max(lengths[0], lengths[1]), v_max(lengths[2], lengths[3]));
    return (rank_sets){all_ranks(suits),
                       v_or(within, across),
                       v_and(within, across),
                       v_and(cd_both, hs_both),
                       flush,
                       longest};
}

/* The highs of hands of `cards` cards, at most seven. */
KERNEL_INLINE high_lanes lanes_high(rank_sets sets, vec cards) {
    /* With a flush, the other suits' cards count for nothing. */
    test no_flush = is_empty(sets.flush);
    vec ranks = widen_where(no_flush, sets.once, sets.flush);
    cards = v_max(sets.longest, v_where(no_flush, cards));

    vec twice = sets.twice, thrice = sets.thrice, quads = sets.quads;
    test no_trips = is_empty(thrice), no_quads = is_empty(quads);
    test under_two_pairs = is_empty(drop_lowest(twice));

    /* The ranks held most often all play, but for the lowest of two trips or of three pairs. */
    vec most = widen_where(no_quads, widen_where(no_trips, twice, thrice), quads);
    vec higher = drop_lowest(most);
    vec major = widen_where(is_empty(drop_lowest_where(no_trips, higher)), most, higher);
    major = v_where(no_flush, major);

    test full_house = t_without(no_quads, t_or(no_trips, under_two_pairs));
    vec minor = v_xor(v_select(full_house, twice, ranks), major);
    minor = drop_kicker(v_greater(cards, v_all(5)), minor);
    minor = drop_kicker(v_greater(cards, v_all(6)), minor);

    vec straight = straight_top(ranks);
    test no_straight = is_empty(straight);

    /* The categories are numbered so that a count of pairs is one, and trips make it three times as
     * much. A straight flush is twice a straight. */
    vec pairs = v_less_one(is_empty(twice), v_less_one(under_two_pairs, v_all(STUD8_TWO_PAIR)));
    vec matched = v_add(pairs, v_unless(no_trips, v_add(pairs, pairs)));
    matched = v_or(matched, v_unless(no_quads, v_all(STUD8_QUADS)));
    vec flushed = v_unless(no_flush, v_all(STUD8_STRAIGHT));
    vec run = v_add(flushed, v_unless(no_straight, v_all(STUD8_STRAIGHT)));
    run = v_max(run, v_unless(no_flush, v_all(STUD8_FLUSH)));

    high_lanes high = {v_max(matched, run), v_or(straight, v_where(no_straight, major)),
                       v_where(no_straight, minor)};
    return high;
}

KERNEL_INLINE vec lanes_low(rank_sets sets) {
    vec ranks = v_and(ace_low(sets.once), v_all(0xFF));
    vec from_fifth = drop_lowest(drop_lowest(drop_lowest(drop_lowest(ranks))));
    vec five = v_xor(ranks, drop_lowest(from_fifth));
    return v_unless(is_empty(from_fifth), v_xor(five, v_all(0xFF)));
}
