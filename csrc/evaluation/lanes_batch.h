/* The kernels that run over arrays of hands. kernels.h has their contracts. */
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
    high_lanes high = lanes_high(suits, lengths, cards);
    vec upper = v_or(v_left(high.category, STUD8_CATEGORY_SHIFT - 16),
                     v_right(high.major, 16 - STUD8_MAJOR_SHIFT));
    v_store_pairs(highs, upper, v_or(v_left(high.major, STUD8_MAJOR_SHIFT), high.minor));
    v_store_bytes(lows, lanes_low(suits));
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

#define RANK_MASKS(rank) 1ULL << rank, 1ULL << (16 + rank), 1ULL << (32 + rank), 1ULL << (48 + rank)
static const uint64_t mask_of_byte[256] = {
    RANK_MASKS(0),  RANK_MASKS(1),  RANK_MASKS(2),  RANK_MASKS(3), RANK_MASKS(4),
    RANK_MASKS(5),  RANK_MASKS(6),  RANK_MASKS(7),  RANK_MASKS(8), RANK_MASKS(9),
    RANK_MASKS(10), RANK_MASKS(11), RANK_MASKS(12),
};

KERNEL_INLINE void rows_to_masks(const uint8_t *rows, size_t n, int width, uint64_t *masks) {
#ifdef MASKS_AT_ONCE
    for (; n >= MASKS_AT_ONCE + 2; n -= MASKS_AT_ONCE) {
        several_masks(rows, width, masks);
        rows += MASKS_AT_ONCE * width, masks += MASKS_AT_ONCE;
    }
#endif
    for (; n; n--, rows += width) {
        uint64_t mask = 0;
        for (int i = 0; i < width; i++)
            mask |= mask_of_byte[rows[i]];
        *masks++ = mask;
    }
}

static void make_masks(const uint8_t *rows, size_t n, int width, uint64_t *masks) {
    /* A constant width lets the compiler unroll each row. */
    if (width == 7)
        rows_to_masks(rows, n, 7, masks);
    else if (width == 6)
        rows_to_masks(rows, n, 6, masks);
    else
        rows_to_masks(rows, n, 5, masks);
}
