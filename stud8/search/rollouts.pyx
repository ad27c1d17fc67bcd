"""Values a seat's actions by playing sampled deals out to the end."""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memset

from stud8.engine cimport loop
from stud8.engine.states cimport copy_state
from stud8.policy.seating cimport Playout, Seating, room_for
from stud8.rng cimport RNG_FOR_DEALS, RNG_FOR_SAMPLES, rng_fraction, rng_next, rng_open, rng_stream
from stud8.rules cimport pots
from stud8.rules.state cimport (
    CALL, FOLD, NOBODY, RAISE, Outcome, SettledPot, State, card_mask, count, has, just,
)
from stud8.search.deals cimport Deals
from stud8.search.swings cimport Stakes, add_swings, find_stakes

import numpy as np

from stud8.errors import Stud8Error

cdef enum:
    SHARING_A_STREAM = 256  # rollouts
    STREAM_SHIFT = 24  # a stream is far from the next, since ranges may take many draws
    NUMBERS = 77  # in a `Sums`


cdef struct Sums:
    # Over some deals. The terms are each action's payoff for the whole hand, and then its swings.
    double deals
    double[4] steals  # how often all the others folded to the action at once
    double[8] terms
    double[8][8] products


cdef struct Bench:
    # One thread's working memory.
    loop.Lineup lineup
    State *deals
    Playout *hands  # a few for each deal
    rng_stream stream
    Sums *total
    Sums *by_policy  # over the deals in which it was chosen as a way


cdef struct Choice:
    # A seat that plays one of `count` policies from `first` on, chosen by its down cards.
    int first, count
    Py_ssize_t holdings
    const uint64_t *masks
    const double *weights


