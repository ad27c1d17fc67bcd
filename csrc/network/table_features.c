/* The features that are public: the boards, the betting and the money. */
#include "evaluation/boards.h"
#include "features.h"
#include "kinds.h"

/* A line is what one player has done on one street. To post the bring-in or call it is to check. */
enum {
    WAITING,
    CHECKED,
    CALLED,
    BET,
    RAISED,
    CHECK_CALLED,
    CHECK_RAISED,
    CALLED_A_RAISE,
    RERAISED,
    RAISED_AND_CALLED,
    LINES
};

/* The line after a check, a call, a bet and a raise. */
static const uint8_t NEXT_LINE[LINES][4] = {
    [WAITING] = {CHECKED, CALLED, BET, RAISED},
    [CHECKED] = {CHECKED, CHECK_CALLED, BET, CHECK_RAISED},
    [CALLED] = {0, CALLED_A_RAISE, 0, RERAISED},
    [BET] = {0, CALLED_A_RAISE, 0, RERAISED},
    [RAISED] = {0, RAISED_AND_CALLED, 0, RERAISED},
    [CHECK_CALLED] = {0, CALLED_A_RAISE, 0, RERAISED},
    [CHECK_RAISED] = {0, RAISED_AND_CALLED, 0, RERAISED},
    [CALLED_A_RAISE] = {0, CALLED_A_RAISE, 0, RERAISED},
    [RERAISED] = {0, RAISED_AND_CALLED, 0, RERAISED},
    [RAISED_AND_CALLED] = {0, RAISED_AND_CALLED, 0, RERAISED},
};

/* A line in brief: yet to act, checked, called, or bet or raised. */
static const uint8_t STANCE[LINES] = {0, 1, 2, 3, 3, 2, 3, 2, 3, 3};

typedef struct {
    uint8_t lines[8][STUD8_MAX_SEATS]; /* by street and seat */
    uint32_t highs[STUD8_MAX_SEATS];   /* of the live boards */
    int rivals, rival;
    bool big_bet_made;
} story;

static void read_moves(const stud8_view *view, story *so_far) {
    int raised = 0; /* a set of streets */
    for (int i = 0; i < view->move_count; i++) {
        stud8_move move = view->moves[i];
        int raises = move.action >= STUD8_RAISE;
        uint8_t *line = &so_far->lines[move.street][move.seat];
        *line = NEXT_LINE[*line][2 * raises + (raised >> move.street & 1)];
        raised |= raises << move.street;
        so_far->rival = raises & so_far->rivals >> move.seat ? move.seat : so_far->rival;
        so_far->big_bet_made |= move.action == STUD8_RAISE_BIG;
    }
}

static void read_boards(const stud8_view *view, story *so_far, table_reading *table) {
    int lows_to_fear = at_most(3, view->street - 2);
    so_far->highs[view->seat] = board_value(view->boards[view->seat]);
    for (int seats = so_far->rivals; seats; seats &= seats - 1) {
        int seat = lowest_bit((uint64_t)seats);
        uint64_t board = view->boards[seat];
        uint32_t high = so_far->highs[seat] = board_value(board);
        if (high >= table->best_high)
            table->best_high = high, so_far->rival = seat;
        if (view->street >= 5) {
            uint32_t low = best_low_with(lows_of(board), 7 - at_most(4, view->street - 2));
            table->best_low = low > table->best_low ? low : table->best_low;
        }
        table->rivals_ranks |= stud8_ranks(board);
        table->low_boards += count_ranks(lows_of(board)) >= lows_to_fear;
        table->rivals++;
    }
}

static inline int up_rank(const stud8_view *view, int seat, int position) {
    return at_most(ACE, view->up_cards[seat][position] >> 2);
}

/* Lists a board card by card and as a whole, and returns its kind. */
static inline int list_board(feature_list *list, const stud8_view *view, int seat, uint32_t high,
                             int shape) {
    int kind = board_kind(view->boards[seat], high);
    for (int position = 0; position < 4; position++)
        one_of_if(list, position <= view->street - 3, RANKS, up_rank(view, seat, position));
    one_of_if(list, view->street > 3, BOARD_KINDS, kind);
    one_of_if(list, view->street > 3, SHAPES, shape);
    one_of_if(list, major_of(high), RANKS, leading_rank(high));
    return kind;
}

