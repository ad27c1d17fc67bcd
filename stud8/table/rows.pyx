"""Turns a hand, simulated or real, into a row of figures for each seat.

docs/simulation.md defines the columns. They start as zeros, and most of them stay so in most rows,
so there a hand writes only what happened. Into the others it writes all eight seats at once,
whatever the table's size: the next hand covers the excess, and after the last there is slack.
"""

cimport cython
from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uintptr_t
from libc.string cimport memcpy, memset
from libstud8 cimport stud8_move

from stud8.engine.base cimport HandBase
from stud8.rules cimport dealing, pots
from stud8.rules.state cimport (
    CALL, FOLD, NOBODY, Betting, Outcome, SettledPot, State, has, just, lowest, several,
    without_lowest,
)

cdef enum:
    SLACK = 16  # rows
    STEALING_SEATS = 2  # the last so many to act before the bring-in does again

cdef tuple KIND_NAMES = ("folds", "checks", "calls", "bets", "raises", "check_raises")

# By whether third street is past, by whether the round has had a bet, and by action.
cdef uint8_t[2][2][4] KIND_OF = [
    [[FOLDS, CALLS, BETS, BETS], [FOLDS, CALLS, RAISES, RAISES]],
    [[FOLDS, CHECKS, BETS, BETS], [FOLDS, CALLS, RAISES, RAISES]],
]
cdef int8_t[16] COUNTING = list(range(16))

# By a set of seats: a byte for each seat, which is 1 for a member.
cdef uint8_t[256][8] FLAGS = [[seats >> seat & 1 for seat in range(8)] for seats in range(256)]


def recycle_memory():
    """For a stream of sheets, whose memory glibc would give back each time and fault in again.

    Once it has seen a block freed, it keeps twice as much at hand (mallopt(3), M_MMAP_THRESHOLD).
    """
    PyMem_RawFree(PyMem_RawMalloc(16 << 20))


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

        array = numpy.zeros(self.size + SLACK, dtype)
        self.columns[name] = array[:self.size]
        return <void *><uintptr_t>array.ctypes.data

    def add(self, HandBase hand not None, int64_t number, bots):
        """Writes any hand, over or not. `bots` has a number for each seat."""
        cdef const State *s = &hand.state
        cdef Outcome outcome
        cdef int[8] bot_at
        cdef int seat
        cdef bint is_settled
        for seat in range(8):
            bot_at[seat] = bots[seat] if seat < s.setup.players else 0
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
    cdef int players = s.setup.players, seat, i, first = bring_in_seat(s)
    cdef int64_t big_bet = s.setup.rules.big_bet
    cdef int64_t *hands = to.hand + top
    cdef int64_t *big_bets = to.big_bet + top
    cdef int32_t *bots = to.bot + top
    cdef uint8_t[8] own
    for seat in range(8):
        hands[seat], big_bets[seat], bots[seat] = number, big_bet, bot_at[seat]
    memset(to.players + top, players, 8)
    memcpy(to.seat + top, COUNTING, 8)
    memcpy(to.position + top, &COUNTING[players - first], 8)
    memcpy(to.position + top + first, COUNTING, 8)
    for i in range(7):
        for seat in range(8):
            own[seat] = s.cards.of[seat][i]
        memcpy(to.cards[i] + top, own, 8)


cdef inline int bring_in_seat(const State *s) noexcept nogil:
    """Whoever was first to act, or would have been if the antes had left anything to bet."""
    if s.betting.move_count:
        return s.betting.moves[0].seat
    return s.betting.actor if s.betting.actor >= 0 else dealing.bring_in_seat(s)


cdef inline void write_turns(const Columns *to, Py_ssize_t top, const Betting *b) noexcept nogil:
    cdef int i = b.move_count and b.moves[0].action == CALL  # past a posted bring-in
    cdef int street, seat, kind, checked, entered = 0
    cdef bint has_bet
    cdef int8_t[8] last_street
    memset(last_street, b.street, 8)
    while i < b.move_count:
        street, has_bet, checked = b.moves[i].street, False, 0
        while i < b.move_count and b.moves[i].street == street:
            seat, kind = b.moves[i].seat, KIND_OF[street > 3][has_bet][b.moves[i].action]
            to.turns[street][kind][top + seat] += 1
            if (kind == RAISES) & has(checked, seat):
                to.turns[street][CHECK_RAISES][top + seat] = 1
            checked = checked & ~just(seat) | (kind == CHECKS) << seat
            entered |= ((street == 3) & (kind != FOLDS)) << seat
            last_street[seat] = street
            has_bet |= kind == BETS
            i += 1
    mark(to.entered + top, entered)
    mark(to.folded + top, ~b.live & 255)
    for seat in range(8):
        last_street[seat] = b.street if has(b.live, seat) else last_street[seat]
    memcpy(to.street + top, last_street, 8)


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
    cdef int64_t *nets = to.net + top
    cdef int seat
    memcpy(to.paid + top, outcome.paid, sizeof(outcome.paid))  # which are 0 past the last seat
    memcpy(to.won + top, outcome.won, sizeof(outcome.won))
    for seat in range(8):
        nets[seat] = outcome.won[seat] - outcome.paid[seat]
    share_rake(outcome, to.rake + top)
    mark(to.settled + top, just(s.setup.players) - 1)
    mark(to.showdown + top, winners.showdown)
    mark(to.high + top, winners.high)
    mark(to.low + top, winners.low)
    mark(to.scoop + top, winners.scoop)


cdef inline void mark(uint8_t *by_seat, int seats) noexcept nogil:
    memcpy(by_seat, FLAGS[seats], 8)


cdef void share_rake(const Outcome *outcome, int64_t *rake) noexcept nogil:
    """Adds to each winner's `rake` how much more he would have won without any."""
    cdef const SettledPot *pot
    cdef int number, winners
    for number in range(outcome.pot_count):
        pot = &outcome.pots[number]
        winners = pot.high_winners | pot.low_winners
        if not pot.rake:
            continue
        if several(winners):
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
