/* The walks down and up a part of the tree. A chunk of hands goes through all of the part at once,
 * so that it stays in the cache. */
#include <string.h>

#include "pass.h"

#define EACH_VECTOR for (size_t i = 0; i < CHUNK; i += WIDTH)

/* With a constant bound the loop unrolls, and the actions' vectors stay in registers. */
#define EACH_ACTION for (size_t a = 0; a < MAX_ACTIONS && a < (size_t)n.count; a++)

typedef float row[CHUNK];

typedef struct {
    row shown[MAX_BLOCKS * WIDTH], chips[MAX_BLOCKS * WIDTH]; /* by lane */
    const pass *p;
    step s;
    size_t hand; /* the first of the chunk */
    const float *cut_values;
    float *kept;
} walk;

static inline size_t first_row(const player *who, size_t hand, node n) {
    return hand * (size_t)who->rows + (size_t)n.place * CHUNK;
}

static inline floats positive(const float *from) { return f_max(f_load(from), f_all(0)); }

/* The mix in proportion to the positive weights, or an even one if there are none. */
KERNEL_INLINE void match(node n, const float *weights, floats mix[MAX_ACTIONS]) {
    floats sum = mix[0] = mix[1] = mix[2] = f_all(0);
    EACH_ACTION sum = f_add(sum, mix[a] = positive(weights + a * CHUNK));
    floats none = f_if_equal(sum, f_all(0), f_all(1));
    floats scale = f_divide(f_all(1), f_add(sum, f_times(none, f_all((float)n.count))));
    EACH_ACTION mix[a] = f_times(f_add(mix[a], none), scale);
}

/* Divides the rival's reach among his actions. While learning, that also adds to his average.
 *
 * A slip leaves no line without a range. Slips on one line would multiply to less than a float can
 * hold, so after the first they take a hundredth of the reach. */
KERNEL_INLINE void divide(const walk *w, node n, const float *reach, row shares[MAX_ACTIONS]) {
    const player *rival = &w->p->rival;
    const step s = w->s;
    const float *weights = rival->weights + w->hand;
    const float *regrets = rival->regrets + first_row(rival, w->hand, n);
    float *totals = rival->totals + first_row(rival, w->hand, n);
    EACH_VECTOR {
        floats here = f_load(reach + i), weight = f_load(weights + i), mix[MAX_ACTIONS];
        floats least = f_min(f_times(weight, f_all(s.slip)), f_times(here, f_all(0.01f)));
        match(n, (s.mode == LEARN ? regrets : totals) + i, mix);
        EACH_ACTION f_store(shares[a] + i, f_max(f_times(mix[a], here), least));
        if (s.mode != LEARN)
            continue;
        here = f_add(here, f_times(f_all(s.tremble), weight));
        here = f_times(here, f_all(s.weight));
        EACH_ACTION {
            float *total = totals + a * CHUNK + i;
            f_store(total, f_add(f_load(total), f_times(mix[a], here)));
        }
    }
}

static void walk_down(walk *w, int at, const float *reach) {
    const pass *p = w->p;
    const node n = p->nodes[at];
    if (n.kind == HERO_ACTS || n.kind == RIVAL_ACTS) {
        row shares[MAX_ACTIONS];
        if (n.kind == RIVAL_ACTS)
            divide(w, n, reach, shares);
        for (int a = 0; a < n.count; a++)
            walk_down(w, n.first + a, n.kind == RIVAL_ACTS ? shares[a] : reach);
    } else if (n.kind == CUT) {
        memcpy(p->cut_reach + (size_t)n.place * padded(&p->rival) + w->hand, reach, sizeof(row));
    } else {
        float *chips = w->chips[n.place], *shown = w->shown[n.place];
        EACH_VECTOR {
            floats here = f_load(reach + i), sure = f_times(here, f_all(n.sure));
            f_store(chips + i, n.count ? sure : f_add(sure, f_load(chips + i)));
            if (n.kind == SHOWDOWN)
                f_store(shown + i, here);
        }
    }
}

