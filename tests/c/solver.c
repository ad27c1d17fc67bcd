#include <string.h>

#include "check.h"
#include "solver/pass.h"

enum { HANDS = 100, CHUNKS = 2, PADDED = CHUNKS * CHUNK, TABLE = 2 * PADDED };

static void fill(float *numbers, size_t count, rng_stream *stream) {
    for (size_t i = 0; i < count; i++)
        numbers[i] = (float)rng_fraction(rng_next(stream)) - 0.25f;
}

/* The hero checks or bets, and then the rival folds or calls. The cards and prizes are arbitrary:
 * what is checked is that every path rounds alike. */
void check_solver(const kernel_table *kernels) {
    static const node nodes[] = {{HERO_ACTS, 1, 2, 0, 0},
                                 {SHOWDOWN, 0, 1, 0, -1},
                                 {RIVAL_ACTS, 3, 2, 0, 0},
                                 {FOLDED, 0, 1, 5, 1},
                                 {SHOWDOWN, 0, 0, 5, -3}};
    static const group groups[] = {{30, 0, 20, TIE}, {60, 50, 50, TIE}, {HANDS, 70, HANDS, TIE}};
    static _Alignas(64) float arrivals[2 * PADDED * WIDTH], winnings[PADDED * WIDTH];
    static float weights[PADDED], regrets[2][TABLE], totals[2][TABLE], values[PADDED];
    static float shares[TALLIES];
    static entry entries[HANDS];
    static twin twins[HANDS];
    static prizes prize;
    rng_stream stream = rng_open(1, RNG_FOR_SAMPLES, 0);
    fill(weights, HANDS, &stream);
    fill(shares, TALLIES, &stream);
    fill((float *)regrets, 2 * TABLE, &stream);
    fill((float *)prize, sizeof prize / sizeof(float), &stream);
    for (uint16_t hand = 0; hand < HANDS; hand++) {
        for (int i = 0; i < 3; i++) {
            entries[hand].cards[i] = (uint16_t)(rng_next(&stream) % MAX_CARDS * WIDTH);
            entries[hand].pairs[i] = (uint16_t)(rng_next(&stream) % TALLIES * WIDTH);
        }
        entries[hand].hand = twins[hand].hand = hand;
    }
    ranking order = {entries, entries, groups, COUNT(groups)};
    pass p = {.nodes = nodes,
              .blocks = 1,
              .prizes = (const prizes *)&prize,
              .hero = {HANDS, CHUNKS, 2, weights, regrets[0], totals[0], NULL},
              .rival = {HANDS, CHUNKS, 2, weights, regrets[1], totals[1], NULL},
              .rankings = {order, order},
              .twins = twins,
              .tallies = TALLIES,
              .arrivals = arrivals,
              .winnings = winnings};

    uint64_t checksum = 0;
    for (int i = 0; i < 12; i++) {
        step s = {(pass_mode)(i % 3), 0.9f, 0.7f, 0.01f, 1e-9f};
        p.shares = i % 2 ? shares : NULL;
        kernels->spread(&p, &s, weights);
        kernels->show_down(&p);
        kernels->gather(&p, &s, NULL, values, NULL);
        for (int hand = 0; hand < HANDS; hand++) {
            uint32_t bits;
            REQUIRE(values[hand] < 0 || values[hand] > 0);
            memcpy(&bits, &values[hand], sizeof bits);
            mix(&checksum, bits);
        }
    }
    report("solver", 12 * HANDS, checksum);
}
