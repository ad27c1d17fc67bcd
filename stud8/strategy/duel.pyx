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
from libstud8 cimport STUD8_RAISE, stud8_bot, stud8_move

from stud8.policy.calling cimport blame
from stud8.policy.native_bot cimport NativeBot, native_of, open_table
from stud8.engine cimport loop
from stud8.engine.base cimport load_table
from stud8.engine.loop cimport Lineup
from stud8.engine.states cimport copy_state
from stud8.rules cimport pots, streets
from stud8.rules.state cimport Outcome, State, just

from stud8.errors import Stud8Error

cdef enum:
    # By street, the wagers faced (none, one, more), the bot's action and the challenger's.
    SPOTS = 5 * 3 * 3 * 3
    TOTAL = SPOTS  # where the challenger's whole result is kept


cdef struct Tally:
    double in_deal, net, squares  # in big bets. The squares are of whole deals
    int64_t count, uncontested


cdef struct Bench:
    State usual, path, branch
    Lineup all_bots, watched, challenged
    Tally[SPOTS + 1] tallies
    State *failed  # where the bot broke the rules
    int answer


@cython.final
cdef class Duel:
    """Plays the numbered deals of a seed. Threads may share it."""

    cdef State blank
    cdef Lineup lineup
    cdef NativeBot challenger
    cdef NativeBot bot
    cdef object rules
    cdef uint64_t seed

    def __cinit__(
        self, NativeBot challenger not None, NativeBot bot not None, rules, stacks, uint64_t seed
    ):
        if not native_of(bot) or not native_of(challenger):
            raise Stud8Error("this NativeBot has no function")
        self.challenger, self.bot, self.rules, self.seed = challenger, bot, rules, seed
        load_table(&self.blank, rules, stacks)
        open_table(&self.lineup, &self.blank, seed, [bot] * self.blank.setup.players)

    def play(self, deals):
        """For a range of deals, {spot: (net, squares, count, uncontested)}. A spot is (street,
        wagers faced, the bot's action, the challenger's), or None for the whole result."""
        cdef Bench bench
        cdef uint64_t deal = deals.start, stop = deals.stop
        cdef int i
        memset(&bench, 0, sizeof(bench))
        bench.usual = bench.path = self.blank
        bench.all_bots = bench.watched = bench.challenged = self.lineup
        with nogil:
            while deal < stop and self.play_deal(&bench, deal):
                deal += 1
        if bench.failed:
            blame(self.bot.name, bench.failed, self.rules, bench.answer, self.seed, deal)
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

    cdef bint play_deal(self, Bench *bench, uint64_t deal) noexcept nogil:
        cdef State *path = &bench.path
        cdef const stud8_bot *challenger = &self.challenger.bot
        cdef Outcome usual, outcome
        cdef int[8] credited  # by seat: the tally of its last difference
        cdef int i, seat, action, spot
        cdef double won, big_bet = self.blank.setup.rules.big_bet
        loop.start_hand(&bench.all_bots, &bench.usual, deal, deal)
        if not play_out(bench, &bench.all_bots, &bench.usual, &usual):
            return False
        for seat in range(8):
            credited[seat] = TOTAL

        loop.start_hand(&bench.watched, path, deal, deal)
        for i in range(bench.usual.betting.move_count):
            move = bench.usual.betting.moves[i]
            action = challenger.act(
                challenger.context,
                loop.view_for(&bench.watched, path, move.seat),
                loop.random_word(&bench.watched, path),
            )
            if action != move.action:
                copy_state(&bench.branch, path)
                streets.act(&bench.branch, action)
                loop.enter_hand(&bench.challenged, &bench.branch, deal)
                bench.challenged.bots[move.seat] = challenger
                if not play_out(bench, &bench.challenged, &bench.branch, &outcome):
                    return False
                bench.challenged.bots[move.seat] = &self.bot.bot
                won, spot = pots.payoff(&outcome, move.seat) / big_bet, spot_of(path, move, action)
                close_credit(bench, credited[move.seat], won)
                credited[move.seat] = spot
                bench.tallies[spot].in_deal += won
                bench.tallies[spot].count += 1
                bench.tallies[spot].uncontested += bench.branch.betting.live == just(move.seat)
            streets.act(path, move.action)

        for seat in range(path.setup.players):
            close_credit(bench, credited[seat], pots.payoff(&usual, seat) / big_bet)
        bench.tallies[TOTAL].count += 1
        for i in range(SPOTS + 1):
            won, bench.tallies[i].in_deal = bench.tallies[i].in_deal, 0
            bench.tallies[i].net += won
            bench.tallies[i].squares += won * won
        return True


cdef bint play_out(Bench *bench, Lineup *lineup, State *s, Outcome *outcome) noexcept nogil:
    if not loop.run_bots(lineup, s):
        bench.failed, bench.answer = s, lineup.answer
        return False
    loop.finish_hand(lineup, s, outcome)
    return True


cdef inline void close_credit(Bench *bench, int credited, double won) noexcept nogil:
    """`won` is what the seat wins if the bot plays it up to here."""
    bench.tallies[credited].in_deal += won if credited == TOTAL else -won


cdef inline int spot_of(const State *s, stud8_move move, int action) noexcept nogil:
    cdef int situation = 3 * (move.street - 3) + min(s.betting.wagers, 2)
    cdef int most = STUD8_RAISE, usual = move.action
    return 9 * situation + 3 * min(usual, most) + min(action, most)
