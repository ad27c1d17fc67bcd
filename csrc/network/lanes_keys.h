/* Sorts holdings by what the features can tell of them. kernels.h has the contract. */
#include "network.h"

/* Each suit gets a tag: its length and its number, which choose the longest as longest_suit does,
 * and then how many of it are dead and whether the hand has its ace. */
enum { TAG_DEAD = 1, TAG_SUIT = 5, TAG_LENGTH = 7 };

KERNEL_INLINE void key_lanes(const table_reading *table, const uint64_t *holdings, uint32_t *ranks,
                             uint32_t *suits) {
    uint64_t dead = stud8_suit_counts_(table->up_mask & ~table->shown);
    vec down[4], hand[4], lengths[4], longest = v_all(0), blockers = v_all(0);
    v_load_suits(holdings, down);
    for (int suit = 0; suit < 4; suit++) {
        hand[suit] = v_or(down[suit], v_all((uint16_t)(table->shown >> 16 * suit)));
        lengths[suit] = v_count(hand[suit]);
        vec tag = v_all(suit << TAG_SUIT | (uint16_t)(dead >> 16 * suit) << TAG_DEAD);
        tag = v_or(tag, v_or(v_left(lengths[suit], TAG_LENGTH), v_right(hand[suit], 12)));
        longest = v_max(longest, tag);
        vec wanted = v_all((uint16_t)(table->rival_suit >> 16 * suit));
        blockers = v_or(blockers, v_and(down[suit], wanted));
    }
    int fewest = table->street < 7 ? 3 : 8; /* for a draw */
    test draws = v_greater(longest, v_all((fewest << TAG_LENGTH) - 1));
    vec draw = v_where(draws, v_without(longest, v_all(3 << TAG_SUIT)));
    rank_sets held = sets_of(down, lengths);
    v_store_pairs(ranks, held.once, held.twice);
    v_store_pairs(suits, sets_of(hand, lengths).flush, v_or(v_left(draw, 2), v_count(blockers)));
}

static void key_holdings(const table_reading *restrict table, const uint64_t *holdings, size_t n,
                         holding_keys *keys) {
    for (size_t i = 0; i < n; i += LANES) {
        uint64_t padded[LANES];
        if (n - i < LANES)
            pad_masks(holdings + i, n - i, padded);
        key_lanes(table, n - i < LANES ? padded : holdings + i, keys->ranks + i, keys->suits + i);
    }
}
