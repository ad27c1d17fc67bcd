"""Many hands in progress, stepped together without the GIL.

Thousands of states and observations outgrow the cache, and waiting for memory would take longer
than the poker. So the states are packed tight, and both are asked for a little ahead of their use.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libstud8 cimport stud8_bot

from stud8.policy.calling cimport ask_python, blame
from stud8.policy.native_bot cimport native_of, open_table
from stud8.engine cimport loop
from stud8.engine.base cimport load_table
from stud8.engine.hand cimport hand_of
from stud8.engine.states cimport copy_state
from stud8.policy.encoder cimport Observation, observe
from stud8.rules cimport pots
from stud8.rules.state cimport CALL, NOBODY, Outcome, State, has, just

from types import FunctionType

from stud8.errors import Stud8Error
from stud8.limits import most_moves
from stud8.policy.calling import FAILURES, failure, name_of


cdef extern from "simd/prefetch.h" nogil:
    void prefetch(const char *start, size_t size)


cdef enum:
    DECISIONS_BETWEEN_SIGNALS = 8192


cdef struct Rows:
    # The arrays of a Step, each with a row for every table.
    Observation *observation
    uint8_t *mask
    int64_t *actor
    float *reward
    uint8_t *done


cdef size_t packed_size(State *s) except 0:
    """A state less the moves that its table can't reach."""
    cdef int moves = most_moves(s.setup.players, s.setup.rules.cap)
    return (<char *>&s.betting.moves[moves] - <char *>s + 7) & ~7


