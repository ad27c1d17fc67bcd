"""Values a seat's actions by playing sampled deals out to the end."""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memset

from stud8.engine cimport loop
from stud8.engine.states cimport copy_state
from stud8.policy.seating cimport Playout, Seating, room_for
from stud8.rng cimport RNG_FOR_SAMPLES, rng_open, rng_stream
from stud8.rules cimport pots
from stud8.rules.state cimport RAISE, Outcome, State, count, has
from stud8.search.deals cimport Deals

from stud8.errors import Stud8Error

cdef enum:
    SHARING_A_STREAM = 256  # rollouts
    STREAM_SHIFT = 24  # a stream is far from the next, since ranges may take many draws


cdef struct Bench:
    # One thread's working memory.
    loop.Lineup lineup
    Playout *hands
    rng_stream stream
    double[4] sums
    double[16] squares  # of the difference between two actions


@cython.final
cdef class Rollouts:
    """The numbered rollouts of one decision. It never changes.

    Every action meets the same cards and random words, which steadies their differences.
    """

    cdef Deals deals
    cdef Seating seating
    cdef int legal, at_once
    cdef readonly int job_size  # fixed, so that threads don't change how the sums are rounded

    def __cinit__(self, Deals deals not None, Seating seating not None):
        self.deals, self.seating, self.legal = deals, seating, deals.view.state.betting.legal
        if not self.legal or len(seating.policies) != deals.view.players:
            raise Stud8Error("rollouts need a seat to act, and a policy for each seat")
        self.at_once = max(seating.window // 4, 1)
        self.job_size = SHARING_A_STREAM * max(self.at_once // SHARING_A_STREAM, 1)

    def play(self, numbers):
        """Each action's sum of payoffs, and then each pair's sum of squared differences."""
        cdef bytes memory = room_for(4 * self.at_once, sizeof(Playout))
        cdef uint64_t first = numbers.start, stop = numbers.stop
        cdef Bench bench
        memset(&bench, 0, sizeof(bench))
        bench.hands = <Playout *><char *>memory
        self.seating.open(&bench.lineup, &self.deals.view.state, False)
        if self.seating.is_native:
            with nogil:
                self.play_all(&bench, first, stop)
        else:
            self.play_all(&bench, first, stop)
        return list(bench.sums) + list(bench.squares)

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
                self.branch(&bench.hands[i * choices], number + i, &bench.stream)
            self.seating.play_out(&bench.lineup, bench.hands, size * choices)
            for i in range(size):
                self.score(bench, &bench.hands[i * choices])
            number += size
        return 0

    cdef int branch(self, Playout *hand, uint64_t number, rng_stream *stream) except -1 nogil:
        """Deals once, and makes a hand of it for each legal action."""
        cdef State deal
        cdef int action, seat
        self.deals.deal(&deal, stream)
        for action in range(4):
            if has(self.legal, action):
                hand.number = number
                for seat in range(8):
                    hand.bot_at[seat] = seat
                copy_state(&hand.state, &deal)
                # An up card that was unknown may have been drawn as no open pair.
                loop.act(&hand.state, action if has(deal.betting.legal, action) else RAISE)
                hand += 1
        return 0

    cdef int score(self, Bench *bench, Playout *hand) except -1 nogil:
        cdef double[4] payoffs = [0, 0, 0, 0]
        cdef Outcome outcome
        cdef int action, other
        for action in range(4):
            if has(self.legal, action):
                self.seating.finish(&bench.lineup, hand, &outcome)
                payoffs[action] = pots.payoff(&outcome, self.deals.view.seat)
                hand += 1
        for action in range(4):
            bench.sums[action] += payoffs[action]
            for other in range(4):
                bench.squares[4 * action + other] += (payoffs[action] - payoffs[other]) ** 2
        return 0
