/* From a view to the odds of each action, with no floating point on the way. */
#include <string.h>

#include "dealing/rng.h"
#include "layers.h"

static const layer_kernels *layers_for(cpu_level level) {
#ifdef CPU_X86_64
    if (level >= LEVEL_AVX2)
        return level == LEVEL_AVX512 ? &layers_avx512 : &layers_avx2;
#endif
    return level == LEVEL_PLAIN ? &layers_plain : &layers_baseline;
}

static int part_for(const stud8_view *view) {
    return (view->players > 2 ? PARTS / 2 : 0) + view->street - 3;
}

void network_run(cpu_level level, const network_part *parts, const stud8_view *view,
                 network_pass *pass) {
    const layer_kernels *layers = layers_for(level);
    const network_part *part = &parts[pass->part = part_for(view)];
    table_reading table;
    int count = table_features(view, &table, pass->features);
    pass->feature_count = count + hand_features(&table, view->mask, pass->features + count);
    layers->add_rows(part, part->first_bias, pass->features, pass->feature_count, pass->wide);
    layers->finish(part, pass);
}

/* A softmax, in steps of a sixteenth of a doubling. Returns the sum of the odds.
 *
 * An action that is RAREST doublings behind the best gets none. Training leaves such odds to every
 * mistake, so as to go on learning about it, and in play they would only cost money. */
static uint32_t odds_of(const int32_t *logits, int choices, uint32_t odds[ACTIONS]) {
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

int network_act(cpu_level level, const network_part *parts, const stud8_view *view,
                uint64_t random) {
    network_pass pass;
    uint32_t odds[ACTIONS];
    int action = 0;
    if (choices_of(view) == 1 << STUD8_CALL)
        return STUD8_CALL;
    network_run(level, parts, view, &pass);
    uint64_t drawn = (random >> 32) * odds_of(pass.outputs, choices_of(view), odds) >> 32;
    while (action < ACTIONS - 1 && drawn >= odds[action])
        drawn -= odds[action++];
    return action;
}

/* The table's rows are added once. Most holdings differ only in suits that don't matter, so the
 * mixes are also remembered, by a 64-bit hash of the hand's features. */
void network_mixes(cpu_level level, const network_part *parts, const stud8_view *view,
                   const uint64_t *holdings, size_t count, float (*mixes)[ACTIONS]) {
    enum { SLOTS = 2048 };
    uint64_t hashes[SLOTS];
    size_t firsts[SLOTS], slots = count > 8 ? SLOTS : 1;
    memset(hashes, 0, slots * sizeof *hashes);

    const layer_kernels *layers = layers_for(level);
    const network_part *part = &parts[part_for(view)];
    table_reading table;
    network_pass pass;
    int16_t shared[WIDE];
    int size = table_features(view, &table, pass.features);
    layers->add_rows(part, part->first_bias, pass.features, size, shared);

    for (size_t i = 0; i < count; i++) {
        uint64_t hash = 0;
        size = hand_features(&table, table.shown | holdings[i], pass.features);
        for (int n = 0; n < size; n++)
            hash += rng_mix(RNG_GAMMA + pass.features[n]);
        size_t slot = (size_t)hash & (slots - 1);
        hash |= 1; /* 0 is an empty slot */
        if (hashes[slot] == hash) {
            memcpy(mixes[i], mixes[firsts[slot]], sizeof *mixes);
            continue;
        }
        hashes[slot] = hash, firsts[slot] = i;

        uint32_t odds[ACTIONS];
        layers->add_rows(part, shared, pass.features, size, pass.wide);
        layers->finish(part, &pass);
        float total = (float)odds_of(pass.outputs, choices_of(view), odds);
        for (int action = 0; action < ACTIONS; action++)
            mixes[i][action] = (float)odds[action] / total;
    }
}
