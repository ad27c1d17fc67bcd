#include "sampler.h"

#include "dealing/seats.h"
#include "simd/bits.h"

static void add_row(trial_plan *plan, int owners) {
    for (int player = 0; player < plan->players; player++)
        if (has(owners, player))
            plan->hands[player].rows[plan->hands[player].row_count++] = (uint8_t)plan->rows;
    plan->rows++;
}

static trial_plan plan_trials(const matchup *table) {
    trial_plan plan = {.players = table->players};
    for (uint64_t left = STUD8_ALL_CARDS & ~table->gone; left; left &= left - 1)
        plan.deck[plan.deck_size++] = (uint8_t)lowest_bit(left);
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

static void write_chosen_rows(const matchup *table, const trial_plan *plan, rng_stream *stream,
                              uint16_t rows[][TRIAL_PAIRS]) {
    uint8_t place_of[64];
    for (int place = 0; place < plan->deck_size; place++)
        place_of[plan->deck[place]] = (uint8_t)place;
    int count = table->holding_count;
    for (int pair = 0; pair < TRIAL_PAIRS; pair++) {
        uint64_t drawn[2][MAX_HOLDINGS];
        for (int done = 0; done < 2;)
            done += try_holdings(table->holdings, count, stream, drawn[done]) == count;
        for (int i = 0, row = 0; i < count; i++)
            for (uint64_t a = drawn[0][i], b = drawn[1][i]; a; a &= a - 1, b &= b - 1)
                rows[row++][pair] =
                    (uint16_t)(place_of[lowest_bit(b)] << 8 | place_of[lowest_bit(a)]);
    }
}

/* Returns how many of its trials are among the `wanted`. */
static int play_block(const kernel_table *kernels, const matchup *table, const trial_plan *plan,
                      uint64_t seed, uint64_t number, uint64_t wanted, trial_block *block) {
    /* Ranges use any number of words, so a block jumps to a random point of the cycle. */
    rng_stream stream = {rng_peek(rng_open(seed, RNG_FOR_EQUITY, number), 0)};
    if (table->holding_count)
        write_chosen_rows(table, plan, &stream, block->rows);
    kernels->play_trials(plan, block, &stream);
    return wanted < TRIAL_BLOCK ? (int)wanted : TRIAL_BLOCK;
}

void sample_trials(const kernel_table *kernels, const matchup *table, uint64_t seed,
                   uint64_t first_block, uint64_t trials, uint64_t *outcomes, player_sums *sums) {
    trial_plan plan = plan_trials(table);
    trial_block block;

    /* A few trials list the outcomes that they meet, which is quicker than a search through all. */
    uint16_t met[8 * TRIAL_BLOCK], *end = met;
    bool lists = trials <= sizeof met / sizeof *met && trials <= OUTCOME_COUNT(plan.players);
    for (uint64_t number = first_block; trials; number++) {
        int count = play_block(kernels, table, &plan, seed, number, trials, &block);
        if (lists)
            for (int trial = 0; trial < count; trial++)
                *end = block.winners[trial], end += !outcomes[block.winners[trial]]++;
        else
            for (int trial = 0; trial < count; trial++)
                outcomes[block.winners[trial]]++;
        for (int player = 0; player < plan.players; player++) {
            uint16_t lows = 0;
            for (int trial = 0; trial < count; trial++)
                lows += block.values[player].low[trial] != 0;
            sums[player].makes_low += lows;
        }
        trials -= (uint64_t)count;
    }
    for (const uint16_t *outcome = met; outcome < end; outcome++)
        share_pot(plan.players, outcomes, *outcome, sums);
    if (!lists)
        share_pots(plan.players, outcomes, sums);
}

void sample_made_hands(const kernel_table *kernels, const matchup *table, uint64_t seed,
                       uint64_t first_block, uint64_t trials, made_hands *made) {
    trial_plan plan = plan_trials(table);
    trial_block block;
    for (uint64_t number = first_block; trials; number++) {
        int count = play_block(kernels, table, &plan, seed, number, trials, &block);
        for (int trial = 0; trial < count; trial++) {
            made->highs[block.values[0].upper[trial] >> TRIAL_CATEGORY_SHIFT]++;
            made->lows[block.values[0].low[trial]]++;
        }
        trials -= (uint64_t)count;
    }
}

int sample_shares(const kernel_table *kernels, const matchup *table, rng_stream stream,
                  int blocks) {
    trial_plan plan = plan_trials(table);
    trial_block block;
    int sum = 0, everyone = just(plan.players) - 1;
    while (blocks--) {
        kernels->play_trials(&plan, &block, &stream);
        for (int trial = 0; trial < TRIAL_BLOCK; trial++) {
            int winners = block.winners[trial];
            sum += share_of(0, winners >> plan.players, winners & everyone);
        }
    }
    return sum;
}
