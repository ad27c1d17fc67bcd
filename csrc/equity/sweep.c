/* Exact heads-up equity without visiting the deals.
 *
 * The first player's run-outs ("rivals") enter a table in rising order of high. The table has a row
 * for each set of cards, which counts the rivals so far that contain the set, by their low. For a
 * run-out of the second player, inclusion-exclusion over its subsets then counts the rivals that
 * share no card with it. Asking before its own high enters, just after, and at the end gives the
 * rivals that are worse, equal and better for high, each split the same way for low.
 *
 * A set as large as a rival is that one rival, so those sets need no rows: they are looked up.
 */
#include <stdlib.h>

#include "runouts.h"
#include "vector/bits.h"

/* Entry c of a row counts the rivals whose low is of class c or better. A set with a card in it is
 * in at most choose(48, 3) rivals, but the empty set needs wider counters. */
enum { ROW = 64 };
typedef uint16_t row[ROW];

/* Deals, by whether the second player has a low, and how the rival compares for high and low. */
typedef int64_t deal_counts[2][COMPARISONS][COMPARISONS];

typedef struct {
    row *rows, increments[LOW_CLASSES];
    uint32_t empty_set[ROW];
    /* What a position adds to the index of a set, as its first card, its second and so on. Rows lie
     * in order of size, and the largest sets go on to index the list of rivals from `row_count`. */
    uint32_t steps[MAX_SWEPT][STUD8_DECK_SIZE], row_count;
    deal_counts counts;
} sweep;

/* How many cards a rival has, and a run-out of the second player. */
typedef struct {
    int rival, own;
} sizes;

/* One run-out's walk through its subsets. */
typedef struct {
    sweep *s;
    runout of;
    const runout_list *rivals;
    int64_t all, level, better; /* rivals with any low, one at least as good, and a better one */
} walk;

typedef void visitor(walk *w, int size, uint32_t index);

/* Visits the subsets that have from one to `largest` of the run-out's `count` cards. */
KERNEL_INLINE void visit_subsets(walk *w, int count, int largest, visitor *visit) {
    int at[7];
    uint64_t cards = w->of.cards;
    for (int i = 0; i < count; i++, cards &= cards - 1)
        at[i] = lowest_bit(cards);
    for (int i = 0; i < count && largest >= 1; i++) {
        uint32_t one = w->s->steps[0][at[i]];
        visit(w, 1, one);
        for (int j = i + 1; j < count && largest >= 2; j++) {
            uint32_t two = one + w->s->steps[1][at[j]];
            visit(w, 2, two);
            for (int k = j + 1; k < count && largest >= 3; k++) {
                uint32_t three = two + w->s->steps[2][at[k]];
                visit(w, 3, three);
                for (int l = k + 1; l < count && largest >= 4; l++)
                    visit(w, 4, three + w->s->steps[3][at[l]]);
            }
        }
    }
}

static inline int sign_of(int size) { return size % 2 ? -1 : 1; }

static inline void add_row(uint16_t *restrict sum, const uint16_t *restrict more) {
    for (int i = 0; i < ROW; i++)
        sum[i] += more[i];
}

static inline void add_to_row(walk *w, int size, uint32_t index) {
    (void)size;
    if (w->of.low)
        add_row(w->s->rows[index], w->s->increments[w->of.low]);
    else
        w->s->rows[index][0]++;
}

static inline void read_row(walk *w, int size, uint32_t index) {
    const uint16_t *at_least = w->s->rows[index];
    w->all += sign_of(size) * (int64_t)at_least[0];
    w->level += sign_of(size) * (int64_t)at_least[w->of.low];
    w->better += sign_of(size) * (int64_t)at_least[w->of.low + 1];
}

static inline void look_up_rival(walk *w, int size, uint32_t index) {
    if (index < w->s->row_count)
        return;
    const runout *rival = &w->rivals->items[index - w->s->row_count];
    int high = compare(rival->high, w->of.high), low = compare(rival->low, w->of.low);
    w->s->counts[w->of.low != 0][high][low] += sign_of(size);
}

KERNEL_INLINE void enter_rivals(sweep *s, sizes n, const runout *rival, const runout *end) {
    for (; rival < end && n.rival; rival++) {
        walk w = {.s = s, .of = *rival};
        for (int class = 0; class <= w.of.low; class++)
            s->empty_set[class]++;
        visit_subsets(&w, n.rival, n.rival - 1, add_to_row);
    }
}

