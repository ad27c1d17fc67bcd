/* The C interface of stud8: bots that run inside the dealer loop, without the GIL.
 *
 * There is nothing to link. Later versions only add fields at the end of a struct, so a bot keeps
 * working, unchanged and without being built again, in every later release.
 */
#ifndef STUD8_H
#define STUD8_H

#include "stud8_cards.h"

#define STUD8_CAPSULE_NAME "stud8_bot"

enum { STUD8_VERSION = 2 };
enum { STUD8_FOLD, STUD8_CALL, STUD8_RAISE, STUD8_RAISE_BIG };
enum { STUD8_NO_CARD = 255 }; /* not dealt yet, or not seen */
enum { STUD8_MAX_SEATS = 8 };

/* A round has at most 8 first turns and 8 full wagers, a hand has at most 8 short all-ins, and 7
 * players answer each raise: 5 * 8 + (5 * 8 + 8) * 7 = 376. */
enum { STUD8_MAX_MOVES = 384 };

typedef struct {
    uint8_t street, seat, action;
} stud8_move;

/* What the seat to act knows. It is valid only during the call. */
typedef struct stud8_view {
    int64_t ante, bring_in, small_bet, big_bet;
    int64_t pot;                     /* every chip put in, this street's bets included */
    int64_t price;                   /* the total to match on this street */
    int64_t to_call;                 /* what STUD8_CALL costs */
    int64_t stacks[STUD8_MAX_SEATS]; /* chips behind */
    int64_t bets[STUD8_MAX_SEATS];   /* chips put in on this street */

    uint64_t mask;                    /* the seat's own cards, a community card included */
    uint64_t up_mask;                 /* every card dealt face up, folded players' too */
    uint64_t boards[STUD8_MAX_SEATS]; /* each seat's up cards, as a mask */

    int32_t players, seat, street;
    int32_t legal;       /* bit `action` is set for each legal action */
    int32_t live;        /* bit `seat` is set for each player who hasn't folded */
    int32_t wagers, cap; /* full wagers made on this street, and the most allowed */
    int32_t move_count;

    uint8_t cards[7]; /* the cards of `mask`, in dealing order */
    uint8_t community;
    uint8_t up_cards[STUD8_MAX_SEATS][4]; /* the cards of `boards`, in dealing order */
    stud8_move moves[STUD8_MAX_MOVES];    /* the betting so far: `move_count` entries */

    /* From version 2. */
    int64_t starting_stacks[STUD8_MAX_SEATS]; /* chips before the ante */
    int32_t open_pair_big_bet, open_fold;     /* the switches of stud8.Rules, each 0 or 1 */
    int32_t best_board_shows_first;           /* first_to_show is "best_board" */
    int32_t half_bet_is_full;                 /* short_all_in is "half_bet" */
    int32_t rake_per_million;                 /* 50,000 for 5%, and 0 for no rake */
    int32_t rake_from_street;
    int64_t rake_cap;                   /* INT64_MAX for none */
    uint64_t showdown[STUD8_MAX_SEATS]; /* for hand_end: each hand that may be seen, or else 0 */

    /* The seat's mean share of the pot if all the live players stay, with random down cards.
     * `trials` is rounded up to a multiple of 128, and is at most 2^19. */
    double (*equity)(const struct stud8_view *view, uint64_t random, int trials);
} stud8_view;

/* Returns a legal action. `random` is 64 fresh bits from the run's seeded stream. Several threads
 * may call at once, with the same context. */
typedef int (*stud8_act)(void *context, const stud8_view *view, uint64_t random);

/* Hears how a hand ended: the seat's last view, with no legal action, and net chips by seat. */
typedef void (*stud8_hand_end)(void *context, const stud8_view *view, const int64_t *payoffs);

/* A bot says in its `version` that it has set `hand_end`. So one whose source is older than that
 * field, and leaves it undefined, may be built again on these headers. */
enum { STUD8_WITH_HAND_END = 1 << 16 };

/* What a PyCapsule named STUD8_CAPSULE_NAME points to, for stud8.bots.NativeBot. */
typedef struct {
    int32_t version; /* STUD8_VERSION, or STUD8_VERSION | STUD8_WITH_HAND_END */
    void *context;
    stud8_act act;
    stud8_hand_end hand_end; /* from version 2 */
} stud8_bot;

#endif
