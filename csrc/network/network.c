/* From a view to the odds of each action, with no floating point on the way. */
#include <string.h>

#include "dealing/rng.h"
#include "kinds.h"
#include "network.h"

static int part_for(const stud8_view *view) {
    return (view->players > 2 ? PARTS / 2 : 0) + view->street - 3;
}

static void run_with(const kernel_table *kernels, const network_part *parts, const stud8_view *view,
                     uint64_t down, network_pass *pass) {
    const network_part *part = &parts[pass->part = part_for(view)];
    table_reading table;
    int count = table_features(view, &table, pass->features);
    count += hand_features(&table, table.shown | down, pass->features + count);
    count += suit_features(&table, table.shown | down, pass->features + count);
    kernels->add_rows(part, part->first_bias, pass->features, count, pass->wide);
    kernels->run_layers(part, pass);
    pass->feature_count = count;
}

void network_run(const kernel_table *kernels, const network_part *parts, const stud8_view *view,
                 network_pass *pass) {
    run_with(kernels, parts, view, view->mask, pass);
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

int network_act(const kernel_table *kernels, const network_part *parts, const stud8_view *view,
                uint64_t random) {
    network_pass pass;
    uint32_t odds[ACTIONS];
    int action = 0;
    if (choices_of(view) == 1 << STUD8_CALL)
        return STUD8_CALL;
    network_run(kernels, parts, view, &pass);
    uint64_t drawn = (random >> 32) * odds_of(pass.outputs, choices_of(view), odds) >> 32;
    while (action < ACTIONS - 1 && drawn >= odds[action])
        drawn -= odds[action++];
    return action;
}

static void write_mix(const network_pass *pass, int choices, float mix[ACTIONS]) {
    uint32_t odds[ACTIONS];
    float total = (float)odds_of(pass->outputs, choices, odds);
    for (int action = 0; action < ACTIONS; action++)
        mix[action] = (float)odds[action] / total;
}

/* The first layer's sums that holdings share: the table's, and on top of those the hand's, for the
 * last holding that had each highest and lowest rank. */
typedef struct {
    _Alignas(64) int16_t of_table[WIDE], of_hands[RANK_PAIRS][WIDE];
    uint64_t keys[RANK_PAIRS];
    table_reading table;
} shared_sums;

static void run_shared(const kernel_table *kernels, const network_part *part, shared_sums *shared,
                       uint64_t holding, uint64_t hand_key, network_pass *pass) {
    uint64_t mask = shared->table.shown | holding;
    int pair = rank_pair(stud8_ranks(holding));
    if (shared->keys[pair] != hand_key) {
        int count = hand_features(&shared->table, mask, pass->features);
        kernels->add_rows(part, shared->of_table, pass->features, count, shared->of_hands[pair]);
        shared->keys[pair] = hand_key;
    }
    int count = suit_features(&shared->table, mask, pass->features);
    kernels->add_rows(part, shared->of_hands[pair], pass->features, count, pass->wide);
    kernels->run_layers(part, pass);
}

/* Most holdings differ only in suits that don't matter. So a hash table has the first holding with
 * each key, and only that one goes through the network. */
void network_mixes(const kernel_table *kernels, const network_part *parts, const stud8_view *view,
                   const uint64_t *holdings, size_t count, float (*mixes)[ACTIONS]) {
    enum { MOST_SLOTS = 4096 };
    const uint64_t empty = UINT64_MAX;
    _Alignas(64) network_pass pass;
    if (count == 1) {
        run_with(kernels, parts, view, *holdings, &pass);
        write_mix(&pass, choices_of(view), *mixes);
        return;
    }
    const network_part *part = &parts[part_for(view)];
    shared_sums shared;
    int size = table_features(view, &shared.table, pass.features);
    kernels->add_rows(part, part->first_bias, pass.features, size, shared.of_table);
    memset(shared.keys, 0xFF, sizeof shared.keys);

    holding_keys keys;
    uint64_t known[MOST_SLOTS];
    const float *firsts[MOST_SLOTS];
    size_t slots = 8, room = 0;
    while (slots < 2 * count && slots < MOST_SLOTS)
        slots *= 2;
    for (size_t i = 0; i < count; i++) {
        size_t at = i % KEYS_AT_ONCE;
        if (at == 0)
            kernels->key_holdings(&shared.table, holdings + i,
                                  count - i < KEYS_AT_ONCE ? count - i : KEYS_AT_ONCE, &keys);
        if (room == 0) {
            memset(known, 0xFF, slots * sizeof *known);
            room = slots / 4 * 3;
        }
        uint64_t key = (uint64_t)keys.ranks[at] << 32 | keys.suits[at];
        size_t slot = (size_t)((key ^ key >> 29) * RNG_GAMMA >> 52) & (slots - 1);
        while (known[slot] != key && known[slot] != empty)
            slot = (slot + 1) & (slots - 1);
        if (known[slot] == key) {
            memcpy(mixes[i], firsts[slot], sizeof *mixes);
        } else {
            known[slot] = key, firsts[slot] = mixes[i], room--;
            run_shared(kernels, part, &shared, holdings[i], key >> 16, &pass);
            write_mix(&pass, choices_of(view), mixes[i]);
        }
    }
}
