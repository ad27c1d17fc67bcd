/* Deals and shows down a block of independent trials, with no shuffle and no branch on a card.
 *
 * A deal is written as places: each card's place among the cards that the earlier rows left in the
 * deck. Places are independent and uniform, so a whole row is drawn at once. A place becomes a card
 * by putting the earlier rows back, last first, and stepping up past each that is at or below it.
 * That is a compare and a subtraction on bytes, for each pair of rows.
 */
#include <string.h>

enum { ROW_VECTORS = TRIAL_PAIRS / LANES };

static inline void draw_fractions(uint16_t fractions[TRIAL_BLOCK], rng_stream *stream) {
    rng_stream local = *stream;
    for (int i = 0; i < TRIAL_BLOCK; i += 4) {
        uint64_t word = rng_next(&local);
#if defined(CPU_X86_64) || defined(CPU_ARM64) /* little-endian */
        memcpy(fractions + i, &word, sizeof word);
#else
        for (int part = 0; part < 4; part++)
            fractions[i + part] = (uint16_t)(word >> 16 * part);
#endif
    }
    *stream = local;
}

/* Lemire's method (2019): the top half of fraction * bound is exactly uniform, once the few
 * fractions whose bottom half is below 2^16 % bound are drawn again. */
static inline void draw_places(uint16_t row[TRIAL_PAIRS], unsigned bound, rng_stream *stream) {
    uint16_t fractions[TRIAL_BLOCK];
    unsigned least = 0x10000 % bound;
    draw_fractions(fractions, stream);

    vec times = v_all((int)bound), unfair = v_all(0);
    for (int i = 0; i < TRIAL_BLOCK; i += LANES)
        unfair = v_or(unfair, v_excess(v_all((int)least), v_times(v_load(fractions + i), times)));
    if (v_any(unfair))
        for (int i = 0; i < TRIAL_BLOCK; i++)
            while ((uint16_t)(fractions[i] * bound) < least)
                fractions[i] = (uint16_t)rng_next(stream);

    for (int i = 0; i < TRIAL_PAIRS; i += LANES) {
        vec lower = v_times_high(v_load(fractions + i), times);
        vec upper = v_times_high(v_load(fractions + TRIAL_PAIRS + i), times);
        v_store(row + i, v_or(lower, v_left(upper, 8)));
    }
}

/* The earlier rows must be places. Known cards, highest first, are their own places. */
static inline void cards_to_places(uint16_t rows[][TRIAL_PAIRS], int row) {
    vec cards[ROW_VECTORS];
    for (int i = 0; i < ROW_VECTORS; i++)
        cards[i] = v_load(rows[row] + i * LANES);
    for (int earlier = 0; earlier < row; earlier++)
        for (int i = 0; i < ROW_VECTORS; i++)
            cards[i] = b_add(cards[i], b_greater(cards[i], v_load(rows[earlier] + i * LANES)));
    for (int i = 0; i < ROW_VECTORS; i++)
        v_store(rows[row] + i * LANES, cards[i]);
}

/* The inverse. Counting from one on the way turns "at or above" into "greater". */
static inline void places_to_cards(uint16_t rows[][TRIAL_PAIRS], int row) {
    vec places[ROW_VECTORS], ones = v_all(0x0101);
    for (int i = 0; i < ROW_VECTORS; i++)
        places[i] = b_add(v_load(rows[row] + i * LANES), ones);
    for (int earlier = row - 1; earlier >= 0; earlier--)
        for (int i = 0; i < ROW_VECTORS; i++)
            places[i] =
                b_subtract(places[i], b_greater(places[i], v_load(rows[earlier] + i * LANES)));
    for (int i = 0; i < ROW_VECTORS; i++)
        v_store(rows[row] + i * LANES, b_subtract(places[i], ones));
}

/* A player's hands in the LANES trials from `first`. */
KERNEL_INLINE void gather_hands(const trial_plan *plan, const trial_block *block, int player,
                                int first, vec suits[4]) {
    /* Multiplying moves the byte of these trials to the top. */
    vec to_top = v_all(first < TRIAL_PAIRS ? 256 : 1);
    for (int suit = 0; suit < 4; suit++)
        suits[suit] = v_all((uint16_t)(plan->hands[player].known >> 16 * suit));
    for (int i = 0; i < plan->hands[player].row_count; i++) {
        vec card =
            v_times(v_load(block->rows[plan->hands[player].rows[i]] + first % TRIAL_PAIRS), to_top);
        vec rank = v_bit(v_right(card, 10)), in_suit = v_and(card, v_all(3 << 8));
        for (int suit = 0; suit < 4; suit++)
            suits[suit] = v_or(suits[suit], v_and(rank, v_equal(in_suit, v_all(suit << 8))));
    }
}

/* One player's values in each trial. A high is cut into halves of 15 bits, as v_max needs. */
typedef struct {
    uint16_t upper[TRIAL_BLOCK], lower[TRIAL_BLOCK], low[TRIAL_BLOCK];
} trial_values;

static inline void evaluate_player(const trial_plan *plan, const trial_block *block, int player,
                                   trial_values *values) {
    for (int i = 0; i < TRIAL_BLOCK; i += LANES) {
        vec suits[4];
        gather_hands(plan, block, player, i, suits);
        high_lanes high = lanes_high(suits, v_all(7));
        v_store(values->upper + i, v_or(v_left(high.upper, 1), v_right(high.lower, 15)));
        v_store(values->lower + i, v_and(high.lower, v_all(0x7FFF)));
        v_store(values->low + i, lanes_low(suits));
    }
}

static inline void find_winners(int players, const trial_values *values, trial_block *block) {
    for (int i = 0; i < TRIAL_BLOCK; i += LANES) {
        vec upper = v_all(0), lower = v_all(0), low = v_all(1); /* so that no low wins nothing */
        for (int player = 0; player < players; player++) {
            upper = v_max(upper, v_load(values[player].upper + i));
            low = v_max(low, v_load(values[player].low + i));
        }
        for (int player = 0; player < players; player++) {
            vec contends = v_equal(upper, v_load(values[player].upper + i));
            lower = v_max(lower, v_and(contends, v_load(values[player].lower + i)));
        }
        vec winners = v_all(0);
        for (int player = 0; player < players; player++) {
            vec own_low = v_load(values[player].low + i);
            vec wins_high = v_and(v_equal(upper, v_load(values[player].upper + i)),
                                  v_equal(lower, v_load(values[player].lower + i)));
            winners = v_or(winners, v_and(wins_high, v_all(1 << (players + player))));
            winners = v_or(winners, v_and(v_equal(low, own_low), v_all(1 << player)));
            v_store(block->made_low[player] + i, v_without(v_all(1), is_empty(own_low)));
        }
        v_store(block->winners + i, winners);
    }
}

static void play_trials(const trial_plan *plan, trial_block *block, rng_stream *stream) {
    for (int row = plan->known_rows; row < plan->chosen_rows; row++)
        cards_to_places(block->rows, row);
    for (int row = plan->chosen_rows; row < plan->rows; row++)
        draw_places(block->rows[row], (unsigned)(STUD8_DECK_SIZE - row), stream);
    for (int row = plan->rows - 1; row >= plan->known_rows; row--)
        places_to_cards(block->rows, row);

    trial_values values[STUD8_MAX_SEATS];
    for (int player = 0; player < plan->players; player++)
        evaluate_player(plan, block, player, &values[player]);
    find_winners(plan->players, values, block);
}