static inline void list_rival(feature_list *list, const stud8_view *view, const story *so_far,
                              table_reading *table) {
    int rival = so_far->rival, street = view->street;
    uint64_t board = table->rival_board = view->boards[rival];
    table->rival_high = so_far->highs[rival];
    table->rival_low = best_low_with(lows_of(board), 2);
    table->rival_door = up_rank(view, rival, 0);
    table->rival_strength = strength_of(table->rival_high);
    table->rival_low_class = board_low_class(lows_of(board));
    table->rival_shape = shape_of(board, &table->rival_suit);

    int kind = list_board(list, view, rival, table->rival_high, table->rival_shape);
    table->rival_suit *= stud8_count(board & table->rival_suit) >= 3;
    one_of_if(list, street > 3, BOARD_LOW_CLASSES, table->rival_low_class);
    one_of(list, 4 * BOARD_KINDS, 4 * kind + STANCE[so_far->lines[street][rival]]);
    one_of_if(list, street > 4, 4 * BOARD_KINDS,
              4 * kind + STANCE[so_far->lines[street - 1][rival]]);
    one_of(list, RANKS * LINES, table->rival_door * LINES + so_far->lines[3][rival]);
    for (int past = 3; past <= 7; past++)
        one_of_if(list, past <= street, LINES * LINES,
                  so_far->lines[past][view->seat] * LINES + so_far->lines[past][rival]);
}

/* The rivals besides the main one, all with the same features, and the seat's place among them. */
static inline void list_field(feature_list *list, const stud8_view *view, const story *so_far) {
    int doors = open_group(list, RANKS * 4), kinds = open_group(list, BOARD_KINDS * 16);
    int waiting = 0, better = 0, street = view->street;
    for (int seats = so_far->rivals; seats; seats &= seats - 1) {
        int seat = lowest_bit((uint64_t)seats), stance = STANCE[so_far->lines[street][seat]];
        waiting += stance == 0;
        better += so_far->highs[seat] > so_far->highs[view->seat];
        if (seat == so_far->rival)
            continue;
        turn_on(list, doors + 4 * up_rank(view, seat, 0) + STANCE[so_far->lines[3][seat]]);
        if (street > 3) {
            int kind = board_kind(view->boards[seat], so_far->highs[seat]);
            turn_on(list, kinds + 16 * kind + 4 * stance + STANCE[so_far->lines[street - 1][seat]]);
        }
    }
    int rivals = count_ranks((uint32_t)so_far->rivals);
    int opener = view->move_count ? view->moves[0].seat : view->seat;
    int brought_in = opener == view->seat ? 0 : opener == so_far->rival ? 1 : 2;
    one_of_if(list, view->players > 2, 64, 8 * rivals + waiting);
    one_of_if(list, view->players > 2, 64, 8 * rivals + view->players - 1);
    one_of(list, 48, 16 * brought_in + 4 * at_most(3, better) + at_most(3, waiting));
}

/* A quotient, rounded down and capped. One division of doubles is the same on every CPU. */
static inline int ratio(int64_t chips, int64_t unit, int most) {
    double quotient = (double)chips / (double)unit;
    return quotient < most ? (int)quotient : most;
}

