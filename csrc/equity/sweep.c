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
#include <string.h>

#include "runouts.h"
#include "simd/bits.h"

enum { ROW_STEP = 16, WIDEST_ROW = 64 };

/* Deals, by how the rival compares for high, whether the second player has a low, and how the rival
 * compares for low. */
typedef int64_t deal_counts[COMPARISONS][2][COMPARISONS];

/* A run-out in a list that is sorted by high: its cards, and its low in the top byte. */
typedef uint64_t entry;
static inline entry entry_of(runout item) { return item.cards | (uint64_t)item.low << 56; }
static inline runout runout_of(entry e) { return (runout){e << 8 >> 8, 0, (uint16_t)(e >> 56)}; }

typedef struct {
    /* A row has a column for each class of low that a rival makes, and then zeros. It counts the
     * rivals whose low is that or better. A set with a card in it is in at most choose(48, 3)
     * rivals, but the empty set needs wider counters. */
    uint16_t *rows, increments[WIDEST_ROW][WIDEST_ROW];
    uint32_t empty_set[WIDEST_ROW];
    uint8_t columns[LOW_CLASSES + 1]; /* the first for a class or a better one */
    /* What a position adds to the index of a set, as its first card, its second and so on. Rows lie
     * in order of size, and the largest sets go on to index the list of rivals from `row_count`. */
    uint32_t steps[MAX_SWEPT][STUD8_DECK_SIZE], row_count;
    deal_counts counts;
} sweep;

/* How many cards a rival has, and a run-out of the second player. The width of a row is a multiple
 * of ROW_STEP, or just 1 if no rival makes a low: then the whole table stays in the nearest cache.
 */
typedef struct {
    int rival, own, width;
} sizes;

/* Indexes of a run-out's subsets. Inclusion-exclusion adds those of even size, less the others. */
typedef struct {
    uint32_t odd[7 + 35], even[21 + 35];
    int odds, evens;
} subsets;

/* Lists those with from `smallest` to `largest` of its `count` cards, but never the empty set. */
KERNEL_INLINE void list_subsets(const sweep *s, uint64_t cards, int count, int smallest,
                                int largest, subsets *list) {
    int at[7];
    for (int i = 0; i < count; i++, cards &= cards - 1)
        at[i] = lowest_bit(cards);
    list->odds = list->evens = 0;
    for (int i = 0; i < count && largest >= 1; i++) {
        uint32_t one = s->steps[0][at[i]];
        if (smallest <= 1)
            list->odd[list->odds++] = one;
        for (int j = i + 1; j < count && largest >= 2; j++) {
            uint32_t two = one + s->steps[1][at[j]];
            if (smallest <= 2)
                list->even[list->evens++] = two;
            for (int k = j + 1; k < count && largest >= 3; k++) {
                uint32_t three = two + s->steps[2][at[k]];
                if (smallest <= 3)
                    list->odd[list->odds++] = three;
                for (int l = k + 1; l < count && largest >= 4; l++)
                    list->even[list->evens++] = three + s->steps[3][at[l]];
            }
        }
    }
}

KERNEL_INLINE uint16_t *row_at(const sweep *s, sizes n, uint32_t index) {
    return s->rows + (size_t)index * (size_t)n.width;
}

KERNEL_INLINE void add_step(uint16_t *restrict sum, const uint16_t *restrict more, int columns) {
    for (int i = 0; i < columns; i++)
        sum[i] += more[i];
}

/* Every row is found before the first is written, so that no load has to wait for a store. */
KERNEL_INLINE void enter_rival(sweep *s, sizes n, runout rival) {
    subsets list;
    list_subsets(s, rival.cards, n.rival, 1, n.rival - 1, &list);
    int step = n.width > 1 ? ROW_STEP : 1, last = n.width > 1 ? s->columns[rival.low] : 0;
    for (int first = 0; first <= last; first += step) {
        uint16_t more[ROW_STEP] = {1};
        if (n.width > 1)
            memcpy(more, s->increments[last] + first, sizeof more);
        for (int i = 0; i < step; i++)
            s->empty_set[first + i] += more[i];
        for (int i = 0; i < list.odds; i++)
            add_step(row_at(s, n, list.odd[i]) + first, more, step);
        for (int i = 0; i < list.evens; i++)
            add_step(row_at(s, n, list.even[i]) + first, more, step);
    }
}

KERNEL_INLINE void enter_rivals(sweep *s, sizes n, const entry *rival, const entry *end) {
    for (; rival < end && n.rival; rival++)
        enter_rival(s, n, runout_of(*rival));
}

/* The rivals so far, in one column, that share no card with a run-out. */
KERNEL_INLINE int32_t count_apart(const sweep *s, sizes n, const subsets *list, int column) {
    int32_t rivals = (int32_t)s->empty_set[column];
    for (int i = 0; i < list->odds; i++)
        rivals -= row_at(s, n, list->odd[i])[column];
    for (int i = 0; i < list->evens; i++)
        rivals += row_at(s, n, list->even[i])[column];
    return rivals;
}

