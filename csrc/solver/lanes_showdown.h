/* What each of the hero's hands wins at WIDTH ends of the tree, in time linear in the hands.
 *
 * For each half of the pot, one sweep goes through both players' hands from the weakest up. It
 * tallies the reach of the rival's hands so far: in all, for each card, and for each pair of cards.
 * By inclusion and exclusion, the reach that shares no card with a hand abc is then
 *
 *     all - (a + b + c) + (ab + ac + bc) - abc.
 *
 * The last term is one hand, the twin, and is taken off once for the whole pot.
 *
 * Merged hands are tallied by rank. A card then blocks only its share of its rank's tally.
 */
#include <string.h>

#include "pass.h"
#include "simd/kernels.h"

_Static_assert((int)WIDTH == FLOATS, "a block of ends is one vector");

typedef struct {
    floats all;
    floats rows[TALLIES];
} tallies;

static inline void clear(const pass *p, tallies *t) {
    t->all = f_all(0);
    memset(t->rows, 0, (size_t)p->tallies * sizeof(floats));
}

static inline floats *tally(tallies *t, uint16_t offset) {
    return (floats *)((char *)t->rows + offset * (sizeof(floats) / WIDTH));
}

static inline void add_to(floats *sum, floats more) { *sum = f_add(*sum, more); }

KERNEL_INLINE void count_in(tallies *t, const entry *e, const entry *end, const float *arrivals) {
    while (e < end) {
        /* Thousands of like terms, added one by one, would all be rounded the same way. */
        const entry *pause = end - e > CHUNK ? e + CHUNK : end;
        floats all = f_all(0);
        for (; e < pause; e++) {
            floats reach = f_load(arrivals + (size_t)e->hand * WIDTH);
            add_to(&all, reach);
            for (int i = 0; i < 3; i++) {
                add_to(tally(t, e->cards[i]), reach);
                add_to(tally(t, e->pairs[i]), reach);
            }
        }
        add_to(&t->all, all);
    }
}

KERNEL_INLINE floats blocked(tallies *t, const float *shares, uint16_t offset) {
    return shares ? f_times(*tally(t, offset), f_all(shares[offset / WIDTH])) : *tally(t, offset);
}

KERNEL_INLINE floats sum_of_three(tallies *t, const float *shares, const uint16_t offsets[3]) {
    floats two = f_add(blocked(t, shares, offsets[0]), blocked(t, shares, offsets[1]));
    return f_add(two, blocked(t, shares, offsets[2]));
}

/* What is tallied and shares no card with a hand, and its twin. */
KERNEL_INLINE floats unblocked(tallies *t, const float *shares, floats all, const entry *e) {
    return f_add(f_subtract(all, sum_of_three(t, shares, e->cards)),
                 sum_of_three(t, shares, e->pairs));
}

KERNEL_INLINE void pay(tallies *t, const float *shares, const entry *e, const entry *end,
                       floats prize, floats *won) {
    for (floats all = t->all; e < end; e++)
        add_to(&won[e->hand], f_times(prize, unblocked(t, shares, all, e)));
}

/* Starts each hand with the chips that don't depend on its strength, less all that its twin will
 * wrongly have paid it. */
KERNEL_INLINE void pay_sure_chips(const pass *p, tallies *t, const float *shares, int block,
                                  floats *won) {
    const ranking *r = &p->rankings[0];
    const prizes *prize = &p->prizes[block];
    const float *arrivals = arrivals_at(p, block, 0), *sure = sure_chips_at(p, block, 0);
    count_in(t, r->rival, r->rival + p->rival.hands, sure);
    floats all = t->all;
    for (int hand = 0; hand < p->hero.hands; hand++) {
        const twin *same = &p->twins[hand];
        size_t at = (size_t)same->hand * WIDTH;
        floats both =
            f_add(f_load((*prize)[0][same->results[0]]), f_load((*prize)[1][same->results[1]]));
        floats wrong = f_add(f_times(both, f_load(arrivals + at)), f_load(sure + at));
        won[hand] = f_subtract(unblocked(t, shares, all, &r->hero[hand]), wrong);
    }
}

KERNEL_INLINE void pay_half(const ranking *r, tallies *t, const float *shares,
                            const float *arrivals, const float prize[RESULTS][WIDTH], floats *won) {
    const entry *hero = r->hero, *rival = r->rival;
    for (const group *g = r->groups; g < r->groups + r->group_count; g++) {
        const entry *end = r->hero + g->end;
        floats rest = f_load(prize[WIN]);
        count_in(t, rival, r->rival + g->weaker, arrivals);
        rival = r->rival + g->no_better;
        if (g->weaker < g->no_better) {
            floats tie = f_load(prize[g->tie]);
            pay(t, shares, hero, end, f_subtract(rest, tie), won);
            count_in(t, r->rival + g->weaker, rival, arrivals);
            rest = tie;
        }
        pay(t, shares, hero, end, rest, won);
        hero = end;
    }
}

KERNEL_INLINE void show_blocks_down(const pass *p, tallies *t, const float *shares) {
    for (int block = 0; block < p->blocks; block++) {
        const float *arrivals = arrivals_at(p, block, 0);
        float *winnings = winnings_at(p, block, 0);
        floats *won = sizeof(floats) == sizeof(float[WIDTH]) ? (void *)winnings : p->doubles;
        clear(p, t);
        pay_sure_chips(p, t, shares, block, won);
        for (int half = 0; half < HALVES; half++) {
            clear(p, t);
            pay_half(&p->rankings[half], t, shares, arrivals, p->prizes[block][half], won);
        }
        for (int hand = 0; won == p->doubles && hand < p->hero.hands; hand++)
            f_store(winnings + hand * WIDTH, won[hand]);
    }
}

/* Each call is compiled on its own, so that exact hands pay nothing for the shares. */
static void show_down(const pass *p) {
    tallies t;
    if (p->shares)
        show_blocks_down(p, &t, p->shares);
    else
        show_blocks_down(p, &t, NULL);
}
