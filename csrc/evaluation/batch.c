#include "batch.h"

#include <string.h>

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

/* The masks of `n` rows: in place if they lie as the kernels need them, or else in `buffer`. */
static const uint64_t *block_masks(const kernel_table *kernels, const batch *hands, size_t start,
                                   size_t n, uint64_t buffer[BLOCK]) {
    const char *first = hands->data + (ptrdiff_t)start * hands->row_stride;
    if (hands->width == 0) {
        if (hands->row_stride == sizeof *buffer && (uintptr_t)first % sizeof *buffer == 0)
            return (const uint64_t *)first;
        for (size_t row = 0; row < n; row++)
            memcpy(&buffer[row], first + (ptrdiff_t)row * hands->row_stride, sizeof *buffer);
    } else if (hands->item_size == 1 && hands->item_stride == 1 &&
               hands->row_stride == hands->width) {
        kernels->make_masks((const uint8_t *)first, n, hands->width, buffer);
    } else {
        uint8_t cards[BLOCK * 7];
        pack_cards(hands, first, n, cards);
        kernels->make_masks(cards, n, hands->width, buffer);
    }
    return buffer;
}

ptrdiff_t batch_evaluate(const kernel_table *kernels, const batch *hands, uint32_t *highs,
                         uint8_t *lows) {
    int fewest = hands->width ? hands->width : 1;
    for (size_t start = 0; start < hands->rows; start += BLOCK) {
        _Alignas(64) uint64_t buffer[BLOCK];
        size_t n = hands->rows - start < BLOCK ? hands->rows - start : BLOCK;
        const uint64_t *masks = block_masks(kernels, hands, start, n, buffer);
        if (highs ? kernels->evaluate_masks(masks, n, fewest, highs + start, lows + start)
                  : kernels->check_masks(masks, n, fewest))
            continue;
        size_t row = 0;
        while (row + 1 < n && kernels->check_masks(masks + row, 1, fewest))
            row++;
        return (ptrdiff_t)(start + row);
    }
    return -1;
}