@cython.final
cdef class Rollouts:
    """The numbered rollouts of one decision. It never changes.

    Every action meets the same cards and random words, which steadies their differences.

    Seat n plays policy n, unless `ways` has (first, masks, weights) for it: then each deal gives it
    a policy from `first` on. The masks are its holdings, rising, and the weights have a row for
    each of those policies, with the chance that it plays so and holds that.

    With `swings`, it finds those of swings.pxd too. They are worth their time with a slow bot.
    """

    cdef Deals deals
    cdef Seating seating
    cdef int legal, at_once
    cdef bint has_swings
    cdef Choice[8] choices
    cdef list arrays  # that the choices point into
    cdef readonly int job_size  # fixed, so that threads don't change how the sums are rounded

    def __cinit__(self, Deals deals not None, Seating seating not None, ways=None, *, swings=False):
        cdef const uint64_t[::1] masks
        cdef const double[:, ::1] weights
        cdef int seat, first
        self.deals, self.seating, self.legal = deals, seating, deals.view.state.betting.legal
        if not self.legal or len(seating.policies) < deals.view.players:
            raise Stud8Error("rollouts need a seat to act, and a policy for each seat")
        self.at_once = max(seating.window // 4, 1)
        self.job_size = SHARING_A_STREAM * max(self.at_once // SHARING_A_STREAM, 1)
        self.has_swings, self.arrays = swings, []
        for seat, (first, masks, weights) in (ways or {}).items():
            if not (
                0 <= seat < 8
                and 0 <= first <= len(seating.policies) - weights.shape[0]
                and masks.shape[0] == weights.shape[1]
            ):
                raise ValueError("these ways don't fit the seating")
            self.arrays += masks, weights
            self.choices[seat] = Choice(
                first, weights.shape[0], masks.shape[0], &masks[0], &weights[0, 0]
            )

    def play(self, numbers):
        """A row of `Sums` for all the deals, and then one for each policy."""
        cdef bytes memory = room_for(4 * self.at_once, sizeof(Playout))
        cdef bytes deals = room_for(self.at_once, sizeof(State))
        cdef uint64_t first = numbers.start, stop = numbers.stop
        cdef double[:, ::1] sums = np.zeros((1 + len(self.seating.policies), <int>NUMBERS))
        cdef Bench bench
        bench.deals, bench.hands = <State *><char *>deals, <Playout *><char *>memory
        bench.total, bench.by_policy = <Sums *>&sums[0, 0], <Sums *>&sums[1, 0]
        self.seating.open(&bench.lineup, &self.deals.view.state, False)
        bench.lineup.watched = just(self.deals.view.seat)
        if self.seating.is_native:
            with nogil:
                self.play_all(&bench, first, stop)
        else:
            self.play_all(&bench, first, stop)
        return sums.base

    def showdowns(self, int deals):
        """If all call to the end: {(share of the main pot by high, and by low): how many deals}."""
        cdef rng_stream stream = rng_open(~self.seating.seed, RNG_FOR_SAMPLES, 0)
        cdef int[9][10] met  # by how many share each half with him. The last is for no low
        cdef int _, high, low, seat = self.deals.view.seat
        cdef State deal
        cdef Outcome outcome
        cdef SettledPot *pot = &outcome.pots[0]
        memset(met, 0, sizeof(met))
        with nogil:
            for _ in range(deals):
                self.deals.deal(&deal, &stream)
                call_down(&deal)
                pots.settle(&deal, &outcome)
                high = count(pot.high_winners) * has(pot.high_winners, seat)
                low = count(pot.low_winners) * has(pot.low_winners, seat)
                met[high][low if pot.low_winners else 9] += 1
        shares = {}
        for high in range(9):
            for low in range(10):
                if met[high][low]:
                    by_high = (1.0 if low == 9 else 0.5) / high if high else 0.0
                    key = by_high, (0.5 / low if 0 < low < 9 else 0.0)
                    shares[key] = shares.get(key, 0) + met[high][low]
        return shares

    cdef int play_all(self, Bench *bench, uint64_t first, uint64_t stop) except -1 nogil:
        cdef uint64_t number = first
        cdef int i, size, choices = count(self.legal)
        while number < stop:
            size = <int>min(<uint64_t>self.at_once, stop - number)
            for i in range(size):
                if (number + i - first) % SHARING_A_STREAM == 0:
                    bench.stream = rng_open(
                        self.seating.seed, RNG_FOR_SAMPLES, (number + i) << STREAM_SHIFT
                    )
                self.deals.deal(&bench.deals[i], &bench.stream)
                self.branch(&bench.deals[i], &bench.hands[i * choices], number + i, &bench.stream)
            self.seating.play_out(&bench.lineup, bench.hands, size * choices)
            for i in range(size):
                self.score(bench, &bench.deals[i], &bench.hands[i * choices])
            number += size
        return 0

    cdef int branch(
        self, const State *deal, Playout *hand, uint64_t number, rng_stream *stream
    ) except -1 nogil:
        """Makes a hand of the deal for each legal action."""
        cdef int action, seat
        cdef int[8] policies
        for seat in range(8):
            policies[seat] = seat
            if self.choices[seat].count:
                policies[seat] = choose(&self.choices[seat], deal, seat, stream)
        for action in range(4):
            if has(self.legal, action):
                hand.number = number
                for seat in range(8):
                    hand.bot_at[seat] = policies[seat]
                copy_state(&hand.state, deal)
                # An up card that was unknown may have been drawn as no open pair.
                loop.act(&hand.state, action if has(deal.betting.legal, action) else RAISE)
                hand += 1
        return 0

    cdef int score(self, Bench *bench, const State *deal, Playout *hand) except -1 nogil:
        cdef Sums one
        cdef Stakes[4] lines
        cdef Outcome outcome
        cdef rng_stream runouts = rng_open(self.seating.seed, RNG_FOR_DEALS, hand.number)
        cdef int action, i, j, seat
        cdef int *policies = hand.bot_at
        memset(&one, 0, sizeof(one))
        for action in range(4):
            lines[action].last = 0
            if has(self.legal, action):
                self.seating.finish(&bench.lineup, hand, &outcome)
                one.terms[action] = pots.payoff(&outcome, deal.betting.actor)
                one.steals[action] = wins_at_once(deal, &hand.state)
                if self.has_swings and action != FOLD:
                    find_stakes(&lines[action], deal, &hand.state)
                hand += 1
        add_swings(&one.terms[4], lines, deal, runouts)
        one.deals = 1
        for i in range(8):
            for j in range(8):
                one.products[i][j] = one.terms[i] * one.terms[j]
        add(bench.total, &one)
        for seat in range(deal.setup.players):
            if self.choices[seat].count:
                add(&bench.by_policy[policies[seat]], &one)
        return 0


cdef inline void add(Sums *sums, const Sums *more) noexcept nogil:
    cdef int i
    for i in range(NUMBERS):
        (<double *>sums)[i] += (<const double *>more)[i]


cdef int choose(const Choice *choice, const State *s, int seat, rng_stream *stream) noexcept nogil:
    cdef uint64_t down = card_mask(s.cards.of[seat][0]) | card_mask(s.cards.of[seat][1])
    cdef uint64_t rest = choice.masks[0] & (choice.masks[0] - 1)
    cdef Py_ssize_t middle, at = 0, stop = choice.holdings
    cdef double left = 0
    cdef int way
    if rest & (rest - 1):  # the holdings have three cards
        down |= card_mask(s.cards.of[seat][6])
    while stop - at > 1:
        middle = (at + stop) >> 1
        at, stop = (middle, stop) if choice.masks[middle] <= down else (at, middle)
    for way in range(choice.count):
        left += choice.weights[way * choice.holdings + at]
    left *= rng_fraction(rng_next(stream))
    for way in range(choice.count - 1):
        left -= choice.weights[way * choice.holdings + at]
        if left < 0:
            return choice.first + way
    return choice.first + choice.count - 1


cdef int call_down(State *s) except -1 nogil:
    while s.betting.actor != NOBODY:
        loop.act(s, CALL if has(s.betting.legal, CALL) else RAISE)
    return 0


cdef bint wins_at_once(const State *start, const State *end) noexcept nogil:
    cdef int move
    for move in range(start.betting.move_count + 1, end.betting.move_count):
        if end.betting.moves[move].action != FOLD:
            return False
    return end.betting.live == just(start.betting.actor)
