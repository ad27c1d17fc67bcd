/* The features that depend on the down cards: the hand, its outs, and how it meets the boards. */
#include "features.h"
#include "kinds.h"

/* The groups of suit_features, which lie among the hand's. */
enum { SUIT_BLOCKERS = 3606, FLUSH_DRAWS = 3722 };

typedef struct {
    uint64_t mask, dead; /* the dead cards are the others' up cards */
    uint32_t high, lows; /* the lows are its best five at most */
    int high_class, low_class;
} holding;

static inline void list_cards(feature_list *list, const table_reading *table, const holding *hand) {
    int ranks = open_group(list, 4 * RANKS);
    uint64_t down = hand->mask & ~table->shown;
    uint32_t down_ranks = stud8_ranks(down);
    for (uint32_t rest = down_ranks; rest; rest &= rest - 1) {
        int rank = lowest_bit(rest);
        uint64_t held = hand->mask >> rank & cards_of(1);
        turn_on(list, ranks + 4 * rank + (int)(held * cards_of(1) >> 48) - 1);
    }
    one_of_if(list, table->street < 7 && down, RANK_PAIRS, rank_pair(down_ranks));

    int category = category_of(hand->high), leader = leading_rank(hand->high);
    uint32_t others = category == STUD8_TWO_PAIR ? major_of(hand->high) : hand->high & ALL_RANKS;
    one_of(list, 9 * RANKS, category * RANKS + leader);
    one_of_if(list, category < STUD8_TRIPS, 3 * RANKS,
              category * RANKS + top_rank(others & ~(1u << leader)));
    one_of(list, 256, (int)hand->lows);
    one_of(list, HIGH_CLASSES * LOW_CLASSES, hand->high_class * LOW_CLASSES + hand->low_class);
    one_of(list, HIGH_CLASSES * 6, hand->high_class * 6 + table->pressure);
    one_of(list, LOW_CLASSES * 6, hand->low_class * 6 + table->pressure);
}

static inline void list_rivalry(feature_list *list, const table_reading *table,
                                const holding *hand) {
    int category = at_most(3, category_of(hand->high)), leader = leading_rank(hand->high);
    int over = count_ranks(stud8_ranks(table->rival_board) >> leader >> 1);
    int door = (leader >= table->rival_door) + (leader > table->rival_door);
    one_of(list, HIGH_CLASSES * STRENGTHS * 2,
           (hand->high_class * STRENGTHS + table->rival_strength) * 2 +
               (hand->high > table->rival_high));
    one_of(list, 4 * 5 * 3, (category * 5 + over) * 3 + door);
    one_of(list, LOW_CLASSES * BOARD_LOW_CLASSES,
           hand->low_class * BOARD_LOW_CLASSES + table->rival_low_class);

    uint32_t low = 0xFF ^ hand->lows;
    int safety = (low >= table->best_low) + (low > table->best_low) + (table->best_low == 0);
    one_of_if(list, count_ranks(hand->lows) == 5, 8, 2 * safety + (low >= table->rival_low));

    int over_all = at_most(2, count_ranks(table->rivals_ranks >> leader >> 1));
    one_of_if(list, table->rivals > 1, HIGH_CLASSES * 6,
              hand->high_class * 6 + 2 * over_all + (hand->high > table->best_high));
    one_of_if(list, table->rivals > 1, LOW_CLASSES * 4,
              hand->low_class * 4 + at_most(3, table->low_boards));
}

/* The cards in sight that the rival would like to hold: lows and pairs. */
static inline void list_blockers(feature_list *list, const table_reading *table,
                                 const holding *hand) {
    uint64_t board = table->rival_board, seen = (hand->mask | hand->dead) & ~board;
    uint32_t lows = lows_of(board), door = 1u << table->rival_door;
    int wanted = stud8_count(seen & cards_of(ace_high(0xFF ^ lows)));
    int doors = stud8_count(seen & cards_of(door));
    int others = stud8_count(seen & cards_of(stud8_ranks(board) & ~door));
    one_of_if(list, lows, 4 * 14, 14 * (count_ranks(lows) - 1) + at_most(13, wanted));
    one_of(list, 4 * 5, 5 * at_most(3, doors) + at_most(4, others));
    skip_group(list, 2 * 7, SUIT_BLOCKERS);
}

