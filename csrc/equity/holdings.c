/* A holding is drawn in one of two ways. In both, a choice that is still possible comes up with a
 * chance of its weight over a constant, which is all that fairness needs.
 *
 * From the list: the constant is the total weight, and a choice with a taken card fails.
 * By card: cards are drawn from those of the list's that are left, and kept according to their
 * weight. This fails far less when many hands want the same cards, as eight low draws do.
 */
#include "holdings.h"

#include "simd/bits.h"

enum { FRACTION_BITS = 49 }; /* leaves room to multiply by MAX_CHOICES */
enum { COST_BY_CARD = 8 };   /* in draws from a list */

#define WHOLE (UINT64_C(1) << FRACTION_BITS)

/* Walker's alias method, in integers: a slot keeps `kept` of its `total`, and gives the rest to its
 * alias. Two cursors find the slots that are short and those that have some to spare. */
static void build_aliases(holding *h) {
    choice *choices = h->choices;
    for (int i = 0; i < h->count; i++) {
        choices[i].kept = (uint64_t)choices[i].weight * (uint64_t)h->count;
        choices[i].alias = (uint32_t)i;
    }
    for (int next = 0, rich = 0; next < h->count; next++)
        for (int poor = next; poor <= next && choices[poor].kept < h->total; poor = rich) {
            while (choices[rich].kept <= h->total)
                rich++;
            choices[poor].alias = (uint32_t)rich;
            choices[rich].kept -= h->total - choices[poor].kept;
        }
    for (int i = 0; i < h->count; i++)
        choices[i].kept = (uint64_t)((double)choices[i].kept / (double)h->total * (double)WHOLE);
}

static int fewest_among(const holding *h, uint64_t cards) {
    int fewest = h->size;
    for (int i = 0; i < h->count && fewest && (h->support & ~cards); i++) {
        int among = stud8_count(h->choices[i].cards & cards);
        fewest = among < fewest ? among : fewest;
    }
    return fewest;
}

void prepare_holdings(holding *holdings, int count) {
    double gain = 1;
    for (holding *h = holdings; h < holdings + count; h++) {
        h->size = stud8_count(h->choices[0].cards);
        h->support = h->total = h->heaviest = 0;
        for (const choice *c = h->choices; c < h->choices + h->count; c++) {
            h->support |= c->cards;
            h->total += c->weight;
            h->heaviest = c->weight > h->heaviest ? c->weight : h->heaviest;
        }
        build_aliases(h);

        /* The most of its cards that the earlier holdings can leave. */
        h->room = stud8_count(h->support);
        for (const holding *earlier = holdings; earlier < h; earlier++)
            h->room -= fewest_among(earlier, h->support);
        h->room = h->room > h->size ? h->room : h->size;

        uint64_t constant = h->heaviest * choose(h->room, h->size);
        h->by_card = constant < h->total;
        gain *= h->by_card ? (double)h->total / (double)constant : 1;
    }
    for (int i = 0; i < count && gain < COST_BY_CARD; i++)
        holdings[i].by_card = false;
}

/* Takes a number below `bound` off the top of a fraction, as `shuffle` does in deck.h. */
static int take_below(uint64_t *fraction, int bound) {
    uint64_t product = *fraction * (uint64_t)bound;
    *fraction = product % WHOLE;
    return (int)(product / WHOLE);
}

static uint64_t draw_from_list(const holding *h, rng_stream *stream) {
    uint64_t fraction = rng_next(stream) % WHOLE;
    uint32_t slot = (uint32_t)take_below(&fraction, h->count);
    return h->choices[fraction < h->choices[slot].kept ? slot : h->choices[slot].alias].cards;
}

static uint32_t weight_of(const holding *h, uint64_t cards) {
    const choice *found = h->choices;
    for (int left = h->count; left > 1; left -= left / 2)
        found += found[left / 2].cards <= cards ? left / 2 : 0;
    return found->cards == cards ? found->weight : 0;
}

