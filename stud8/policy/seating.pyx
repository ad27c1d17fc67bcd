# cython: boundscheck=False, wraparound=False
"""Plays hands to their end with any kinds of bot: for matches, rollouts and best responses.

    seating.open(&lineup, &blank, is_real)      # once for each thread
    seating.play_out(&lineup, hands, count)     # up to `window` hands, dealt and seated
    seating.finish(&lineup, &hands[i], &outcome)

With a batch bot the window is wide. Every hand runs on until such a bot is to act, and it answers
all those hands in one call. A decision's random word depends only on the hand's number and the
count of its moves, so nothing depends on the window.
"""

cimport cython
from libc.string cimport memcpy

from stud8.engine cimport loop
from stud8.engine.mixes cimport draw
from stud8.network.network cimport Mix, Network
from stud8.policy.calling cimport ask_python, tell_python
from stud8.policy.encoder cimport Observation, observe
from stud8.policy.native_bot cimport NativeBot, open_table, refuse
from stud8.policy.policy cimport Policy
from stud8.rng cimport rng_ahead, rng_peek, rng_stream
from stud8.rules.state cimport NOBODY, has

from stud8.errors import Stud8Error
from stud8.policy.batch import USUAL_BATCH
from stud8.policy.calling import FAILURES, failure, row_of
from stud8.policy.encoder import OBSERVATION_SIZE
from stud8.policy.memory import may_remember

cdef enum:  # the kinds of policy. That of a batch bot is the index of its first policy
    GUEST = -3
    NATIVE = -2
    PYTHON = -1


cdef bytes room_for(size_t count, size_t size):
    """Zeroed memory that is freed as any object is. Pages that aren't touched cost nothing."""
    return bytes(count * size)


