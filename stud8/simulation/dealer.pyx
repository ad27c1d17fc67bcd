"""Plays the hands of a match: moves the bots round the table, and keeps their scores."""

cimport cython
from inline_rules cimport pots
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from stud8.engine cimport loop
from stud8.engine.base cimport load_table
from stud8.engine.hand cimport hand_of
from stud8.engine.states cimport copy_state
from stud8.policy.seating cimport Playout, Seating, room_for
from stud8.rules.state cimport NOBODY, Outcome, State, has
from stud8.table.rows cimport Sheet, Winners, share_rake, winners_of

from stud8.errors import Stud8Error
from stud8.simulation.results import Sums


cdef extern from "simd/wide.h" nogil:
    ctypedef struct wide:
        uint64_t low, high

    void wide_add(wide *sum, int64_t x)
    void wide_add_square(wide *sum, int64_t x)


cdef struct Score:
    wide net, rake
    wide squares, deal_squares  # of its net in each hand, and over the rotations of each deal
    uint64_t before_deal  # the low word of `net`, which is enough to tell a deal's gain
    int64_t showdowns, scoops, highs, lows


cdef struct Bench:
    # One thread's working memory.
    loop.Lineup lineup
    Outcome outcome
    Playout *hands
    int first_seat  # bot 0's, in the next hand
    Score[8] scores  # by bot
    int64_t decisions


cdef wide_int(wide x):
    return (int(<int64_t>x.high) << 64) + int(x.low)


@cython.final
cdef class Dealer:
    """Plays the numbered hands of one run. Threads may share it if all its bots are native.

    In hand `n`, bot `i` sits in seat `(i + n) % players`. The cards are those of deal `n`, or with
    `duplicate` those of deal `n // players`, whose rotations the seating's teams play in turn.
    """

    cdef State blank
    cdef readonly Seating seating
    cdef int rotations
    cdef int[8] teams  # by the seat of bot 0

    def __cinit__(self, Seating seating not None, stacks, bint duplicate):
        load_table(&self.blank, seating.rules, stacks)
        players, policies = self.blank.setup.players, len(seating.policies)
        if not policies or policies % players or None in seating.policies:
            raise Stud8Error("a match needs a policy for each seat")
        self.seating, self.rotations = seating, players if duplicate else 1
        self.teams = [rotation * players % policies for rotation in range(8)]

    def play(self, uint64_t first, uint64_t count, on_hand=None, bint rows=False):
        """Plays `count` hands from number `first`, and gives each `Hand` to `on_hand`.

        Returns the number of decisions, each bot's `Sums`, and the columns of `rows` or None.
        """
        cdef Sheet sheet = Sheet(count * self.blank.setup.players) if rows else None
        cdef int i, window = <int>min(<uint64_t>self.seating.window, count)
        cdef bytes memory = room_for(window, sizeof(Playout))
        cdef Bench bench
        memset(&bench, 0, sizeof(bench))
        bench.hands, bench.first_seat = <Playout *><char *>memory, first % self.blank.setup.players
        for i in range(window):
            copy_state(&bench.hands[i].state, &self.blank)
        self.seating.open(&bench.lineup, &self.blank, True)
        if self.seating.is_native and on_hand is None:
            with nogil:
                self.play_all(&bench, first, first + count, sheet, None)
        else:
            self.play_all(&bench, first, first + count, sheet, on_hand)
        sums = [self.sums_of(&bench.scores[bot]) for bot in range(self.blank.setup.players)]
        return bench.decisions, sums, sheet.columns if rows else None

    cdef sums_of(self, const Score *score):
        deal_squares = wide_int(score.squares if self.rotations == 1 else score.deal_squares)
        return Sums(
            wide_int(score.net), wide_int(score.rake), wide_int(score.squares), deal_squares,
            score.showdowns, score.scoops, score.highs, score.lows,
        )

    cdef int play_all(
        self, Bench *bench, uint64_t number, uint64_t stop, Sheet sheet, on_hand
    ) except -1 nogil:
        cdef Playout *hand
        cdef int i, count, unfinished
        while number < stop:
            count, unfinished = <int>min(<uint64_t>self.seating.window, stop - number), 0
            for i in range(count):
                unfinished += self.deal(bench, &bench.hands[i], number + i)
            if unfinished:
                self.seating.play_out(&bench.lineup, bench.hands, count)
            for i in range(count):
                hand = &bench.hands[i]
                self.seating.finish(&bench.lineup, hand, &bench.outcome)
                keep_score(bench, hand)
                if self.rotations > 1 and hand.bot_at[self.rotations - 1] == 0:
                    close_deal(bench, self.rotations)
                if sheet is not None:
                    sheet.write(&hand.state, &bench.outcome, hand.number, hand.bot_at)
                if on_hand is not None:
                    self.show(hand, on_hand)
            number += count
        return 0

    @cython.cdivision(True)
    cdef inline bint deal(self, Bench *bench, Playout *hand, uint64_t number) except -1 nogil:
        """Seats the bots, and lets the native ones play. Returns whether the hand goes on."""
        cdef State *s = &hand.state
        cdef int bot, players = s.setup.players, seat = bench.first_seat
        cdef uint64_t deal = number if self.rotations == 1 else number // self.rotations
        hand.number, hand.team = number, self.teams[seat]
        bench.first_seat = seat + 1 if seat + 1 < players else 0
        for bot in range(players):
            hand.bot_at[seat], bench.lineup.bots[seat] = bot, self.seating.natives[hand.team + bot]
            s.setup.starting_stacks[seat] = self.blank.setup.starting_stacks[bot]
            seat = seat + 1 if seat + 1 < players else 0
        loop.start_hand(&bench.lineup, s, deal, number)
        if not loop.run_bots(&bench.lineup, s):
            return self.seating.ask(&bench.lineup, hand)
        return s.betting.actor != NOBODY

    cdef int show(self, Playout *hand, on_hand) except -1 with gil:
        deal = hand.number // self.rotations
        on_hand(hand_of(&hand.state, self.seating.rules, self.seating.seed, deal))
        return 0


cdef inline void keep_score(Bench *bench, const Playout *hand) noexcept nogil:
    cdef const State *s = &hand.state
    cdef Winners winners = winners_of(s, &bench.outcome)
    cdef Score *score
    cdef int64_t net
    cdef int seat
    bench.decisions += s.betting.move_count
    for seat in range(s.setup.players):
        score, net = &bench.scores[hand.bot_at[seat]], pots.payoff(&bench.outcome, seat)
        wide_add(&score.net, net)
        wide_add_square(&score.squares, net)
    if winners.showdown:
        for seat in range(s.setup.players):
            score = &bench.scores[hand.bot_at[seat]]
            score.showdowns += has(winners.showdown, seat)
            score.scoops += has(winners.scoop, seat)
            score.highs += has(winners.high, seat)
            score.lows += has(winners.low, seat)
    if s.setup.rules.rake_per_million:
        charge_rake(bench, hand)


cdef void charge_rake(Bench *bench, const Playout *hand) noexcept nogil:
    cdef int64_t[8] rake
    cdef int seat
    memset(rake, 0, sizeof(rake))
    share_rake(&bench.outcome, rake)
    for seat in range(hand.state.setup.players):
        wide_add(&bench.scores[hand.bot_at[seat]].rake, rake[seat])


cdef inline void close_deal(Bench *bench, int players) noexcept nogil:
    cdef Score *score
    cdef int bot
    for bot in range(players):
        score = &bench.scores[bot]
        wide_add_square(&score.deal_squares, <int64_t>(score.net.low - score.before_deal))
        score.before_deal = score.net.low
