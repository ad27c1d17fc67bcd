# cython: boundscheck=False, wraparound=False, cdivision=True
"""Takes the luck out of a result, as AIVAT does (Burch and others, 2018).

A line's *value* is what each seat wins from there if all play as `pro`. A hand's result is its
value before the deal, plus the change that each card and each action made to it. The cards' changes
have a mean of zero whoever plays, so they are left out. If a bot's mix is known, so has its draw
from that, and the mix stands in for the action. What is left of a decision is

    the sum over the actions of (the bot's probability - pro's) * the value after the action.

The values come from fresh rollouts, so their errors have a mean of zero too.

A history has no mixes, and seldom the rivals' down cards. There, `of_hand` finds as much of the
cards' changes as can still be told, for the caller to subtract.
"""

cimport cython
from libc.math cimport ceil, fabs
from libc.string cimport memset
from libstud8 cimport STUD8_MAX_MOVES, stud8_view

from stud8.engine cimport loop
from stud8.engine.base cimport HandBase
from stud8.engine.states cimport NEVER, copy_state, replay
from stud8.engine.view cimport sample_from
from stud8.network.network cimport Mix
from stud8.policy.native_bot cimport NativeBot, native_of
from stud8.policy.seating cimport LoggedMix
from stud8.rng cimport RNG_FOR_SAMPLES, rng_next, rng_open, rng_peek
from stud8.rules cimport pots
from stud8.rules.state cimport DEALER, DOOR, UNKNOWN, Outcome, has, just

from stud8.errors import Stud8Error
from stud8.policy.loading import load

cdef double ROUNDING = 1e-6  # of a probability


cdef rng_stream stream_of(uint64_t seed, uint64_t number) noexcept nogil:
    """For one hand's rollouts. It starts at a random place, as they take any number of words."""
    return rng_stream(rng_peek(rng_open(seed, RNG_FOR_SAMPLES, number), 0))


@cython.final
cdef class Luck:
    """It never changes, so threads may share it."""

    def __cinit__(self):
        self.pro = load("pro")
        self.bot, self.network = native_of(self.pro), (<NativeBot?>self.pro)._network

    cdef void find_departures(self, Seating seating, Playout *hand, int since) noexcept nogil:
        """Turns a finished hand's `mixes`, from a move on, into how each departs from pro's."""
        cdef loop.Lineup lineup
        cdef State path
        cdef const stud8_view *view
        cdef uint64_t down
        cdef Mix usual
        cdef double *mix
        cdef int i, action
        copy_state(&path, &hand.state)
        replay(&path, hand.state.betting.moves, since, NEVER)
        loop.open_lineup(&lineup, &path, 0)
        loop.enter_hand(&lineup, &path, 0)
        for i in range(since, hand.state.betting.move_count):
            view, mix = loop.view_for(&lineup, &path, path.betting.actor), &hand.mixes[i][0]
            down = view.mask & ~view.up_mask
            if seating is None:
                mix[hand.state.betting.moves[i].action] = 1
            else:
                seating.recall_mix(hand, i, view, down)
            self.network.mixes(view, &down, 1, &usual)
            for action in range(4):
                mix[action] -= usual[action]
            loop.act(&path, hand.state.betting.moves[i].action)

    cdef int add_departures(
        self, const Playout *hand, int since, rng_stream stream, double *chips
    ) except -1 nogil:
        """Adds to each seat's chips what those are worth. Slight ones get few rollouts."""
        cdef State[4] lines
        cdef const double *weights
        cdef double size
        cdef int i, action
        for i in range(since, hand.state.betting.move_count):
            weights, size = &hand.mixes[i][0], 0
            for action in range(4):
                size += fabs(weights[action]) / 2
            if size < ROUNDING:
                continue
            for action in range(4):
                cut(&lines[action], &hand.state, i + 1, hand.state.betting.moves[i].street)
                lines[action].betting.moves[i].action = action
                hide_unused(&lines[action])
            self.add_values(lines, weights, 4, <int>ceil(size * <int>ROLLOUTS), &stream, chips)
        return 0

    cdef int add_values(
        self, const State *lines, const double *weights, int count, int rollouts,
        rng_stream *stream, double *chips,
    ) except -1 nogil:
        """Adds the lines' weighted values. All meet the same unknown cards and random words."""
        cdef loop.Lineup lineup
        cdef State hand
        cdef Outcome outcome
        cdef rng_stream cards
        cdef uint64_t word
        cdef int i, seat, number, players = lines.setup.players
        loop.open_lineup(&lineup, lines, rng_next(stream))
        for seat in range(players):
            lineup.bots[seat] = self.bot
        for number in range(rollouts):
            word = rng_next(stream)
            for i in range(count):
                if not weights[i]:
                    continue
                cards.counter = word
                sample_from(&lines[i], &hand, &cards)
                loop.enter_hand(&lineup, &hand, number)
                loop.run_bots(&lineup, &hand)
                loop.finish_hand(&lineup, &hand, &outcome)
                for seat in range(players):
                    chips[seat] += weights[i] * pots.payoff(&outcome, seat) / rollouts
        return 0

    def of_hand(self, HandBase hand not None, seat, seen, uint64_t seed):
        """The chips by which a hand's cards moved its value to a seat.

        It reads the up cards, and the down cards of the seats in `seen`: all, this one or none.
        """
        cdef Playout played
        cdef double[8] chips
        cdef int own = hand.checked_seat(seat)
        cdef int seats = sum([just(hand.checked_seat(n)) for n in seen])
        with cython.critical_section(hand):
            copy_state(&played.state, &hand.state)
        hide(&played.state, seats)
        memset(chips, 0, sizeof(chips))
        if seats + 1 == just(played.state.setup.players):
            if any([None in cards for cards in hand.cards]):
                raise Stud8Error("this hand has an unknown card")
            with nogil:
                self.add_all_cards(&played, stream_of(seed, 0), chips)
            return -chips[own]
        with nogil:
            self.add_seen_cards(&played.state, own, stream_of(seed, 0), chips)
        return chips[own]

    cdef int add_all_cards(self, Playout *hand, rng_stream stream, double *chips) except -1 nogil:
        """Adds the result without luck, less the result."""
        cdef LoggedMix[STUD8_MAX_MOVES] mixes
        cdef State line
        cdef double more = 1, less = -1
        memset(mixes, 0, sizeof(mixes))
        hand.mixes = mixes
        cut(&line, &hand.state, 0, 0)
        self.add_values(&line, &more, 1, ROLLOUTS, &stream, chips)
        cut(&line, &hand.state, hand.state.betting.move_count, 7)
        self.add_values(&line, &less, 1, 1, &stream, chips)
        self.find_departures(None, hand, 0)
        return self.add_departures(hand, 0, stream, chips)

    cdef int add_seen_cards(
        self, const State *s, int seat, rng_stream stream, double *chips
    ) except -1 nogil:
        """Third street is held against any deal. A later one is held against the same new up cards
        passed round the table, which are exactly as likely whatever the players hold."""
        cdef State[8] lines
        cdef double[8] weights
        cdef int i, street, count
        for street in range(3, min(s.cards.dealt[seat], 6) + 1):
            count = dealt_otherwise(s, street, lines)
            if not count:
                break
            for i in range(count):
                weights[i] = -1.0 / count if street > 3 else -i
            weights[0] += 1
            self.add_values(lines, weights, count, ROLLOUTS, &stream, chips)
        return 0