static inline void list_money(feature_list *list, const stud8_view *view, const story *so_far) {
    int64_t small = view->small_bet, big = view->big_bet, bet = view->street < 5 ? small : big;
    int raises_left = view->legal >> STUD8_RAISE & 1 ? at_most(3, view->cap - view->wagers) : 0;
    int big_bets = 2 * so_far->big_bet_made + (view->legal >> STUD8_RAISE_BIG & 1);
    one_of(list, 64, log_scale(ratio(10 * view->pot, bet, 1023)));
    one_of_if(list, view->to_call, 32, ratio(64 * view->to_call, view->pot + view->to_call, 31));
    one_of(list, 20, 4 * at_most(4, view->wagers) + raises_left);
    one_of_if(list, big_bets, 4, big_bets);

    /* The ante and the bring-in, to the nearest twentieth of a small bet. */
    one_of_if(list, view->street == 3, 13, ratio(40 * view->ante + small, 2 * small, 12));
    one_of_if(list, view->street == 3, 13, ratio(40 * view->bring_in + small, 2 * small, 12));
    one_of_if(list, big != 2 * small, 3, (2 * big > 3 * small) + (2 * big > 5 * small));

    /* What can still be bet after a call, when it is little enough to matter. */
    int64_t deepest = 0, behind = view->stacks[view->seat] - view->to_call;
    for (int seats = so_far->rivals; seats; seats &= seats - 1) {
        int seat = lowest_bit((uint64_t)seats);
        int64_t left = view->stacks[seat] + view->bets[seat] - view->price;
        deepest = left > deepest ? left : deepest;
    }
    int64_t depth = behind < deepest ? behind : deepest;
    one_of_if(list, depth < 6 * big, 13, depth ? 1 + ratio(2 * depth, big, 11) : 0);
    one_of_if(list, depth < 6 * big, 2, behind < deepest);
    one_of_if(list, view->stacks[so_far->rival] == 0, 1, 0);

    int rake = at_most(3, view->rake_per_million / 25000);
    bool capped = (double)view->pot * view->rake_per_million >= 1e6 * (double)view->rake_cap;
    one_of_if(list, view->rake_per_million, 16,
              4 * rake + 2 * capped + (view->street < view->rake_from_street));
}

/* A digit for each up card in turn: a high card, a low card, or one that pairs the board. */
enum { CATCHES = 3 * 3 * 3 * 3 };
static inline int catches_of(const stud8_view *view, int seat) {
    int catches = 0, seen = 0;
    for (int position = 0; position < at_most(4, view->street - 2); position++) {
        int rank = up_rank(view, seat, position);
        catches = 3 * catches + (seen >> rank & 1 ? 2 : rank < NINE || rank == ACE);
        seen |= 1 << rank;
    }
    return catches;
}

/* What the seat looks like to its rival, and how the two boards meet. */
static inline void list_image(feature_list *list, const stud8_view *view, const story *so_far,
                              table_reading *table) {
    int seat = view->seat;
    uint32_t high = so_far->highs[seat];
    table->own_strength = strength_of(high);
    table->own_low_class = board_low_class(lows_of(view->boards[seat]));
    one_of(list, BOARD_LOW_CLASSES * BOARD_LOW_CLASSES,
           table->own_low_class * BOARD_LOW_CLASSES + table->rival_low_class);
    one_of(list, STRENGTHS * STRENGTHS * 2,
           (table->own_strength * STRENGTHS + table->rival_strength) * 2 +
               (high > table->rival_high));
    one_of(list, 4 * BOARD_KINDS,
           4 * board_kind(view->boards[seat], high) +
               STANCE[so_far->lines[view->street - 1][seat]]);
    one_of(list, RANKS * LINES, up_rank(view, seat, 0) * LINES + so_far->lines[3][seat]);
    one_of(list, CATCHES, catches_of(view, seat));
    one_of(list, CATCHES, catches_of(view, so_far->rival));
}

int table_features(const stud8_view *view, table_reading *table, uint16_t *features) {
    feature_list list = {features, 0};
    story so_far = {.rivals = view->live & ~(1 << view->seat)};
    uint64_t own_suit;
    *table = (table_reading){
        .street = view->street, .up_mask = view->up_mask, .shown = view->mask & view->up_mask};
    read_boards(view, &so_far, table);
    read_moves(view, &so_far);
    table->pressure =
        2 * at_most(2, view->wagers) +
        (so_far.lines[view->street][view->wagers ? view->seat : so_far.rival] != WAITING);

    int shape = shape_of(view->boards[view->seat], &own_suit);
    list_board(&list, view, view->seat, so_far.highs[view->seat], shape);
    list_rival(&list, view, &so_far, table);
    list_field(&list, view, &so_far);
    list_money(&list, view, &so_far);
    assert(list.group == HAND_FEATURES);
    if (view->street >= 5) {
        list.group = LATE_TABLE_FEATURES;
        list_image(&list, view, &so_far, table);
        assert(list.group == LATE_HAND_FEATURES);
    }
    return (int)(list.end - features);
}
