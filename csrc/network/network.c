/* From a view to the odds of each action, with no floating point on the way. */
#include <string.h>

#include "dealing/rng.h"
#include "kinds.h"
#include "odds.h"

static int part_for(const stud8_view *view) {
    return (view->players > 2 ? PARTS / 2 : 0) + view->street - 3;
}

/* Against one rival, a stack for each pressure. Against more, one for each count of wagers. */
static int stack_for(const table_reading *table) {
    if (table->street < 5)
        return 0;
    return table->rivals > 1 ? 5 + table->pressure / 2 : at_most(4, table->pressure);
}

static void run_with(const kernel_table *kernels, const network_part *parts, const stud8_view *view,
                     uint64_t down, network_pass *pass) {
    const network_part *part = &parts[pass->part = part_for(view)];
    table_reading table;
    int count = table_features(view, &table, pass->features);
    count += hand_features(&table, table.shown | down, pass->features + count);
    count += suit_features(&table, table.shown | down, pass->features + count);
    kernels->add_rows(part, part->first_bias, pass->features, count, pass->wide);
    kernels->run_layers(&part->stacks[pass->stack = stack_for(&table)], pass);
    pass->feature_count = count;
}

void network_run(const kernel_table *kernels, const network_part *parts, const stud8_view *view,
                 network_pass *pass) {
    run_with(kernels, parts, view, view->mask, pass);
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
    kernels->run_layers(&part->stacks[pass->stack], pass);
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
    pass.stack = stack_for(&shared.table);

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

void network_sum_table(const kernel_table *kernels, const network_part *parts,
                       const stud8_view *view, summed_table *spot) {
    const network_part *part = &parts[spot->part = part_for(view)];
    summed_rows *rows = &spot->rows;
    rows->count = table_features(view, &spot->table, rows->features);
    kernels->add_rows(part, part->first_bias, rows->features, rows->count, rows->sums);
    spot->stack = stack_for(&spot->table);
}

void network_sum_hands(const kernel_table *kernels, const network_part *parts,
                       const summed_table *spot, const uint64_t *holdings, int count,
                       summed_rows *hands) {
    static const int16_t zeros[WIDE];
    for (summed_rows *hand = hands; hand < hands + count; hand++) {
        uint64_t mask = spot->table.shown | *holdings++;
        hand->count = hand_features(&spot->table, mask, hand->features);
        hand->count += suit_features(&spot->table, mask, hand->features + hand->count);
        kernels->add_rows(&parts[spot->part], zeros, hand->features, hand->count, hand->sums);
    }
}
