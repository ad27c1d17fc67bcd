#include "runouts.h"

#include "dealing/seats.h"
#include "simd/bits.h"

enum { BATCH = 256 };

/* The number of a set of at most five ranks, among the sets of its size. */
static int number_of(uint32_t ranks) {
    static const uint16_t chosen[5][13] = {
        {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12},
        {0, 0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66},
        {0, 0, 0, 1, 4, 10, 20, 35, 56, 84, 120, 165, 220},
        {0, 0, 0, 0, 1, 5, 15, 35, 70, 126, 210, 330, 495},
        {0, 0, 0, 0, 0, 1, 6, 21, 56, 126, 252, 462, 792},
    };
    int number = 0;
    for (int i = 0; ranks; i++, ranks &= ranks - 1)
        number += chosen[i][lowest_bit(ranks)];
    return number;
}

/* Within a category, seven-card hands have equally many major ranks, and equally many minor. */
static int high_class(uint32_t value) {
    static const struct {
        uint16_t first, minors;
    } categories[] = {{0, 1287},    {1287, 286}, {5005, 13}, {6019, 78}, {7033, 1},
                      {7046, 1287}, {8333, 13},  {8502, 13}, {8671, 1}};
    uint32_t category = value >> STUD8_CATEGORY_SHIFT;
    int major = number_of(value >> STUD8_MAJOR_SHIFT & 0x1FFF), minor = number_of(value & 0x1FFF);
    return categories[category].first + major * categories[category].minors + minor;
}

static int low_class(uint32_t value) {
    return value ? LOW_CLASSES - 1 - number_of(value ^ 0xFF) : 0;
}

static uint64_t numbered_set(uint64_t number, int size) {
    uint64_t set = 0;
    for (; size; size--) {
        int position = size - 1;
        while (choose(position + 1, size) <= number)
            position++;
        number -= choose(position, size);
        set |= UINT64_C(1) << position;
    }
    return set;
}

/* The next larger set with as many members (Gosper's hack). */
static uint64_t next_set(uint64_t set) {
    uint64_t carried = set + only_lowest(set);
    return set ? carried | (set ^ carried) >> 2 >> lowest_bit(set) : 0;
}

/* Goes through a list a batch at a time. */
typedef struct {
    uint64_t deck[STUD8_DECK_SIZE], known;
    uint64_t next; /* set of positions */
    size_t left, count;
    uint64_t sets[BATCH];
    uint32_t highs[BATCH];
    uint8_t lows[BATCH];
} batches;

static void begin_batches(batches *b, const runout_list *list) {
    uint64_t *card = b->deck;
    for (uint64_t left = list->unseen; left; left &= left - 1)
        *card++ = only_lowest(left);
    b->known = list->known, b->left = list->count;
    b->next = numbered_set(list->first, 7 - stud8_count(list->known));
}

/* Evaluates the next batch, or returns false if there is none. */
static bool next_batch(const kernel_table *kernels, batches *b) {
    uint64_t masks[BATCH], set = b->next;
    size_t count = b->left < BATCH ? b->left : BATCH;
    for (size_t i = 0; i < count; set = next_set(b->sets[i - 1])) {
        /* The lowest card runs up to the one after it, while the rest stay. */
        uint64_t rest = set & (set - 1), mask = b->known, moving = set ^ rest;
        for (uint64_t left = rest; left; left &= left - 1)
            mask |= b->deck[lowest_bit(left)];
        do {
            b->sets[i] = rest | moving;
            masks[i++] = mask | (moving ? b->deck[lowest_bit(moving)] : 0);
        } while (i < count && !((moving <<= 1) & rest));
    }
    b->next = set, b->count = count, b->left -= count;
    return count && kernels->evaluate_masks(masks, count, 7, b->highs, b->lows);
}

size_t evaluate_runouts(const kernel_table *kernels, const runout_list *list) {
    /* Neighbours often make the same high, so the classes of recent values are kept. */
    struct {
        uint32_t value, class;
    } recent[512] = {{0}}, *slot;
    uint8_t low_classes[256] = {0};
    batches b;
    size_t lows_made = 0;
    begin_batches(&b, list);
    for (runout *item = list->items; next_batch(kernels, &b);)
        for (size_t i = 0; i < b.count; i++, item++) {
            uint32_t high = b.highs[i], low = b.lows[i];
            slot = &recent[high * 0x9E3779B1u >> 23];
            if (slot->value != high)
                slot->value = high, slot->class = (uint32_t)high_class(high);
            if ((low != 0) > low_classes[low])
                low_classes[low] = (uint8_t)low_class(low);
            *item = (runout){b.sets[i], (uint16_t)slot->class, low_classes[low]};
            lows_made += low != 0;
        }
    return lows_made;
}

