# cython: boundscheck=False, wraparound=False, cdivision=True
"""The one question for any kind of bot: at this public spot, what is your mix for each holding?

A network or a style answers exactly, and shares the public part of its work. A batch bot answers in
a few calls. Any other bot is asked about each holding, and sampled if it shows only an action.

A holding is a set of cards, but a bot may look at their order. So mixes come as an array of
[which card came last][which hole card came first][holding][action], counting from the lowest card.
An axis has the length 1 if the bot can't tell, and broadcasts.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t
from libstud8 cimport STUD8_ALL_CARDS, stud8_view

from stud8.engine cimport loop
from stud8.engine.base cimport HandBase
from stud8.engine.states cimport copy_state
from stud8.engine.view cimport view_of
from stud8.network.network cimport Mix, Network
from stud8.policy.calling cimport PASSED, ask_python
from stud8.policy.encoder cimport Observation, observe
from stud8.policy.native_bot cimport NativeBot, native_of, open_table, refuse
from stud8.policy.tilted cimport Tilted
from stud8.rng cimport RNG_FOR_BOTS, rng_next, rng_open, rng_stream
from stud8.rules cimport dealing
from stud8.rules.state cimport UNKNOWN, card_mask, count, has

from stud8.cards.text import format_cards
from stud8.engine.results import STREET_NAMES
from stud8.errors import BotError, Stud8Error
from stud8.policy.batch import BatchBot
from stud8.policy.calling import FAILURES, cause_of, name_of, row_of
from stud8.policy.encoder import OBSERVATION_SIZE, legal_masks


cdef extern from "simd/bits.h" nogil:
    int lowest_card(uint64_t mask)


cdef enum:  # a bot that is sampled is asked so often in all, and at least once for each row
    NATIVE_DRAWS = 1 << 16
    PYTHON_DRAWS = 1 << 11
    MOST_DRAWS = 1024  # for a row
    FIRST_SHARE = 16  # if one draw in so many shows no mixing, the rest are spared


def policy_of(bot, name=None):
    if native_of(bot) and (<NativeBot>bot)._network is not None:
        return NetworkPolicy(bot, name)
    if isinstance(bot, Tilted) and (<Tilted>bot).base is not None:
        return TiltedPolicy(bot, name)
    return BatchPolicy(bot, name) if isinstance(bot, BatchBot) else SampledPolicy(bot, name)


cdef class Policy:
    """A bot, with the way to ask it. It never changes."""

    def __cinit__(self, bot, name):
        self.bot, self.name = bot, name_of(bot) if name is None else str(name)
        self.native, self.listener = native_of(bot), getattr(bot, "on_hand_end", None)
        self.last_orders = self.hole_orders = 1

    @property
    def is_native(self):
        """Whether it plays without the GIL, and so on any number of threads."""
        return self.native != NULL and self.listener is None

    def mixes(self, HandBase spot not None, const uint64_t[::1] masks not None, *, may_pass=False):
        """For the seat to act, with each mask of down cards. No down card of the spot is read.

        With `may_pass`, a Python bot may answer None, which leaves a row of zeros.
        """
        import numpy as np

        cdef Question question
        cdef State *s = &question.spot
        with cython.critical_section(spot):
            copy_state(s, &spot.state)
        check_holdings(s, masks)
        lasts = self.last_orders if s.cards.dealt[s.betting.actor] == 7 else 1
        mixes = np.zeros((lasts, self.hole_orders, len(masks), 4), np.float32)
        question.masks, question.holdings, question.rows = &masks[0], len(masks), mixes.size // 4
        question.hole_orders, question.may_pass = self.hole_orders, may_pass
        copy_state(&question.supposed, s)
        open_table(&question.lineup, s, 0, ())
        loop.enter_hand(&question.lineup, s, 0)
        suppose(&question, 0)
        try:
            self.fill(&question, spot.rules, mixes.reshape(-1, 4))
        except FAILURES as error:
            held = format_cards(view_of(&question.supposed, s.betting.actor, spot.rules).cards)
            place = f"holding {held} on {STREET_NAMES[s.betting.street]} street"
            failed = BotError(f"bot {self.name!r} failed {place}: {cause_of(error)}")
            failed.bot = self.name
            raise failed from error
        return mixes

    cdef int fill(self, Question *question, rules, float[:, ::1] mixes) except -1:
        """If it fails, it leaves `question.supposed` at the row that did."""
        raise NotImplementedError

    cdef batch_mixes(self, observations):
        mixes = BatchBot._mixes(self.bot, observations, legal_masks(observations))
        if mixes.shape != (len(observations), 4):
            raise Stud8Error("the bot tampered with its observations")
        return mixes


@cython.final
cdef class NetworkPolicy(Policy):
    cdef int fill(self, Question *question, rules, float[:, ::1] mixes) except -1:
        cdef Network network = (<NativeBot?>self.bot)._network
        cdef const State *s = &question.supposed
        cdef const stud8_view *view = loop.view_for(&question.lineup, s, s.betting.actor)
        with nogil:
            network.mixes(view, question.masks, question.holdings, <Mix *>&mixes[0, 0])
        return 0


@cython.final
cdef class TiltedPolicy(Policy):
    cdef int fill(self, Question *question, rules, float[:, ::1] mixes) except -1:
        cdef Tilted bot = <Tilted?>self.bot
        cdef const State *s = &question.supposed
        cdef const stud8_view *view = loop.view_for(&question.lineup, s, s.betting.actor)
        with nogil:
            bot.mixes(view, question.masks, question.holdings, <Mix *>&mixes[0, 0])
        return 0


@cython.final
cdef class BatchPolicy(Policy):
    def __cinit__(self, bot, name):
        self.batch_size, self.last_orders = max(bot.batch_size, 1), 3

    cdef int fill(self, Question *question, rules, float[:, ::1] mixes) except -1:
        import numpy as np

        cdef unsigned char[:, ::1] rows
        cdef State *s = &question.supposed
        cdef Py_ssize_t first = 0, i
        while first < question.rows:
            size = min(self.batch_size, question.rows - first)
            rows = observations = np.empty((size, OBSERVATION_SIZE), np.uint8)
            for i in range(len(rows)):
                suppose(question, first + i)
                observe(s, s.betting.actor, <Observation *>&rows[i, 0])
            try:
                mixes.base[first:first + size] = self.batch_mixes(observations)
            except FAILURES as error:
                suppose(question, first + row_of(error, size))
                raise
            first += size
        return 0


@cython.final
cdef class SampledPolicy(Policy):
    """Its random words are the same at every call, so that its answers repeat."""

    def __cinit__(self, bot, name):
        self.last_orders, self.hole_orders = 3, 2

    cdef int fill(self, Question *question, rules, float[:, ::1] mixes) except -1:
        cdef Py_ssize_t budget = NATIVE_DRAWS if self.native else PYTHON_DRAWS
        cdef int draws = min(max(budget // question.rows, 1), MOST_DRAWS)
        cdef int done = min(max(draws // FIRST_SHARE, 2), draws)
        cdef rng_stream stream = rng_open(0, RNG_FOR_BOTS, question.spot.betting.move_count << 16)
        if self.sample_all(question, rules, mixes, done, &stream) and done < draws:
            self.sample_all(question, rules, mixes, draws - done, &stream)
            done = draws
        mixes.base[:] /= done
        return 0

    cdef bint sample_all(
        self, Question *question, rules, float[:, ::1] mixes, int draws, rng_stream *stream
    ) except -1:
        """Adds so many answers to each row. Returns whether the bot's actions varied in any."""
        cdef Py_ssize_t row = 0, stop
        cdef int varied = False
        while row < question.rows:
            stop = min(row + 1 + MOST_DRAWS // draws, question.rows)
            if self.native:
                with nogil:
                    varied |= self.sample(question, rules, mixes, row, stop, draws, stream)
            else:
                varied |= self.sample(question, rules, mixes, row, stop, draws, stream)
            row = stop
            PyErr_CheckSignals()
        return varied

    cdef bint sample(
        self, Question *question, rules, float[:, ::1] mixes, Py_ssize_t first, Py_ssize_t stop,
        int draws, rng_stream *stream,
    ) except -1 nogil:
        cdef bint varied = False
        cdef Py_ssize_t row
        cdef int done, action, earlier = 0
        for row in range(first, stop):
            suppose(question, row)
            for done in range(draws):
                action = self.ask(question, rules, rng_next(stream), &mixes[row, 0])
                varied |= done > 0 and action != earlier
                earlier = action
        return varied

    cdef int ask(self, Question *question, rules, uint64_t random, float *sums) except -1 nogil:
        """Adds its answer to the sums. Returns its action, or PASSED if it didn't give just one."""
        cdef const State *s = &question.supposed
        cdef int action
        if not self.native:
            return self.call(question, rules, random, sums)
        action = self.native.act(
            self.native.context, loop.view_for(&question.lineup, s, s.betting.actor), random
        )
        if not (0 <= action < 4 and has(s.betting.legal, action)):
            return refuse(s, rules, action)
        sums[action] += 1
        return action

    cdef int call(
        self, Question *question, rules, uint64_t random, float *sums
    ) except -1 with gil:
        cdef double[4] mix
        cdef int each, action = ask_python(
            self.bot, &question.supposed, rules, random, mix, question.may_pass
        )
        for each in range(4):
            sums[each] += <float>mix[each]
        return action if action != PASSED and mix[action] == 1 else PASSED


cdef int check_public_cards(const State *s) except -1:
    cdef int seat
    for seat in range(s.setup.players):
        if has(s.betting.live, seat) and dealing.board_is_hidden(s, seat):
            raise Stud8Error(f"a bot reads every live up card, but seat {seat} has an unknown one")
    if s.cards.has_community and s.cards.planned_community == UNKNOWN:
        raise Stud8Error("a bot reads every live up card, but the community card is unknown")
    return 0


cdef int check_holdings(const State *s, const uint64_t[::1] masks) except -1:
    cdef uint64_t up = card_mask(s.cards.planned_community) if s.cards.has_community else 0
    cdef uint64_t every = 0
    cdef Py_ssize_t i
    cdef int seat, size, sizes = 0
    if s.betting.actor < 0:
        raise Stud8Error("nobody is to act")
    check_public_cards(s)
    for seat in range(s.setup.players):
        up |= s.cards.boards[seat]
    for i in range(len(masks)):
        every, sizes = every | masks[i], sizes | 1 << min(count(masks[i]), 4)
    size = 3 if s.cards.dealt[s.betting.actor] == 7 else 2
    if sizes != 1 << size or every & (up | ~STUD8_ALL_CARDS):
        raise Stud8Error(f"seat {s.betting.actor} has a down card that is unknown")
    return 0


cdef void suppose(Question *question, Py_ssize_t row) noexcept nogil:
    """Gives the seat to act the down cards of a row."""
    cdef State *s = &question.supposed
    cdef uint64_t mask = question.masks[row % question.holdings]
    cdef int order = row // question.holdings, seat = s.betting.actor, size = 0, i
    cdef int last = order // question.hole_orders, first = order % question.hole_orders
    cdef int[3] cards  # rising
    while mask:
        cards[size] = lowest_card(mask)
        for i in range(size, 0, -1):
            if cards[i] < cards[i - 1]:
                cards[i], cards[i - 1] = cards[i - 1], cards[i]
        mask, size = mask & (mask - 1), size + 1
    s.cards.held[seat] = s.cards.boards[seat]
    if size == 3:
        dealing.give(s, seat, 6, cards[last])
        for i in range(last, 2):
            cards[i] = cards[i + 1]
    elif s.cards.has_community:
        dealing.give(s, seat, 6, s.cards.planned_community)
    dealing.give(s, seat, 0, cards[first])
    dealing.give(s, seat, 1, cards[1 - first])
