/* The hands of a walk. Every draw is systematic, over hands in order of their kind, so that a few
 * stand well for a whole range. */
#include <string.h>

#include "network/kinds.h"
#include "walk.h"

#define TREMBLE 0.002f /* added to a probability, so that no line empties a range */
#define CARE 0.04f     /* the same, for choosing the hands to learn about */
#define FAINT 0.25f    /* a candidate with less than this share of the mean care may be dropped */

enum { KINDS = LOW_CLASSES * HIGH_CLASSES };

static float fraction(rng_stream *stream) { return (float)(rng_next(stream) >> 40) * 0x1p-24f; }

/* Returns how many there are. They are in order of rank. */
static int list_cards(uint64_t gone, uint64_t cards[STUD8_DECK_SIZE]) {
    int count = 0;
    for (int card = 0; card < STUD8_DECK_SIZE; card++) {
        cards[count] = stud8_card_mask(card);
        count += !(cards[count] & gone);
    }
    return count;
}

void open_range(candidates *range, uint64_t gone, rng_stream *stream) {
    uint64_t cards[STUD8_DECK_SIZE];
    int count = list_cards(gone, cards), pairs = count * (count - 1) / 2;
    int high = 1, before = 0; /* the pairs whose higher card is below `high` */
    range->count = at_most(MOST_CANDIDATES, pairs);
    for (int i = 0; i < range->count; i++) {
        int pair = (i * pairs + (int)(rng_next(stream) % (uint64_t)pairs)) / range->count;
        while (pair >= before + high)
            before += high++;
        range->masks[i] = cards[high] | cards[pair - before];
        range->reach[i] = range->care[i] = 1;
    }
}

void narrow_range(candidates *range, const float (*mixes)[ACTIONS], int action,
                  rng_stream *stream) {
    float total = 0;
    for (int i = 0; i < range->count; i++) {
        range->reach[i] *= mixes[i][action] + TREMBLE;
        total += range->care[i] *= mixes[i][action] + CARE;
    }
    int kept = 0;
    float mean = total / (float)range->count, owed = fraction(stream);
    for (int i = 0; i < range->count; i++) {
        float chance = lesser(1, range->care[i] / (FAINT * mean));
        if ((owed += chance) < 1)
            continue;
        owed -= 1;
        range->masks[kept] = range->masks[i];
        range->reach[kept] = range->reach[i] / (chance * mean);
        range->care[kept++] = range->care[i] / (chance * mean);
    }
    range->count = kept;
}

static int kind_of(uint64_t mask) {
    int low = low_class(lowest_of(lows_of(mask), 5)), cards = stud8_count(mask);
    bool is_live = count_ranks(lows_of(mask)) >= cards - 2;
    return is_live * low * HIGH_CLASSES + high_class(stud8_high_value(mask));
}

/* Picks `size` of the masks, which add to `held`, in proportion to their weights. */
static void draw_evenly(const uint64_t *masks, const float *weights, int count, uint64_t held,
                        float offset, int size, int *picks) {
    int starts[KINDS + 1] = {0}, kinds[MOST_CANDIDATES], order[MOST_CANDIDATES];
    float total = 0;
    for (int i = 0; i < count; i++) {
        starts[1 + (kinds[i] = kind_of(held | masks[i]))]++;
        total += weights[i];
    }
    for (int kind = 0; kind < KINDS; kind++)
        starts[kind + 1] += starts[kind];
    for (int i = 0; i < count; i++)
        order[starts[kinds[i]]++] = i;
    float passed = weights[order[0]];
    for (int n = 0, at = 0; n < size; n++) {
        while (passed <= ((float)n + offset) * total / (float)size && at + 1 < count)
            passed += weights[order[++at]];
        picks[n] = order[at];
    }
}

static void draw_hands(walk_side *side, const candidates *range, uint64_t board, uint64_t gone,
                       rng_stream *stream) {
    uint64_t cards[STUD8_DECK_SIZE];
    int holes[HOLES], last[LAST_CARDS];
    float even[STUD8_DECK_SIZE], reach = 0, care = 0;
    for (int i = 0; i < STUD8_DECK_SIZE; i++)
        even[i] = 1;
    for (int i = 0; i < range->count; i++)
        reach += range->reach[i], care += range->care[i];
    draw_evenly(range->masks, range->care, range->count, board, fraction(stream), HOLES, holes);

    float offset = fraction(stream);
    for (int n = 0; n < HOLES; n++) {
        uint64_t hole = side->holes[n] = range->masks[holes[n]];
        offset += 0.618034f; /* so that neighbours get unlike last cards */
        offset -= (float)(int)offset;
        draw_evenly(cards, even, list_cards(gone | hole, cards), board | hole, offset, LAST_CARDS,
                    last);
        for (int k = 0; k < LAST_CARDS; k++) {
            side->downs[n * LAST_CARDS + k] = hole | cards[last[k]];
            side->reach[n * LAST_CARDS + k] =
                range->reach[holes[n]] / reach / (range->care[holes[n]] / care) / HANDS;
        }
    }
    memset(side->is_summed, 0, sizeof side->is_summed);
}

void deal_hands(walk *w, const candidates ranges[2], const uint64_t boards[2], uint64_t gone) {
    int32_t highs[2][HANDS], lows[2][HANDS];
    uint32_t halves[2][2][HANDS]; /* of the masks, since the vectors that compare them are narrow */
    for (int side = 0; side < 2; side++) {
        draw_hands(&w->sides[side], &ranges[side], boards[side], gone, w->stream);
        for (int i = 0; i < HANDS; i++) {
            uint64_t down = w->sides[side].downs[i];
            highs[side][i] = (int32_t)stud8_high_value(boards[side] | down);
            lows[side][i] = (int32_t)stud8_low_value(boards[side] | down);
            halves[side][0][i] = (uint32_t)down, halves[side][1][i] = (uint32_t)(down >> 32);
        }
    }
    for (int side = 0, rival = 1; side < 2; side++, rival--)
        for (int j = 0; j < HANDS; j++)
            for (int i = 0; i < HANDS; i++) {
                int can_be = !((halves[side][0][i] & halves[rival][0][j]) |
                               (halves[side][1][i] & halves[rival][1][j]));
                int high = (highs[side][i] > highs[rival][j]) + (highs[side][i] >= highs[rival][j]);
                int low = (lows[side][i] > lows[rival][j]) + (lows[side][i] >= lows[rival][j]);
                int quarters = high + (lows[side][i] | lows[rival][j] ? low : high);
                w->sides[side].matchups[j][0][i] = (float)can_be;
                w->sides[side].matchups[j][1][i] = (float)(quarters & -can_be) * 0.25f;
            }
    w->count = 0;
}
