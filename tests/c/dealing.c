#include "check.h"
#include "dealing/deck.h"
#include "simd/wide.h"

enum { WORDS = 100000, DEALS = 10000 };

void check_random_numbers(void) {
    rng_stream from_zero = {0}; /* SplitMix64's well-known first outputs */
    REQUIRE(rng_next(&from_zero) == UINT64_C(0xE220A8397B1DCDAF));
    REQUIRE(rng_next(&from_zero) == UINT64_C(0x6E789E6AA1B965F4));

    uint64_t checksum = 0;
    wide sum = {0, 0}, squares = {0, 0};
    rng_stream start = rng_open(UINT64_MAX, RNG_FOR_BOTS, UINT64_C(1) << 40), stream = start;
    for (int i = 0; i < WORDS; i++) {
        uint64_t word = rng_next(&stream);
        REQUIRE(word == rng_peek(start, i));
        REQUIRE((uint64_t)(rng_fraction(word) * 0x1p53) == word >> 11);
        int64_t chips = (int64_t)(word >> 12) - (INT64_C(1) << 51);
        wide_add(&sum, chips);
        wide_add_square(&squares, chips);
        mix(&checksum, word);
    }
    report("random numbers", WORDS, checksum);
    report("wide sums", WORDS, sum.low ^ sum.high ^ rng_mix(squares.low) ^ squares.high);
}

/* Adds a deal to the checksum, and returns the cards that it holds, each of which must be new. */
static uint64_t cards_of(uint8_t deck[STUD8_MAX_SEATS][7], int players, uint64_t *checksum) {
    uint64_t cards = 0;
    for (int seat = 0; seat < players; seat++)
        for (int position = 0; position < 7; position++) {
            int card = deck[seat][position];
            mix(checksum, (uint64_t)card);
            if (card == UNPLANNED)
                continue;
            REQUIRE(card < STUD8_DECK_SIZE && !(cards & stud8_card_mask(card)));
            cards |= stud8_card_mask(card);
        }
    return cards;
}

void check_deals(void) {
    uint64_t checksum = 0;
    for (int number = 0; number < DEALS; number++) {
        uint8_t deck[STUD8_MAX_SEATS][7];
        int players = 2 + number % 7, size = players < 8 ? 7 * players : STUD8_DECK_SIZE;
        rng_stream stream = rng_open(1, RNG_FOR_DEALS, (uint64_t)number);
        plan_deal(deck, players, stream);
        REQUIRE(stud8_count(cards_of(deck, players, &checksum)) == size);
        memset(deck[number % players], UNPLANNED, sizeof *deck);
        plan_rest(deck, players, UNPLANNED, &stream);
        REQUIRE(stud8_count(cards_of(deck, players, &checksum)) == size);
    }
    report("deals", DEALS, checksum);
}
