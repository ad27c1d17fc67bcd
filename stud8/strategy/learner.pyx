# cython: boundscheck=False, wraparound=False, cdivision=True
"""Plays hands through the engine's loop and learns from them, by csrc/training/."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.object cimport PyObject
from libc.math cimport sqrt
from libc.stdint cimport int16_t, int64_t, uint64_t, uintptr_t
from libc.string cimport memset
from libstud8 cimport STUD8_VERSION, stud8_bot, stud8_view

from stud8.cards.cpu cimport kernels
from stud8.engine cimport loop
from stud8.engine.base cimport load_table
from stud8.engine.hand cimport Hand
from stud8.engine.loop cimport Lineup
from stud8.engine.states cimport copy_state
from stud8.engine.view cimport View
from stud8.network cimport network
from stud8.network.network cimport (
    FEATURES, MOST_ACTIVE, NARROW, ONE, OUTPUTS, PARTS, STACKS, WIDE, network_part, network_pass,
)
from stud8.policy.seating cimport Playout, Seating, room_for
from stud8.rng cimport RNG_FOR_TRAINING, rng_fraction, rng_next, rng_open, rng_stream
from stud8.rules cimport pots
from stud8.rules.state cimport Outcome, State
from stud8.strategy.walks cimport (
    HANDS, Walk, add_root_value, find_values, first_late_move, grade_node, learning_pace, sample,
    walk_from,
)

from stud8.errors import Stud8Error


cdef extern from "training/descent.h" nogil:
    enum:
        BATCH

    ctypedef struct decision:
        sample sample
        float credence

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
    void grade(hand_log *, const int64_t *stacks, int64_t big_bet, learning_pace *)
    bint worth_learning(float *slopes, float fraction)
    void blend(float_part *average, const float_part *, const part_moments *, float share)


cdef enum:
    SITTING = 16  # hands at one table
    BATCH_SITTING = 512  # the same against a batch bot, all played at once
    SITTINGS = 512  # in one job, for which Ctrl-C waits
    CACHE_LINE = 64

HANDS_IN_JOB = SITTINGS * SITTING
SHAPE = {
    "parts": PARTS, "features": FEATURES, "wide": WIDE, "narrow": NARROW, "outputs": OUTPUTS,
    "stacks": STACKS, "one": ONE, "most": MOST_ACTIVE,
    "weights": sizeof(float_part) // sizeof(float),
    "moments": sizeof(part_moments) // sizeof(float),
}


cdef struct Log:
    # The learner in one hand, as a native bot whose context this is.
    stud8_bot bot
    Worker *worker
    hand_log taken


cdef struct Worker:
    # One thread's working memory, which starts on a cache line.
    workspace work
    sample[PARTS][BATCH] batches
    int[PARTS] batch_sizes
    Walk walk
    const network_part *played
    Playout *hands
    Log *logs  # by hand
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
    """A table to learn at, with a policy for each seat, or None for the learner."""

    cdef State blank
    cdef Lineup lineup
    cdef Seating seating
    cdef int learners
    cdef int[8] learner_seats

    def __cinit__(self, rules, stacks, tuple policies not None, uint64_t seed):
        load_table(&self.blank, rules, stacks)
        self.seating = Seating(policies, rules, seed)
        self.seating.open(&self.lineup, &self.blank, True)
        if len(policies) != self.blank.setup.players or None not in policies:
            raise Stud8Error("a game needs a policy for each seat, and a seat for the learner")
        for seat, policy in enumerate(policies):
            self.learner_seats[self.learners] = seat
            self.learners += policy is None


@cython.final
cdef class Learner:
    """Changes four arrays in place, each with a row for each part: the `weights`, their running
    `average`, their `moments`, and the integers that are `played`. Threads may share it."""

    cdef float[:, ::1] weights, average, moments
    cdef int16_t[:, ::1] played
    cdef tuple games
    cdef uint64_t seed
    cdef int sitting
    cdef public int64_t hands, decisions

    def __cinit__(self, weights, average, moments, played, games, uint64_t seed):
        self.weights, self.average, self.moments, self.played = weights, average, moments, played
        self.games, self.seed = tuple([<Game?>game for game in games if game is not None]), seed
        sizes = [array.shape for array in (weights, average, played, moments)]
        if sizes != [(PARTS, SHAPE["weights"])] * 3 + [(PARTS, SHAPE["moments"])] or not self.games:
            raise Stud8Error("a learner needs arrays of the network's shape, and a game")
        is_batched = all([(<Game>game).seating.window > 1 for game in self.games])
        self.sitting = BATCH_SITTING if is_batched else SITTING

    def play(self, int hands, learning_pace pace, float share):
        """Learns from the next `hands` hands, and then moves the average by that `share` of the
        way to the weights. It holds nothing back, so a run can stop and resume between calls."""
        cdef int64_t first
        cdef Game game
        if not 0 <= hands <= SITTINGS * SITTING:
            raise Stud8Error(f"a job has at most {HANDS_IN_JOB:,} hands")
        cdef int i, at_once = 1 if self.sitting == SITTING else self.sitting
        cdef bytes playouts = room_for(at_once, sizeof(Playout))
        cdef bytes logs = room_for(at_once, sizeof(Log))
        cdef PyObject *sittings[SITTINGS]
        cdef Worker *worker = new_worker(pace)
        try:
            worker.played = <network_part *>&self.played[0, 0]
            worker.hands, worker.logs = <Playout *><char *>playouts, <Log *><char *>logs
            with cython.critical_section(self):
                first = self.hands
                self.hands += hands
            worker.stream = rng_open(self.seed, RNG_FOR_TRAINING, first)
            for i in range((hands + self.sitting - 1) // self.sitting):
                game = self.games[rng_next(&worker.stream) % len(self.games)]
                sittings[i] = <PyObject *>game
            with nogil:
                for i in range((hands + self.sitting - 1) // self.sitting):
                    self.play_sitting(
                        worker, <Game>sittings[i], first + i * self.sitting,
                        min(self.sitting, hands - i * self.sitting), at_once,
                    )
                self.finish_job(worker, share)
            with cython.critical_section(self):
                self.decisions += worker.decisions
        finally:
            PyMem_Free(worker.memory)

    def study(self, views, slopes, learning_pace pace):
        """Takes one step along the given slopes of each view's outputs, so that the gradient can
        be checked. Returns each view's (part, stack), features and outputs, from before it."""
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
                seen = loop.view_for(&lineup, &view.state, view.seat)
                network.run(<network_part *>&self.played[0, 0], seen, &taken.path)
                self.add_sample(worker, &taken)
                features = [feature for feature in taken.path.features[:taken.path.feature_count]]
                passes.append(((taken.path.part, taken.path.stack), features, taken.path.outputs))
            self.finish_job(worker, 0)
        finally:
            PyMem_Free(worker.memory)
        return passes

    def study_walks(self, Hand hand not None, int count, learning_pace pace):
        """What so many walks say that the first late turn of a hand is worth, in big bets, so that
        they can be checked. It learns nothing."""
        cdef Lineup lineup
        cdef int move = first_late_move(&hand.state)
        cdef double[2] sums = [0, 0]
        if move == hand.state.betting.move_count or hand.seed is None:
            raise Stud8Error("a walk needs a seeded hand, with a move by one of the last two")
        cdef Worker *worker = new_worker(pace)
        worker.stream = rng_open(self.seed, RNG_FOR_TRAINING, 0)
        loop.open_lineup(&lineup, &hand.state, 0)
        for _ in range(count):
            walk_from(
                &worker.walk, <network_part *>&self.played[0, 0], &lineup, &hand.state, move,
                &worker.stream,
            )
            find_values(&worker.walk, &pace)
            add_root_value(&worker.walk, &sums[0], &sums[1])
        PyMem_Free(worker.memory)
        return sums[0] / sums[1]

    cdef int play_sitting(
        self, Worker *worker, Game game, int64_t first, int hands, int at_once
    ) except -1 nogil:
        cdef Lineup lineup = game.lineup
        cdef int i, count, done = 0
        while done < hands:
            count = min(at_once, hands - done)
            for i in range(count):
                deal(worker, game, &lineup, i, first + done + i)
            game.seating.play_out(&lineup, worker.hands, count)
            for i in range(count):
                self.learn_from(worker, game, &lineup, &worker.hands[i], &worker.logs[i].taken)
            done += count
        return 0

    cdef int learn_from(
        self, Worker *worker, Game game, Lineup *lineup, Playout *hand, hand_log *log
    ) except -1 nogil:
        cdef Outcome outcome
        cdef int64_t[8] stacks
        cdef int i
        game.seating.finish(lineup, hand, &outcome)
        for i in range(8):
            stacks[i] = game.blank.setup.starting_stacks[i] + pots.payoff(&outcome, i)
        grade(log, stacks, game.blank.setup.rules.big_bet, &worker.pace)
        worker.decisions += log.count

        # Where two learners are left on the last streets, a few walks stand in for all the hands.
        cdef int late = log.count
        if worker.pace.walks and game.learners == game.blank.setup.players:
            late = first_late_move(&hand.state)
        if late < log.count:
            if fraction(worker) < worker.pace.walks * sqrt(log.decisions[late].credence):
                self.walk(worker, lineup, hand, late)
        for i in range(late):
            taken = &log.decisions[i].sample
            if worth_learning(taken.slopes, <float>fraction(worker)):
                self.add_sample(worker, taken)
        return 0

    cdef void walk(self, Worker *worker, Lineup *lineup, Playout *hand, int move) noexcept nogil:
        cdef sample[HANDS] taken
        cdef int node, i
        walk_from(&worker.walk, worker.played, lineup, &hand.state, move, &worker.stream)
        find_values(&worker.walk, &worker.pace)
        for node in range(worker.walk.count):
            for i in range(grade_node(&worker.walk, node, &worker.pace, taken)):
                self.add_sample(worker, &taken[i])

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


cdef void deal(Worker *worker, Game game, Lineup *lineup, int i, uint64_t number) noexcept nogil:
    cdef Playout *hand = &worker.hands[i]
    cdef Log *log = &worker.logs[i]
    cdef int seat
    log.bot, log.worker = stud8_bot(STUD8_VERSION, log, explore, NULL), worker
    open_log(&log.taken, game.learner_seats[<int>(fraction(worker) * game.learners)])
    hand.number, hand.guest = number, &log.bot
    for seat in range(8):
        hand.bot_at[seat] = seat
    copy_state(&hand.state, &game.blank)
    loop.start_hand(lineup, &hand.state, number, number)


cdef int explore(void *context, const stud8_view *view, uint64_t random) noexcept nogil:
    cdef Log *log = <Log *>context
    network.run(log.worker.played, view, next_pass(&log.taken))
    return decide(&log.taken, view, &log.worker.pace, <float>fraction(log.worker))


cdef inline double fraction(Worker *worker) noexcept nogil:
    return rng_fraction(rng_next(&worker.stream))
