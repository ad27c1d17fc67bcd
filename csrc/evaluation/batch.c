#include "batch.h"

#include <string.h>

#include "dealing/deck.h"

enum { BLOCK = 1024 }; /* rows: a block's cards and masks stay in the first-level cache */

/* Read as unsigned, a negative number is as far from being a card as a huge one. */
#define NARROW(type)                                                                               \
    for (size_t row = 0; row < n; row++)                                                           \
        for (int i = 0; i < width; i++) {                                                          \
            type item;                                                                             \
            memcpy(&item, first + (ptrdiff_t)row * row_stride + i * item_stride, sizeof item);     \
            *cards++ = (uint8_t)(item < 64 ? item : 64);                                           \
        }

static void pack_cards(const batch *hands, const char *first, size_t n, uint8_t *cards) {
    ptrdiff_t row_stride = hands->row_stride, item_stride = hands->item_stride;
    int width = hands->width;
    if (hands->item_size == 1)
        NARROW(uint8_t)
    else if (hands->item_size == 2)
        NARROW(uint16_t)
    else if (hands->item_size == 4)
        NARROW(uint32_t)
    else
        NARROW(uint64_t)
}

/* A row with a repeated card, or with a number that is no card, gives a mask of too few cards. */
KERNEL_INLINE void make_masks(const uint8_t *rows, size_t n, int width, uint64_t *masks) {
    for (; n; n--, rows += width) {
        uint64_t mask = 0;
        for (int i = 0; i < width; i++)
            mask |= known_card_mask(rows[i]);
        *masks++ = mask;
    }
}

/* The next three write the values of `n` rows, and return how many come before any bad one. */
static size_t from_masks(const kernel_table *kernels, const uint64_t *masks, size_t n, int fewest,
                         uint32_t *highs, uint8_t *lows) {
    if (highs ? kernels->evaluate_masks(masks, n, fewest, highs, lows)
              : kernels->check_masks(masks, n, fewest))
        return n;
    size_t row = 0;
    while (row + 1 < n && kernels->check_masks(masks + row, 1, fewest))
        row++;
    return row;
}

static size_t block_of_masks(const kernel_table *kernels, const batch *hands, size_t start,
                             size_t n, uint32_t *highs, uint8_t *lows) {
    const char *first = hands->data + (ptrdiff_t)start * hands->row_stride;
    _Alignas(64) uint64_t masks[BLOCK];
    if (hands->row_stride == sizeof *masks && (uintptr_t)first % sizeof *masks == 0)
        return from_masks(kernels, (const uint64_t *)first, n, 1, highs, lows);
    for (size_t row = 0; row < n; row++)
        memcpy(&masks[row], first + (ptrdiff_t)row * hands->row_stride, sizeof *masks);
    return from_masks(kernels, masks, n, 1, highs, lows);
}

static size_t block_of_cards(const kernel_table *kernels, const batch *hands, size_t start,
                             size_t n, uint32_t *highs, uint8_t *lows) {
    const char *first = hands->data + (ptrdiff_t)start * hands->row_stride;
    const uint8_t *cards = (const uint8_t *)first;
    uint8_t packed[BLOCK * 7];
    int width = hands->width;
    bool is_packed = hands->item_size == 1 && hands->item_stride == 1 && hands->row_stride == width;
    if (!is_packed) {
        pack_cards(hands, first, n, packed);
        cards = packed;
    }
    size_t done = kernels->evaluate_rows ? kernels->evaluate_rows(cards, n, width, highs, lows) : 0;

    /* Masks serve for whatever is left. */
    _Alignas(64) uint64_t masks[BLOCK];
    cards += done * (size_t)width;
    if (width == 7) /* a constant lets the compiler unroll each row */
        make_masks(cards, n - done, 7, masks);
    else
        make_masks(cards, n - done, width, masks);
    if (highs)
        highs += done, lows += done;
    return done + from_masks(kernels, masks, n - done, width, highs, lows);
}

ptrdiff_t batch_evaluate(const kernel_table *kernels, const batch *hands, uint32_t *highs,
                         uint8_t *lows) {
    for (size_t start = 0; start < hands->rows; start += BLOCK) {
        size_t n = hands->rows - start < BLOCK ? hands->rows - start : BLOCK;
        size_t good =
            (hands->width ? block_of_cards : block_of_masks)(kernels, hands, start, n, highs, lows);
        if (good < n)
            return (ptrdiff_t)(start + good);
        if (highs)
            highs += n, lows += n;
    }
    return -1;
}
