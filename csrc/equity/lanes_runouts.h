/* The innermost loop of exact multiway equity. kernels.h has its contract. */

static void compare_runouts(const runout_block *block, uint64_t taken, int high, int low,
                            int counts[COMPARISONS][COMPARISONS]) {
    /* sums[h][l] counts down the run-outs that compare at least as h for high and as l for low. */
    vec sums[COMPARISONS][COMPARISONS], parts[4];
    for (int h = 0; h < COMPARISONS; h++)
        for (int l = 0; l < COMPARISONS; l++)
            sums[h][l] = v_all(0);
    for (int part = 0; part < 4; part++)
        parts[part] = v_all((uint16_t)((taken | NO_RUNOUT) >> 16 * part));

    for (int i = 0; i < block->count; i += LANES) {
        vec shared = v_all(0);
        for (int part = 0; part < 4; part++)
            shared = v_or(shared, v_and(parts[part], v_load(block->cards[part] + i)));
        test possible = is_empty(shared);
        vec highs = v_load(block->highs + i), lows = v_load(block->lows + i);
        test by_high[] = {possible, t_without(possible, v_greater(v_all(high), highs)),
                          t_and(possible, v_greater(highs, v_all(high)))};
        test worse_low = v_greater(v_all(low), lows), better_low = v_greater(lows, v_all(low));
        for (int h = 0; h < COMPARISONS; h++) {
            sums[h][WORSE] = v_less_one(by_high[h], sums[h][WORSE]);
            sums[h][EQUAL] = v_less_one(t_without(by_high[h], worse_low), sums[h][EQUAL]);
            sums[h][BETTER] = v_less_one(t_and(by_high[h], better_low), sums[h][BETTER]);
        }
    }

    int at_least[COMPARISONS + 1][COMPARISONS + 1] = {{0}};
    for (int h = 0; h < COMPARISONS; h++)
        for (int l = 0; l < COMPARISONS; l++)
            at_least[h][l] = v_sum(v_subtract(v_all(0), sums[h][l]));
    for (int h = 0; h < COMPARISONS; h++)
        for (int l = 0; l < COMPARISONS; l++)
            counts[h][l] =
                at_least[h][l] - at_least[h + 1][l] - at_least[h][l + 1] + at_least[h + 1][l + 1];
}
