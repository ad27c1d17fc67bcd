#include "outcomes.h"

static void share_pot(int high_winners, int low_winners, uint64_t deals, player_sums *sums) {
    for (int left = high_winners | low_winners; left; left &= left - 1) {
        int player = lowest(left), share = share_of(player, high_winners, low_winners);
        player_sums *own = &sums[player];
        if (has(high_winners, player))
            *(several(high_winners) ? &own->high_tie : &own->high_win) += deals;
        if (has(low_winners, player))
            *(several(low_winners) ? &own->low_tie : &own->low_win) += deals;
        own->share += deals * (uint64_t)share;
        own->square += deals * (uint64_t)(share * share);
        own->scoop += share == WHOLE_POT ? deals : 0;
        own->quartered += share <= WHOLE_POT / 4 ? deals : 0;
    }
}

uint64_t share_pots(int players, const uint64_t *outcomes, player_sums *sums) {
    uint64_t total = 0;
    for (int high = 1; high < 1 << players; high++)
        for (int low = 0; low < 1 << players; low++) {
            uint64_t deals = outcomes[outcome_index(players, high, low)];
            if (deals)
                share_pot(high, low, deals, sums);
            total += deals;
        }
    return total;
}
