/* Deals and shows down a block of independent trials, with no shuffle and no branch on a card.
 *
 * A deal is written as places: each card's place among the cards that the earlier rows left in the
 * deck. Places are independent and uniform, so a whole row is drawn at once. A place becomes a card
 * by putting the earlier rows back, last first, and stepping up past each that is at or below it.
 * That is a compare and a subtraction on bytes, for each pair of rows.
 */

enum { ROW_VECTORS = TRIAL_PAIRS / LANES };

/* Lemire's method (2019): the top half of fraction * bound is exactly uniform, once the few
 * fractions whose bottom half is below 2^16 % bound are drawn again. */
KERNEL_INLINE void draw_places(uint16_t row[TRIAL_PAIRS], unsigned bound, random_lanes *random,
                               rng_stream *stream) {
    uint16_t fractions[TRIAL_BLOCK];
    unsigned least = 0x10000 % bound;
    for (int i = 0; i < TRIAL_BLOCK; i += RANDOM_LANES)
        next_lanes(random, fractions + i);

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

/* From places in the whole deck to places among what the earlier rows leave, as theirs must be. */
static inline void take_out_earlier(uint16_t rows[][TRIAL_PAIRS], int row) {
    vec places[ROW_VECTORS];
    for (int i = 0; i < ROW_VECTORS; i++)
        places[i] = v_load(rows[row] + i * LANES);
    for (int earlier = 0; earlier < row; earlier++)
        for (int i = 0; i < ROW_VECTORS; i++)
            places[i] = b_step_back(places[i], v_load(rows[earlier] + i * LANES));
    for (int i = 0; i < ROW_VECTORS; i++)
        v_store(rows[row] + i * LANES, places[i]);
}

/* The inverse, and then the card at each place. Counting from one on the way turns "at or above"
 * into "greater". */
static inline void places_to_cards(const trial_plan *plan, uint16_t rows[][TRIAL_PAIRS], int row) {
    vec places[ROW_VECTORS], ones = v_all(0x0101);
    for (int i = 0; i < ROW_VECTORS; i++)
        places[i] = v_add(v_load(rows[row] + i * LANES), ones);
    for (int earlier = row - 1; earlier >= 0; earlier--)
        for (int i = 0; i < ROW_VECTORS; i++)
            places[i] = b_step_past(places[i], v_load(rows[earlier] + i * LANES));
    for (int i = 0; i < ROW_VECTORS; i++)
        b_store_found(rows[row] + i * LANES, plan->deck, v_subtract(places[i], ones));
}

/* Adds cards to hands. `from[s]` has the ranks of suit s and of each later suit, combined by xor.
 */
KERNEL_INLINE void add_cards(vec from[4], vec cards) {
    vec rank = v_bit(cards);
    from[0] = v_xor(from[0], rank);
    for (int suit = 1; suit < 4; suit++)
        from[suit] = v_xor(from[suit], v_where(v_greater(cards, v_all(16 * suit - 1)), rank));
}

KERNEL_INLINE void evaluate_hands(const vec from[4], trial_values *values, int first) {
    vec suits[4], lengths[4] = {v_all(0), v_all(0), v_all(0), v_all(7)};
    suits[3] = from[3];
    for (int suit = 0; suit < 3; suit++) {
        suits[suit] = v_xor(from[suit], from[suit + 1]);
        lengths[suit] = v_count(suits[suit]);
        lengths[3] = v_subtract(lengths[3], lengths[suit]);
    }
    rank_sets sets = sets_of(suits, lengths);
    high_lanes high = lanes_high(sets, v_all(7));
    v_store(values->upper + first,
            v_or(v_left(high.category, TRIAL_CATEGORY_SHIFT), v_right(high.major, 2)));
    v_store(values->lower + first, v_or(v_right(v_left(high.major, 14), 1), high.minor));
    v_store(values->low + first, lanes_low(sets));
}

static inline void evaluate_player(const trial_plan *plan, trial_block *block, int player) {
    uint64_t known = plan->hands[player].known;
    known ^= known >> 16, known ^= known >> 32;
    for (int i = 0; i < TRIAL_PAIRS; i += LANES) {
        vec lower[4], upper[4];
        for (int suit = 0; suit < 4; suit++)
            lower[suit] = upper[suit] = v_all((uint16_t)(known >> 16 * suit));
        for (int card = 0; card < plan->hands[player].row_count; card++) {
            vec pairs = v_load(block->rows[plan->hands[player].rows[card]] + i);
            add_cards(lower, v_and(pairs, v_all(0xFF)));
            add_cards(upper, v_right(pairs, 8));
        }
        evaluate_hands(lower, &block->values[player], i);
        evaluate_hands(upper, &block->values[player], TRIAL_PAIRS + i);
    }
}

KERNEL_INLINE void find_winners(int players, trial_block *block) {
    const trial_values *values = block->values;
    for (int i = 0; i < TRIAL_BLOCK; i += LANES) {
        vec upper = v_all(0), lower = v_all(0), low = v_all(1); /* so that no low wins nothing */
        for (int player = 0; player < players; player++) {
            upper = v_max(upper, v_load(values[player].upper + i));
            low = v_max(low, v_load(values[player].low + i));
        }
        for (int player = 0; player < players; player++) {
            test contends = v_equal(upper, v_load(values[player].upper + i));
            lower = v_max(lower, v_where(contends, v_load(values[player].lower + i)));
        }
        vec high_winners = v_all(0), low_winners = v_all(0), bit = v_all(1);
        for (int player = 0; player < players; player++, bit = v_add(bit, bit)) {
            test wins_high = t_and(v_equal(upper, v_load(values[player].upper + i)),
                                   v_equal(lower, v_load(values[player].lower + i)));
            test wins_low = v_equal(low, v_load(values[player].low + i));
            high_winners = v_or(high_winners, v_where(wins_high, bit));
            low_winners = v_or(low_winners, v_where(wins_low, bit));
        }
        v_store(block->winners + i, v_or(v_times(high_winners, bit), low_winners));
    }
}

static void play_trials(const trial_plan *plan, trial_block *block, rng_stream *stream) {
    random_lanes random = seed_lanes(stream);
    for (int row = 0; row < plan->chosen_rows; row++)
        take_out_earlier(block->rows, row);
    for (int row = plan->chosen_rows; row < plan->rows; row++)
        draw_places(block->rows[row], (unsigned)(plan->deck_size - row), &random, stream);
    for (int row = plan->rows - 1; row >= 0; row--)
        places_to_cards(plan, block->rows, row);

    for (int player = 0; player < plan->players; player++)
        evaluate_player(plan, block, player);
    /* A constant count lets the compiler keep the values in registers. */
    if (plan->players == 2)
        find_winners(2, block);
    else
        find_winners(plan->players, block);
}
