#include <string.h>

#include "check.h"
#include "dealing/deck.h"
#include "network/network.h"
#include "simd/bits.h"

enum { VIEWS = 3000, MOST_HOLDINGS = 44 * 43 * 42 / 6 };

static network_part parts[PARTS];

static int draw(rng_stream *stream, int bound) { return (int)(rng_next(stream) % (uint64_t)bound); }

/* Real cards, with betting that follows no rules: the network must be safe with any. */
static stud8_view random_view(rng_stream *stream, uint64_t number) {
    stud8_view view = {.ante = 4, .bring_in = 5, .small_bet = 20, .big_bet = 40, .cap = 4};
    uint8_t deck[STUD8_MAX_SEATS][7];
    view.players = draw(stream, 2) ? 2 : 3 + draw(stream, 5);
    view.street = 3 + draw(stream, 5);
    view.seat = draw(stream, view.players);
    plan_deal(deck, view.players, rng_open(1, RNG_FOR_DEALS, number));
    memset(view.up_cards, STUD8_NO_CARD, sizeof view.up_cards);
    for (int seat = 0; seat < view.players; seat++) {
        view.stacks[seat] = draw(stream, 500);
        for (int position = 2; position < view.street && position < 6; position++)
            view.boards[seat] |=
                stud8_card_mask(view.up_cards[seat][position - 2] = deck[seat][position]);
        view.up_mask |= view.boards[seat];
    }
    for (int position = 0; position < view.street; position++)
        view.mask |= stud8_card_mask(deck[view.seat][position]);
    view.live =
        draw(stream, 1 << view.players) | 1 << view.seat | 1 << (view.seat + 1) % view.players;
    view.legal = draw(stream, 16) | 1 << STUD8_CALL, view.wagers = draw(stream, 5);
    view.pot = 5 + draw(stream, 3000);
    view.price = view.to_call = view.stacks[view.seat] % 50;
    view.move_count = draw(stream, 40);
    for (int i = 0; i < view.move_count; i++) {
        view.moves[i].street = (uint8_t)(3 + draw(stream, view.street - 2));
        view.moves[i].seat = (uint8_t)draw(stream, view.players);
        view.moves[i].action = (uint8_t)draw(stream, ACTIONS);
    }
    return view;
}

/* Weights of `bits` bits. With 16, the sums wrap round, and must do so alike on every path. */
static void check_weights(const kernel_table *kernels, int bits, const char *name) {
    rng_stream stream = rng_open(1, RNG_FOR_TRAINING, 0);
    uint64_t checksum = 0;
    for (size_t i = 0; i < sizeof parts / (sizeof(int16_t)); i++)
        ((int16_t *)parts)[i] =
            (int16_t)((int)(rng_next(&stream) >> (64 - bits)) - (1 << (bits - 1)));

    for (int number = 0; number < VIEWS; number++) {
        stud8_view view = random_view(&stream, (uint64_t)number);
        uint64_t holding = view.mask & ~view.up_mask;
        network_pass pass;
        float odds[1][ACTIONS];
        network_run(kernels, parts, &view, &pass);
        network_mixes(kernels, parts, &view, &holding, 1, odds);
        int action = network_act(kernels, parts, &view, rng_next(&stream));
        REQUIRE(view.legal >> action & 1 && odds[0][action] > 0);
        REQUIRE(pass.feature_count < MOST_FEATURES);
        for (int i = 0; i < pass.feature_count; i++)
            REQUIRE(pass.features[i] < FEATURES);
        for (int i = 0; i < OUTPUTS; i++)
            mix(&checksum, (uint32_t)pass.outputs[i]);
        mix(&checksum, (uint64_t)action << 32 | (uint32_t)(odds[0][action] * 0x1p24f));
    }
    report(name, VIEWS, checksum);
}

/* Every holding that the seat could have, as a mask. */
static size_t list_holdings(const stud8_view *view, uint64_t holdings[MOST_HOLDINGS]) {
    size_t count = 0;
    for (uint64_t a = STUD8_ALL_CARDS & ~view->up_mask; a; a &= a - 1)
        for (uint64_t b = a & (a - 1); b; b &= b - 1) {
            uint64_t two = only_lowest(a) | only_lowest(b);
            if (view->street < 7)
                holdings[count++] = two;
            for (uint64_t c = b & (b - 1); view->street == 7 && c; c &= c - 1)
                holdings[count++] = two | only_lowest(c);
        }
    return count;
}

/* Holdings share work only where they would get the same mix alone. */
static void check_many_holdings(const kernel_table *kernels, int views) {
    static uint64_t holdings[MOST_HOLDINGS];
    static float together[MOST_HOLDINGS][ACTIONS];
    rng_stream stream = rng_open(2, RNG_FOR_TRAINING, 0);
    uint64_t checksum = 0, total = 0;
    for (int number = 0; number < views; number++) {
        stud8_view view = random_view(&stream, (uint64_t)number);
        view.legal = 15, view.to_call = 1;
        size_t count = list_holdings(&view, holdings);
        count = number % 8 ? count : 2 + (size_t)draw(&stream, 40);
        network_mixes(kernels, parts, &view, holdings, count, together);
        for (size_t i = 0; i < count; i += 1 + (size_t)draw(&stream, 1 + (int)count / 100)) {
            float alone[1][ACTIONS];
            network_mixes(kernels, parts, &view, holdings + i, 1, alone);
            REQUIRE(memcmp(alone, together[i], sizeof alone) == 0);
            mix(&checksum, (uint32_t)(together[i][STUD8_CALL] * 0x1p24f));
            total++;
        }
    }
    report("network, many holdings", total, checksum);
}

void check_network(const kernel_table *kernels) {
    check_weights(kernels, 8, "network");
    check_many_holdings(kernels, 200);
    check_weights(kernels, 16, "network, wrapping");
}
