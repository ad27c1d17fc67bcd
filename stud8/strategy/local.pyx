# cython: boundscheck=False, wraparound=False, cdivision=True
"""A local best response (Lisy and Bowling, 2017), at a table of any size.

At each turn it reads every live rival's range, and tries each action on deals from those ranges,
with the bots playing on. It does as the bot would, unless another action is clearly better. What a
change wins is then measured on new deals, so the luck that chose it doesn't score it. In an
endgame it can look all the way ahead, and plays the exact response.
"""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from stud8.engine cimport loop
from stud8.engine.hand cimport Hand, hand_of
from stud8.engine.states cimport copy_state
from stud8.policy.seating cimport Playout, room_for
from stud8.rng cimport rng_fraction, rng_next
from stud8.rules.state cimport (
    FOLD, UNPLANNED, State, card_mask, count, has, just, lowest, several, without_lowest,
)
from stud8.strategy.arena cimport BOT, Arena, Ledger, is_endgame, kind_of, situation_of
from stud8.strategy.reading cimport Range, Reader, redeal, suppose

from stud8.arguments import integer
from stud8.errors import Stud8Error
from stud8.limits import MAX_ROLLOUTS
from stud8.strategy.exact import Response

cdef enum:
    ROUND = 32  # deals, after which it sees which actions are still worth trying
    THIRD_STREET_SHARE = 4  # of the rollouts. It has most of the decisions, and the smallest pots

cdef double CLEAR = 1.5  # standard errors


cdef struct Bench:
    Range[8] ranges  # by seat, with each weight added to those before it
    uint8_t[8][3] cards  # the rivals' down cards in the last deal
    uint64_t[8] masks
    Playout[4 * ROUND] rollouts
    int deals
    double[4] gains, squares, uncontested  # by action. A gain is over the usual one


