"""Turns a hand, simulated or real, into a row of figures for each seat.

docs/simulation.md defines the columns. They start as zeros, and most of them stay so in most rows,
so a hand writes only what happened.
"""

cimport cython
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uintptr_t
from libc.string cimport memcpy, memset
from libstud8 cimport stud8_move

from stud8.engine.base cimport HandBase
from stud8.rules cimport dealing, pots
from stud8.rules.state cimport (
    CALL, FOLD, NOBODY, Betting, Outcome, SettledPot, State, has, lowest, several, without_lowest,
)

cdef enum:
    STEALING_SEATS = 2  # the last so many to act before the bring-in does again

cdef tuple KIND_NAMES = ("folds", "checks", "calls", "bets", "raises", "check_raises")

# By whether the round has had a bet, and by action.
cdef int[2][4] KIND_OF = [[FOLDS, CHECKS, BETS, BETS], [FOLDS, CALLS, RAISES, RAISES]]


@cython.final
cdef class Sheet:
    """`columns` of `size` rows, which hands fill from the top."""

    def __cinit__(self, Py_ssize_t size):
        cdef Columns *to = &self.to
        cdef int i, street
        self.size, self.columns = size, {}
        to.hand = <int64_t *>self.column("hand", "int64")
        to.bot = <int32_t *>self.column("bot", "int32")
        to.players = <int8_t *>self.column("players", "int8")
        to.seat = <int8_t *>self.column("seat", "int8")
        to.position = <int8_t *>self.column("position", "int8")
        for i in range(7):
            to.cards[i] = <uint8_t *>self.column(f"card{i + 1}", "uint8")
        to.big_bet = <int64_t *>self.column("big_bet", "int64")
        to.paid = <int64_t *>self.column("paid", "int64")
        to.won = <int64_t *>self.column("won", "int64")
        to.net = <int64_t *>self.column("net", "int64")
        to.rake = <int64_t *>self.column("rake", "int64")
        to.settled = <uint8_t *>self.column("settled", "bool")
        to.street = <int8_t *>self.column("street", "int8")
        to.folded = <uint8_t *>self.column("folded", "bool")
        to.showdown = <uint8_t *>self.column("showdown", "bool")
        to.high = <uint8_t *>self.column("high", "bool")
        to.low = <uint8_t *>self.column("low", "bool")
        to.scoop = <uint8_t *>self.column("scoop", "bool")
        to.entered = <uint8_t *>self.column("entered", "bool")
        to.could_steal = <uint8_t *>self.column("could_steal", "bool")
        to.tried_steal = <uint8_t *>self.column("tried_steal", "bool")
        to.faced_steal = <uint8_t *>self.column("faced_steal", "bool")
        to.folded_to_steal = <uint8_t *>self.column("folded_to_steal", "bool")
        for street in range(3, 8):
            for i in range(KINDS):
                to.turns[street][i] = <int8_t *>self.column(f"{KIND_NAMES[i]}{street}", "int8")

    cdef void *column(self, str name, str dtype) except NULL:
        import numpy  # here, so that a run without rows never loads it

        array = self.columns[name] = numpy.zeros(self.size, dtype)
        return <void *><uintptr_t>array.ctypes.data

    def add(self, HandBase hand not None, int64_t number, bots):
        """Writes any hand, over or not. `bots` has a number for each seat."""
        cdef const State *s = &hand.state
        cdef Outcome outcome
        cdef int[8] bot_at
        cdef int seat
        cdef bint is_settled
        for seat in range(s.setup.players):
            bot_at[seat] = bots[seat]
        with cython.critical_section(hand):
            if not s.betting.live or self.filled + s.setup.players > self.size:
                raise ValueError("the hand is undealt, or the sheet is full")
            is_settled = s.betting.actor == NOBODY
            if is_settled:
                pots.settle(s, &outcome)
                is_settled = not outcome.undecided and not outcome.rake_unpaid
            self.write(s, &outcome if is_settled else NULL, number, bot_at)

    cdef void write(
        self, const State *s, const Outcome *outcome, int64_t number, const int *bot_at
    ) noexcept nogil:
        """`outcome` is NULL for a hand with no known result. There must be room."""
        write_seats(&self.to, self.filled, s, number, bot_at)
        write_turns(&self.to, self.filled, &s.betting)
        write_steal(&self.to, self.filled, s)
        if outcome:
            write_result(&self.to, self.filled, s, outcome)
        elif s.betting.actor == NOBODY and several(s.betting.live):
            mark(self.to.showdown + self.filled, s.betting.live)
        self.filled += s.setup.players


