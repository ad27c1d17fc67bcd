# cython: boundscheck=False, wraparound=False, cdivision=True
"""Plays hands through the engine's loop and learns from them, by csrc/training/."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport int16_t, int64_t, uint64_t, uintptr_t
from libc.string cimport memset
from libstud8 cimport stud8_view

from stud8.network cimport network
from stud8.policy.calling cimport blame
from stud8.policy.native_bot cimport open_table
from stud8.network.network cimport (
    FEATURES, MOST_ACTIVE, NARROW, ONE, OUTPUTS, PARTS, WIDE, network_part, network_pass,
)
from stud8.cards.cpu cimport kernels
from stud8.engine cimport loop
from stud8.engine.base cimport load_table
from stud8.engine.loop cimport Lineup
from stud8.engine.view cimport View
from stud8.rng cimport RNG_FOR_TRAINING, rng_fraction, rng_next, rng_open, rng_stream
from stud8.rules cimport pots, streets
from stud8.rules.state cimport NOBODY, Outcome, State

from stud8.errors import Stud8Error


cdef extern from "training/descent.h" nogil:
    enum:
        BATCH

    ctypedef struct learning_pace:
        float temperature, rate, exploration

    ctypedef struct sample:
        network_pass path "pass"
        float slopes[8]

    ctypedef struct decision:
        sample sample

    ctypedef struct hand_log:
        int count
        decision *decisions

    ctypedef struct float_part:
        pass

    ctypedef struct part_moments:
        pass

    ctypedef struct workspace:
        pass

    void open_log(hand_log *log, int explorer)
    network_pass *next_pass(hand_log *log)
    int decide(hand_log *log, const stud8_view *view, const learning_pace *pace, float fraction)
    void grade(hand_log *log, const int64_t *stacks, int64_t big_bet, const learning_pace *pace)
    bint worth_learning(sample *taken, float fraction)
    void blend(float_part *average, const float_part *, const part_moments *, float share)


cdef enum:
    SITTING = 16  # hands at one table
    SITTINGS = 512  # in one job, for which Ctrl-C waits
    CACHE_LINE = 64

HANDS_IN_JOB = SITTINGS * SITTING
SHAPE = {
    "parts": PARTS, "features": FEATURES, "wide": WIDE, "narrow": NARROW, "outputs": OUTPUTS,
    "one": ONE, "most": MOST_ACTIVE, "weights": sizeof(float_part) // sizeof(float),
    "moments": sizeof(part_moments) // sizeof(float),
}


cdef struct Seating:
    State state
    Lineup lineup
    int learners
    int[8] learner_seats


cdef struct Worker:
    # One thread's working memory, which starts on a cache line.
    workspace work
    sample[PARTS][BATCH] batches
    int[PARTS] batch_sizes
    hand_log log
    const Seating *sittings[SITTINGS]
    Seating table
    learning_pace pace
    rng_stream stream
    int64_t decisions
    void *memory  # to free


cdef Worker *new_worker(learning_pace pace) except NULL:
    cdef void *memory = PyMem_Malloc(sizeof(Worker) + CACHE_LINE)
    if not memory:
        raise MemoryError
    cdef Worker *worker = <Worker *>((<uintptr_t>memory | CACHE_LINE - 1) + 1)
    memset(worker.batch_sizes, 0, sizeof(worker.batch_sizes))
    worker.memory, worker.pace, worker.decisions = memory, pace, 0
    return worker


@cython.final
cdef class Game:
    """A table to learn at. `bots` has a native bot for each seat, or None for the learner."""

    cdef Seating seating
    cdef object rules
    cdef tuple bots
    cdef uint64_t seed

    def __cinit__(self, rules, stacks, tuple bots not None, uint64_t seed):
        cdef Seating *table = &self.seating
        cdef int seat
        self.rules, self.bots, self.seed = rules, bots, seed
        load_table(&table.state, rules, stacks)
        open_table(&table.lineup, &table.state, seed, bots)
        for seat in range(table.state.setup.players):
            if not table.lineup.bots[seat]:
                table.learner_seats[table.learners] = seat
                table.learners += 1
        if not table.learners:
            raise Stud8Error("a game needs a seat for the learner")

    cdef int blame_bot(self, const Seating *table, uint64_t number) except -1:
        name = self.bots[table.state.betting.actor].name
        return blame(name, &table.state, self.rules, table.lineup.answer, self.seed, number)


@cython.final
cdef class Learner:
    """Changes four arrays in place, each with a row for each part: the `weights`, their running
    `average`, their `moments`, and the integers that are `played`. Threads may share it."""

    cdef float[:, ::1] weights, average, moments
    cdef int16_t[:, ::1] played
    cdef tuple games
    cdef uint64_t seed
    cdef public int64_t hands, decisions

    def __cinit__(self, weights, average, moments, played, games, uint64_t seed):
        self.weights, self.average, self.moments, self.played = weights, average, moments, played
        self.games, self.seed = tuple([<Game?>game for game in games if game is not None]), seed
        sizes = [array.shape for array in (weights, average, played, moments)]
        if sizes != [(PARTS, SHAPE["weights"])] * 3 + [(PARTS, SHAPE["moments"])] or not self.games:
            raise Stud8Error("a learner needs arrays of the network's shape, and a game")

    def play(self, int hands, learning_pace pace, float share):
        """Learns from the next `hands` hands, and then moves the average by that `share` of the
        way to the weights. It holds nothing back, so a run can stop and resume between calls."""
        cdef int64_t first
        cdef int done
        cdef Game game
        if not 0 <= hands <= SITTINGS * SITTING:
            raise Stud8Error(f"a job has at most {HANDS_IN_JOB:,} hands")
        cdef Worker *worker = new_worker(pace)
        try:
            with cython.critical_section(self):
                first = self.hands
                self.hands += hands
            worker.stream = rng_open(self.seed, RNG_FOR_TRAINING, first)
            games = [
                self.games[rng_next(&worker.stream) % len(self.games)]
                for _ in range(0, hands, SITTING)
            ]
            for done, game in enumerate(games):
                worker.sittings[done] = &game.seating
            with nogil:
                done = self.play_hands(worker, first, hands)
                self.finish_job(worker, share)
            if done < hands:
                (<Game>games[done // SITTING]).blame_bot(&worker.table, first + done)
            with cython.critical_section(self):
                self.decisions += worker.decisions
        finally:
            PyMem_Free(worker.memory)

    def study(self, views, slopes, learning_pace pace):
        """Takes one step along the given slopes of each view's outputs, so that the gradient can
        be checked. Returns each view's part, features and outputs, from before the step."""
        cdef View view
        cdef Lineup lineup
        cdef sample taken
        cdef list passes = []
        cdef Worker *worker = new_worker(pace)
        try:
            for view, given in zip(views, slopes, strict=True):
                taken.slopes = given
                if view is None or view.state.betting.actor != view.seat:
                    raise Stud8Error("only the view of a seat that is to act can be studied")
                loop.open_lineup(&lineup, &view.state, 0)
                self.run(loop.view_for(&lineup, &view.state, view.seat), &taken.path)
                self.add_sample(worker, &taken)
                features = [feature for feature in taken.path.features[:taken.path.feature_count]]
                passes.append((taken.path.part, features, taken.path.outputs))
            self.finish_job(worker, 0)
        finally:
            PyMem_Free(worker.memory)
        return passes

    cdef int play_hands(self, Worker *worker, int64_t first, int hands) noexcept nogil:
        """Returns how many it finished: all, unless a bot broke the rules."""
        cdef int done, i
        for done in range(hands):
            if done % SITTING == 0:
                worker.table = worker.sittings[done // SITTING][0]
            if not self.play_hand(worker, first + done):
                return done
            for i in range(worker.log.count):
                if worth_learning(&worker.log.decisions[i].sample, <float>fraction(worker)):
                    self.add_sample(worker, &worker.log.decisions[i].sample)
        return hands

    cdef bint play_hand(self, Worker *worker, uint64_t number) noexcept nogil:
        cdef State *s = &worker.table.state
        cdef Lineup *lineup = &worker.table.lineup
        cdef const stud8_view *view
        cdef Outcome outcome
        cdef int64_t[8] stacks
        cdef int seat
        cdef int explorer = <int>(fraction(worker) * worker.table.learners)
        open_log(&worker.log, worker.table.learner_seats[explorer])
        loop.start_hand(lineup, s, number, number)
        while True:
            if not loop.run_bots(lineup, s):
                return False
            if s.betting.actor == NOBODY:
                break
            view = loop.view_for(lineup, s, s.betting.actor)
            self.run(view, next_pass(&worker.log))
            streets.act(s, decide(&worker.log, view, &worker.pace, <float>fraction(worker)))
        loop.finish_hand(lineup, s, &outcome)
        for seat in range(8):
            stacks[seat] = s.setup.starting_stacks[seat] + pots.payoff(&outcome, seat)
        grade(&worker.log, stacks, s.setup.rules.big_bet, &worker.pace)
        worker.decisions += worker.log.count
        return True

    cdef void run(self, const stud8_view *view, network_pass *path) noexcept nogil:
        network.run(<network_part *>&self.played[0, 0], view, path)

    cdef void add_sample(self, Worker *worker, const sample *taken) noexcept nogil:
        cdef int part = taken.path.part
        worker.batches[part][worker.batch_sizes[part]] = taken[0]
        worker.batch_sizes[part] += 1
        if worker.batch_sizes[part] == BATCH:
            self.learn(worker, part)

    cdef void finish_job(self, Worker *worker, float share) noexcept nogil:
        cdef int part
        for part in range(PARTS):
            self.learn(worker, part)
            blend(
                <float_part *>&self.average[part, 0],
                <float_part *>&self.weights[part, 0],
                <part_moments *>&self.moments[part, 0],
                share,
            )

    cdef void learn(self, Worker *worker, int part) noexcept nogil:
        if worker.batch_sizes[part]:
            kernels().descend(
                <float_part *>&self.weights[part, 0],
                <part_moments *>&self.moments[part, 0],
                <network_part *>&self.played[part, 0],
                worker.batches[part],
                worker.batch_sizes[part],
                worker.pace.rate,
                &worker.work,
            )
        worker.batch_sizes[part] = 0


cdef inline double fraction(Worker *worker) noexcept nogil:
    return rng_fraction(rng_next(&worker.stream))