@cython.final
cdef class Tables:
    """Of `count` tables, table `i` plays the seed's hands `i`, `i + count`, `i + 2 * count`...

    Between calls each waits for a learner: a seat whose bot is None. It has no lock of its own, so
    its owner makes one call at a time.

    With `solo`, the first of the bots is the one learner, and all move round a seat each hand. A
    finished table shows the learner the end of its hand. Its next step is a CALL, which deals.
    """

    cdef State blank
    cdef char *states
    cdef size_t state_size
    cdef uint64_t *numbers  # of each table's next hand
    cdef uint8_t *legal  # apart from the states, so that checking the actions reads little memory
    cdef loop.Lineup lineup
    cdef int decisions  # since the last look at signals
    cdef const stud8_bot *natives[8]  # by bot
    cdef bint solo, calls_python
    cdef tuple bots
    cdef object rules
    cdef readonly Py_ssize_t count
    cdef readonly uint64_t seed

    def __cinit__(
        self, Py_ssize_t count, rules, stacks, tuple bots not None, uint64_t seed, bint solo=False
    ):
        load_table(&self.blank, rules, stacks)
        self.rules, self.bots, self.solo = rules, bots, solo
        for seat in range(self.blank.setup.players):
            self.natives[seat] = native_of(bots[seat])
            if isinstance(bots[seat], FunctionType):
                self.calls_python = True
            elif bots[seat] is not None and not self.natives[seat]:
                raise Stud8Error(f"the NativeBot in seat {seat} has no function")
        self.state_size = packed_size(&self.blank)
        self.states = <char *>PyMem_Calloc(count + 2, self.state_size)  # the last is whole
        self.numbers = <uint64_t *>PyMem_Calloc(count, sizeof(uint64_t))
        self.legal = <uint8_t *>PyMem_Calloc(count, sizeof(uint8_t))
        if not (self.states and self.numbers and self.legal):
            raise MemoryError(f"no room for {count:,} tables")
        self.count = count
        self.rewind(seed)

    def __dealloc__(self):
        PyMem_Free(self.states)
        PyMem_Free(self.numbers)
        PyMem_Free(self.legal)

    def rewind(self, uint64_t seed):
        """Makes the next deals the first of a seed."""
        cdef Py_ssize_t table
        self.seed = seed
        open_table(&self.lineup, &self.blank, seed, self.bots)
        for table in range(self.count):
            self.numbers[table], self.legal[table] = table, 0

    def hand(self, Py_ssize_t table):
        if not (0 <= table < self.count and self.legal[table]):
            raise Stud8Error(f"table {table} has no hand")
        return hand_of(self.state_at(table), self.rules, self.seed, self.number_at(table))

    def first_illegal(self, const int64_t[::1] actions not None):
        """The first table that refuses its action, or None."""
        cdef Py_ssize_t table
        for table in range(self.count):
            if not (0 <= actions[table] < 4 and has(self.legal[table], <int>actions[table])):
                return table

    @cython.boundscheck(False)
    def step(
        self,
        const int64_t[::1] actions,
        uint8_t[:, ::1] observation not None,
        uint8_t[:, ::1] mask not None,
        int64_t[::1] actor not None,
        float[:, ::1] reward not None,
        uint8_t[::1] done not None,
    ):
        """Plays legal actions, or with None deals every table a new hand, and fills the arrays."""
        cdef Py_ssize_t table
        cdef bint dealing = actions is None
        cdef Rows rows = Rows(
            <Observation *>&observation[0, 0], &mask[0, 0], &actor[0], &reward[0, 0], &done[0]
        )
        if not (
            self.count == len(observation) == len(mask) == len(actor) == len(reward) == len(done)
            and observation.shape[1] == sizeof(Observation)
            and (dealing or len(actions) == self.count)
            and mask.shape[1] == 4
            and reward.shape[1] == self.blank.setup.players
        ):
            raise Stud8Error("the arrays don't fit these tables")
        self.decisions = 0
        with nogil:
            for table in range(self.count):
                self.fetch_ahead(table, &rows, 0)
                if self.solo:
                    self.step_solo(table, &rows, -1 if dealing else <int>actions[table])
                    continue
                if dealing:
                    copy_state(self.state_at(table), &self.blank)
                    self.deal(table)
                else:
                    loop.act(self.state_at(table), <int>actions[table])
                self.fetch_ahead(table, &rows, 1)
                self.run_on(table, &rows)
                self.fetch_ahead(table, &rows, 2)
                self.show(table, &rows, self.state_at(table).betting.actor)

    cdef inline void fetch_ahead(self, Py_ssize_t table, Rows *rows, int third) noexcept nogil:
        """A third at a time, as the CPU can wait for only about ten lines of memory at once."""
        cdef size_t state_part = 5 * 64, row_part = sizeof(Observation) // 3
        if table + 2 < self.count:
            prefetch(<char *>self.state_at(table + 2) + third * state_part, state_part)
            prefetch(<char *>&rows.observation[table + 2] + third * row_part, row_part)

    cdef inline State *state_at(self, Py_ssize_t table) noexcept nogil:
        return <State *>(self.states + table * self.state_size)

    cdef inline uint64_t number_at(self, Py_ssize_t table) noexcept nogil:
        return self.numbers[table] - self.count

    cdef inline void deal(self, Py_ssize_t table) noexcept nogil:
        cdef State *s = self.state_at(table)
        loop.start_hand(&self.lineup, s, self.numbers[table], self.numbers[table])
        self.numbers[table] += self.count

    cdef inline int run_on(self, Py_ssize_t table, Rows *rows) except -1 nogil:
        """Goes on to a learner's turn, in this hand or the next, and gives the rewards."""
        self.clear_rewards(table, rows)
        self.play_bots(table)
        while self.state_at(table).betting.actor == NOBODY:
            self.pay(table, rows)
            self.deal(table)
            self.play_bots(table)
        return 0

    @cython.cdivision(True)
    cdef int step_solo(self, Py_ssize_t table, Rows *rows, int action) except -1 nogil:
        """An action of -1 drops the hand."""
        cdef State *s = self.state_at(table)
        cdef bint deals = action < 0 or s.betting.actor == NOBODY
        cdef int bot, seat, players = self.blank.setup.players
        cdef int learner = self.first_seat(self.numbers[table] if deals else self.number_at(table))
        if deals:
            copy_state(s, &self.blank)
        for bot in range(players):
            seat = (learner + bot) % players
            self.lineup.bots[seat] = self.natives[bot]
            s.setup.starting_stacks[seat] = self.blank.setup.starting_stacks[bot]
        if deals:
            self.deal(table)
        else:
            loop.act(s, action)
        self.fetch_ahead(table, rows, 1)
        self.clear_rewards(table, rows)
        self.play_bots(table)
        self.fetch_ahead(table, rows, 2)
        self.show(table, rows, learner)
        if s.betting.actor == NOBODY:
            self.pay(table, rows)
            self.legal[table] = just(CALL)
        return 0

    @cython.cdivision(True)
    cdef inline int first_seat(self, uint64_t number) noexcept nogil:
        """The first bot's in a hand. Each table starts one seat on from the table before."""
        cdef uint64_t count = self.count
        return (number % count + number // count) % self.blank.setup.players if self.solo else 0

    cdef inline void clear_rewards(self, Py_ssize_t table, Rows *rows) noexcept nogil:
        cdef int seat, players = self.blank.setup.players
        for seat in range(players):
            rows.reward[table * players + seat] = 0
        rows.done[table] = False

    cdef inline void pay(self, Py_ssize_t table, Rows *rows) noexcept nogil:
        cdef State *s = self.state_at(table)
        cdef Outcome outcome
        cdef float *reward = &rows.reward[table * s.setup.players]
        cdef double big_bet = s.setup.rules.big_bet
        cdef int seat
        loop.enter_hand(&self.lineup, s, self.number_at(table))
        loop.finish_hand(&self.lineup, s, &outcome)
        with cython.cdivision(True):
            for seat in range(s.setup.players):
                reward[seat] += <float>(pots.payoff(&outcome, seat) / big_bet)
        rows.done[table] = True

    cdef inline void show(self, Py_ssize_t table, Rows *rows, int seat) noexcept nogil:
        cdef State *s = self.state_at(table)
        cdef int action
        self.legal[table], rows.actor[table] = s.betting.legal, seat
        for action in range(4):
            rows.mask[4 * table + action] = has(s.betting.legal, action)
        observe(s, seat, &rows.observation[table])

    cdef inline int play_bots(self, Py_ssize_t table) except -1 nogil:
        cdef State *s = self.state_at(table)
        self.decisions += 1 - s.betting.move_count
        if self.calls_python:
            self.play_any_bots(s, self.number_at(table))
        elif s.betting.actor != NOBODY and self.lineup.bots[s.betting.actor]:
            loop.enter_hand(&self.lineup, s, self.number_at(table))
            if not loop.run_bots(&self.lineup, s):
                self.refuse(s, self.number_at(table))
        self.decisions += s.betting.move_count
        if self.decisions >= DECISIONS_BETWEEN_SIGNALS:
            self.heed_signals()
        return 0

    cdef int play_any_bots(self, State *s, uint64_t number) except -1 with gil:
        cdef double[4] mix
        loop.enter_hand(&self.lineup, s, number)
        while s.betting.actor != NOBODY:
            if not loop.run_bots(&self.lineup, s):
                return self.refuse(s, number)
            if s.betting.actor == NOBODY or (bot := self.bot_to_act(s, number)) is None:
                break
            try:
                loop.act(s, ask_python(bot, s, self.rules, loop.random_word(&self.lineup, s), mix))
            except FAILURES as error:
                raise failure(name_of(bot), self.seed, number, error) from error
        return 0

    cdef bot_to_act(self, const State *s, uint64_t number):
        return self.bots[s.betting.actor - self.first_seat(number)]

    cdef int heed_signals(self) except -1 with gil:
        self.decisions = 0
        return PyErr_CheckSignals()

    cdef int refuse(self, const State *s, uint64_t number) except -1 with gil:
        name = self.bot_to_act(s, number).name
        return blame(name, s, self.rules, self.lineup.answer, self.seed, number)
