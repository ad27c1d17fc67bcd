# The C interface of stud8, for Cython. stud8.h and stud8_cards.h describe each name.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t


cdef extern from "stud8.h" nogil:
    const char *STUD8_CAPSULE_NAME
    const uint64_t STUD8_ALL_CARDS

    enum:
        STUD8_VERSION, STUD8_DECK_SIZE, STUD8_NO_CARD, STUD8_MAX_SEATS, STUD8_MAX_MOVES
        STUD8_WITH_HAND_END
        STUD8_FOLD, STUD8_CALL, STUD8_RAISE, STUD8_RAISE_BIG
        STUD8_MAJOR_SHIFT, STUD8_CATEGORY_SHIFT
        STUD8_HIGH_CARD, STUD8_PAIR, STUD8_TWO_PAIR, STUD8_TRIPS, STUD8_STRAIGHT, STUD8_FLUSH
        STUD8_FULL_HOUSE, STUD8_QUADS, STUD8_STRAIGHT_FLUSH

    ctypedef struct stud8_move:
        uint8_t street, seat, action

    ctypedef struct stud8_view:
        int64_t ante, bring_in, small_bet, big_bet
        int64_t pot, price, to_call
        int64_t[8] stacks, bets
        uint64_t mask, up_mask
        uint64_t[8] boards
        int32_t players, seat, street, legal, live, wagers, cap, move_count
        uint8_t[7] cards
        uint8_t community
        uint8_t[8][4] up_cards
        stud8_move[384] moves
        int64_t[8] starting_stacks
        int32_t open_pair_big_bet, open_fold, best_board_shows_first, half_bet_is_full
        int32_t rake_per_million, rake_from_street
        int64_t rake_cap
        uint64_t[8] showdown
        double (*equity)(const stud8_view *view, uint64_t random, int trials) noexcept nogil

    ctypedef int (*stud8_act)(void *context, const stud8_view *view, uint64_t random) noexcept nogil
    ctypedef void (*stud8_hand_end)(
        void *context, const stud8_view *view, const int64_t *payoffs
    ) noexcept nogil

    ctypedef struct stud8_bot:
        int32_t version
        void *context
        stud8_act act
        stud8_hand_end hand_end

    uint64_t stud8_card_mask(int card)
    uint32_t stud8_ranks(uint64_t mask)
    int stud8_count(uint64_t mask)
    uint32_t stud8_high_value(uint64_t mask)
    uint32_t stud8_low_value(uint64_t mask)