@cython.final
cdef class Seating:
    """Some policies, or None for a guest. Threads may share it if it `is_native`."""

    def __cinit__(self, policies, rules, uint64_t seed):
        cdef Policy policy
        cdef dict batched = {}
        cdef int i, widest = 0
        self.policies, self.rules, self.seed, self.is_native = tuple(policies), rules, seed, True
        if len(self.policies) > MOST_POLICIES:
            raise Stud8Error(f"a seating has at most {MOST_POLICIES} policies")
        for i, policy in enumerate(self.policies):
            self.kinds[i] = GUEST
            if policy is None:
                continue
            self.natives[i], self.kinds[i] = policy.native, NATIVE if policy.native else PYTHON
            if policy.native and (<NativeBot>policy.bot)._network is not None:
                self.networks[i] = <PyObject *>(<NativeBot>policy.bot)._network
            if policy.batch_size:
                self.kinds[i] = batched.setdefault(id(policy.bot), i)
                widest = max(widest, policy.batch_size, <int>USUAL_BATCH)
            self.has_native_listeners |= policy.native != NULL and policy.native.hand_end != NULL
            self.has_python_listeners |= policy.listener is not None
            self.is_native &= <bint>policy.is_native
        # A bot with memory must meet its hands one after another.
        in_order = any([may_remember(each.bot) for each in self.policies if each is not None])
        self.window = 1 if in_order or not widest else widest

    cdef int open(self, Lineup *lineup, const State *s, bint is_real) except -1:
        """For hands at the table of `s`. Only of real ones do the bots hear the end."""
        open_table(lineup, s, self.seed, ())
        lineup.has_listeners = is_real and (self.has_native_listeners or self.has_python_listeners)
        return 0

    cdef int play_out(self, Lineup *lineup, Playout *hands, int count) except -1 nogil:
        cdef int i, waiting = 0
        for i in range(count):
            waiting += self.run_on(lineup, &hands[i])
        return self.ask_in_batches(lineup, hands, count) if waiting else 0

    cdef int finish(self, Lineup *lineup, Playout *hand, Outcome *outcome) except -1 nogil:
        """Settles a hand, and tells those who listen. If any does, the window is 1."""
        if lineup.has_listeners:
            seat_bots(self, lineup, hand)
        loop.finish_hand(lineup, &hand.state, outcome)
        if lineup.has_listeners and self.has_python_listeners:
            self.tell_end(lineup, hand)
        return 0

    @cython.cdivision(True)
    cdef void recall_mix(
        self, Playout *hand, int move, const stud8_view *view, uint64_t down
    ) noexcept nogil:
        """Fills in a move's entry in `hand.mixes`: the bot's mix if it is known, or its action."""
        cdef int action, policy = hand.team + hand.bot_at[view.seat]
        cdef double *mix = hand.mixes[move]
        cdef double total = 1 if self.natives[policy] else mix[0] + mix[1] + mix[2] + mix[3]
        cdef Mix exact = [0, 0, 0, 0]
        if self.networks[policy]:
            (<Network>self.networks[policy]).mixes(view, &down, 1, &exact)
        else:
            exact[hand.state.betting.moves[move].action] = 1
        for action in range(4):
            mix[action] = exact[action] if self.natives[policy] else mix[action] / total

    cdef int run_on(self, Lineup *lineup, Playout *hand) except -1 nogil:
        """Returns 1 if it stopped for a batch bot, and 0 at the end of the hand."""
        cdef State *s = &hand.state
        if goes_on(lineup, s):
            seat_bots(self, lineup, hand)
        while goes_on(lineup, s):
            if not loop.run_bots(lineup, s):
                return self.ask(lineup, hand)
            if not goes_on(lineup, s):
                break
            if self.kinds[policy_to_act(hand)] >= 0:
                return 1
            loop.act(s, self.ask(lineup, hand))
        return 0

    cdef int ask(self, Lineup *lineup, Playout *hand) except -1 with gil:
        """A Python bot's action. A native bot has answered wrongly, and this raises the error."""
        cdef State *s = &hand.state
        cdef Policy policy = self.policies[policy_to_act(hand)]
        cdef double[4] unlogged
        cdef double *mix = &hand.mixes[s.betting.move_count][0] if hand.mixes else &unlogged[0]
        if policy is None:
            raise Stud8Error("the guest has no legal action")
        try:
            if policy.native:
                return refuse(s, self.rules, lineup.answer)
            return ask_python(policy.bot, s, self.rules, loop.random_word(lineup, s), mix)
        except FAILURES as error:
            return self.blame(hand, s.betting.actor, error)

    cdef int ask_in_batches(self, Lineup *lineup, Playout *hands, int count) except -1 with gil:
        """Each round moves the hands that wait for one bot to the front, and asks that bot."""
        cdef bytes memory = room_for(count, sizeof(Playout *))
        cdef Playout **waiting = <Playout **><char *>memory
        cdef int i, kind, asked, first, size, left = count
        for i in range(count):
            waiting[i] = &hands[i]
        while left := drop_finished(lineup, waiting, left):
            kind, asked = self.kinds[policy_to_act(waiting[left - 1])], 0
            for i in range(left):
                if self.kinds[policy_to_act(waiting[i])] == kind:
                    waiting[asked], waiting[i] = waiting[i], waiting[asked]
                    asked += 1
            size = (<Policy>self.policies[kind]).batch_size
            for first in range(0, asked, size):
                self.ask_batch(lineup, waiting + first, min(size, asked - first))
        return 0

    cdef int ask_batch(self, Lineup *lineup, Playout **hands, int count) except -1:
        import numpy as np

        cdef Policy policy = self.policies[policy_to_act(hands[0])]
        cdef unsigned char[:, ::1] rows = np.empty((count, OBSERVATION_SIZE), np.uint8)
        cdef const double[:, ::1] mixes
        cdef State *s
        cdef rng_stream words
        cdef int i, action
        for i in range(count):
            observe(&hands[i].state, hands[i].state.betting.actor, <Observation *>&rows[i, 0])
        try:
            mixes = policy.batch_mixes(rows.base)
        except FAILURES as error:
            i = row_of(error, count)
            return self.blame(hands[i], hands[i].state.betting.actor, error)
        for i in range(count):
            s = &hands[i].state
            words = rng_ahead(lineup.first_choices, hands[i].number)
            action = draw(&mixes[i, 0], rng_peek(words, s.betting.move_count))
            if not has(s.betting.legal, action):
                self.blame(hands[i], s.betting.actor, Stud8Error("it tampered with its masks"))
            if hands[i].mixes:
                memcpy(hands[i].mixes[s.betting.move_count], &mixes[i, 0], sizeof(LoggedMix))
            loop.act(s, action)
            self.run_on(lineup, hands[i])
        return 0

    cdef int tell_end(self, Lineup *lineup, Playout *hand) except -1 with gil:
        cdef Policy policy
        cdef int seat
        for seat in range(hand.state.setup.players):
            policy = self.policies[hand.team + hand.bot_at[seat]]
            if policy is not None and policy.listener is not None:
                try:
                    tell_python(policy.listener, lineup, &hand.state, seat, self.rules)
                except FAILURES as error:
                    self.blame(hand, seat, error)
        return 0

    cdef int blame(self, Playout *hand, int seat, error) except -1:
        name = self.policies[hand.team + hand.bot_at[seat]].name
        raise failure(name, self.seed, hand.number, error) from error


cdef inline void seat_bots(Seating seating, Lineup *lineup, const Playout *hand) noexcept nogil:
    cdef int seat, policy
    cdef bint is_guest
    for seat in range(hand.state.setup.players):
        policy = hand.team + hand.bot_at[seat]
        is_guest = seating.kinds[policy] == GUEST
        lineup.bots[seat] = hand.guest if is_guest else seating.natives[policy]
    loop.enter_hand(lineup, &hand.state, hand.number)


cdef inline int policy_to_act(const Playout *hand) noexcept nogil:
    return hand.team + hand.bot_at[hand.state.betting.actor]


cdef inline bint goes_on(const Lineup *lineup, const State *s) noexcept nogil:
    return s.betting.actor != NOBODY and s.betting.live & lineup.watched != 0


cdef int drop_finished(const Lineup *lineup, Playout **hands, int count) noexcept:
    cdef int i, left = 0
    for i in range(count):
        hands[left] = hands[i]
        left += goes_on(lineup, &hands[i].state)
    return left
