"""Plays the hands of a match: moves the bots round the table, and keeps their scores."""

cimport cython
from inline_rules cimport pots
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset
from libstud8 cimport stud8_bot

from stud8.policy.calling cimport ask_python, blame, tell_python
from stud8.policy.native_bot cimport native_of, open_table
from stud8.engine cimport loop
from stud8.engine.base cimport load_table
from stud8.engine.hand cimport hand_of
from stud8.rules cimport streets
from stud8.rules.state cimport NOBODY, Outcome, State, has
from stud8.table.rows cimport Sheet, Winners, share_rake, winners_of

from stud8.policy.calling import FAILURES, failure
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
    State state
    loop.Lineup lineup
    Outcome outcome
    int first_seat  # bot 0's, in the next hand
    int[8] bot_at  # by seat
    Score[8] scores  # by bot
    int64_t decisions


cdef wide_int(wide x):
    return (int(<int64_t>x.high) << 64) + int(x.low)


@cython.final
cdef class Dealer:
    """Plays the numbered hands of one run. Threads may share it if all its bots are native.

    In hand `n`, bot `i` sits in seat `(i + n) % players`. The cards are those of deal `n`, or with
    `duplicate` those of deal `n // players`.
    """

    cdef State blank
    cdef const stud8_bot *natives[8]  # by bot: NULL for a Python bot
    cdef uint64_t seed
    cdef int rotations
    cdef tuple bots, names, listeners
    cdef object rules
    cdef readonly bint is_native

    def __cinit__(self, rules, stacks, tuple bots, tuple names, seed, bint duplicate):
        load_table(&self.blank, rules, stacks)
        self.rules, self.bots, self.names, self.seed = rules, bots, names, seed
        self.rotations = self.blank.setup.players if duplicate else 1
        self.listeners = tuple([getattr(bot, "on_hand_end", None) for bot in bots])
        self.is_native = not any(self.listeners)
        for i in range(self.blank.setup.players):
            self.natives[i] = native_of(bots[i])
            self.is_native &= self.natives[i] != NULL

    def play(self, uint64_t first, uint64_t count, on_hand=None, bint rows=False):
        """Plays `count` hands from number `first`, and gives each `Hand` to `on_hand`.

        Returns the number of decisions, each bot's `Sums`, and the columns of `rows` or None.
        """
        cdef Sheet sheet = Sheet(count * self.blank.setup.players) if rows else None
        cdef Bench bench
        cdef uint64_t number
        memset(&bench, 0, sizeof(bench))
        bench.state = self.blank
        bench.first_seat = first % self.blank.setup.players
        open_table(&bench.lineup, &bench.state, self.seed, self.bots)
        if self.is_native and on_hand is None:
            with nogil:
                for number in range(first, first + count):
                    self.play_hand(&bench, number, sheet)
        else:
            for number in range(first, first + count):
                self.play_hand(&bench, number, sheet)
                self.tell_listeners(&bench, number)
                if on_hand is not None:
                    on_hand(hand_of(&bench.state, self.rules, self.seed, number // self.rotations))
        sums = [self.sums_of(&bench.scores[bot]) for bot in range(self.blank.setup.players)]
        return bench.decisions, sums, sheet.columns if rows else None

    cdef sums_of(self, const Score *score):
        deal_squares = wide_int(score.squares if self.rotations == 1 else score.deal_squares)
        return Sums(
            wide_int(score.net), wide_int(score.rake), wide_int(score.squares), deal_squares,
            score.showdowns, score.scoops, score.highs, score.lows,
        )

    @cython.cdivision(True)
    cdef int play_hand(self, Bench *bench, uint64_t number, Sheet sheet) except -1 nogil:
        cdef State *s = &bench.state
        cdef int bot, players = s.setup.players, seat = bench.first_seat
        cdef bint ends_deal = self.rotations > 1 and seat == players - 1
        cdef uint64_t deal = number if self.rotations == 1 else number // self.rotations
        bench.first_seat = seat + 1 if seat + 1 < players else 0
        for bot in range(players):
            bench.bot_at[seat], bench.lineup.bots[seat] = bot, self.natives[bot]
            s.setup.starting_stacks[seat] = self.blank.setup.starting_stacks[bot]
            seat = seat + 1 if seat + 1 < players else 0

        loop.start_hand(&bench.lineup, s, deal, number)
        while loop.run_bots(&bench.lineup, s):
            if s.betting.actor == NOBODY:
                loop.finish_hand(&bench.lineup, s, &bench.outcome)
                keep_score(bench)
                if ends_deal:
                    close_deal(bench)
                if sheet is not None:
                    sheet.write(s, &bench.outcome, number, bench.bot_at)
                return 0
            streets.act(s, self.ask(bench, number))
        return self.refuse_answer(bench, number)

    cdef int refuse_answer(self, Bench *bench, uint64_t number) except -1 with gil:
        name = self.names[bench.bot_at[bench.state.betting.actor]]
        return blame(name, &bench.state, self.rules, bench.lineup.answer, self.seed, number)

    cdef int ask(self, Bench *bench, uint64_t number) except -1 with gil:
        cdef State *s = &bench.state
        cdef int bot = bench.bot_at[s.betting.actor]
        try:
            return ask_python(self.bots[bot], s, self.rules, loop.random_word(&bench.lineup, s))
        except FAILURES as error:
            raise failure(self.names[bot], self.seed, number, error) from error

    cdef int tell_listeners(self, Bench *bench, uint64_t number) except -1:
        cdef int seat, bot
        for seat in range(bench.state.setup.players):
            bot = bench.bot_at[seat]
            if self.listeners[bot] is not None:
                try:
                    tell_python(self.listeners[bot], &bench.lineup, &bench.state, seat, self.rules)
                except FAILURES as error:
                    raise failure(self.names[bot], self.seed, number, error) from error
        return 0


cdef inline void keep_score(Bench *bench) noexcept nogil:
    cdef const State *s = &bench.state
    cdef Winners winners = winners_of(s, &bench.outcome)
    cdef Score *score
    cdef int64_t net
    cdef int seat
    bench.decisions += s.betting.move_count
    for seat in range(s.setup.players):
        score, net = &bench.scores[bench.bot_at[seat]], pots.payoff(&bench.outcome, seat)
        wide_add(&score.net, net)
        wide_add_square(&score.squares, net)
    if winners.showdown:
        for seat in range(s.setup.players):
            score = &bench.scores[bench.bot_at[seat]]
            score.showdowns += has(winners.showdown, seat)
            score.scoops += has(winners.scoop, seat)
            score.highs += has(winners.high, seat)
            score.lows += has(winners.low, seat)
    if s.setup.rules.rake_per_million:
        charge_rake(bench)


cdef void charge_rake(Bench *bench) noexcept nogil:
    cdef int64_t[8] rake
    cdef int seat
    memset(rake, 0, sizeof(rake))
    share_rake(&bench.outcome, rake)
    for seat in range(bench.state.setup.players):
        wide_add(&bench.scores[bench.bot_at[seat]].rake, rake[seat])


cdef inline void close_deal(Bench *bench) noexcept nogil:
    cdef Score *score
    cdef int bot
    for bot in range(bench.state.setup.players):
        score = &bench.scores[bot]
        wide_add_square(&score.deal_squares, <int64_t>(score.net.low - score.before_deal))
        score.before_deal = score.net.low
