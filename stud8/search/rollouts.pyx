"""Values a seat's actions by playing sampled deals out to the end, at native speed."""

cimport cython
from libc.math cimport exp
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from stud8.search.guesses cimport Guesses, draw_guesses, read_betting
from stud8.policy.native_bot cimport native_of, open_table, refuse
from stud8.engine cimport loop
from stud8.engine.states cimport branch, copy_state
from stud8.engine.view cimport View, view_of
from stud8.ranges.down_cards cimport DownCards
from stud8.rng cimport RNG_FOR_SAMPLES, rng_open, rng_stream
from stud8.rules cimport pots, streets
from stud8.rules.state cimport Outcome, State, has, just

from collections.abc import Iterable

from stud8.arguments import flag, integer, seed_or_entropy, thread_count
from stud8.policy.loading import loaded
from stud8.search.values import Tally, checked_stderr
from stud8.engine.inputs import by_seat
from stud8.errors import Stud8Error
from stud8.limits import MAX_ROLLOUTS
from stud8.ranges.seats import checked_ranges

cdef enum:
    WEIGHT = 4  # a sample is the weighted payoff of each action, and then the weight
    TERMS = 5
    ROLLOUTS_OF_A_READING = 32
    STREAM_SHIFT = 24  # a job's stream is far from the next, since ranges may take many draws


cdef struct Bench:
    # One thread's working memory.
    State deal, state
    loop.Lineup lineup
    Guesses guesses
    rng_stream stream
    double[TERMS] sample, sums
    double[TERMS][TERMS] products


def action_values(
    View view not None, *, policy="tight", rollouts=1000, seed=None, ranges=None, infer=False,
    stderr=None, threads=None,
):
    """The seat's mean payoff, in chips, for each of its legal actions, with standard errors.

    Each rollout samples the unseen cards and tries every action on that same deal, after which the
    seats play `policy`: a native bot or its name, or one for each seat. A payoff counts the whole
    hand, so a fold is worth minus what the seat has put in.

    Down cards are random, but for the seats in `ranges`, which is as for `sample`. With `infer`,
    those of the other rivals are weighed by how likely their policies were to bet as they did.

    With `stderr`, in chips, it goes on past `rollouts` until every error is that small. `threads`
    defaults to one for each core, and changes no result.
    """
    rollouts = integer("rollouts", rollouts, 1, MAX_ROLLOUTS)
    target = None if stderr is None else checked_stderr(stderr)
    ranges = {} if ranges is None else checked_ranges(view, ranges)
    seed, infer, threads = seed_or_entropy(seed), flag("infer", infer), thread_count(threads)
    is_shared = isinstance(policy, str) or not isinstance(policy, Iterable)
    given = (policy,) if is_shared else by_seat("policy", policy)
    if not is_shared and len(given) != view.players:
        raise Stud8Error(f"there are {view.players} players but {len(given)} policies")
    with loaded(given) as policies:
        deals = Rollouts(view, policies * (view.players if is_shared else 1), seed, ranges, infer)
        return Tally(deals.play, deals.batch, view.legal_actions, threads).run(rollouts, target)