cdef void cut(State *line, const State *hand, int moves, int street) noexcept nogil:
    """The hand's first moves, and its cards up to a street, as `sample_from` takes them."""
    cdef int seat, position
    copy_state(line, hand)
    memset(&line.notes, 0, sizeof(line.notes))
    for seat in range(hand.setup.players):
        for position in range(min(street, hand.cards.dealt[seat]), 7):
            line.cards.deck[seat][position] = UNKNOWN
    if street < 7 or not hand.cards.has_community:
        line.cards.planned_community = UNKNOWN
    line.betting.move_count, line.betting.actor = moves, DEALER


cdef void hide_unused(State *line) noexcept nogil:
    """Down cards that nobody has acted on yet could as well be any, which takes out their luck."""
    cdef int i, seat, acted = 0, acted_last = 0
    for i in range(line.betting.move_count):
        acted |= just(line.betting.moves[i].seat)
        acted_last |= just(line.betting.moves[i].seat) if line.betting.moves[i].street == 7 else 0
    hide(line, acted)
    for seat in range(line.setup.players):
        if not has(acted_last, seat):
            line.cards.deck[seat][6] = UNKNOWN


cdef void hide(State *s, int kept) noexcept nogil:
    """Forgets the hole cards of all but a set of seats."""
    cdef int seat
    for seat in range(s.setup.players):
        if not has(kept, seat):
            s.cards.deck[seat][0] = s.cards.deck[seat][1] = UNKNOWN


cdef int dealt_otherwise(const State *s, int street, State *lines) noexcept nogil:
    """The start of a street, and then the others that it is held against. Returns how many.

    There are none after third street if an up card is unknown, as the betting then depends on it.
    """
    cdef int[8] seats
    cdef int i, seat, position, count = 0, moves = 0, new = street - 1
    while moves < s.betting.move_count and s.betting.moves[moves].street < street:
        moves += 1
    cut(&lines[0], s, moves, street)
    if street == 3:
        cut(&lines[1], s, 0, 0)
        return 2
    for seat in range(s.setup.players):
        for position in range(DOOR, min(street, s.cards.dealt[seat])):
            if s.cards.deck[seat][position] == UNKNOWN:
                return 0
        seats[count] = seat
        count += s.cards.dealt[seat] >= street
    for i in range(1, count):
        copy_state(&lines[i], &lines[0])
        for seat in range(count):
            lines[i].cards.deck[seats[seat]][new] = s.cards.deck[seats[(seat + i) % count]][new]
    return count