static void spread(const pass *p, const step *s, const float *reach) {
    walk w = {.p = p, .s = *s};
    for (; w.hand < padded(&p->rival); w.hand += CHUNK) {
        walk_down(&w, 0, reach + w.hand);
        for (int block = 0; block < p->blocks; block++) {
            float *shown = arrivals_at(p, block, w.hand), *sure = sure_chips_at(p, block, w.hand);
            EACH_VECTOR {
                f_transpose(w.shown[block * WIDTH] + i, CHUNK, shown + i * WIDTH, WIDTH);
                f_transpose(w.chips[block * WIDTH] + i, CHUNK, sure + i * WIDTH, WIDTH);
            }
        }
    }
}

/* `loose` for a hand that is unlocked, and `fixed` for one that isn't. */
static inline floats unless_locked(const float *unlocked, size_t at, floats loose, floats fixed) {
    if (!unlocked)
        return loose;
    floats is_free = f_load(unlocked + at);
    return f_add(f_times(is_free, loose), f_times(f_subtract(f_all(1), is_free), fixed));
}

/* The value of a decision. An action's regret grows by what it would have gained over the mix. */
KERNEL_INLINE void weigh_actions(const walk *w, node n, const float *actions[MAX_ACTIONS],
                                 float *value) {
    const player hero = w->p->hero;
    const step s = w->s;
    const size_t first = first_row(&hero, w->hand, n);
    EACH_VECTOR {
        floats mix[MAX_ACTIONS], mixed = f_all(0), best = f_load(actions[0] + i);
        match(n, (s.mode == LEARN ? hero.regrets : hero.totals) + first + i, mix);
        EACH_ACTION mixed = f_add(mixed, f_times(mix[a], f_load(actions[a] + i)));
        if (s.mode == LEARN) {
            EACH_ACTION {
                float *regret = hero.regrets + first + a * CHUNK + i;
                floats old = f_times(positive(regret), f_all(s.discount));
                floats now = f_add(old, f_subtract(f_load(actions[a] + i), mixed));
                f_store(regret, unless_locked(hero.unlocked, first + i, now, mix[a]));
            }
        } else if (s.mode == RESPOND) {
            EACH_ACTION best = f_max(best, f_load(actions[a] + i));
            mixed = unless_locked(hero.unlocked, first + i, best, mixed);
        }
        f_store(value + i, mixed);
    }
}

static inline void add_up(const float *actions[MAX_ACTIONS], float *value) {
    EACH_VECTOR {
        floats two = f_add(f_load(actions[0] + i), f_load(actions[1] + i));
        f_store(value + i, f_add(two, f_load(actions[2] + i)));
    }
}

/* Returns a node's values, which are in `room` unless they already lay elsewhere. */
static const float *walk_up(const walk *w, int at, float *room) {
    static const row nothing = {0};
    const pass *p = w->p;
    const node n = p->nodes[at];
    const float *value = room;
    if (n.kind == HERO_ACTS || n.kind == RIVAL_ACTS) {
        row rooms[MAX_ACTIONS];
        const float *actions[MAX_ACTIONS] = {nothing, nothing, nothing};
        for (int a = 0; a < n.count; a++)
            actions[a] = walk_up(w, n.first + a, rooms[a]);
        if (n.kind == HERO_ACTS)
            weigh_actions(w, n, actions, room);
        else
            add_up(actions, room);
    } else if (n.kind == CUT) {
        value = w->cut_values + (size_t)n.place * padded(&p->hero) + w->hand;
    } else {
        value = n.count ? w->chips[n.place] : nothing;
    }
    if (w->kept)
        memcpy(w->kept + (size_t)at * padded(&p->hero) + w->hand, value, sizeof(row));
    return value;
}

static void gather(const pass *p, const step *s, const float *cut_values, float *values,
                   float *kept) {
    walk w = {.p = p, .s = *s, .cut_values = cut_values, .kept = kept};
    for (; w.hand < padded(&p->hero); w.hand += CHUNK) {
        for (int block = 0; block < p->blocks; block++) {
            const float *won = winnings_at(p, block, w.hand);
            EACH_VECTOR f_transpose(won + i * WIDTH, WIDTH, w.chips[block * WIDTH] + i, CHUNK);
        }
        row room;
        memcpy(values + w.hand, walk_up(&w, 0, room), sizeof(row));
    }
}