/* Counts the rivals entered so far as comparing `high` or worse. */
KERNEL_INLINE void count_entered(sweep *s, sizes n, const runout *own, const runout *end,
                                 int high) {
    for (; own < end; own++) {
        const uint32_t *at_least = s->empty_set;
        walk w = {s, *own, NULL, at_least[0], at_least[own->low], at_least[own->low + 1]};
        visit_subsets(&w, n.own, n.rival - 1, read_row);
        int64_t *by_low = s->counts[own->low != 0][high];
        by_low[WORSE] += w.all - w.level;
        by_low[EQUAL] += w.level - w.better;
        by_low[BETTER] += w.better;
    }
}

KERNEL_INLINE void count_contained(sweep *s, sizes n, const runout_list lists[2]) {
    for (size_t i = 0; i < lists[1].count; i++) {
        walk w = {.s = s, .of = lists[1].items[i], .rivals = &lists[0]};
        look_up_rival(&w, 0, 0);
        visit_subsets(&w, n.own, n.rival, look_up_rival);
    }
}

/* A counting sort. Class c lies from starts[c] to starts[c + 1]. */
typedef struct {
    uint32_t starts[HIGH_CLASSES + 2];
    runout items[];
} sorted_list;

static sorted_list *sort_by_high(const runout_list *list) {
    sorted_list *sorted = calloc(1, sizeof *sorted + list->count * sizeof(runout));
    if (!sorted)
        return NULL;
    for (size_t i = 0; i < list->count; i++)
        sorted->starts[list->items[i].high + 2]++;
    for (int class = 0; class < HIGH_CLASSES; class++)
        sorted->starts[class + 2] += sorted->starts[class + 1];
    for (size_t i = 0; i < list->count; i++)
        sorted->items[sorted->starts[list->items[i].high + 1]++] = list->items[i];
    return sorted;
}

KERNEL_INLINE void count_deals(sweep *s, sizes n, const runout_list lists[2],
                               const sorted_list *rivals, const sorted_list *own) {
    const runout *entered = rivals->items;
    for (const runout *group = own->items, *end; group < own->items + lists[1].count; group = end) {
        end = own->items + own->starts[group->high + 1];
        for (int high = WORSE; high <= EQUAL; high++) {
            const runout *reached = rivals->items + rivals->starts[group->high + high];
            enter_rivals(s, n, entered, reached);
            entered = reached;
            count_entered(s, n, group, end, high);
        }
    }
    enter_rivals(s, n, entered, rivals->items + lists[0].count);
    count_entered(s, n, lists[1].items, lists[1].items + lists[1].count, BETTER);

    for (int has_low = 0; has_low < 2; has_low++)
        for (int high = BETTER; high > WORSE; high--)
            for (int low = 0; low < COMPARISONS; low++)
                s->counts[has_low][high][low] -= s->counts[has_low][high - 1][low];
    count_contained(s, n, lists);
}

static void add_outcomes(deal_counts counts, uint64_t *outcomes) {
    static const int winners[] = {[WORSE] = 2, [EQUAL] = 3, [BETTER] = 1};
    for (int has_low = 0; has_low < 2; has_low++)
        for (int high = 0; high < COMPARISONS; high++)
            for (int low = 0; low < COMPARISONS; low++) {
                int low_winners = has_low || low == BETTER ? winners[low] : 0;
                outcomes[outcome_index(2, winners[high], low_winners)] +=
                    (uint64_t)counts[has_low][high][low];
            }
}

static void prepare_sweep(sweep *s, int deck, int largest) {
    for (int size = 0; size < largest; size++) {
        uint64_t sets = choose(deck, size);
        for (int position = 0; position < deck; position++)
            s->steps[size][position] = (uint32_t)(sets + choose(position, size + 1));
        s->row_count += (uint32_t)sets;
    }
    for (int low = 0; low < LOW_CLASSES; low++)
        for (int class = 0; class <= low; class++)
            s->increments[low][class] = 1;
    s->rows = calloc(s->row_count + 1, sizeof(row));
}

bool sweep_deals(const runout_list lists[2], uint64_t *outcomes) {
    sizes n = {7 - stud8_count(lists[0].known), 7 - stud8_count(lists[1].known)};
    sweep s = {0};
    prepare_sweep(&s, stud8_count(lists[0].unseen), n.rival);
    sorted_list *rivals = sort_by_high(&lists[0]), *own = sort_by_high(&lists[1]);
    bool allocated = s.rows && rivals && own;
    if (allocated) {
        /* Constant sizes let the compiler unroll the subsets, where the lists are long. */
        if (n.rival == 4 && n.own == 4)
            count_deals(&s, (sizes){4, 4}, lists, rivals, own);
        else if (n.rival == 3 && n.own == 5)
            count_deals(&s, (sizes){3, 5}, lists, rivals, own);
        else
            count_deals(&s, n, lists, rivals, own);
        add_outcomes(s.counts, outcomes);
    }
    free(s.rows), free(rivals), free(own);
    return allocated;
}
