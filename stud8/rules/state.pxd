# The state of a hand, without pointers, so that a copy is an assignment.
# state.py describes every name here; a test keeps the two files in step.

from libc.stdint cimport int8_t, int64_t, uint8_t, uint32_t, uint64_t
from libstud8 cimport stud8_move


cdef extern from "stud8.h" nogil:
    enum:
        FOLD "STUD8_FOLD"
        CALL "STUD8_CALL"
        RAISE "STUD8_RAISE"
        RAISE_BIG "STUD8_RAISE_BIG"
        DECK_SIZE "STUD8_DECK_SIZE"
        UNKNOWN "STUD8_NO_CARD"

    int count "stud8_count"(uint64_t members)
    uint64_t ranks_in "stud8_ranks"(uint64_t mask)
    uint32_t high_value "stud8_high_value"(uint64_t mask)
    uint32_t low_value "stud8_low_value"(uint64_t mask)


cdef extern from "evaluation/boards.h" nogil:
    uint32_t board_value(uint64_t mask)


cdef extern from "dealing/deck.h" nogil:
    enum:
        UNPLANNED

    uint64_t card_mask "known_card_mask"(int card)


cdef extern from "dealing/seats.h" nogil:
    int just(int seat)
    bint has(int seats, int seat)
    bint several(int seats)
    int lowest(int seats)
    int without_lowest(int seats)
    int clockwise_from(int seat, int seats)


cdef enum:
    NOBODY = -1
    DEALER = -2
    DOOR = 2
    MILLION = 1_000_000

cdef enum:
    ALLOWED, MUST_BRING_IN, NOTHING_OWED, TOO_SHORT, CAPPED, NO_OPPONENT, NOT_REOPENED
    NO_BIG_BET, TOO_SHORT_FOR_BIG

cdef enum:
    MUCKED_UNSEEN, HELD_UNSEEN


cdef struct HouseRules:
    int64_t ante, bring_in, small_bet, big_bet
    int cap
    bint open_pair_big_bet, best_board_shows_first, half_bet_is_full, open_fold
    int rake_per_million, rake_from_street
    int64_t rake_cap


cdef struct Setup:
    HouseRules rules
    int players
    int64_t[8] starting_stacks


cdef struct Notes:
    int8_t[8] openers
    int64_t[8] rake
    int[8] odd_chips
    int mucked, forfeited, awaited, shown


cdef struct Cards:
    uint8_t[8][7] deck
    int planned_community
    bint has_community
    uint8_t[8][7] of
    int[8] dealt
    uint64_t[8] held, boards


cdef struct Betting:
    int64_t[8] stacks, bets
    # Were `price` next to `pot`, as in a view, one load would copy both, and wait for two stores.
    int64_t pot, level, price, bet_size, to_call
    int street, live, active, pending, acted
    int actor, legal, wagers, aggressor, aggressor_street
    bint bring_in_due, big_bet_open
    int move_count
    stud8_move[384] moves


cdef struct State:
    Notes notes
    Setup setup
    Cards cards
    Betting betting


cdef struct SettledPot:
    int64_t amount, rake
    int seats, high_winners, low_winners
    int64_t[8] high_shares, low_shares


cdef struct Outcome:
    int64_t[8] paid, returned, won
    uint32_t[8] highs, lows
    int pot_count
    SettledPot[8] pots
    int64_t rake_unpaid
    bint undecided