@cython.final
cdef class Lookahead:
    """One thread's. A decision gets up to so many `rollouts`, and a sampled range `draws`."""

    cdef Arena arena
    cdef Reader reader
    cdef object response
    cdef Ledger ledger
    cdef bytes memory
    cdef Bench *bench
    cdef int rollouts

    def __cinit__(self, Arena arena not None, draws, rollouts):
        self.arena, self.reader, self.response = arena, Reader(arena, draws), Response(arena, draws)
        self.rollouts = integer("rollouts", rollouts, 1, MAX_ROLLOUTS)
        self.memory = room_for(1, sizeof(Bench))
        self.bench = <Bench *><char *>self.memory

    def play(self, deals):
        """A ledger of the gain over the bot's own play, for a range of deals."""
        cdef uint64_t number
        self.ledger = Ledger()
        for number in deals:
            with nogil:
                self.play_hand(number)
        return self.ledger

    def choice(self, Hand spot not None, int usual):
        """Its action by rollouts, which only its view, the `usual` action and the deal's number
        decide."""
        if not 0 <= usual < 4 or not has(spot.state.betting.legal, usual):
            raise Stud8Error("the bot's action must be legal")
        if spot.players != self.arena.blank.setup.players or None in sum(spot.cards, ()):
            raise Stud8Error("a local response needs a hand that was dealt at its table")
        return self.choose(&spot.state, spot.number, usual)

    cdef int play_hand(self, uint64_t number) except -1 nogil:
        """The bot plays the hand out, and again from each change."""
        cdef Playout hand
        cdef State path
        cdef int usual, action, seat = self.arena.seat_for(number)
        self.arena.seat(&hand, seat, BOT)
        self.arena.deal(&self.reader.lineup, &path, number)
        hand.number = number
        copy_state(&hand.state, &path)
        self.arena.seating.play_out(&self.reader.lineup, &hand, 1)
        while path.betting.move_count < hand.state.betting.move_count:
            action = usual = hand.state.betting.moves[path.betting.move_count].action
            if path.betting.actor == seat:
                if is_endgame(&path, 6):
                    self.solve(&path, number)
                    break
                action = self.choose(&path, number, usual)
            if action != usual:
                copy_state(&hand.state, &path)
                loop.act(&hand.state, action)
                self.arena.seating.play_out(&self.reader.lineup, &hand, 1)
                self.credit(&path, &hand, usual, action)
            loop.act(&path, action)
        self.ledger.close_deal()
        return 0

    cdef int solve(self, const State *s, uint64_t number) except -1 with gil:
        spot = hand_of(s, self.arena.seating.rules, self.arena.seating.seed, number)
        self.response.enter(spot, self.ledger)
        return 0

    cdef int choose(self, const State *s, uint64_t number, int usual) except -1 nogil:
        cdef int action, best = usual, others = s.betting.legal & ~just(usual)
        cdef int rollouts = self.rollouts // (THIRD_STREET_SHARE if s.betting.street == 3 else 1)
        cdef double most = 0
        if not s.betting.to_call:
            others &= ~just(FOLD)
        if others:
            self.begin(s, number, False)
        while others and self.bench.deals < max(rollouts, 1):
            self.try_out(s, usual, others)
            for action in range(4):
                if has(others, action) and self.gain(action, CLEAR) <= 0:
                    others &= ~just(action)
            if others and not several(others) and self.gain(lowest(others), -2 * CLEAR) > 0:
                break
        for action in range(4):
            if has(others, action) and self.gain(action, -CLEAR) > most:
                best, most = action, self.gain(action, -CLEAR)
        return best

    cdef int credit(
        self, const State *s, const Playout *hand, int usual, int action
    ) except -1 nogil:
        cdef int kind = kind_of(situation_of(s), usual, action)
        self.begin(s, hand.number, True)
        while self.bench.deals < self.rollouts:
            self.try_out(s, usual, just(action))
        cdef double gain = self.gain(action, 0)
        self.ledger.credit(kind, gain, 1, self.bench.uncontested[action] / self.bench.deals)
        self.ledger.show(kind, gain, &hand.state, s.betting.move_count, hand.number)
        return 0

    cdef double gain(self, int action, double errors) noexcept nogil:
        """The mean so far, plus so many of its standard errors."""
        cdef int deals = self.bench.deals
        cdef double mean = self.bench.gains[action] / deals
        cdef double variance = max(self.bench.squares[action] / deals - mean * mean, 0)
        return mean + errors * sqrt(variance / (deals - 1))

    cdef int begin(self, const State *s, uint64_t number, bint knows_all) except -1 nogil:
        """Reads the ranges. The rivals start from their real cards, or else from random ones."""
        cdef Bench *bench = self.bench
        cdef Range *held
        cdef uint64_t taken = 0
        cdef int seat, i, card, rivals = s.betting.live & ~just(s.betting.actor)
        self.reader.begin(s, number, knows_all)
        memset(&bench.deals, 0, <char *>(bench + 1) - <char *>&bench.deals)
        memset(bench.masks, 0, sizeof(bench.masks))
        while rivals:
            seat, rivals = lowest(rivals), without_lowest(rivals)
            held = &bench.ranges[seat]
            self.reader.read(s, seat, held)
            for i in range(1, held.size):
                held.weights[i] += held.weights[i - 1]
            for i in range(held.down):
                if knows_all:
                    card = s.cards.of[seat][6 if i == 2 else i]
                else:
                    card = self.reader.draw(taken)
                bench.cards[seat][i] = card
                bench.masks[seat] |= card_mask(card)
                taken |= card_mask(card)
        return 0

    cdef int try_out(self, const State *s, int usual, int others) except -1 nogil:
        """Every action meets the same cards and random words, which steadies their differences."""
        cdef Bench *bench = self.bench
        cdef Playout *hand = bench.rollouts
        cdef int _, action, tried = others | just(usual), seat = s.betting.actor
        cdef double[4] won
        cdef uint64_t number
        cdef State deal
        cdef loop.Lineup lineup = self.reader.lineup
        for _ in range(ROUND):
            self.deal(s, &deal)
            number = rng_next(&self.reader.stream) >> 9
            for action in range(4):
                if has(tried, action):
                    self.arena.seat(hand, seat, BOT)
                    hand.number = number
                    copy_state(&hand.state, &deal)
                    loop.act(&hand.state, action)
                    hand += 1
        lineup.watched = just(seat)
        self.arena.seating.play_out(&lineup, bench.rollouts, ROUND * count(tried))
        hand = bench.rollouts
        for _ in range(ROUND):
            for action in range(4):
                if has(tried, action):
                    self.arena.settle(&lineup, hand, seat, &won[action])
                    bench.uncontested[action] += hand.state.betting.live == just(seat)
                    hand += 1
            for action in range(4):
                if has(others, action):
                    bench.gains[action] += won[action] - won[usual]
                    bench.squares[action] += (won[action] - won[usual]) ** 2
        bench.deals += ROUND
        return 0

    cdef void deal(self, const State *s, State *deal) noexcept nogil:
        """Each rival takes new cards from his range, unless another has one of them. That is a
        step of Metropolis's method: from a true deal, it leads to another."""
        cdef Bench *bench = self.bench
        cdef uint64_t taken
        cdef int seat, other, row
        copy_state(deal, s)
        for seat in range(s.setup.players):
            if not has(s.betting.live, seat):
                if not self.reader.knows_all:
                    deal.cards.deck[seat][0] = deal.cards.deck[seat][1] = UNPLANNED
                    deal.cards.deck[seat][6] = UNPLANNED
            elif seat != s.betting.actor:
                row = row_at(&bench.ranges[seat], rng_fraction(rng_next(&self.reader.stream)))
                taken = 0
                for other in range(s.setup.players):
                    taken |= bench.masks[other] if other != seat else 0
                if not taken & bench.ranges[seat].masks[row]:
                    bench.masks[seat] = bench.ranges[seat].masks[row]
                    memcpy(bench.cards[seat], bench.ranges[seat].cards[row], 3)
                suppose(deal, seat, bench.cards[seat])
        redeal(deal, &self.reader.stream)


cdef int row_at(const Range *held, double fraction) noexcept nogil:
    cdef int middle, low = 0, high = held.size - 1
    while low < high:
        middle = (low + high) // 2
        if held.weights[middle] > fraction:
            high = middle
        else:
            low = middle + 1
    return low
