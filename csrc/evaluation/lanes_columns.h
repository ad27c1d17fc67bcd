/* Evaluates rows of cards without making their masks, where a vector can shuffle its bytes.
 *
 * The rows are turned into columns, with a byte for each hand, so that each step serves twice as
 * many hands. A set of ranks is two such vectors. Only one suit is looked at: if five of seven
 * cards share a suit, then each bit of it is set as in most of the cards.
 */
#ifdef HAS_BYTE_SHUFFLE
#include "simd/prefetch.h"

/* A group of rows fills one vector in each column. */
enum { GROUP_ROWS = 2 * LANES, GROUPS = ROWS_AT_ONCE / GROUP_ROWS };

/* Asks for the memory of `count` items, some way on. That may lie past the end of the array, which
 * does no harm to a prefetch. */
static inline void fetch_ahead(const void *items, size_t count, size_t item_size) {
    prefetch((const char *)((uintptr_t)items + 512 * item_size), count * item_size);
}

/* Each part of 16 bytes gets two rows, card by card. They are at its `end`, or at its start. */
KERNEL_INLINE vec load_two_rows(const uint8_t *rows, int width, bool end) {
    int before = end ? 16 - 2 * width : 0;
    uint8_t picks[16];
    for (int i = 0; i < 16; i++)
        picks[i] = (uint8_t)(before + i / 2 + i % 2 * width);
    return b_shuffle(v_load_spaced(rows - before, 8 * width), b_table(picks));
}

/* In the order that v_zip_lower(8, ...) gives the first LANES rows, and v_zip_upper the others. It
 * reads nothing outside the rows. */
KERNEL_INLINE void load_columns(const uint8_t *rows, int width, vec columns[8]) {
    vec twos[8], fours[8], eights[8];
    for (int i = 0; i < 4; i++) {
        twos[i] = load_two_rows(rows + 2 * i * width, width, false);
        twos[i + 4] = load_two_rows(rows + (LANES + 2 * i) * width, width, true);
    }
    for (int i = 0; i < 4; i++) {
        fours[i] = v_zip_lower(16, twos[2 * i], twos[2 * i + 1]);
        fours[i + 4] = v_zip_upper(16, twos[2 * i], twos[2 * i + 1]);
    }
    for (int i = 0; i < 4; i++) {
        eights[i / 2 * 4 + i % 2] = v_zip_lower(32, fours[2 * i], fours[2 * i + 1]);
        eights[i / 2 * 4 + i % 2 + 2] = v_zip_upper(32, fours[2 * i], fours[2 * i + 1]);
    }
    for (int i = 0; i < 8; i += 2) {
        columns[i] = v_zip_lower(64, eights[i], eights[i + 1]);
        columns[i + 1] = v_zip_upper(64, eights[i], eights[i + 1]);
    }
}

/* Whether a hand has a card twice, or a number that is no card. */
KERNEL_INLINE bool any_fault(const vec columns[8], int width) {
    vec highest = columns[0];
    for (int i = 1; i < width; i++) {
        highest = b_max(highest, columns[i]);
        for (int earlier = 0; earlier < i; earlier++)
            highest = v_or(highest, b_equal(columns[i], columns[earlier]));
    }
    vec last_card = v_all(0x0101 * (STUD8_DECK_SIZE - 1));
    return v_any(v_xor(b_max(highest, last_card), last_card));
}

/* Finds the cards of the only suit that may make a flush, and returns how many they are. Each bit
 * of a suit is counted in half a byte, and four votes carry it. */
KERNEL_INLINE vec find_suited(const vec columns[8], int width, vec is_suited[7]) {
    static const uint8_t suit_bits[16] = {0, 1, 16, 17, 0, 1, 16, 17, 0, 1, 16, 17, 0, 1, 16, 17};
    vec suits[7], votes = v_all(0), length = v_all(0);
    for (int i = 0; i < width; i++) {
        suits[i] = b_shuffle(b_table(suit_bits), columns[i]);
        votes = v_add(votes, suits[i]);
    }
    vec likeliest = v_and(v_right(votes, 2), v_all(0x1111));
    for (int i = 0; i < width; i++) {
        is_suited[i] = b_equal(suits[i], likeliest);
        length = b_subtract(length, is_suited[i]);
    }
    return length;
}

/* Adds up three sets: the members of one or three, and those of two or three. */
KERNEL_INLINE vec full_adder(vec a, vec b, vec c, vec *carried) {
    *carried = v_or(v_and(a, b), v_and(v_xor(a, b), c));
    return v_xor(v_xor(a, b), c);
}