/* What the hand draws to, and how many of the cards for it are dead. */
static inline void list_draws(feature_list *list, const holding *hand) {
    uint32_t ranks = stud8_ranks(hand->mask), paired = major_of(hand->high);
    int lows = count_ranks(hand->lows), category = category_of(hand->high);
    int dead_lows = stud8_count(hand->dead & cards_of(ace_high(0xFF ^ hand->lows)));
    one_of_if(list, lows >= 2 && lows < 5, 3 * 10, 10 * (lows - 2) + at_most(9, dead_lows));

    int dead_pairs = at_most(2, stud8_count(hand->dead & cards_of(paired)));
    int dead_kickers = at_most(5, stud8_count(hand->dead & cards_of(ranks & ~paired)));
    one_of_if(list, category <= STUD8_TRIPS, 4 * 3 * 6,
              (category * 3 + dead_pairs) * 6 + dead_kickers);
    skip_group(list, 2 * 6 * 2, FLUSH_DRAWS);

    straights with = straights_of(hand->mask);
    uint32_t spans = with.four | with.four << 1;
    spans |= spans << 2 | with.four << 4;
    int outs = stud8_count(cards_of(ace_high(spans) & ~ranks) & ~hand->dead);
    one_of_if(list, with.three && category < STUD8_STRAIGHT, 4 + 10,
              with.four ? 4 + at_most(9, outs) : at_most(4, count_ranks(with.three)) - 1);
}

/* The hand against what the rival shows, and against what it shows itself. */
static inline void list_standing(feature_list *list, const table_reading *table,
                                 const holding *hand) {
    int fine = fine_high_class(hand->high);
    one_of(list, FINE_HIGH_CLASSES * STRENGTHS, fine * STRENGTHS + table->rival_strength);
    one_of(list, FINE_HIGH_CLASSES * STRENGTHS, fine * STRENGTHS + table->own_strength);
    one_of(list, HIGH_CLASSES * SHAPES, hand->high_class * SHAPES + table->rival_shape);
    one_of(list, LOW_CLASSES * BOARD_LOW_CLASSES,
           hand->low_class * BOARD_LOW_CLASSES + table->own_low_class);

    /* Against an open pair: both of the hand's ranks, and the kickers that could pair above it. */
    uint32_t pairs = major_of(hand->high), open = major_of(table->rival_high);
    int leader = leading_rank(hand->high), second = top_rank(pairs & ~(1u << leader));
    int his = top_rank(open), category = at_most(3, category_of(hand->high));
    int order = 3 * ((leader >= his) + (leader > his)) + (second >= his) + (second > his);
    int over = count_ranks((stud8_ranks(table->rival_board) & ~open) >> leader >> 1);
    one_of_if(list, open, 4 * 9 * 4, (category * 9 + order) * 4 + at_most(3, over));
}

static inline int triples_of(int cards) { return cards * (cards - 1) * (cards - 2) / 6; }

/* Of the sets of three unseen cards, the share in 1,023ths, rounded up, that give a board a better
 * low than the hand has.
 *
 * It goes through the sets of up to three low ranks that the board lacks, and counts the ways to
 * hold just those, among blanks. Of two sets of five lows, the smaller number wins. */