cdef inline void write_seats(
    const Columns *to, Py_ssize_t top, const State *s, int64_t number, const int *bot_at
) noexcept nogil:
    cdef int seat, i, players = s.setup.players, first = bring_in_seat(s)
    cdef Py_ssize_t row
    for seat in range(players):
        row = top + seat
        to.hand[row], to.bot[row], to.big_bet[row] = number, bot_at[seat], s.setup.rules.big_bet
        to.players[row], to.seat[row], to.street[row] = players, seat, s.betting.street
        to.position[row] = seat - first + (players if seat < first else 0)
        for i in range(7):
            to.cards[i][row] = s.cards.of[seat][i]


cdef inline int bring_in_seat(const State *s) noexcept nogil:
    """Whoever was first to act, or would have been if the antes had left anything to bet."""
    if s.betting.move_count:
        return s.betting.moves[0].seat
    return s.betting.actor if s.betting.actor >= 0 else dealing.bring_in_seat(s)


cdef inline void write_turns(const Columns *to, Py_ssize_t top, const Betting *b) noexcept nogil:
    cdef int i, kind, street = 3, checked = 0
    cdef bint has_bet = False
    cdef stud8_move move
    cdef Py_ssize_t row
    for i in range(b.move_count and b.moves[0].action == CALL, b.move_count):
        move = b.moves[i]
        row = top + move.seat
        has_bet &= move.street == street
        checked = checked if move.street == street else 0
        street = move.street
        kind = KIND_OF[has_bet][move.action]
        kind += (street == 3) & (kind == CHECKS)  # there is the bring-in to call
        to.turns[street][kind][row] += 1
        to.turns[street][CHECK_RAISES][row] |= (kind == RAISES) & has(checked, move.seat)
        to.entered[row] |= (street == 3) & (kind != FOLDS)
        to.folded[row] = kind == FOLDS
        to.street[row] = street if kind == FOLDS else b.street
        checked = checked & ~(1 << move.seat) | (kind == CHECKS) << move.seat
        has_bet |= kind == BETS


cdef inline void write_steal(const Columns *to, Py_ssize_t top, const State *s) noexcept nogil:
    """A steal completes a posted bring-in from a late seat, after nothing but folds."""
    cdef const stud8_move *move = &s.betting.moves[0]
    cdef const stud8_move *end = move + s.betting.move_count
    cdef bint is_late = False
    if move == end or move.action != CALL:
        return
    move += 1
    while move < end and move.street == 3:
        is_late = to.position[top + move.seat] >= s.setup.players - STEALING_SEATS
        to.could_steal[top + move.seat] = is_late
        if move.action != FOLD:
            break
        move += 1
    if move == end or move.street != 3 or move.action == CALL or not is_late:
        return
    to.tried_steal[top + move.seat] = True
    move += 1
    while move < end and move.street == 3:
        to.faced_steal[top + move.seat] = True
        if move.action != FOLD:
            break
        to.folded_to_steal[top + move.seat] = True
        move += 1


cdef inline void write_result(
    const Columns *to, Py_ssize_t top, const State *s, const Outcome *outcome
) noexcept nogil:
    cdef Winners winners = winners_of(s, outcome)
    cdef int seat
    for seat in range(s.setup.players):
        to.settled[top + seat] = True
        to.paid[top + seat], to.won[top + seat] = outcome.paid[seat], outcome.won[seat]
        to.net[top + seat] = pots.payoff(outcome, seat)
    share_rake(outcome, to.rake + top)
    if winners.showdown:
        mark(to.showdown + top, winners.showdown)
        mark(to.high + top, winners.high)
        mark(to.low + top, winners.low)
        mark(to.scoop + top, winners.scoop)


cdef inline void mark(uint8_t *by_seat, int seats) noexcept nogil:
    while seats:
        by_seat[lowest(seats)] = True
        seats = without_lowest(seats)


cdef void share_rake(const Outcome *outcome, int64_t *rake) noexcept nogil:
    """Adds to each winner's `rake` how much more he would have won without any."""
    cdef const SettledPot *pot
    cdef int number, winners
    for number in range(outcome.pot_count):
        pot = &outcome.pots[number]
        winners = pot.high_winners | pot.low_winners
        if pot.rake and several(winners):
            add_shares(outcome, pot.seats, pot.amount, 1, rake)
            add_shares(outcome, pot.seats, pot.amount - pot.rake, -1, rake)
        else:
            rake[lowest(winners)] += pot.rake


cdef void add_shares(
    const Outcome *outcome, int seats, int64_t chips, int sign, int64_t *totals
) noexcept nogil:
    """Splits some chips as the rules would a pot between these seats."""
    cdef Outcome trial
    cdef SettledPot pot
    pot.amount, pot.rake, pot.seats = chips, 0, seats
    memcpy(trial.highs, outcome.highs, sizeof(trial.highs))
    memcpy(trial.lows, outcome.lows, sizeof(trial.lows))
    memset(trial.won, 0, sizeof(trial.won))
    pots.split_pot(&trial, &pot)
    while seats:
        totals[lowest(seats)] += sign * trial.won[lowest(seats)]
        seats = without_lowest(seats)
