/* From logits to the mix that is played. */
#ifndef STUD8_ODDS_H
#define STUD8_ODDS_H

#include "network.h"

/* A softmax, in steps of a sixteenth of a doubling. Returns the sum of the odds.
 *
 * An action that is RAREST doublings behind the best gets none. Training leaves such odds to every
 * mistake, so as to go on learning about it, and in play they would only cost money. */
static inline uint32_t odds_of(const int32_t *logits, int choices, uint32_t odds[ACTIONS]) {
    enum { STEP_SHIFT = 2 * ONE_SHIFT - 6, RAREST = 6 };
    static const uint16_t halving[16] = {32768, 31379, 30048, 28774, 27554, 26386, 25268, 24196,
                                         23170, 22188, 21247, 20347, 19484, 18658, 17867, 17109};
    int32_t best = INT32_MIN;
    uint32_t total = 0;
    for (int action = 0; action < ACTIONS; action++)
        if (choices >> action & 1 && logits[action] > best)
            best = logits[action];
    for (int action = 0; action < ACTIONS; action++) {
        uint32_t steps = ((uint32_t)best - (uint32_t)logits[action]) >> STEP_SHIFT;
        bool played = choices >> action & 1 && steps < 16 * RAREST;
        total += odds[action] = played ? halving[steps % 16] >> steps / 16 : 0;
    }
    return total;
}

static inline void write_mix(const network_pass *pass, int choices, float mix[ACTIONS]) {
    uint32_t odds[ACTIONS];
    float total = (float)odds_of(pass->outputs, choices, odds);
    for (int action = 0; action < ACTIONS; action++)
        mix[action] = (float)odds[action] / total;
}

#endif
