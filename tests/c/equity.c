/* The sweep, enumeration and the sampler are three methods, and each is held to another. */
#include <string.h>

#include "check.h"
#include "equity/runouts.h"
#include "equity/sampler.h"
#include "simd/bits.h"

enum { TRIALS = 50001 };

typedef struct {
    uint64_t outcomes[OUTCOME_COUNT(STUD8_MAX_SEATS)], deals;
    player_sums sums[STUD8_MAX_SEATS];
} tally;

static tally counted, swept, sampled;

/* The mask of cards written as "As2s3s". */
static uint64_t mask_of(const char *text) {
    static const char ranks[] = "23456789TJQKA", suits[] = "cdhs";
    uint64_t mask = 0;
    for (; *text; text += 2)
        mask |= stud8_card_mask(
            (int)(4 * (strchr(ranks, text[0]) - ranks) + (strchr(suits, text[1]) - suits)));
    return mask;
}

/* Hands are separated by spaces. */
static matchup table_of(const char *hands, const char *dead) {
    matchup table = {.gone = mask_of(dead)};
    for (size_t length; *hands; hands += length + (hands[length] == ' ')) {
        char hand[2 * 7 + 1] = "";
        memcpy(hand, hands, length = strcspn(hands, " "));
        table.gone |= table.known[table.players++] = mask_of(hand);
    }
    return table;
}

/* Shares out the pots, which must come to one for each deal. */
static void settle(const char *name, int players, tally *t, uint64_t checksum) {
    uint64_t shares = 0;
    for (int player = 0; player < players; player++) {
        shares += t->sums[player].share;
        mix(&checksum, t->sums[player].square);
        mix(&checksum, t->sums[player].scoop);
        mix(&checksum, t->sums[player].makes_low);
    }
    REQUIRE(shares == t->deals * WHOLE_POT);
    report(name, t->deals, checksum);
}

static void count_exactly(const kernel_table *kernels, const matchup *table, tally *t) {
    runout_list lists[STUD8_MAX_SEATS];
    uint64_t unseen = STUD8_ALL_CARDS & ~table->gone, numbers = 1, deals = 1, checksum = 0;
    for (int player = 0, left = stud8_count(unseen); player < table->players; player++) {
        int wanted = 7 - stud8_count(table->known[player]);
        size_t count = (size_t)choose(stud8_count(unseen), wanted);
        runout *items = calloc(count, sizeof *items);
        REQUIRE(items != NULL);
        lists[player] = (runout_list){
            .known = table->known[player], .unseen = unseen, .count = count, .items = items};
        made_hands made = {{0}, {0}};
        count_runouts(kernels, &lists[player], &made);
        REQUIRE(made.lows[0] + evaluate_runouts(kernels, &lists[player]) == count);
        mix(&checksum, made.lows[0]);
        numbers *= player < table->players - 1 ? count : 1;
        deals *= choose(left, wanted);
        left -= wanted;
    }
    memset(t, 0, sizeof *t);
    if (t == &swept)
        REQUIRE(sweep_deals(lists, t->outcomes));
    else
        enumerate_deals(kernels, table->players, lists, 0, numbers, t->outcomes);
    t->deals = share_pots(table->players, t->outcomes, t->sums);
    settle(t == &swept ? "swept" : "enumerated", table->players, t, checksum);
    REQUIRE(t->deals == deals);
    for (int player = 0; player < table->players; player++)
        free(lists[player].items);
}

