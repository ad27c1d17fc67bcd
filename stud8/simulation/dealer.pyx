"""Plays the hands of a match: moves the bots round the table, and keeps their scores."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from inline_rules cimport pots
from libc.math cimport llround
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset
from libstud8 cimport STUD8_MAX_MOVES

from stud8.engine cimport loop
from stud8.engine.base cimport load_table
from stud8.engine.deck cimport plan_deal
from stud8.engine.hand cimport hand_of
from stud8.engine.states cimport copy_state
from stud8.policy.seating cimport LoggedMix, Playout, Seating, room_for
from stud8.rng cimport rng_ahead, rng_next, rng_stream
from stud8.rules.state cimport NOBODY, RAISE, Outcome, State, has
from stud8.search.deals cimport Deals, StartingCards
from stud8.search.luck cimport ROLLOUTS, Luck, stream_of
from stud8.table.rows cimport Sheet, Winners, share_rake, winners_of

from stud8.errors import Stud8Error
from stud8.simulation.results import Sums, tick_of


cdef extern from "simd/wide.h" nogil:
    ctypedef struct wide:
        uint64_t low, high

    void wide_add(wide *sum, int64_t x)
    void wide_add_square(wide *sum, int64_t x)


cdef struct Score:
    wide net, rake, squares
    wide won, deal_squares  # what the win rate rests on, and its squares over whole deals
    int64_t in_deal
    int64_t showdowns, scoops, highs, lows


cdef struct Difference:
    # A hand that went otherwise for two bots. comparison.py reads these.
    uint64_t number
    double gain  # of the first bot, in big bets
    int street  # where they parted: 1 if it was a rival who did, and 0 if only their mixes differed
    int wagers, first, second


cdef struct Bench:
    # One thread's working memory.
    loop.Lineup lineup
    Outcome outcome
    Playout *hands
    int first_seat  # bot 0's, in the next hand
    Score[8] scores  # by bot
    int64_t decisions
    Difference *differences  # the next to write


cdef wide_int(wide x):
    return (int(<int64_t>x.high) << 64) + int(x.low)


@cython.final
cdef class Dealer:
    """Plays the numbered hands of one run. Threads may share it if all its bots are native.

    In hand `n`, bot `i` sits in seat `(i + n) % players`, unless the hands go on from a `start`.
    The cards are those of deal `n`, or with `duplicate` those of deal `n // players`, whose
    rotations the seating's teams play in turn.
    """

    cdef State blank
    cdef readonly Seating seating
    cdef StartingCards cards
    cdef Deals start
    cdef Luck luck
    cdef int players, rotations, first_move
    cdef int[8] teams  # by the seat of bot 0
    cdef double tick  # chips
    cdef bint is_even  # whether every bot would break even, if all played alike

    def __cinit__(
        self, Seating seating not None, stacks, bint duplicate, StartingCards cards, Deals start,
        bint without_luck,
    ):
        load_table(&self.blank, seating.rules, stacks)
        self.players, policies = self.blank.setup.players, len(seating.policies)
        if not policies or policies % self.players or None in seating.policies:
            raise Stud8Error("a match needs a policy for each seat")
        if start is not None and start.view.players != self.players:
            raise Stud8Error("a match needs a policy for each seat of its start")
        self.seating, self.rotations = seating, self.players if duplicate else 1
        self.cards, self.start, self.luck = cards, start, Luck() if without_luck else None
        self.first_move = 0 if start is None else start.view.state.betting.move_count
        self.teams = [turn % self.rotations * self.players % policies for turn in range(8)]
        self.tick = tick_of(seating.rules)
        self.is_even = len({*stacks}) == 1 and not (seating.rules.rake or cards or start)

    def play(self, numbers, on_hand=None, bint rows=False):
        """Plays a range of hands, and gives each `Hand` to `on_hand`.

        Returns the number of decisions, each bot's `Sums`, and the columns of `rows` or None.
        """
        cdef Sheet sheet = Sheet(len(numbers) * self.players) if rows else None
        cdef uint64_t first = numbers.start, stop = numbers.stop
        cdef Bench bench
        _memory = self.open(&bench, first, min(self.seating.window, len(numbers)))
        if self.seating.is_native and on_hand is None:
            with nogil:
                self.play_all(&bench, first, stop, sheet, None)
        else:
            self.play_all(&bench, first, stop, sheet, on_hand)
        sums = [self.sums_of(&bench.scores[bot]) for bot in range(self.players)]
        return bench.decisions, sums, sheet.columns if rows else None

    def compare(self, numbers):
        """Has both teams play a range of hands, and returns the `Difference`s as bytes."""
        cdef bytes found = room_for(len(numbers), sizeof(Difference))
        cdef uint64_t first = numbers.start, stop = numbers.stop
        cdef Bench bench
        if len(self.seating.policies) != 2 * self.players:
            raise Stud8Error("a comparison needs two teams")
        _memory = self.open(&bench, first, 2 * min(self.seating.window, len(numbers)))
        bench.differences = <Difference *><char *>found
        if self.seating.is_native:
            with nogil:
                self.compare_all(&bench, first, stop)
        else:
            self.compare_all(&bench, first, stop)
        return found[:<char *>bench.differences - <char *>found]

    cdef tuple open(self, Bench *bench, uint64_t first, int count):
        """For so many hands at once. The caller must keep the memory that it returns."""
        cdef int i, logged = 0 if self.luck is None else STUD8_MAX_MOVES
        cdef bytes hands = room_for(count, sizeof(Playout))
        cdef bytes mixes = room_for(count * logged, sizeof(LoggedMix))
        memset(bench, 0, sizeof(Bench))
        bench.hands = <Playout *><char *>hands
        bench.first_seat = first % self.players if self.start is None else 0
        for i in range(count):
            copy_state(&bench.hands[i].state, &self.blank)
            bench.hands[i].mixes = <LoggedMix *><char *>mixes + i * logged if logged else NULL
        self.seating.open(&bench.lineup, &self.blank, True)
        return hands, mixes

    cdef sums_of(self, const Score *score):
        net, squares = wide_int(score.net), wide_int(score.squares)
        is_plain = self.rotations == 1 and self.luck is None
        won = (net, squares) if is_plain else (wide_int(score.won), wide_int(score.deal_squares))
        return Sums(
            net, wide_int(score.rake), squares, *won,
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
                bench.hands[i].team = self.teams[bench.first_seat]
                unfinished += self.deal(bench, &bench.hands[i], number + i)
                self.move_round(bench)
            if unfinished:
                self.seating.play_out(&bench.lineup, bench.hands, count)
            for i in range(count):
                hand = &bench.hands[i]
                if bench.lineup.has_listeners:
                    self.seating.finish(&bench.lineup, hand, &bench.outcome)
                else:
                    loop.finish_hand(&bench.lineup, &hand.state, &bench.outcome)
                bench.decisions += hand.state.betting.move_count - self.first_move
                keep_score(bench, hand)
                if self.rotations > 1 or self.luck is not None:
                    self.keep_rate(bench, hand)
                if sheet is not None:
                    sheet.write(&hand.state, &bench.outcome, hand.number, hand.bot_at)
                if on_hand is not None:
                    self.show(hand, on_hand)
            number += count
        return 0

    cdef int compare_all(self, Bench *bench, uint64_t number, uint64_t stop) except -1 nogil:
        cdef int i, team, count, unfinished
        while number < stop:
            count, unfinished = <int>min(<uint64_t>self.seating.window, stop - number), 0
            for i in range(count):
                for team in range(2):
                    bench.hands[2 * i + team].team = team * self.players
                    unfinished += self.deal(bench, &bench.hands[2 * i + team], number + i)
                self.move_round(bench)
            if unfinished:
                self.seating.play_out(&bench.lineup, bench.hands, 2 * count)
            for i in range(count):
                self.subtract(bench, &bench.hands[2 * i], &bench.hands[2 * i + 1])
            number += count
        return 0

    @cython.cdivision(True)
    cdef inline bint deal(self, Bench *bench, Playout *hand, uint64_t number) except -1 nogil:
        """Seats the bots, and lets the native ones play. Returns whether the hand goes on."""
        cdef State *s = &hand.state
        cdef int bot, seat = bench.first_seat
        cdef uint64_t deal = number if self.rotations == 1 else number // self.rotations
        for bot in range(self.players):
            hand.bot_at[seat], bench.lineup.bots[seat] = bot, self.seating.natives[hand.team + bot]
            s.setup.starting_stacks[seat] = self.blank.setup.starting_stacks[bot]
            seat = seat + 1 if seat + 1 < self.players else 0
        hand.number = number
        self.shuffle(&bench.lineup, hand, rng_ahead(bench.lineup.deals, deal))
        if not loop.run_bots(&bench.lineup, s):
            return self.seating.ask(&bench.lineup, hand)
        return s.betting.actor != NOBODY

    cdef inline int shuffle(
        self, loop.Lineup *lineup, Playout *hand, rng_stream stream
    ) except -1 nogil:
        if self.start is None:
            plan_deal(hand.state.cards.deck, self.players, stream)
            if self.cards is not None:
                self.cards.put_into(&hand.state, seat_of_first(hand), stream)
            loop.begin_hand(lineup, &hand.state, hand.number)
        else:
            stream.counter = rng_next(&stream)  # a random place: ranges take any number of words
            self.start.deal(&hand.state, &stream)
            loop.enter_hand(lineup, &hand.state, hand.number)
        return 0

    cdef inline void move_round(self, Bench *bench) noexcept nogil:
        bench.first_seat += self.start is None
        bench.first_seat = bench.first_seat if bench.first_seat < self.players else 0

    cdef int keep_rate(self, Bench *bench, Playout *hand) except -1 nogil:
        """Adds to `won` the chips of a hand, or what is left of them without luck, in ticks."""
        cdef double[8] chips
        cdef Score *score
        cdef int seat
        if self.luck is not None:
            self.luck.find_departures(self.seating, hand, self.first_move)
            self.appraise(bench, hand, chips, not self.is_even)
        for seat in range(self.players):
            score = &bench.scores[hand.bot_at[seat]]
            if self.luck is None:
                score.in_deal += pots.payoff(&bench.outcome, seat)
            else:
                score.in_deal += llround(chips[seat] / self.tick)
            if self.rotations == 1 or hand.bot_at[self.players - 1] == 0:
                wide_add(&score.won, score.in_deal)
                wide_add_square(&score.deal_squares, score.in_deal)
                score.in_deal = 0
        return 0

    cdef int appraise(
        self, Bench *bench, const Playout *hand, double *chips, bint from_deal
    ) except -1 nogil:
        """What the hand's departures are worth to each seat, and if asked, the deal itself."""
        cdef rng_stream stream = stream_of(self.seating.seed, hand.number)
        cdef double weight = 1.0 / <int>ROLLOUTS
        cdef Playout fresh = hand[0]
        memset(chips, 0, 8 * sizeof(double))
        for _ in range(ROLLOUTS if from_deal else 0):
            self.shuffle(&bench.lineup, &fresh, rng_stream(rng_next(&stream)))
            self.luck.add_values(&fresh.state, &weight, 1, 1, &stream, chips)
        self.luck.add_departures(hand, self.first_move, stream, chips)
        return hear_signals()

    @cython.cdivision(True)
    cdef int subtract(self, Bench *bench, Playout *first, Playout *second) except -1 nogil:
        """Notes a hand that went otherwise for the two teams' bot 0."""
        cdef int i, seat = seat_of_first(first), alike = moves_alike(&first.state, &second.state)
        cdef bint differs = alike < first.state.betting.move_count
        cdef double[8] chips
        cdef double gain = 0
        if differs or bench.lineup.has_listeners:
            self.seating.finish(&bench.lineup, first, &bench.outcome)
            gain = pots.payoff(&bench.outcome, seat)
            self.seating.finish(&bench.lineup, second, &bench.outcome)
            gain -= pots.payoff(&bench.outcome, seat)
        if self.luck is not None:
            self.luck.find_departures(self.seating, first, 0)
            self.luck.find_departures(self.seating, second, 0)
            for i in range(4 * (alike + differs)):  # at the same spots, only the difference counts
                first.mixes[i // 4][i % 4] -= second.mixes[i // 4][i % 4]
                second.mixes[i // 4][i % 4] = 0
            self.appraise(bench, first, chips, False)
            gain = chips[seat]
            self.appraise(bench, second, chips, False)
            gain -= chips[seat]
        if differs or gain:
            bench.differences.number = first.number
            bench.differences.gain = gain / self.blank.setup.rules.big_bet
            bench.differences.street = differs
            if differs and first.state.betting.moves[alike].seat == seat:
                place(bench.differences, &first.state, &second.state, alike)
            bench.differences += 1
        return 0

    cdef int show(self, Playout *hand, on_hand) except -1 with gil:
        deal = hand.number // self.rotations
        on_hand(hand_of(&hand.state, self.seating.rules, self.seating.seed, deal))
        return 0


cdef int hear_signals() except -1 with gil:
    return PyErr_CheckSignals()


cdef inline int seat_of_first(const Playout *hand) noexcept nogil:
    cdef int bot = hand.bot_at[0]
    return hand.state.setup.players - bot if bot else 0


cdef inline int moves_alike(const State *first, const State *second) noexcept nogil:
    """Hands of one deal that begin alike end together, so neither can run out first."""
    cdef int i = 0
    while i < first.betting.move_count:
        if first.betting.moves[i].action != second.betting.moves[i].action:
            break
        i += 1
    return i


cdef void place(Difference *found, const State *first, const State *second, int at) noexcept nogil:
    cdef int i
    found.street = first.betting.moves[at].street
    found.first, found.second = first.betting.moves[at].action, second.betting.moves[at].action
    for i in range(at):
        if first.betting.moves[i].street == found.street:
            found.wagers = min(found.wagers + (first.betting.moves[i].action >= RAISE), 2)


cdef inline void keep_score(Bench *bench, const Playout *hand) noexcept nogil:
    cdef const State *s = &hand.state
    cdef Winners winners = winners_of(s, &bench.outcome)
    cdef Score *score
    cdef int64_t net
    cdef int seat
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