/* Returns no cards if it fails. */
static uint64_t draw_by_card(const holding *h, uint64_t taken, rng_stream *stream) {
    uint64_t fraction = rng_next(stream) % WHOLE, cards = 0;
    for (int i = 0; i < h->size; i++) {
        uint64_t left = h->support & ~taken & ~cards;
        for (int skip = take_below(&fraction, h->room - i); skip; skip--)
            left &= left - 1;
        if (!left)
            return 0;
        cards |= only_lowest(left);
    }
    return rng_fraction(rng_next(stream)) * h->heaviest < weight_of(h, cards) ? cards : 0;
}

int try_holdings(const holding *holdings, int count, rng_stream *stream, uint64_t *drawn) {
    uint64_t taken = 0;
    for (int i = 0; i < count; i++) {
        const holding *h = &holdings[i];
        drawn[i] = h->by_card ? draw_by_card(h, taken, stream) : draw_from_list(h, stream);
        if (!drawn[i] || (drawn[i] & taken))
            return i;
        taken |= drawn[i];
    }
    return count;
}

uint64_t cost_of_holdings(const holding *holdings, int count, uint64_t most, int *furthest) {
    enum { FEWEST_DEALS = 16, ENOUGH_DEALS = 64 };
    rng_stream stream = rng_open(0, RNG_FOR_EQUITY, 0);
    uint64_t cost = 0, deals = 0, drawn[MAX_HOLDINGS];
    for (*furthest = 0; deals < ENOUGH_DEALS && cost < FEWEST_DEALS * most;) {
        int reached = try_holdings(holdings, count, &stream, drawn);
        for (int i = 0; i <= reached && i < count; i++)
            cost += holdings[i].by_card ? COST_BY_CARD : 1;
        deals += reached == count;
        *furthest = reached > *furthest ? reached : *furthest;
    }
    return deals < FEWEST_DEALS ? 0 : cost / deals;
}

/* Some choice that has no taken card, and most often a likely one. No cards if there is none. */
static uint64_t draw_among_free(const holding *h, uint64_t taken, rng_stream *stream) {
    enum { TRIES = 32 };
    int first = (int)(rng_next(stream) % (uint64_t)h->count);
    for (int i = -TRIES; i < h->count; i++) {
        uint64_t cards =
            i < 0 ? draw_from_list(h, stream) : h->choices[(first + i) % h->count].cards;
        if (!(cards & taken))
            return cards;
    }
    return 0;
}

static uint64_t any_card_of(uint64_t cards, uint64_t *fraction) {
    for (int skip = take_below(fraction, stud8_count(cards)); skip; skip--)
        cards &= cards - 1;
    return only_lowest(cards);
}

void stir_holdings(const holding *holdings, int count, rng_stream *stream, uint64_t *drawn) {
    enum { SWAPS = 128 }; /* for each holding */
    uint64_t taken = 0;
    for (int i = 0; i < count;) {
        drawn[i] = draw_among_free(&holdings[i], taken, stream);
        taken = drawn[i] ? taken | drawn[i] : 0;
        i = drawn[i] ? i + 1 : 0;
    }
    for (int step = 0; step < SWAPS * count; step++) {
        int i = step % count, j = 0;
        uint64_t fraction = rng_next(stream) % WHOLE;
        uint64_t wanted = any_card_of(holdings[i].support, &fraction);
        uint64_t swap = wanted | any_card_of(drawn[i], &fraction);
        while (j < count && !(drawn[j] & wanted))
            j++;
        if (j == i)
            continue;
        double before = weight_of(&holdings[i], drawn[i]);
        double after = weight_of(&holdings[i], drawn[i] ^ swap);
        if (j < count) {
            before *= weight_of(&holdings[j], drawn[j]);
            after *= weight_of(&holdings[j], drawn[j] ^ swap);
        }
        if (rng_fraction(rng_next(stream)) * before < after) {
            drawn[i] ^= swap;
            if (j < count)
                drawn[j] ^= swap;
        }
    }
}