void count_runouts(const kernel_table *kernels, const runout_list *list, made_hands *made) {
    batches b;
    for (begin_batches(&b, list); next_batch(kernels, &b);)
        for (size_t i = 0; i < b.count; i++) {
            made->highs[b.highs[i] >> STUD8_CATEGORY_SHIFT]++;
            made->lows[b.lows[i]]++;
        }
}

/* Enumeration walks through the run-outs of all the players but the last, keeping only who leads.
 * A kernel then compares a block of the last player's run-outs with the leaders. */
typedef struct {
    const kernel_table *kernels;
    const runout_list *lists;
    int players;
    uint64_t start, stop, *outcomes;
    uint64_t digits[STUD8_MAX_SEATS]; /* what a step through each list adds to a number */
    runout_block last;
} enumeration;

typedef struct {
    int best, winners;
} lead;

static int winners_after(lead so_far, int player, int comparison) {
    return (comparison == BETTER ? 0 : so_far.winners) | (comparison == WORSE ? 0 : just(player));
}

static lead lead_after(lead so_far, int player, int class) {
    int comparison = compare(class, so_far.best);
    return (lead){class > so_far.best ? class : so_far.best,
                  winners_after(so_far, player, comparison)};
}

static void count_last_player(const enumeration *e, uint64_t taken, lead high, lead low) {
    int counts[COMPARISONS][COMPARISONS], last = e->players - 1;
    e->kernels->compare_runouts(&e->last, taken, high.best, low.best, counts);
    for (int h = 0; h < COMPARISONS; h++)
        for (int l = 0; l < COMPARISONS; l++) {
            int index = outcome_index(e->players, winners_after(high, last, h),
                                      winners_after(low, last, l));
            e->outcomes[index] += (uint64_t)counts[h][l];
        }
}

static void deal_from(const enumeration *e, int player, uint64_t number, uint64_t taken, lead high,
                      lead low) {
    const runout_list *list = &e->lists[player];
    uint64_t digit = e->digits[player];
    size_t i = e->start > number ? (size_t)((e->start - number) / digit) : 0;
    for (; i < list->count && number + i * digit < e->stop; i++) {
        const runout *next = &list->items[i];
        if (next->cards & taken)
            continue;
        lead new_high = lead_after(high, player, next->high);
        lead new_low = lead_after(low, player, next->low);
        if (player == e->players - 2)
            count_last_player(e, taken | next->cards, new_high, new_low);
        else
            deal_from(e, player + 1, number + i * digit, taken | next->cards, new_high, new_low);
    }
}

static void fill_block(runout_block *block, const runout *items, size_t available) {
    int count = available < RUNOUT_BLOCK ? (int)available : RUNOUT_BLOCK;
    block->count = (count + RUNOUT_PADDING - 1) / RUNOUT_PADDING * RUNOUT_PADDING;
    for (int i = 0; i < block->count; i++) {
        runout item = i < count ? items[i] : (runout){.cards = NO_RUNOUT};
        for (int part = 0; part < 4; part++)
            block->cards[part][i] = (uint16_t)(item.cards >> 16 * part);
        block->highs[i] = item.high;
        block->lows[i] = item.low;
    }
}

void enumerate_deals(const kernel_table *kernels, int players, const runout_list *lists,
                     uint64_t start, uint64_t stop, uint64_t *outcomes) {
    enumeration e = {kernels, lists, players, start, stop, outcomes, {0}, {.count = 0}};
    e.digits[players - 2] = 1;
    for (int player = players - 2; player > 0; player--)
        e.digits[player - 1] = e.digits[player] * lists[player].count;

    /* Nobody holds the worst hand of each kind yet, and having no low is worse than that. */
    lead high = {0, 0}, low = {1, 0};
    const runout_list *last = &lists[players - 1];
    for (size_t first = 0; first < last->count; first += RUNOUT_BLOCK) {
        fill_block(&e.last, last->items + first, last->count - first);
        deal_from(&e, 0, 0, 0, high, low);
    }
}
