/* The value of a board. It is asked for on every street, and four cards make no straight, flush or
 * full house, so it gets a shorter path than stud8_high_value, with the same result. */
#ifndef STUD8_BOARDS_H
#define STUD8_BOARDS_H

#include "stud8_cards.h"

static inline uint32_t board_value(uint64_t mask) {
    /* Each of these holds two sets of ranks: clubs with hearts, and diamonds with spades. */
    uint32_t both = (uint32_t)(mask & mask >> 32), either = (uint32_t)(mask | mask >> 32);
    if (both & (either << 16 | either >> 16))
        return stud8_high_value(mask); /* trips or quads */
    uint32_t ranks = (either | either >> 16) & 0x1FFF;
    uint32_t pairs = (both | both >> 16 | (either & either >> 16)) & 0x1FFF;
    return stud8_value_((pairs != 0) + ((pairs & (pairs - 1)) != 0), pairs, ranks ^ pairs);
}

#endif
