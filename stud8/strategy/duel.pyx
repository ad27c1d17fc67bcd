# cython: boundscheck=False, wraparound=False, cdivision=True
"""Scores a challenger against a table of one bot, and finds the decisions that make the difference.

Each deal is first played by the bot in every seat. Then, at each of those decisions where the
challenger would do something else, the hand is played on with the challenger in that seat. Taking
over at the first is the same as playing the whole hand, so that gives the challenger's result in
every seat, as in duplicate. Each is credited with what taking over there wins, less what taking
over at the seat's next one does. So a seat's credits add up to its gain over the bot exactly.
"""

cimport cython
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset
from libstud8 cimport STUD8_MAX_MOVES, STUD8_RAISE, stud8_bot, stud8_move

from stud8.engine cimport loop
from stud8.engine.base cimport load_table
from stud8.engine.loop cimport Lineup
from stud8.engine.states cimport copy_state
from stud8.policy.seating cimport Playout, Seating, room_for
from stud8.rules cimport pots
from stud8.rules.state cimport Outcome, State, just

from stud8.policy.policy import NetworkPolicy, policy_of

cdef enum:
    BOT, CHALLENGER  # in the seating

cdef enum:
    # By street, the wagers faced (none, one, more), the bot's action and the challenger's.
    SPOTS = 5 * 3 * 3 * 3
    TOTAL = SPOTS  # where the challenger's whole result is kept


cdef struct Tally:
    double in_deal, net, squares  # in big bets. The squares are of whole deals
    int64_t count, uncontested


cdef struct Difference:
    int seat, spot


cdef struct Bench:
    Lineup lineup
    Playout *usual
    Playout *branches
    Difference *differences  # by branch
    Tally[SPOTS + 1] tallies


@cython.final
cdef class Duel:
    """Plays the numbered deals of a seed. Threads may share it if the bot is native."""

    cdef State blank
    cdef Seating seating

    def __cinit__(self, challenger, policy, rules, stacks, uint64_t seed):
        load_table(&self.blank, rules, stacks)
        self.seating = Seating([policy, policy_of(challenger)], rules, seed)
        if policy is None or not isinstance(self.seating.policies[CHALLENGER], NetworkPolicy):
            raise TypeError("a duel is between a Strategy and a policy")

    def play(self, deals):
        """For a range of deals, {spot: (net, squares, count, uncontested)}. A spot is (street,
        wagers faced, the bot's action, the challenger's), or None for the whole result."""
        cdef uint64_t first = deals.start, stop = deals.stop
        cdef int i, window = self.seating.window, branches = window + STUD8_MAX_MOVES
        cdef bytes hands = room_for(window + branches, sizeof(Playout))
        cdef bytes differences = room_for(branches, sizeof(Difference))
        cdef Bench bench
        memset(&bench, 0, sizeof(bench))
        bench.usual, bench.differences = <Playout *><char *>hands, <Difference *><char *>differences
        bench.branches = bench.usual + window
        self.seating.open(&bench.lineup, &self.blank, False)
        with nogil:
            while first < stop:
                first += self.play_deals(&bench, first, <int>min(<uint64_t>window, stop - first))
        return {
            None if i == TOTAL else (3 + i // 27, i // 9 % 3, i // 3 % 3, i % 3): (
                bench.tallies[i].net,
                bench.tallies[i].squares,
                bench.tallies[i].count,
                bench.tallies[i].uncontested,
            )
            for i in range(SPOTS + 1)
            if bench.tallies[i].count
        }

    cdef int play_deals(self, Bench *bench, uint64_t first, int count) except -1 nogil:
        cdef int i, branches, taken, listed = 0, credited = 0
        for i in range(count):
            bench.usual[i].number = first + i
            copy_state(&bench.usual[i].state, &self.blank)
            loop.start_hand(&bench.lineup, &bench.usual[i].state, first + i, first + i)
        self.seating.play_out(&bench.lineup, bench.usual, count)
        while listed < count:
            branches = taken = 0
            while listed < count and branches < self.seating.window:
                branches = self.branch(bench, &bench.usual[listed], branches)
                listed += 1
            self.seating.play_out(&bench.lineup, bench.branches, branches)
            for i in range(credited, listed):
                taken = self.credit(bench, &bench.usual[i], taken, branches)
            credited = listed
        return count

    cdef int branch(self, Bench *bench, const Playout *usual, int count) noexcept nogil:
        """Adds to `count` branches one for each difference, and returns how many there are."""
        cdef const stud8_bot *challenger = self.seating.natives[<int>CHALLENGER]
        cdef Playout *branch
        cdef State path
        cdef int i, seat, action
        copy_state(&path, &self.blank)
        loop.start_hand(&bench.lineup, &path, usual.number, usual.number)
        for i in range(usual.state.betting.move_count):
            move = usual.state.betting.moves[i]
            action = challenger.act(
                challenger.context,
                loop.view_for(&bench.lineup, &path, move.seat),
                loop.random_word(&bench.lineup, &path),
            )
            if action != move.action:
                bench.differences[count] = Difference(move.seat, spot_of(&path, move, action))
                branch = &bench.branches[count]
                branch.number = usual.number
                for seat in range(8):
                    branch.bot_at[seat] = CHALLENGER if seat == move.seat else BOT
                copy_state(&branch.state, &path)
                loop.act(&branch.state, action)
                count += 1
            loop.act(&path, move.action)
        return count

    cdef int credit(self, Bench *bench, Playout *usual, int i, int count) except -1 nogil:
        """Scores a deal and its branches, from number `i` of `count`. Returns the next one's."""
        cdef Outcome outcome
        cdef int[8] credited  # by seat: the tally of its last difference
        cdef int seat, spot
        cdef double won, big_bet = self.blank.setup.rules.big_bet
        for seat in range(8):
            credited[seat] = TOTAL
        while i < count and bench.branches[i].number == usual.number:
            seat, spot = bench.differences[i].seat, bench.differences[i].spot
            self.seating.finish(&bench.lineup, &bench.branches[i], &outcome)
            won = pots.payoff(&outcome, seat) / big_bet
            close_credit(bench, credited[seat], won)
            credited[seat] = spot
            bench.tallies[spot].in_deal += won
            bench.tallies[spot].count += 1
            bench.tallies[spot].uncontested += bench.branches[i].state.betting.live == just(seat)
            i += 1

        self.seating.finish(&bench.lineup, usual, &outcome)
        for seat in range(self.blank.setup.players):
            close_credit(bench, credited[seat], pots.payoff(&outcome, seat) / big_bet)
        bench.tallies[TOTAL].count += 1
        for spot in range(SPOTS + 1):
            won, bench.tallies[spot].in_deal = bench.tallies[spot].in_deal, 0
            bench.tallies[spot].net += won
            bench.tallies[spot].squares += won * won
        return i


cdef inline void close_credit(Bench *bench, int credited, double won) noexcept nogil:
    """`won` is what the seat wins if the bot plays it up to here."""
    bench.tallies[credited].in_deal += won if credited == TOTAL else -won


cdef inline int spot_of(const State *s, stud8_move move, int action) noexcept nogil:
    cdef int situation = 3 * (move.street - 3) + min(s.betting.wagers, 2)
    cdef int most = STUD8_RAISE, usual = move.action
    return 9 * situation + 3 * min(usual, most) + min(action, most)