/* Adds the rivals entered so far, by how their low compares. */
KERNEL_INLINE void count_entered(sweep *s, sizes n, runout own, int64_t by_low[2][COMPARISONS]) {
    subsets list;
    list_subsets(s, own.cards, n.own, 1, n.rival - 1, &list);
    int32_t all = count_apart(s, n, &list, 0), level = own.low ? 0 : all, better = 0;
    if (n.width > 1) {
        level = count_apart(s, n, &list, s->columns[own.low]);
        better = count_apart(s, n, &list, s->columns[own.low + 1]);
    }
    by_low[own.low != 0][WORSE] += all - level;
    by_low[own.low != 0][EQUAL] += level - better;
    by_low[own.low != 0][BETTER] += better;
}

/* The last term of inclusion-exclusion: the rivals that lie wholly within a run-out. */
KERNEL_INLINE void count_within(sweep *s, sizes n, runout own, const runout *rivals) {
    subsets list;
    list_subsets(s, own.cards, n.own, n.rival, n.rival, &list);
    if (n.rival == 0)
        list.even[list.evens++] = 0;
    bool is_odd = n.rival % 2;
    for (int i = 0; i < list.odds + list.evens; i++) {
        runout rival = rivals[(is_odd ? list.odd : list.even)[i] - s->row_count];
        int high = compare(rival.high, own.high), low = compare(rival.low, own.low);
        s->counts[high][own.low != 0][low] += is_odd ? -1 : 1;
    }
}

/* A counting sort. Class c lies from starts[c] to starts[c + 1]. */
typedef struct {
    uint32_t starts[HIGH_CLASSES + 2];
    entry items[];
} sorted_list;

static sorted_list *sort_by_high(const runout_list *list) {
    sorted_list *sorted = calloc(1, sizeof *sorted + list->count * sizeof(entry));
    if (!sorted)
        return NULL;
    for (size_t i = 0; i < list->count; i++)
        sorted->starts[list->items[i].high + 2]++;
    for (int class = 0; class < HIGH_CLASSES; class++)
        sorted->starts[class + 2] += sorted->starts[class + 1];
    for (size_t i = 0; i < list->count; i++)
        sorted->items[sorted->starts[list->items[i].high + 1]++] = entry_of(list->items[i]);
    return sorted;
}

static void add_counts(int64_t sum[2][COMPARISONS], int64_t more[2][COMPARISONS], int64_t times) {
    for (int has_low = 0; has_low < 2; has_low++)
        for (int low = 0; low < COMPARISONS; low++)
            sum[has_low][low] += times * more[has_low][low];
}

/* The positions in a deck of the cards that play in no low. */
static uint64_t nines_to_kings(uint64_t deck) {
    uint64_t positions = 0;
    for (uint64_t position = 1; deck; deck &= deck - 1, position <<= 1)
        positions |= only_lowest(deck) & UINT64_C(0x0F800F800F800F80) ? position : 0;
    return positions;
}

/* Like count_entered for a list, once every rival has entered. Highs no longer matter then, so in a
 * whole list a run-out with the first few nines to kings stands for all that have as many. */
KERNEL_INLINE void count_all(sweep *s, sizes n, const runout_list *own,
                             int64_t by_low[2][COMPARISONS]) {
    bool is_whole = own->count == choose(stud8_count(own->unseen), n.own);
    uint64_t alike = is_whole ? nines_to_kings(own->unseen) : 0;
    int64_t by_size[8][2][COMPARISONS] = {{{0}}};
    for (size_t i = 0; i < own->count; i++) {
        uint64_t held = own->items[i].cards & alike, before_gap = only_lowest(alike ^ held) - 1;
        if (held <= before_gap)
            count_entered(s, n, own->items[i], by_size[stud8_count(held)]);
    }
    for (int size = 0; size <= n.own; size++)
        add_counts(by_low, by_size[size], (int64_t)choose(stud8_count(alike), size));
}

/* The same where no rival makes a low: then only its own low tells one run-out from another. */
KERNEL_INLINE void count_all_alike(sweep *s, sizes n, const runout_list *own,
                                   int64_t by_low[2][COMPARISONS]) {
    int64_t each[2][COMPARISONS] = {{0}}, with_low = 0;
    count_entered(s, n, (runout){.cards = own->items[0].cards}, each);
    for (size_t i = 0; i < own->count; i++)
        with_low += own->items[i].low != 0;
    by_low[false][EQUAL] += each[false][EQUAL] * ((int64_t)own->count - with_low);
    by_low[true][WORSE] += each[false][EQUAL] * with_low;
}

