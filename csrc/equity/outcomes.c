#include "outcomes.h"

uint64_t share_pot(int players, uint64_t *outcomes, size_t index, player_sums *sums) {
    int high_winners = (int)(index >> players), low_winners = (int)index & (just(players) - 1);
    uint64_t deals = outcomes[index];
    outcomes[index] = 0;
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
    return deals;
}

uint64_t share_pots(int players, uint64_t *outcomes, player_sums *sums) {
    uint64_t total = 0;
    for (size_t index = 0; index < OUTCOME_COUNT(players); index++)
        if (outcomes[index])
            total += share_pot(players, outcomes, index, sums);
    return total;
}
