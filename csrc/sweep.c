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

#include "bits.h"
#include "runouts.h"

enum { MAX_SUBSETS = 1 << 7 };

/* at_least[c] counts the rivals whose low is of class c or better. */
typedef struct {
    uint32_t at_least[LOW_CLASSES + 1];
} row;

/* The subsets of a run-out, smallest first. Each is an earlier one with a higher card added. */
typedef struct {
    int cards, with_rows, count;
    struct {
        int parent, card, size, sign;
    } subsets[MAX_SUBSETS];
} lattice;

typedef struct {
    row *rows;
    lattice of_rival, of_own;
    /* What a position adds to the index of a set, as the set's (size + 1)th card. Rows lie in order
     * of size, and the largest sets go on to index the list of rivals from `row_count`. */
    uint32_t steps[MAX_SWEPT][STUD8_DECK_SIZE], row_count;
} sweep;

/* Deals, by whether the second player has a low, and how the rival compares for high and low. */
typedef int64_t deal_counts[2][COMPARISONS][COMPARISONS];

static void build_lattice(lattice *sets, int cards, int largest) {
    *sets = (lattice){cards, 0, 1, {{0, -1, 0, 1}}};
    for (int i = 0; i < sets->count && sets->subsets[i].size < largest; i++, sets->with_rows++)
        for (int card = sets->subsets[i].card + 1; card < cards; card++, sets->count++) {
            sets->subsets[sets->count].parent = i;
            sets->subsets[sets->count].card = card;
            sets->subsets[sets->count].size = sets->subsets[i].size + 1;
            sets->subsets[sets->count].sign = -sets->subsets[i].sign;
        }
}

static inline void index_subsets(const sweep *s, const lattice *sets, int count, uint64_t cards,
                                 uint32_t indices[MAX_SUBSETS]) {
    int positions[7];
    for (int i = 0; i < sets->cards; i++, cards &= cards - 1)
        positions[i] = lowest_bit(cards);
    indices[0] = 0;
    for (int i = 1; i < count; i++)
        indices[i] = indices[sets->subsets[i].parent] +
                     s->steps[sets->subsets[i].size - 1][positions[sets->subsets[i].card]];
}

static void enter_rivals(sweep *s, const runout *rivals, const runout *end) {
    uint32_t indices[MAX_SUBSETS];
    int count = s->of_rival.with_rows;
    for (; rivals < end; rivals++) {
        int low = rivals->low;
        index_subsets(s, &s->of_rival, count, rivals->cards, indices);
        for (int i = 0; i < count; i++)
            for (int class = 0; class <= low; class++)
                s->rows[indices[i]].at_least[class]++;
    }
}

/* Adds the rivals entered so far as comparing `high` or worse. */
static void count_entered(const sweep *s, const runout *own, const runout *end, int high,
                          deal_counts counts) {
    uint32_t indices[MAX_SUBSETS];
    int count = s->of_own.with_rows;
    for (; own < end; own++) {
        int64_t all = 0, equal_or_better = 0, better = 0;
        index_subsets(s, &s->of_own, count, own->cards, indices);
        for (int i = 0; i < count; i++) {
            const uint32_t *at_least = s->rows[indices[i]].at_least;
            int64_t sign = s->of_own.subsets[i].sign;
            all += sign * at_least[0];
            equal_or_better += sign * at_least[own->low];
            better += sign * at_least[own->low + 1];
        }
        int64_t *by_low = counts[own->low != 0][high];
        by_low[WORSE] += all - equal_or_better;
        by_low[EQUAL] += equal_or_better - better;
        by_low[BETTER] += better;
    }
}

static int compare(int a, int b) { return (a >= b) + (a > b); }

static void count_contained(const sweep *s, const runout_list lists[2], deal_counts counts) {
    uint32_t indices[MAX_SUBSETS];
    const lattice *sets = &s->of_own;
    for (const runout *own = lists[1].items; own < lists[1].items + lists[1].count; own++) {
        index_subsets(s, sets, sets->count, own->cards, indices);
        for (int i = sets->with_rows; i < sets->count; i++) {
            const runout *rival = &lists[0].items[indices[i] - s->row_count];
            int high = compare(rival->high, own->high), low = compare(rival->low, own->low);
            counts[own->low != 0][high][low] += sets->subsets[i].sign;
        }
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

static void count_swept(sweep *s, const sorted_list *rivals, const sorted_list *own,
                        const runout_list *unsorted, deal_counts counts) {
    const runout *entered = rivals->items;
    for (const runout *group = own->items, *end; group < own->items + unsorted->count;
         group = end) {
        end = own->items + own->starts[group->high + 1];
        for (int high = WORSE; high <= EQUAL; high++) {
            const runout *reached = rivals->items + rivals->starts[group->high + high];
            enter_rivals(s, entered, reached);
            entered = reached;
            count_entered(s, group, end, high, counts);
        }
    }
    enter_rivals(s, entered, rivals->items + rivals->starts[HIGH_CLASSES]);
    count_entered(s, unsorted->items, unsorted->items + unsorted->count, BETTER, counts);

    for (int has_low = 0; has_low < 2; has_low++)
        for (int high = BETTER; high > WORSE; high--)
            for (int low = 0; low < COMPARISONS; low++)
                counts[has_low][high][low] -= counts[has_low][high - 1][low];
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

bool sweep_deals(const runout_list lists[2], uint64_t *outcomes) {
    int deck = stud8_count(lists[0].unseen), largest = 7 - stud8_count(lists[0].known);
    sweep s = {0};
    build_lattice(&s.of_rival, largest, largest);
    build_lattice(&s.of_own, 7 - stud8_count(lists[1].known), largest);
    for (int size = 0; size < largest; size++) {
        for (int position = 0; position < deck; position++)
            s.steps[size][position] = (uint32_t)(choose(deck, size) + choose(position, size + 1));
        s.row_count += (uint32_t)choose(deck, size);
    }

    s.rows = calloc(s.row_count + 1, sizeof(row));
    sorted_list *rivals = sort_by_high(&lists[0]), *own = sort_by_high(&lists[1]);
    bool allocated = s.rows && rivals && own;
    if (allocated) {
        deal_counts counts = {{{0}}};
        count_swept(&s, rivals, own, &lists[1], counts);
        count_contained(&s, lists, counts);
        add_outcomes(counts, outcomes);
    }
    free(s.rows), free(rivals), free(own);
    return allocated;
}