/* For the eight ranks to which a table gives a bit. `flush` is all the suited cards. */
KERNEL_INLINE rank_sets count_ranks(const vec columns[8], const vec is_suited[7], int width,
                                    const uint8_t table[16]) {
    vec bits[7], carried[3], flush = v_all(0), fours;
    for (int i = 0; i < 7; i++)
        bits[i] = v_all(0);
    for (int i = 0; i < width; i++) {
        bits[i] = b_shuffle(b_table(table), v_and(v_right(columns[i], 2), v_all(0x0F0F)));
        flush = v_or(flush, v_and(is_suited[i], bits[i]));
    }
    vec ones = bits[0];
    for (int i = 0; i < 3; i++)
        ones = full_adder(ones, bits[2 * i + 1], bits[2 * i + 2], &carried[i]);
    vec twos = full_adder(carried[0], carried[1], carried[2], &fours), twice = v_or(twos, fours);
    return (rank_sets){v_or(ones, twice), twice, v_or(v_and(ones, twos), fours), fours, flush,
                       v_all(0)};
}

/* lanes_low, for the ranks from ace to eight in a byte. */
KERNEL_INLINE vec column_lows(vec ranks) {
    vec rest = ranks, from_fifth = ranks;
    for (int i = 0; i < 5; i++)
        from_fifth = rest, rest = v_and(rest, b_subtract(rest, v_all(0x0101)));
    return v_without(v_or(v_xor(ranks, v_all(-1)), rest), b_equal(from_fifth, v_all(0)));
}

KERNEL_INLINE vec zip_bytes(int half, vec lower, vec upper) {
    return half ? v_zip_upper(8, lower, upper) : v_zip_lower(8, lower, upper);
}

/* Writes the lows, and what the highs need of the first LANES rows and of the others. */
KERNEL_INLINE void read_columns(const vec columns[8], int width, uint8_t *lows, rank_sets sets[2]) {
    static const uint8_t to_nine[16] = {1, 2, 4, 8, 16, 32, 64, 128},
                         from_ten[16] = {[8] = 1, 2, 4, 8, 16};
    vec is_suited[7], length = find_suited(columns, width, is_suited);
    rank_sets lower = count_ranks(columns, is_suited, width, to_nine);
    rank_sets upper = count_ranks(columns, is_suited, width, from_ten);

    vec ace = v_and(v_right(upper.once, 4), v_all(0x0101));
    b_store_zipped(lows, column_lows(v_or(b_add(lower.once, lower.once), ace)));
    for (int half = 0; half < 2; half++) {
        vec longest = zip_bytes(half, length, v_all(0));
        sets[half] = (rank_sets){
            zip_bytes(half, lower.once, upper.once),
            zip_bytes(half, lower.twice, upper.twice),
            zip_bytes(half, lower.thrice, upper.thrice),
            zip_bytes(half, lower.quads, upper.quads),
            v_where(v_greater(longest, v_all(4)), zip_bytes(half, lower.flush, upper.flush)),
            longest,
        };
    }
}

/* Three short loops keep the CPU busier than one long one, and their constants in registers. */
KERNEL_INLINE size_t evaluate_rows_of(const uint8_t *rows, size_t n, int width, uint32_t *highs,
                                      uint8_t *lows) {
    size_t done = 0;
    for (; done + ROWS_AT_ONCE <= n; done += ROWS_AT_ONCE) {
        vec columns[GROUPS][8];
        rank_sets sets[2 * GROUPS];
        for (int group = 0; group < GROUPS; group++, rows += GROUP_ROWS * width) {
            fetch_ahead(rows, GROUP_ROWS, (size_t)width);
            load_columns(rows, width, columns[group]);
            if (any_fault(columns[group], width))
                return done;
        }
        if (!highs)
            continue;
        for (int group = 0; group < GROUPS; group++)
            read_columns(columns[group], width, lows + done + group * GROUP_ROWS, sets + 2 * group);
        for (int i = 0; i < 2 * GROUPS; i++) {
            fetch_ahead(highs + done + i * LANES, LANES, sizeof *highs);
            store_highs(highs + done + i * LANES, lanes_high(sets[i], v_all(width)));
        }
    }
    return done;
}

static size_t evaluate_rows(const uint8_t *rows, size_t n, int width, uint32_t *highs,
                            uint8_t *lows) {
    /* A constant width lets the compiler unroll each row. */
    if (width == 7)
        return evaluate_rows_of(rows, n, 7, highs, lows);
    return width == 6 ? evaluate_rows_of(rows, n, 6, highs, lows)
                      : evaluate_rows_of(rows, n, 5, highs, lows);
}
#endif
