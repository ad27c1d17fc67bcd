# cython: boundscheck=False, wraparound=False, cdivision=True
"""What the attacks share: the table that they play at, and the ledger of what they win.

Every attack is scored against the bot's own play in the exploiter's seat. Where the exploiter does
something else, it is credited with what that one change wins if the bot plays the seat on from
there. Along the exploiter's own line, those credits add up to its gain over the bot.
"""

cimport cython
from libc.stdint cimport uint64_t

from stud8.engine cimport loop
from stud8.engine.base cimport load_table
from stud8.engine.hand cimport Hand, hand_of
from stud8.engine.loop cimport Lineup
from stud8.engine.states cimport copy_state
from stud8.policy.seating cimport Playout, Seating
from stud8.rng cimport RNG_FOR_SAMPLES, rng_next, rng_open, rng_peek, rng_stream
from stud8.rules cimport pots
from stud8.rules.state cimport RAISE, Outcome, State, count

from stud8.errors import Stud8Error


@cython.final
cdef class Arena:
    """A policy for each seat: the exploiter's, the bot's on its left, and the rest in turn."""

    def __cinit__(self, tuple policies not None, rules, stacks, uint64_t seed):
        load_table(&self.blank, rules, stacks)
        if len(policies) != self.blank.setup.players or None in policies:
            raise Stud8Error("an arena needs a policy for each seat")
        self.seating = Seating(policies, rules, seed)

    def played_out(self, Hand hand not None, int move):
        """A hand at its end, with the bot in the seat that made a move."""
        cdef Lineup lineup
        cdef Playout rest
        if hand.players != self.blank.setup.players or not 0 <= move < len(hand.moves):
            raise Stud8Error(f"that is no hand of this table with a move {move}")
        self.seating.open(&lineup, &hand.state, False)
        self.seat(&rest, hand.state.betting.moves[move].seat, BOT)
        rest.number = hand.number
        copy_state(&rest.state, &hand.state)
        self.seating.play_out(&lineup, &rest, 1)
        return hand_of(&rest.state, hand.rules, hand.seed, hand.number)

    cdef rng_stream stream_for(self, uint64_t number, int use) noexcept nogil:
        """One of a deal's own, which is as long as need be."""
        cdef rng_stream stream = rng_open(self.seating.seed, RNG_FOR_SAMPLES, number)
        stream.counter = rng_peek(stream, use)
        return stream

    cdef int seat_for(self, uint64_t number) noexcept nogil:
        """The exploiter's, drawn at random, for a deal that is played once."""
        cdef rng_stream stream = self.stream_for(number, -1)
        return <int>(rng_next(&stream) % self.blank.setup.players)

    cdef void seat(self, Playout *hand, int seat, int player) noexcept nogil:
        """Seats the table around the exploiter's seat, and in it the EXPLOITER or the BOT."""
        cdef int other, players = self.blank.setup.players
        hand.team, hand.guest, hand.mixes = 0, NULL, NULL
        for other in range(players):
            hand.bot_at[other] = (other + players - seat) % players
        hand.bot_at[seat] = player

    cdef void deal(self, Lineup *lineup, State *s, uint64_t number) noexcept nogil:
        copy_state(s, &self.blank)
        loop.start_hand(lineup, s, number, number)

    cdef int settle(self, Lineup *lineup, Playout *hand, int seat, double *won) except -1 nogil:
        """Gives what a seat has won, in big bets."""
        cdef Outcome outcome
        self.seating.finish(lineup, hand, &outcome)
        won[0] = pots.payoff(&outcome, seat) / <double>self.blank.setup.rules.big_bet
        return 0


@cython.final
cdef class Ledger:
    """Sums over independent deals, with an example of each kind of change."""

    def absorb(self, Ledger later not None):
        cdef Example *example
        cdef int kind
        self.deals += later.deals
        for kind in range(KINDS + 1):
            self.entries[kind].net += later.entries[kind].net
            self.entries[kind].squares += later.entries[kind].squares
            self.entries[kind].count += later.entries[kind].count
            self.entries[kind].uncontested += later.entries[kind].uncontested
        for kind in range(KINDS):
            example = &later.shown[kind]
            if example.state.setup.players:
                self.show(kind, example.merit, &example.state, example.move, example.number)

    def total(self):
        """(net, squares) of the whole result."""
        return self.entries[<int>TOTAL].net, self.entries[<int>TOTAL].squares

    def changes(self, Arena arena not None):
        """{(street, wagers, the bot's action, the exploiter's): (net, squares, count, uncontested,
        a hand that shows it, the number of the move)}."""
        cdef dict found = {}
        cdef int i
        for i in range(KINDS):
            if self.entries[i].count:
                entry, example = &self.entries[i], &self.shown[i]
                hand = hand_of(
                    &example.state, arena.seating.rules, arena.seating.seed, example.number
                )
                found[3 + i // 27, i // 9 % 3, i // 3 % 3, i % 3] = (
                    entry.net, entry.squares, entry.count, entry.uncontested, hand, example.move
                )
        return found

    cdef void add(self, double won) noexcept nogil:
        """What is won with no change."""
        self.entries[<int>TOTAL].in_deal += won

    cdef void credit(self, int kind, double gain, double often, double uncontested) noexcept nogil:
        """The caller offers an example too."""
        self.add(gain)
        self.entries[kind].in_deal += gain
        self.entries[kind].count += often
        self.entries[kind].uncontested += uncontested

    cdef bint wants(self, int kind, double merit) noexcept nogil:
        return not self.shown[kind].state.setup.players or merit > self.shown[kind].merit

    cdef void show(
        self, int kind, double merit, const State *s, int move, uint64_t number
    ) noexcept nogil:
        """Keeps the first example of the greatest merit."""
        cdef Example *example = &self.shown[kind]
        if self.wants(kind, merit):
            example.merit, example.move, example.number = merit, move, number
            copy_state(&example.state, s)

    cdef void close_deal(self) noexcept nogil:
        cdef double won
        cdef int kind
        self.deals += 1
        for kind in range(KINDS + 1):
            won, self.entries[kind].in_deal = self.entries[kind].in_deal, 0
            self.entries[kind].net += won
            self.entries[kind].squares += won * won


cdef int situation_of(const State *s) noexcept nogil:
    return 3 * (s.betting.street - 3) + min(s.betting.wagers, 2)


cdef int kind_of(int situation, int usual, int action) noexcept nogil:
    cdef int most = RAISE
    return 9 * situation + 3 * min(usual, most) + min(action, most)


cdef bint is_endgame(const State *s, int street) noexcept nogil:
    """Whether two players are left from that street on, each with a last card of his own."""
    return s.betting.street >= street and count(s.betting.live) == 2 and not s.cards.has_community