static void sample(const kernel_table *kernels, const matchup *table) {
    made_hands made = {{0}, {0}};
    uint64_t first_block = UINT64_C(1) << 33, checksum = 0;
    memset(&sampled, 0, sizeof sampled);
    /* A short run and a long one share their pots in different ways. */
    sample_trials(kernels, table, 1, first_block, TRIAL_BLOCK, sampled.outcomes, sampled.sums);
    sample_trials(kernels, table, 1, first_block + 1, TRIALS - TRIAL_BLOCK, sampled.outcomes,
                  sampled.sums);
    sampled.deals = TRIALS;
    sample_made_hands(kernels, table, 1, first_block, TRIALS, &made);
    REQUIRE(made.lows[0] + sampled.sums[0].makes_low == TRIALS);
    mix(&checksum, made.highs[STUD8_FLUSH]);
    if (!table->holding_count)
        mix(&checksum, (uint64_t)sample_shares(kernels, table, rng_open(1, RNG_FOR_BOTS, 0), 4));
    settle("sampled", table->players, &sampled, checksum);
}

static double equity(const tally *t, int player) {
    return (double)t->sums[player].share / WHOLE_POT / (double)t->deals;
}

/* To within 0.01, which is over four standard errors. */
static void sample_near(const kernel_table *kernels, const matchup *table, const tally *exact) {
    sample(kernels, table);
    for (int player = 0; player < table->players; player++) {
        double error = equity(&sampled, player) - equity(exact, player);
        REQUIRE(-0.01 < error && error < 0.01);
    }
}

/* Each player holds any two of the sixteen lowest cards, with uneven weights. */
static void check_ranges(const kernel_table *kernels, const char *doors, bool by_card) {
    static choice choices[STUD8_MAX_SEATS][16 * 15 / 2];
    uint64_t lowest_cards = UINT64_C(0x000F000F000F000F);
    matchup table = table_of(doors, "");
    for (int player = 0; player < table.players; player++) {
        holding *h = &table.holdings[table.holding_count++];
        *h = (holding){.owners = just(player), .choices = choices[player]};
        for (uint64_t a = lowest_cards; a; a &= a - 1)
            for (uint64_t b = lowest_cards & (only_lowest(a) - 1); b; b &= b - 1, h->count++)
                h->choices[h->count] = (choice){.cards = only_lowest(a) | only_lowest(b),
                                                .weight = (uint32_t)(100 + h->count % 7)};
    }
    prepare_holdings(table.holdings, table.holding_count);
    REQUIRE(table.holdings[table.holding_count - 1].by_card == by_card);
    sample(kernels, &table);
}

void check_equity(const kernel_table *kernels) {
    static const char *const heads_up[] = {"As2s3s4dKh9c8d KdKcQc5h2h3d7s",
                                           "As2s3s4dKh9c KdKcQc5h2h3d",
                                           "As2s3s4d7h Ad2d3d4c7c",
                                           "As2s3s4d9h KdKc5h",
                                           "As2s3s4d9h KdKcQcQh9d",
                                           "8s7s6s4d9h Ad2d3d4c9c",
                                           "As2s3s4d KdKcQc5h"};
    for (size_t i = 0; i < COUNT(heads_up); i++) {
        matchup table = table_of(heads_up[i], "6c6dJsJhTc");
        count_exactly(kernels, &table, &counted);
        count_exactly(kernels, &table, &swept);
        REQUIRE(memcmp(&counted, &swept, sizeof counted) == 0);
        sample_near(kernels, &table, &counted);
    }

    static const char *const too_many_to_enumerate[] = {"As2s3s KdKcQc", "As2s3s4d KdKc"};
    for (size_t i = 0; i < COUNT(too_many_to_enumerate); i++) {
        matchup table = table_of(too_many_to_enumerate[i], "6c6dJsJhTc");
        count_exactly(kernels, &table, &swept);
        sample_near(kernels, &table, &swept);
    }

    matchup table = table_of("As2s3s4dKh9c Ad2d5c6h9dTs KdKcQc5h2h 7c7d8h8s3c", "JsJhTc");
    count_exactly(kernels, &table, &counted);
    sample_near(kernels, &table, &counted);

    table = table_of("As2s3s Kd Qc 9h 9c 5d 4d 4h", "");
    table.deal_community = true;
    sample(kernels, &table);

    check_ranges(kernels, "As Kd", false);
    check_ranges(kernels, "As Kd Qc 9h 8c 7d", true);
}