KERNEL_INLINE void count_deals(sweep *s, sizes n, const runout_list lists[2],
                               const sorted_list *rivals, const sorted_list *own) {
    const entry *entered = rivals->items;
    for (int class = 0; class < HIGH_CLASSES; class++) {
        const entry *group = own->items + own->starts[class];
        const entry *end = own->items + own->starts[class + 1];
        int64_t so_far[2][COMPARISONS];
        for (int high = WORSE; high <= EQUAL && group < end; high++) {
            const entry *reached = rivals->items + rivals->starts[class + high];
            if (high == WORSE || entered < reached) { /* or the answer would be the same again */
                enter_rivals(s, n, entered, reached);
                entered = reached;
                memset(so_far, 0, sizeof so_far);
                for (const entry *item = group; item < end; item++)
                    count_entered(s, n, runout_of(*item), so_far);
            }
            add_counts(s->counts[high], so_far, 1);
        }
    }
    enter_rivals(s, n, entered, rivals->items + lists[0].count);
    if (n.width > 1)
        count_all(s, n, &lists[1], s->counts[BETTER]);
    else
        count_all_alike(s, n, &lists[1], s->counts[BETTER]);

    for (int high = BETTER; high > WORSE; high--)
        add_counts(s->counts[high], s->counts[high - 1], -1);

    for (size_t i = 0; i < lists[1].count; i++)
        count_within(s, n, lists[1].items[i], lists[0].items);
}

static void add_outcomes(deal_counts counts, int rival, uint64_t *outcomes) {
    const int winners[] = {[WORSE] = just(!rival), [EQUAL] = 3, [BETTER] = just(rival)};
    for (int high = 0; high < COMPARISONS; high++)
        for (int has_low = 0; has_low < 2; has_low++)
            for (int low = 0; low < COMPARISONS; low++) {
                int low_winners = has_low || low == BETTER ? winners[low] : 0;
                outcomes[outcome_index(2, winners[high], low_winners)] +=
                    (uint64_t)counts[high][has_low][low];
            }
}

/* The set of the classes of low in a list. No low always counts as one. */
static uint64_t lows_in(const runout_list *list) {
    uint64_t classes = 1;
    for (size_t i = 0; i < list->count; i++)
        classes |= UINT64_C(1) << list->items[i].low;
    return classes;
}

/* Returns the width of a row. */
static int prepare_sweep(sweep *s, int deck, int largest, uint64_t lows) {
    for (int size = 0; size < largest; size++) {
        uint64_t sets = choose(deck, size);
        for (int position = 0; position < deck; position++)
            s->steps[size][position] = (uint32_t)(sets + choose(position, size + 1));
        s->row_count += (uint32_t)sets;
    }
    for (int class = 0; class < LOW_CLASSES; class++)
        s->columns[class + 1] = (uint8_t)(s->columns[class] + (lows >> class & 1));
    int columns = s->columns[LOW_CLASSES];
    for (int last = 0; last < columns; last++)
        for (int column = 0; column <= last; column++)
            s->increments[last][column] = 1;
    int width = columns == 1 ? 1 : (columns / ROW_STEP + 1) * ROW_STEP;
    s->rows = calloc(s->row_count + 1, (size_t)width * sizeof *s->rows);
    return width;
}

bool sweep_deals(const runout_list given[2], uint64_t *outcomes) {
    sizes n = {7 - stud8_count(given[0].known), 7 - stud8_count(given[1].known), 0};
    /* Where either could be the rival, the one with fewer lows makes narrower rows. */
    uint64_t lows[] = {lows_in(&given[0]), lows_in(&given[1])};
    int rival = n.rival == n.own && given[0].count == given[1].count &&
                stud8_count(lows[1]) < stud8_count(lows[0]);
    const runout_list lists[] = {given[rival], given[!rival]};

    sweep s = {0};
    n.width = prepare_sweep(&s, stud8_count(lists[0].unseen), n.rival, lows[rival]);
    sorted_list *rivals = sort_by_high(&lists[0]), *own = sort_by_high(&lists[1]);
    bool allocated = s.rows && rivals && own;
    if (allocated) {
        /* Constant sizes let the compiler unroll the subsets, where the lists are long. */
        if (n.rival == 4 && n.own == 4 && n.width == 1)
            count_deals(&s, (sizes){4, 4, 1}, lists, rivals, own);
        else if (n.rival == 4 && n.own == 4)
            count_deals(&s, (sizes){4, 4, n.width}, lists, rivals, own);
        else if (n.rival == 3 && n.own == 5)
            count_deals(&s, (sizes){3, 5, n.width}, lists, rivals, own);
        else
            count_deals(&s, n, lists, rivals, own);
        add_outcomes(s.counts, rival, outcomes);
    }
    free(s.rows), free(rivals), free(own);
    return allocated;
}
