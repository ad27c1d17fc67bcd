#include "sampler.h"

#include "dealing/seats.h"
#include "vector/bits.h"

static void add_row(trial_plan *plan, int owners) {
    for (int player = 0; player < plan->players; player++)
        if (has(owners, player))
            plan->hands[player].rows[plan->hands[player].row_count++] = (uint8_t)plan->rows;
    plan->rows++;
}

static trial_plan plan_trials(const matchup *table) {
    trial_plan plan = {.players = table->players};
    plan.known_rows = plan.rows = stud8_count(table->gone);
    for (int i = 0; i < table->holding_count; i++)
        for (int card = 0; card < table->holdings[i].size; card++)
            add_row(&plan, table->holdings[i].owners);
    plan.chosen_rows = plan.rows;
    if (table->deal_community)
        add_row(&plan, just(table->players) - 1);
    for (int player = 0; player < table->players; player++) {
        plan.hands[player].known = table->known[player];
        while (stud8_count(table->known[player]) + plan.hands[player].row_count < 7)
            add_row(&plan, just(player));
    }
    return plan;
}

static void write_known_rows(uint64_t gone, uint16_t rows[][TRIAL_PAIRS]) {
    for (int card = STUD8_DECK_SIZE - 1, row = 0; card >= 0; card--)
        if (gone & stud8_card_mask(card)) {
            for (int pair = 0; pair < TRIAL_PAIRS; pair++)
                rows[row][pair] = (uint16_t)(card << 8 | card);
            row++;
        }
}

static void write_chosen_rows(const matchup *table, rng_stream *stream,
                              uint16_t rows[][TRIAL_PAIRS]) {
    int count = table->holding_count;
    for (int pair = 0; pair < TRIAL_PAIRS; pair++) {
        uint64_t drawn[2][MAX_HOLDINGS];
        for (int done = 0; done < 2;)
            done += try_holdings(table->holdings, count, stream, drawn[done]) == count;
        for (int i = 0, row = 0; i < count; i++)
            for (uint64_t a = drawn[0][i], b = drawn[1][i]; a; a &= a - 1, b &= b - 1)
                rows[row++][pair] = (uint16_t)(lowest_card(b) << 8 | lowest_card(a));
    }
}

void sample_trials(const kernel_table *kernels, const matchup *table, uint64_t seed,
                   uint64_t first_block, uint64_t trials, uint64_t *outcomes, uint64_t *lows_made) {
    trial_plan plan = plan_trials(table);
    trial_block block;
    write_known_rows(table->gone, block.rows);
    for (uint64_t number = first_block; trials; number++) {
        /* Ranges use any number of words, so a block jumps to a random point of the cycle. */
        rng_stream stream = {rng_peek(rng_open(seed, RNG_FOR_EQUITY, number), 0)};
        if (table->holding_count)
            write_chosen_rows(table, &stream, block.rows + plan.known_rows);
        kernels->play_trials(&plan, &block, &stream);

        int count = trials < TRIAL_BLOCK ? (int)trials : TRIAL_BLOCK;
        for (int trial = 0; trial < count; trial++)
            outcomes[block.winners[trial]]++;
        for (int player = 0; player < plan.players; player++) {
            uint16_t lows = 0;
            for (int trial = 0; trial < count; trial++)
                lows += block.made_low[player][trial];
            lows_made[player] += lows;
        }
        trials -= (uint64_t)count;
    }
}

int sample_shares(const kernel_table *kernels, const matchup *table, rng_stream stream,
                  int blocks) {
    trial_plan plan = plan_trials(table);
    trial_block block;
    int sum = 0, everyone = just(plan.players) - 1;
    write_known_rows(table->gone, block.rows);
    while (blocks--) {
        kernels->play_trials(&plan, &block, &stream);
        for (int trial = 0; trial < TRIAL_BLOCK; trial++) {
            int winners = block.winners[trial];
            sum += share_of(0, winners >> plan.players, winners & everyone);
        }
    }
    return sum;
}
