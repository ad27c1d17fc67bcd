#include "check.h"
#include "dealing/deck.h"
#include "evaluation/batch.h"
#include "evaluation/boards.h"

enum { ROWS = 1999 }; /* more than a block, and no multiple of any number of lanes */

static uint32_t highs[ROWS];
static uint8_t lows[ROWS];

/* Evaluates a batch, whose values must be those that the scalar code gives its masks. */
static void evaluate(const kernel_table *kernels, batch hands, const uint64_t *masks,
                     uint64_t *checksum) {
    REQUIRE(batch_evaluate(kernels, &hands, NULL, NULL) == -1);
    REQUIRE(batch_evaluate(kernels, &hands, highs, lows) == -1);
    for (size_t i = 0; i < hands.rows; i++) {
        REQUIRE(highs[i] == stud8_high_value(masks[i]) && lows[i] == stud8_low_value(masks[i]));
        mix(checksum, (uint64_t)highs[i] << 8 | lows[i]);
    }
}

static batch of_masks(const uint64_t *masks, size_t rows) {
    return (batch){(const char *)masks, rows, 0, 8, 8, 0};
}

static void check_every_five_cards(const kernel_table *kernels) {
    static const uint64_t known[] = {1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40};
    uint64_t counts[COUNT(known)] = {0}, lows_made = 0, checksum = 0;
    for (int a = 0; a < STUD8_DECK_SIZE; a++)
        for (int b = 0; b < a; b++)
            for (int c = 0; c < b; c++) {
                uint64_t masks[ROWS];
                uint64_t three = stud8_card_mask(a) | stud8_card_mask(b) | stud8_card_mask(c);
                size_t rows = 0;
                for (int d = 0; d < c; d++)
                    for (int e = 0; e < d; e++)
                        masks[rows++] = three | stud8_card_mask(d) | stud8_card_mask(e);
                evaluate(kernels, of_masks(masks, rows), masks, &checksum);
                for (size_t i = 0; i < rows; i++) {
                    counts[highs[i] >> STUD8_CATEGORY_SHIFT]++;
                    lows_made += lows[i] != 0;
                }
            }
    REQUIRE(memcmp(counts, known, sizeof known) == 0);
    REQUIRE(lows_made == 56 * 4 * 4 * 4 * 4 * 4); /* five of eight ranks, each in any suit */
    report("every five cards", 2598960, checksum);
}

/* Rows of `width` cards, and their masks. Short decks make the rare categories common. */
static void deal_rows(int width, rng_stream *stream, uint8_t *cards, uint64_t *masks) {
    uint8_t deck[STUD8_DECK_SIZE];
    for (int card = 0; card < STUD8_DECK_SIZE; card++)
        deck[card] = (uint8_t)((card + 48) % STUD8_DECK_SIZE); /* the aces first */
    size_t size = 4 * (size_t)(3 + rng_next(stream) % 11);
    for (int row = 0; row < ROWS; row++) {
        shuffle(deck, size, (size_t)width, stream);
        memcpy(cards + row * width, deck, (size_t)width);
        masks[row] = 0;
        for (int i = 0; i < width; i++)
            masks[row] |= stud8_card_mask(deck[i]);
    }
}

static void check_random_hands(const kernel_table *kernels, int width, int batches) {
    uint8_t cards[ROWS * 7];
    uint64_t masks[ROWS], checksum = 0;
    rng_stream stream = rng_open((uint64_t)width, RNG_FOR_SAMPLES, 0);
    for (int i = 0; i < batches; i++) {
        deal_rows(width, &stream, cards, masks);
        batch packed = {(const char *)cards, ROWS, width, 1, width, 1};
        evaluate(kernels, width < 5 ? of_masks(masks, ROWS) : packed, masks, &checksum);
        for (int row = 0; row < ROWS && width < 5; row++)
            REQUIRE(board_value(masks[row]) == highs[row]);
    }
    char name[32];
    snprintf(name, sizeof name, "random hands of %d", width);
    report(name, (uint64_t)batches * ROWS, checksum);
}

/* Each kind of bad row is found in every lane and column, and in the rows left over at the end. */
static void check_refusals(const kernel_table *kernels, int width) {
    enum { FEW = ROWS_AT_ONCE + 37 };
    uint8_t cards[ROWS * 7];
    uint64_t masks[ROWS];
    rng_stream stream = rng_open(0, RNG_FOR_SAMPLES, 0);
    batch packed = {(const char *)cards, FEW, width, 1, width, 1}, masked = of_masks(masks, FEW);
    deal_rows(width, &stream, cards, masks);
    for (int row = FEW - 1; row >= 0; row--) {
        uint8_t *hand = cards + width * row, bad_cards[] = {52, 64, 128, 255};
        uint64_t bad_masks[] = {0, 0xFF, 1 << 13, UINT64_C(1) << 63};
        for (int place = 0; place < width; place++) {
            uint8_t card = hand[place];
            for (int i = 0; i < place + (int)COUNT(bad_cards); i++) {
                hand[place] = i < place ? hand[i] : bad_cards[i - place];
                REQUIRE(batch_evaluate(kernels, &packed, highs, lows) == row);
            }
            hand[place] = card;
        }
        for (size_t i = 0; i < COUNT(bad_masks); i++) {
            masks[row] = bad_masks[i];
            REQUIRE(batch_evaluate(kernels, &masked, NULL, NULL) == row);
        }
        deal_rows(width, &stream, cards, masks);
    }
}

void check_evaluator(const kernel_table *kernels) {
    check_every_five_cards(kernels);
    for (int width = 1; width <= 7; width++)
        check_random_hands(kernels, width, width < 6 ? 20 : 250);
    for (int width = 5; width <= 7; width++)
        check_refusals(kernels, width);
}
