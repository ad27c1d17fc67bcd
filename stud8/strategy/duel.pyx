# cython: boundscheck=False, wraparound=False, cdivision=True
"""Scores the exploiter by playing hands, and finds the decisions that make the difference.

It plays each deal from every seat, as in duplicate. From each of its decisions where the bot would
do something else, the hand is also played on with the bot in that seat. A change is credited with
what the seat wins if the bot takes over at the next one, less what it wins if the bot does so here.
"""

cimport cython
from libc.stdint cimport uint64_t
from libstud8 cimport STUD8_MAX_MOVES, stud8_bot, stud8_move

from stud8.engine cimport loop
from stud8.engine.loop cimport Lineup
from stud8.engine.states cimport copy_state
from stud8.policy.seating cimport Playout, room_for
from stud8.rules.state cimport State, just, several
from stud8.strategy.arena cimport BOT, EXPLOITER, Arena, Ledger, is_endgame, kind_of, situation_of


cdef struct Fork:
    int hand, move, situation
    bint is_endgame


@cython.final
cdef class Duel:
    """One thread's."""

    cdef Arena arena
    cdef Lineup lineup
    cdef Ledger whole, early, unchanged
    cdef tuple memory
    cdef Playout *hands  # by deal, and then by the exploiter's seat
    cdef Playout *branches
    cdef Fork *forks  # by branch
    cdef int players, at_once

    def __cinit__(self, Arena arena not None):
        cdef int branches = arena.seating.window + STUD8_MAX_MOVES
        self.arena, self.players = arena, arena.blank.setup.players
        self.at_once = max(arena.seating.window // self.players, 1)
        self.memory = (
            room_for(self.at_once * self.players + branches, sizeof(Playout)),
            room_for(branches, sizeof(Fork)),
        )
        self.hands, self.forks = <Playout *><char *>self.memory[0], <Fork *><char *>self.memory[1]
        self.branches = self.hands + self.at_once * self.players

    def play(self, deals):
        """For a range of deals, three ledgers of the mean over the seats: if the exploiter plays
        whole hands, if the bot takes its seat over in endgames, and if the bot always has it."""
        cdef uint64_t first = deals.start, stop = deals.stop
        self.whole, self.early, self.unchanged = Ledger(), Ledger(), Ledger()
        self.arena.seating.open(&self.lineup, &self.arena.blank, False)
        with nogil:
            while first < stop:
                first += self.play_deals(first, <int>min(<uint64_t>self.at_once, stop - first))
        return self.whole, self.early, self.unchanged

    def play_in_order(self, deals):
        """The big bets that it wins if each deal is played once, and the bots hear how it ends."""
        cdef uint64_t number
        cdef double won, total = 0
        self.arena.seating.open(&self.lineup, &self.arena.blank, True)
        for number in deals:
            self.deal(self.hands, number, number % self.players)
            self.arena.seating.play_out(&self.lineup, self.hands, 1)
            self.arena.settle(&self.lineup, self.hands, number % self.players, &won)
            total += won
        return total

    cdef void deal(self, Playout *hand, uint64_t number, int seat) noexcept nogil:
        hand.number = number
        self.arena.seat(hand, seat, EXPLOITER)
        self.arena.deal(&self.lineup, &hand.state, number)

    cdef int play_deals(self, uint64_t first, int deals) except -1 nogil:
        cdef int i, branches, taken, listed = 0, credited = 0, count = deals * self.players
        for i in range(count):
            self.deal(&self.hands[i], first + i // self.players, i % self.players)
        self.arena.seating.play_out(&self.lineup, self.hands, count)
        while listed < count:
            branches = taken = 0
            while listed < count and branches < self.arena.seating.window:
                branches = self.branch(listed, branches)
                listed += 1
            self.arena.seating.play_out(&self.lineup, self.branches, branches)
            for i in range(credited, listed):
                taken = self.credit(i, taken, branches)
            credited = listed
        return deals

    cdef int branch(self, int index, int count) noexcept nogil:
        """Adds to `count` branches one wherever the bot may differ, and returns how many."""
        cdef const Playout *hand = &self.hands[index]
        cdef int i, seat = index % self.players
        cdef stud8_move move
        cdef State path
        self.arena.deal(&self.lineup, &path, hand.number)
        for i in range(hand.state.betting.move_count):
            move = hand.state.betting.moves[i]
            if move.seat == seat and self.may_differ(&path, move.action):
                self.forks[count] = Fork(index, i, situation_of(&path), is_endgame(&path, 6))
                self.branches[count].number = hand.number
                self.arena.seat(&self.branches[count], seat, BOT)
                copy_state(&self.branches[count].state, &path)
                count += 1
            loop.act(&path, move.action)
        return count

    cdef bint may_differ(self, const State *s, int action) noexcept nogil:
        """A native bot is asked now. Any other answers in the branch, where it can be batched."""
        cdef const stud8_bot *bot = self.arena.seating.natives[<int>BOT]
        if not bot:
            return several(s.betting.legal)
        return action != bot.act(
            bot.context,
            loop.view_for(&self.lineup, s, s.betting.actor),
            loop.random_word(&self.lineup, s),
        )

    cdef int credit(self, int index, int first, int count) except -1 nogil:
        """Scores a hand and its branches, from the `first` of `count`. Returns the next one's."""
        cdef Playout *hand = &self.hands[index]
        cdef int i, stop = first, seat = index % self.players, usual, action
        cdef double won, later, share = 1.0 / self.players
        while stop < count and self.forks[stop].hand == index:
            stop += 1
        self.arena.settle(&self.lineup, hand, seat, &later)
        for i in range(stop - 1, first - 1, -1):
            usual = self.branches[i].state.betting.moves[self.forks[i].move].action
            action = hand.state.betting.moves[self.forks[i].move].action
            if usual != action:
                self.arena.settle(&self.lineup, &self.branches[i], seat, &won)
                self.enter(self.whole, &self.forks[i], usual, action, later - won)
                if not self.forks[i].is_endgame:
                    self.enter(self.early, &self.forks[i], usual, action, later - won)
                later = won
        self.whole.add(share * later)
        self.early.add(share * later)
        self.unchanged.add(share * later)
        if seat == self.players - 1:
            self.whole.close_deal()
            self.early.close_deal()
            self.unchanged.close_deal()
        return stop

    cdef void enter(
        self, Ledger ledger, const Fork *fork, int usual, int action, double gain
    ) noexcept nogil:
        cdef const Playout *hand = &self.hands[fork.hand]
        cdef int kind = kind_of(fork.situation, usual, action)
        cdef bint is_uncontested = hand.state.betting.live == just(fork.hand % self.players)
        cdef double share = 1.0 / self.players
        ledger.credit(kind, share * gain, share, share * is_uncontested)
        ledger.show(kind, gain > 0, &hand.state, fork.move, hand.number)