static inline int low_threat(uint64_t board, const holding *hand) {
    uint32_t shown = lows_of(board), ranks[8];
    int needed = 5 - count_ranks(shown), live[8], count = 0, ways = 0;
    if (needed > 3)
        return 0;
    uint64_t unseen = STUD8_ALL_CARDS & ~(hand->mask | hand->dead);
    uint32_t own = count_ranks(hand->lows) == 5 ? hand->lows : 0x100;
    int all = stud8_count(unseen), blanks = all;
    for (uint32_t rest = 0xFF ^ shown; rest; rest &= rest - 1, count++) {
        ranks[count] = (uint32_t)only_lowest(rest);
        blanks -= live[count] = stud8_count(unseen & cards_of(ace_high(ranks[count])));
    }
    for (int a = 0; a < count; a++) {
        uint32_t one = shown | ranks[a];
        if (needed == 1 && one < own)
            ways += triples_of(live[a] + blanks) - triples_of(blanks);
        for (int b = a + 1; b < count; b++) {
            uint32_t two = one | ranks[b];
            int both = live[a] * live[b];
            if (needed <= 2 && lowest_of(two, 5) < own)
                ways += both * blanks + both * (live[a] + live[b] - 2) / 2;
            for (int c = b + 1; c < count; c++)
                ways += lowest_of(two | ranks[c], 5) < own ? both * live[c] : 0;
        }
    }
    return ways ? (1023 * ways - 1) / triples_of(all) + 1 : 0;
}

/* How likely the rival is to take the low half. With a made low, a threat of 0 is a lock. */
static inline void list_low_threat(feature_list *list, const table_reading *table,
                                   const holding *hand) {
    int threat = low_threat(table->rival_board, hand), lows = count_ranks(hand->lows);
    int step = threat ? at_most(15, 1 + log_scale(threat) / 4) : 0; /* two to a doubling */
    int own = lows == 5 ? 2 : lows == 4 && table->street < 7;
    int shown = count_ranks(lows_of(table->rival_board));
    one_of(list, 3 * 3 * 16, (own * 3 + (shown > 2) + (shown > 3)) * 16 + step);
    int rough = (step > 0) + (step > 6) + (step > 9) + (step > 11) + (step > 13);
    one_of(list, 3 * 6 * HIGH_CLASSES * 2,
           ((own * 6 + rough) * HIGH_CLASSES + hand->high_class) * 2 +
               (hand->high > table->rival_high));
}

int hand_features(const table_reading *table, uint64_t mask, uint16_t *features) {
    feature_list list = {features, HAND_FEATURES};
    holding hand = {.mask = mask, .dead = table->up_mask & ~mask};
    hand.high = stud8_high_value(mask);
    hand.lows = lowest_of(lows_of(mask), 5);
    hand.high_class = high_class(hand.high);
    hand.low_class = low_class(hand.lows);

    list_cards(&list, table, &hand);
    list_rivalry(&list, table, &hand);
    list_blockers(&list, table, &hand);
    if (table->street < 7) {
        list_draws(&list, &hand);
        assert(list.group == LATE_TABLE_FEATURES);
    }
    if (table->street >= 5) {
        list.group = LATE_HAND_FEATURES;
        list_standing(&list, table, &hand);
    }
    if (table->street >= 6) {
        list_low_threat(&list, table, &hand);
        assert(list.group == FEATURES);
    }
    return (int)(list.end - features);
}

int suit_features(const table_reading *table, uint64_t mask, uint16_t *features) {
    feature_list list = {features, 0};
    if (table->rival_suit) {
        int shown = stud8_count(table->rival_board & table->rival_suit);
        int seen = stud8_count((mask | table->up_mask) & ~table->rival_board & table->rival_suit);
        turn_on(&list, SUIT_BLOCKERS + 7 * (shown - 3) + at_most(6, seen));
    }
    if (table->street < 7) {
        uint64_t suit;
        int suited = longest_suit(mask, &suit), ace = (mask & suit & cards_of(1 << ACE)) != 0;
        int dead = at_most(5, stud8_count(table->up_mask & ~mask & suit));
        list.group = FLUSH_DRAWS;
        one_of_if(&list, suited == 3 || suited == 4, 2 * 6 * 2,
                  ((suited - 3) * 6 + dead) * 2 + ace);
    }
    return (int)(list.end - features);
}