@cython.final
@cython.internal
cdef class Rollouts:
    """The numbered rollouts of one decision. It never changes, so threads may share it.

    They come in independent samples of `batch` rollouts: one, or all that share a reading of the
    betting.
    """

    cdef View view
    cdef tuple policies
    cdef DownCards ranges
    cdef uint64_t seed
    cdef int guessed  # the seats whose cards are inferred
    cdef double usual_likelihood  # as a log. Weights are relative to it, lest they underflow
    cdef readonly int batch

    def __cinit__(self, View view not None, tuple policies, uint64_t seed, ranges, bint infer):
        cdef const State *s = &view.state
        cdef Bench bench
        cdef int i
        if sum([native_of(policy) != NULL for policy in policies]) != s.setup.players:
            raise TypeError("policy must be a native bot; roll out a Python one on view.sample()")
        if s.betting.actor != view.seat:
            raise Stud8Error(f"it is not the turn of seat {view.seat}")
        self.view, self.policies, self.seed, self.batch = view, policies, seed, 1
        self.ranges = DownCards(view, ranges) if ranges else None
        for i in range(s.betting.move_count if infer else 0):
            if s.betting.moves[i].seat != view.seat and s.betting.moves[i].seat not in ranges:
                self.guessed |= just(s.betting.moves[i].seat)
        if self.guessed:
            if any([None in board for board in view.boards]) or (
                s.cards.has_community and view.community is None
            ):
                raise Stud8Error("infer needs every up card, and this view lacks one")
            self.batch = ROLLOUTS_OF_A_READING
            self.open_bench(&bench, 0)
            with nogil:
                self.usual_likelihood = self.read(&bench)

    def play(self, numbers):
        """For a range of whole samples: their sums, and then the sums of all their products."""
        cdef View supposed = view_of(&self.view.state, self.view.seat, self.view.rules)
        cdef uint64_t sample, first = numbers.start // self.batch, stop = numbers.stop // self.batch
        cdef Bench bench
        cdef int i, j
        self.open_bench(&bench, numbers.start)
        with nogil:
            for sample in range(first, stop):
                self.play_sample(&bench, supposed, sample)
                for i in range(TERMS):
                    bench.sums[i] += bench.sample[i]
                    for j in range(TERMS):
                        bench.products[i][j] += bench.sample[i] * bench.sample[j]
        products = [bench.products[i][j] for i in range(TERMS) for j in range(TERMS)]
        return [bench.sums[i] for i in range(TERMS)] + products

    cdef int open_bench(self, Bench *bench, uint64_t first) except -1:
        copy_state(&bench.state, &self.view.state)
        open_table(&bench.lineup, &bench.state, self.seed, self.policies)
        bench.lineup.has_listeners = False  # these hands are only imagined
        bench.guesses.seats = self.guessed
        bench.stream = rng_open(self.seed, RNG_FOR_SAMPLES, first << STREAM_SHIFT)
        memset(bench.sums, 0, sizeof(bench.sums))
        memset(bench.products, 0, sizeof(bench.products))
        return 0

    cdef double read(self, Bench *bench) noexcept nogil:
        return read_betting(&bench.guesses, &bench.lineup, &self.view.state, &bench.stream)

    cdef int play_sample(self, Bench *bench, View supposed, uint64_t sample) except -1 nogil:
        cdef double weight, likelihood = 1
        cdef int i
        memset(bench.sample, 0, sizeof(bench.sample))
        if self.guessed:
            likelihood = exp(self.read(bench) - self.usual_likelihood)
        for i in range(self.batch):
            weight = likelihood
            if self.ranges is not None:
                self.ranges.draw_into(&supposed.state, &bench.stream)
            if self.guessed:
                weight *= draw_guesses(&bench.guesses, &supposed.state, &bench.stream)
            if weight:
                supposed.sample_into(&bench.deal, &bench.stream)
                self.try_actions(bench, sample * self.batch + i, weight)
        return 0

    cdef int try_actions(self, Bench *bench, uint64_t number, double weight) except -1 nogil:
        """Every action meets the same cards and random words, which steadies their differences."""
        cdef State *s = &bench.state
        cdef Outcome outcome
        cdef int64_t payoff
        cdef int action
        s.notes = bench.deal.notes
        for action in range(4):
            if has(bench.deal.betting.legal, action):
                branch(s, &bench.deal)
                streets.act(s, action)
                loop.enter_hand(&bench.lineup, s, number)
                if not loop.run_bots(&bench.lineup, s):
                    return self.refuse_answer(bench)
                loop.finish_hand(&bench.lineup, s, &outcome)
                payoff = pots.payoff(&outcome, self.view.seat)
                bench.sample[action] += weight * payoff
        bench.sample[<int>WEIGHT] += weight
        return 0

    cdef int refuse_answer(self, Bench *bench) except -1 with gil:
        return refuse(&bench.state, self.view.rules, bench.lineup.answer)
