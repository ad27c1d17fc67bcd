/* The kernels that run over arrays of masks. kernels.h has their contracts. */
#include <string.h>

KERNEL_INLINE vec count_cards(const vec suits[4], vec lengths[4]) {
    for (int suit = 0; suit < 4; suit++)
        lengths[suit] = v_count(suits[suit]);
    return v_add(v_add(lengths[0], lengths[1]), v_add(lengths[2], lengths[3]));
}

/* Nonzero where a mask has a bit that is no card, or too few or too many cards. */
static inline vec faults(const vec suits[4], vec cards, int fewest) {
    vec miscounted = v_excess(v_subtract(cards, v_all(fewest)), v_all(7 - fewest));
    return v_or(miscounted, v_right(all_ranks(suits), 13));
}

/* Fills a vector from the `n` masks at the end of an array, repeating the last. */
static inline void pad_masks(const uint64_t *masks, size_t n, uint64_t padded[LANES]) {
    for (size_t i = 0; i < LANES; i++)
        padded[i] = masks[i < n ? i : n - 1];
}

KERNEL_INLINE void store_highs(uint32_t *highs, high_lanes high) {
    vec upper = v_or(v_left(high.category, STUD8_CATEGORY_SHIFT - 16),
                     v_right(high.major, 16 - STUD8_MAJOR_SHIFT));
    v_store_pairs(highs, upper, v_or(v_left(high.major, STUD8_MAJOR_SHIFT), high.minor));
}

KERNEL_INLINE vec check_lanes(const uint64_t *masks, int fewest) {
    vec suits[4], lengths[4];
    v_load_suits(masks, suits);
    return faults(suits, count_cards(suits, lengths), fewest);
}

KERNEL_INLINE vec evaluate_lanes(const uint64_t *masks, int fewest, uint32_t *highs,
                                 uint8_t *lows) {
    vec suits[4], lengths[4];
    v_load_suits(masks, suits);
    vec cards = count_cards(suits, lengths);
    rank_sets sets = sets_of(suits, lengths);
    store_highs(highs, lanes_high(sets, cards));
    v_store_bytes(lows, lanes_low(sets));
    return faults(suits, cards, fewest);
}

static bool check_masks(const uint64_t *masks, size_t n, int fewest) {
    vec found = v_all(0);
    for (; n >= LANES; n -= LANES, masks += LANES)
        found = v_or(found, check_lanes(masks, fewest));
    if (n) {
        uint64_t padded[LANES];
        pad_masks(masks, n, padded);
        found = v_or(found, check_lanes(padded, fewest));
    }
    return !v_any(found);
}

static bool evaluate_masks(const uint64_t *masks, size_t n, int fewest, uint32_t *highs,
                           uint8_t *lows) {
    vec found = v_all(0);
    for (; n >= LANES; n -= LANES, masks += LANES, highs += LANES, lows += LANES)
        found = v_or(found, evaluate_lanes(masks, fewest, highs, lows));
    if (n) {
        uint64_t padded[LANES];
        uint32_t last_highs[LANES];
        uint8_t last_lows[LANES];
        pad_masks(masks, n, padded);
        found = v_or(found, evaluate_lanes(padded, fewest, last_highs, last_lows));
        memcpy(highs, last_highs, n * sizeof *highs);
        memcpy(lows, last_lows, n);
    }
    return !v_any(found);
}
