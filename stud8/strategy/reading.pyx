# cython: boundscheck=False, wraparound=False, cdivision=True
"""A rival's range, as the attacks need it: first to choose an action, and then to score the choice.

A network's range is exact: every holding, weighed by its mixes. Any other bot's is a sample: random
holdings, in a random order of cards, that it plays just as it played this hand. Those are true
draws from its range, however it mixes.

To choose, a reader has only the exploiter's view. To score, it `knows_all`: it leaves out the cards
that were folded, and a sample begins with the holding that the rival really has. That is one more
true draw, so a sample is never empty, and a mean over it has no bias at any size.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset
from libstud8 cimport stud8_bot, stud8_move

from stud8.engine cimport loop
from stud8.engine.deck cimport plan_rest
from stud8.engine.states cimport NEVER, copy_state, replay
from stud8.network.network cimport Mix, Network
from stud8.policy.calling cimport ask_python
from stud8.policy.encoder cimport Observation, observe
from stud8.policy.native_bot cimport refuse
from stud8.policy.policy cimport Policy
from stud8.rng cimport rng_fraction, rng_next, rng_stream
from stud8.rules cimport dealing
from stud8.rules.state cimport CALL, DECK_SIZE, UNPLANNED, State, card_mask, has, several
from stud8.strategy.arena cimport BOT, Arena

from stud8.arguments import integer
from stud8.policy.calling import FAILURES, failure
from stud8.policy.encoder import OBSERVATION_SIZE

cdef enum:
    MOST_COPIES = 40  # of a pair, each with a last card


@cython.final
cdef class Reader:
    """One thread's. A range that is sampled begins with so many `draws`."""

    def __cinit__(self, Arena arena not None, draws):
        self.arena, self.draws = arena, integer("draws", draws, 1, MOST_ROWS)
        arena.seating.open(&self.lineup, &arena.blank, False)

    cdef void begin(self, const State *s, uint64_t number, bint knows_all) noexcept nogil:
        """At a decision of the exploiter's, in the deal with that number."""
        cdef uint64_t seen = s.cards.held[s.betting.actor]
        cdef int seat, card
        self.number, self.seat, self.knows_all = number, s.betting.actor, knows_all
        self.stream = self.arena.stream_for(number, 2 * s.betting.move_count + knows_all)
        for seat in range(s.setup.players):
            seen |= s.cards.boards[seat]
            if knows_all and not has(s.betting.live, seat):
                seen |= s.cards.held[seat]
        self.unseen_count = 0
        for card in range(DECK_SIZE):
            if not seen & card_mask(card):
                self.unseen[self.unseen_count] = card
                self.unseen_count += 1

    cdef int read(self, const State *s, int seat, Range *held) except -1 nogil:
        """A live seat's range, with weights that add up to 1."""
        cdef State path
        cdef stud8_move move
        cdef double total = 0
        cdef int i
        self.deal_pairs(s, seat, held)
        copy_state(&path, s)
        replay(&path, s.betting.moves, 0, NEVER)
        for i in range(s.betting.move_count + 1):
            if held.down == 2 and path.cards.dealt[seat] == 7:
                self.deal_last(seat, held, held, self.copies_for(held))
                if self.knows_all and not self.is_exact(seat):
                    put(held, 0, s.cards.of[seat][0], s.cards.of[seat][1], s.cards.of[seat][6],
                        held.weights[0])
            if i == s.betting.move_count:
                break
            move = s.betting.moves[i]
            if move.seat == seat:
                self.ask(&path, held)
                if self.is_exact(seat):
                    narrow(held, held, move.action)
                else:
                    self.sift(held, move.action)
            loop.act(&path, move.action)
        for i in range(held.size):
            total += held.weights[i]
        for i in range(held.size):
            held.weights[i] /= total
        return 0

    cdef int ask(self, const State *s, Range *held) except -1 nogil:
        """Gives each row the actor's mix, or one fresh draw from it. The BOT answers for the
        exploiter's seat."""
        cdef int row, action, seat = s.betting.actor, policy = self.policy_at(seat)
        cdef const stud8_bot *bot = self.arena.seating.natives[policy]
        cdef State supposed
        memset(held.mixes, 0, held.size * sizeof(Mix))
        if not several(s.betting.legal) or not held.size:
            for row in range(held.size):
                held.mixes[row][<int>CALL] = 1
            return 0
        copy_state(&supposed, s)
        suppose(&supposed, seat, held.cards[0])
        loop.enter_hand(&self.lineup, s, self.number)
        if self.arena.seating.networks[policy]:
            (<Network>self.arena.seating.networks[policy]).mixes(
                loop.view_for(&self.lineup, &supposed, seat), held.masks, held.size, held.mixes
            )
            return 0
        if not bot:
            return self.ask_with_gil(&supposed, held, 0)
        for row in range(held.size):
            suppose(&supposed, seat, held.cards[row])
            action = bot.act(
                bot.context, loop.view_for(&self.lineup, &supposed, seat), rng_next(&self.stream)
            )
            if not (0 <= action < 4 and has(s.betting.legal, action)):
                return self.ask_with_gil(&supposed, held, action)
            held.mixes[row][action] = 1
        return 0

    cdef void deal_last(self, int seat, const Range *pairs, Range *to, int copies) noexcept nogil:
        """Shares each pair's weight among its last cards: all of them, or so many at random."""
        cdef int row, copy, first, second
        cdef double weight
        cdef uint64_t mask
        if self.is_exact(seat):
            self.list_triples(pairs, to)
            return
        to.down = 3
        for row in range(pairs.size - 1, -1, -1):  # backwards, since they may be one range
            first, second, mask = pairs.cards[row][0], pairs.cards[row][1], pairs.masks[row]
            weight = pairs.weights[row] / copies
            for copy in range(copies):
                put(to, row * copies + copy, first, second, self.draw(mask), weight)
        to.size = pairs.size * copies

    cdef int copies_for(self, const Range *pairs) noexcept nogil:
        """Enough to make up for the draws that the betting has ruled out."""
        return max(1, min(self.draws // max(pairs.size, 1), <int>MOST_COPIES))

    cdef int draw(self, uint64_t taken) noexcept nogil:
        """An unseen card that isn't taken. There must be one."""
        cdef int card
        while True:
            card = self.unseen[(rng_next(&self.stream) >> 32) * self.unseen_count >> 32]
            if not taken & card_mask(card):
                return card

    cdef bint is_exact(self, int seat) noexcept nogil:
        return self.arena.seating.networks[self.policy_at(seat)] != NULL

    cdef int policy_at(self, int seat) noexcept nogil:
        cdef int players = self.arena.blank.setup.players
        return BOT if seat == self.seat else (seat + players - self.seat) % players

    cdef void deal_pairs(self, const State *s, int seat, Range *held) noexcept nogil:
        cdef int i, j, first
        held.size, held.down = 0, 2
        if self.is_exact(seat):
            for i in range(self.unseen_count):
                for j in range(i):
                    put(held, held.size, self.unseen[j], self.unseen[i], 0, 1)
                    held.size += 1
            return
        held.size = self.draws
        for i in range(self.draws):
            first = self.draw(0)
            put(held, i, first, self.draw(card_mask(first)), 0, 1)
        if self.knows_all:
            put(held, 0, s.cards.of[seat][0], s.cards.of[seat][1], 0, 1)

    cdef void list_triples(self, const Range *pairs, Range *to) noexcept nogil:
        """A network can't tell which card came last, so a triple has one row: its likeliest."""
        cdef double[52][52] of
        cdef double weight
        cdef int i, j, k, a, b, c, rows = pairs.size
        memset(of, 0, sizeof(of))
        for i in range(pairs.size):
            of[pairs.cards[i][0]][pairs.cards[i][1]] = pairs.weights[i] / (self.unseen_count - 2)
        to.size, to.down = 0, 3
        for i in range(self.unseen_count if rows else 0):
            for j in range(i):
                for k in range(j):
                    a, b, c = self.unseen[k], self.unseen[j], self.unseen[i]
                    if not (weight := of[a][b] + of[a][c] + of[b][c]):
                        continue
                    if of[b][c] > max(of[a][b], of[a][c]):
                        a, c = c, a
                    elif of[a][c] > of[a][b]:
                        b, c = c, b
                    put(to, to.size, a, b, c, weight)
                    to.size += 1

    cdef void sift(self, Range *held, int action) noexcept nogil:
        """Keeps the draws that take an action. If none does, the action is left unread."""
        cdef int row, kept = self.knows_all
        for row in range(kept, held.size):
            if rng_fraction(rng_next(&self.stream)) < held.mixes[row][action]:
                move_row(held, row, held, kept, held.weights[row])
                kept += 1
        held.size = kept or held.size

    cdef int ask_with_gil(self, State *s, Range *held, int answer) except -1 with gil:
        """Asks a Python bot. A native one has given a wrong `answer`, and this raises the error."""
        cdef Policy policy = self.arena.seating.policies[self.policy_at(s.betting.actor)]
        cdef double[4] mix
        cdef int row, action
        rules = self.arena.seating.rules
        try:
            if policy.native:
                return refuse(s, rules, answer)
            if policy.batch_size:
                return self.ask_batches(policy, s, held)
            for row in range(held.size):
                suppose(s, s.betting.actor, held.cards[row])
                ask_python(policy.bot, s, rules, rng_next(&self.stream), mix)
                for action in range(4):
                    held.mixes[row][action] = <float>mix[action]
        except FAILURES as error:
            raise failure(policy.name, self.arena.seating.seed, self.number, error) from error
        return PyErr_CheckSignals()

    cdef int ask_batches(self, Policy policy, State *s, Range *held) except -1:
        import numpy as np

        cdef unsigned char[:, ::1] rows
        cdef const double[:, ::1] mixes
        cdef int first = 0, i, action
        while first < held.size:
            rows = np.empty((min(policy.batch_size, held.size - first), OBSERVATION_SIZE), np.uint8)
            for i in range(len(rows)):
                suppose(s, s.betting.actor, held.cards[first + i])
                observe(s, s.betting.actor, <Observation *>&rows[i, 0])
            mixes = policy.batch_mixes(rows.base)
            for i in range(len(rows)):
                for action in range(4):
                    held.mixes[first + i][action] = <float>mixes[i, action]
            first += len(rows)
        return 0


cdef void put(Range *held, int row, int first, int second, int last, double weight) noexcept nogil:
    held.cards[row][0], held.cards[row][1], held.cards[row][2] = first, second, last
    held.masks[row] = card_mask(first) | card_mask(second)
    if held.down == 3:
        held.masks[row] |= card_mask(last)
    held.weights[row] = weight


cdef void narrow(const Range *held, Range *to, int action) noexcept nogil:
    """The part of a range that takes an action. The two may be one."""
    cdef int row, kept = 0
    for row in range(held.size):
        move_row(held, row, to, kept, held.weights[row] * held.mixes[row][action])
        kept += held.mixes[row][action] != 0
    to.size, to.down = kept, held.down


cdef inline void move_row(
    const Range *held, int row, Range *to, int place, double weight
) noexcept nogil:
    cdef uint8_t[3] cards
    memcpy(cards, held.cards[row], 3)
    memcpy(to.cards[place], cards, 3)
    to.masks[place], to.weights[place] = held.masks[row], weight


cdef void suppose(State *s, int seat, const uint8_t *cards) noexcept nogil:
    """Gives a live seat other down cards. Those still to come may then repeat them."""
    cdef int i, position
    s.cards.held[seat] = s.cards.boards[seat]
    if s.cards.has_community:
        dealing.give(s, seat, 6, s.cards.planned_community)
    for i in range(3 if s.cards.dealt[seat] == 7 else 2):
        position = 6 if i == 2 else i
        s.cards.deck[seat][position] = cards[i]
        dealing.give(s, seat, position, cards[i])


cdef void redeal(State *s, rng_stream *stream) noexcept nogil:
    """Shuffles the cards that are still to come."""
    cdef int seat, dealt
    for seat in range(s.setup.players):
        dealt = s.cards.dealt[seat]
        memset(&s.cards.deck[seat][0] + dealt, UNPLANNED, 7 - dealt)
    if not s.cards.has_community:
        s.cards.planned_community = UNPLANNED
    plan_rest(s.cards.deck, s.setup.players, s.cards.planned_community, stream)
