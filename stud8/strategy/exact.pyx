# cython: boundscheck=False, wraparound=False, cdivision=True
"""The best response from sixth or seventh street, when two players are left.

The exploiter has one pair of hole cards, so this needs no iteration. One walk of the betting tree
carries the rival's range down, and brings back values for each last card that the exploiter may
get. A first walk chooses from its view. A second scores those choices against the bot's own play,
over all the holdings that the rival may have, which leaves no luck in the rest of the hand.
"""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from stud8.engine cimport loop
from stud8.engine.hand cimport Hand, hand_of
from stud8.engine.loop cimport Lineup
from stud8.engine.states cimport copy_state
from stud8.policy.seating cimport Playout, room_for
from stud8.rules cimport pots
from stud8.rules.state cimport (
    CALL, NOBODY, Outcome, State, card_mask, has, high_value, just, low_value, lowest, several,
)
from stud8.strategy.arena cimport BOT, EXPLOITER, Arena, Ledger, is_endgame, kind_of, situation_of
from stud8.strategy.reading cimport Range, Reader, narrow, put, redeal, suppose

from stud8.errors import Stud8Error

cdef enum:
    DEEPEST = 24  # ranges along a line: one for each of the rival's turns, and for his last card
    MOST_DECISIONS = 512  # of the exploiter's. Two rounds at the greatest cap have under 300
    OWN_DRAWS = 32  # of a sampled bot's action in the exploiter's seat, over all the last cards
    PLACES = 2 * 42 + 1  # for a value among those that the exploiter's last cards make
    RESULTS = 3 * 4  # the high is lost, tied or won; the low too, or there is none
    ALL = 52  # in place of a card

cdef double NEGLIGIBLE = 1e-12  # of a range: what rounding may leave of nothing

ctypedef double[52] ByCard  # the exploiter's last


cdef struct Values:
    # Each is summed over the rival's range, so it includes the chance of getting here.
    ByCard chance, uncontested
    ByCard best, usual  # the chips won by the response, and by the bot in its seat


cdef struct Decision:
    int parent, way  # the exploiter's previous decision, or -1, and its action there
    uint8_t[52] chosen, reached
    uint8_t[52][3] likeliest  # of the rival's holdings
    float[52][4] usual
    Values[4] after
    State state


cdef struct Showdowns:
    # A group has the rival's holdings that fare alike against every last card. They count from 1.
    int groups
    uint16_t[52][52][52] group_of
    uint16_t[PLACES][PLACES] group_at
    uint64_t[RESULTS][2] hands  # a pair with each result, the exploiter's first
    uint32_t[52] highs, lows  # the exploiter's, in the order of its last cards
    uint8_t[PLACES * PLACES][52] results  # by group
    double[PLACES * PLACES][ALL + 1] weights  # by group: of those with a card, and of all


cdef struct Bench:
    Range[DEEPEST] ranges
    Range own
    Decision[MOST_DECISIONS] decisions
    Showdowns showdowns


def endgames(Arena arena not None, int street, deals):
    """Plays a range of deals, and returns each at the exploiter's first turn in an endgame."""
    cdef uint64_t first = deals.start, stop = deals.stop
    cdef int i, size, window = min(arena.seating.window, len(deals))
    cdef bytes memory = room_for(window, sizeof(Playout))
    cdef Playout *hands = <Playout *><char *>memory
    cdef Lineup lineup
    cdef State path
    cdef list found = []
    arena.seating.open(&lineup, &arena.blank, False)
    while first < stop:
        size = <int>min(<uint64_t>window, stop - first)
        for i in range(size):
            hands[i].number = first + i
            arena.seat(&hands[i], arena.seat_for(first + i), EXPLOITER)
            arena.deal(&lineup, &hands[i].state, first + i)
        arena.seating.play_out(&lineup, hands, size)
        for i in range(size):
            if hands[i].state.betting.street >= street:
                arena.deal(&lineup, &path, first + i)
                if reach_endgame(&path, &hands[i].state, arena.seat_for(first + i), street):
                    found.append(hand_of(&path, arena.seating.rules, arena.seating.seed, first + i))
        first += size
    return found


cdef bint reach_endgame(State *path, const State *whole, int seat, int street) noexcept nogil:
    cdef int i
    for i in range(whole.betting.move_count):
        if path.betting.actor == seat and is_endgame(path, street):
            return True
        loop.act(path, whole.betting.moves[i].action)
    return False


@cython.final
cdef class Response:
    """One thread's. Against a bot that is sampled, it is the best response to so many `draws`."""

    cdef Reader reader
    cdef Ledger ledger
    cdef bytes memory
    cdef Bench *bench
    cdef int draws, rival, copies, decisions
    cdef bint chooses, scores, has_last
    cdef int last_count
    cdef uint8_t[52] lasts

    def __cinit__(self, Arena arena not None, draws):
        self.reader, self.draws = Reader(arena, draws), draws
        self.memory = room_for(1, sizeof(Bench))
        self.bench = <Bench *><char *>self.memory

    def play(self, spots):
        """A ledger of the gain over the bot's own play, with each of some `endgames` as a deal."""
        cdef Ledger ledger = Ledger()
        for spot in spots:
            self.enter(spot, ledger)
            ledger.close_deal()
        return ledger

    def enter(self, Hand spot not None, Ledger ledger not None):
        """Credits the gain in one endgame to the deal that a ledger has open."""
        self.check(spot)
        self.ledger = ledger
        with nogil:
            self.respond(&spot.state, spot.number)

    def choice(self, Hand spot not None):
        """Its action, which nothing but its view and the deal's number decides."""
        self.check(spot)
        self.solve(&spot.state, spot.number, True, False)
        return self.bench.decisions[0].chosen[self.lasts[0]]

    cdef int check(self, Hand spot) except -1:
        if spot.state.betting.actor < 0 or not is_endgame(&spot.state, 6):
            raise Stud8Error("an exact response needs a turn from sixth street, with two left")
        if spot.players != self.reader.arena.blank.setup.players or any(
            [None in spot.cards[seat] for seat in range(spot.players)]
        ):
            raise Stud8Error("an exact response needs a hand that was dealt at its table")
        return 0

    cdef int respond(self, const State *spot, uint64_t number) except -1 nogil:
        """With a network alone, the exploiter's view tells all that scoring needs."""
        cdef bint at_once = spot.setup.players == 2 and self.reader.arena.seating.networks[<int>BOT]
        self.solve(spot, number, True, at_once)
        if not at_once:
            self.solve(spot, number, False, True)
        self.credit()
        return 0

    cdef int solve(
        self, const State *spot, uint64_t number, bint chooses, bint scores
    ) except -1 nogil:
        cdef int seat = spot.betting.actor
        cdef Values values
        cdef State root
        self.chooses, self.scores, self.decisions = chooses, scores, 0
        self.rival = lowest(spot.betting.live & ~just(seat))
        self.reader.draws = self.draws if chooses else (self.draws + 3) // 4
        self.reader.begin(spot, number, not chooses)
        self.reader.read(spot, self.rival, &self.bench.ranges[0])
        self.copies = self.reader.copies_for(&self.bench.ranges[0])
        self.list_lasts(spot)
        copy_state(&root, spot)
        return self.walk(&root, &self.bench.ranges[0], -1, 0, &values)

    cdef void list_lasts(self, const State *spot) noexcept nogil:
        cdef Showdowns *showdowns = &self.bench.showdowns
        cdef int i, seat = spot.betting.actor
        self.has_last = spot.cards.dealt[seat] == 7
        self.last_count = 1 if self.has_last else self.reader.unseen_count
        for i in range(self.last_count):
            self.lasts[i] = spot.cards.of[seat][6] if self.has_last else self.reader.unseen[i]
            showdowns.highs[i] = high_value(spot.cards.held[seat] | card_mask(self.lasts[i]))
            showdowns.lows[i] = low_value(spot.cards.held[seat] | card_mask(self.lasts[i]))
        memset(showdowns, 0, <char *>showdowns.highs - <char *>showdowns)

    cdef int walk(self, State *s, Range *held, int parent, int way, Values *out) except -1 nogil:
        """It visits every node, even with an empty range, so that both walks number them alike."""
        cdef State child
        cdef Values values
        cdef int action, i
        if held.down == 2 and s.cards.dealt[self.rival] == 7:
            self.reader.deal_last(self.rival, held, held + 1, self.copies)
            held += 1
        memset(out, 0, sizeof(Values))
        if s.betting.actor == NOBODY:
            if held.size:
                self.settle(s, held, out)
            return 0
        if s.betting.actor != self.rival:
            return self.decide(s, held, parent, way, out)
        self.reader.ask(s, held)
        for action in range(4):
            if has(s.betting.legal, action):
                copy_state(&child, s)
                loop.act(&child, action)
                narrow(held, held + 1, action)
                self.walk(&child, held + 1, parent, way, &values)
                for i in range(52):
                    out.chance[i] += values.chance[i]
                    out.uncontested[i] += values.uncontested[i]
                    out.best[i] += values.best[i]
                    out.usual[i] += values.usual[i]
        return 0

    cdef int decide(self, State *s, Range *held, int parent, int way, Values *out) except -1 nogil:
        cdef int action, i, card, number = self.decisions
        cdef Decision *here = &self.bench.decisions[number]
        cdef Values *after
        cdef State child
        self.decisions += 1
        here.parent, here.way = parent, way
        copy_state(&here.state, s)
        memset(here.after, 0, sizeof(here.after))
        for action in range(4):
            if has(s.betting.legal, action):
                copy_state(&child, s)
                loop.act(&child, action)
                self.walk(&child, held, number, action, &here.after[action])
        if self.chooses:
            self.choose(here)
        memset(here.usual, 0, sizeof(here.usual))
        if self.scores and held.size:
            self.ask_usual(here)
            self.find_likeliest(here, held)
        for i in range(self.last_count):
            card = self.lasts[i]
            after = &here.after[here.chosen[card]]
            out.chance[card], out.best[card] = after.chance[card], after.best[card]
            out.uncontested[card] = after.uncontested[card]
            for action in range(4):
                out.usual[card] += here.usual[card][action] * here.after[action].usual[card]
        return 0

    cdef void choose(self, Decision *here) noexcept nogil:
        """It calls unless something is better. On sixth street all last cards go together."""
        cdef double[4] values
        cdef int first = 0, i, action, best
        cdef int together = 1 if here.state.betting.street == 7 else self.last_count
        cdef double margin = NEGLIGIBLE * here.state.setup.rules.big_bet
        while first < self.last_count:
            for action in range(4):
                values[action] = 0
                for i in range(first, first + together):
                    values[action] += here.after[action].best[self.lasts[i]]
            best = CALL
            for action in range(4):
                if has(here.state.betting.legal, action) and values[action] > values[best] + margin:
                    best = action
            for i in range(first, first + together):
                here.chosen[self.lasts[i]] = best
            first += together

    cdef int ask_usual(self, Decision *here) except -1 nogil:
        cdef Range *own = &self.bench.own
        cdef int row, action, card, seat = self.reader.seat
        cdef int copies = 1 if self.reader.is_exact(seat) else OWN_DRAWS // self.last_count or 1
        cdef const uint8_t *cards = here.state.cards.of[seat]
        own.size, own.down = copies * self.last_count, here.state.betting.street - 4
        for row in range(own.size):
            put(own, row, cards[0], cards[1], self.lasts[row // copies], 1)
        self.reader.ask(&here.state, own)
        for row in range(own.size):
            card = self.lasts[row // copies]
            for action in range(4):
                here.usual[card][action] += own.mixes[row][action] / copies
        return 0

    cdef void find_likeliest(self, Decision *here, const Range *held) noexcept nogil:
        cdef int i, row, card, top = heaviest(held, 0)
        for i in range(self.last_count):
            card = self.lasts[i]
            row = heaviest(held, card_mask(card)) if held.masks[top] & card_mask(card) else top
            memcpy(here.likeliest[card], held.cards[row], 3)

    cdef void settle(self, State *s, const Range *held, Values *out) noexcept nogil:
        """Holdings with the exploiter's last card are taken out of the weight of all."""
        cdef Showdowns *showdowns = &self.bench.showdowns
        cdef bint is_showdown = several(s.betting.live)
        cdef int row, i, card, group = 0, seat = self.reader.seat
        cdef double share = 1 if self.has_last else 1.0 / (self.last_count - held.down)
        cdef double[RESULTS] prizes
        cdef double *weights
        cdef double weight
        memset(showdowns.weights, 0, (showdowns.groups + 1) * sizeof(showdowns.weights[0]))
        for row in range(held.size):
            if is_showdown:
                group = self.group_of(s, held, row)
            weights, weight = showdowns.weights[group], held.weights[row]
            weights[<int>ALL] += weight
            for i in range(held.down):
                weights[held.cards[row][i]] += weight
        for i in range(RESULTS if is_showdown else 1):
            prizes[i] = prize(s, seat, self.rival, showdowns.hands[i])
        for group in range(showdowns.groups + 1 if is_showdown else 1):
            weights = showdowns.weights[group]
            for i in range(self.last_count if weights[<int>ALL] else 0):
                card = self.lasts[i]
                weight = share * (weights[<int>ALL] - weights[card])
                out.chance[card] += weight
                out.best[card] += weight * prizes[showdowns.results[group][i]]
        memcpy(out.usual, out.best, sizeof(ByCard))
        if s.betting.live == just(seat):
            memcpy(out.uncontested, out.chance, sizeof(ByCard))

    cdef inline int group_of(self, const State *s, const Range *held, int row) noexcept nogil:
        cdef const uint8_t *cards = held.cards[row]
        cdef uint16_t *known = &self.bench.showdowns.group_of[cards[2]][cards[1]][cards[0]]
        if not known[0]:
            known[0] = self.find_group(s, s.cards.boards[self.rival] | held.masks[row])
        return known[0]

    cdef int find_group(self, const State *s, uint64_t hand) noexcept nogil:
        cdef Showdowns *showdowns = &self.bench.showdowns
        cdef uint32_t high = high_value(hand), low = low_value(hand)
        cdef int i, result, high_place = 0, low_place = 0, seat = self.reader.seat
        cdef uint64_t own = s.cards.held[seat] & ~card_mask(s.cards.of[seat][6])
        for i in range(self.last_count):
            high_place += compared(showdowns.highs[i], high)
            low_place += compared(showdowns.lows[i], low)
        cdef uint16_t *group = &showdowns.group_at[high_place][low_place]
        if group[0]:
            return group[0]
        showdowns.groups += 1
        group[0] = showdowns.groups
        memset(showdowns.weights[group[0]], 0, sizeof(showdowns.weights[0]))
        for i in range(self.last_count):
            result = compared(showdowns.lows[i], low) if low or showdowns.lows[i] else 3
            result += 4 * compared(showdowns.highs[i], high)
            showdowns.results[group[0]][i] = result
            showdowns.hands[result][0] = own | card_mask(self.lasts[i])
            showdowns.hands[result][1] = hand
        return group[0]

    cdef void credit(self) noexcept nogil:
        """Goes down the response's own lines, in the order in which the walk met them."""
        cdef Decision *here
        cdef Decision *parent
        cdef int number, i, card, usual
        for number in range(self.decisions):
            here = &self.bench.decisions[number]
            parent = &self.bench.decisions[max(here.parent, 0)]
            for i in range(self.last_count):
                card = self.lasts[i]
                here.reached[card] = here.parent < 0 or (
                    parent.reached[card] and parent.chosen[card] == here.way
                )
                for usual in range(4 if here.reached[card] else 0):
                    if usual != here.chosen[card]:
                        self.credit_change(here, card, usual)

    cdef void credit_change(self, const Decision *here, int card, int usual) noexcept nogil:
        cdef int action = here.chosen[card], seat = self.reader.seat
        cdef int move = here.state.betting.move_count
        cdef int kind = kind_of(situation_of(&here.state), usual, action)
        cdef const Values *after = &here.after[action]
        cdef double often = here.usual[card][usual]
        cdef double gain = often * (after.usual[card] - here.after[usual].usual[card])
        cdef uint8_t[3] own = [here.state.cards.of[seat][0], here.state.cards.of[seat][1], card]
        cdef State example
        if often * after.chance[card] < NEGLIGIBLE:
            return
        gain /= here.state.setup.rules.big_bet
        self.ledger.credit(kind, gain, often * after.chance[card], often * after.uncontested[card])
        if self.ledger.wants(kind, gain):
            copy_state(&example, &here.state)
            suppose(&example, seat, own)
            suppose(&example, self.rival, here.likeliest[card])
            redeal(&example, &self.reader.stream)
            loop.act(&example, action)
            self.ledger.show(kind, gain, &example, move, self.reader.number)


cdef inline int compared(uint32_t own, uint32_t rival) noexcept nogil:
    """0 for a loss, 1 for a tie and 2 for a win."""
    return (own > rival) + (own >= rival)


cdef int heaviest(const Range *held, uint64_t without) noexcept nogil:
    cdef int row, found = 0
    cdef double most = 0
    for row in range(held.size):
        if held.weights[row] > most and not held.masks[row] & without:
            found, most = row, held.weights[row]
    return found


cdef double prize(State *s, int seat, int rival, const uint64_t *hands) noexcept nogil:
    """A seat's net at the end, as the rule book has it when the two hold these."""
    cdef uint64_t own = s.cards.held[seat], theirs = s.cards.held[rival]
    cdef Outcome outcome
    s.cards.held[seat], s.cards.held[rival] = hands[0], hands[1]
    pots.settle(s, &outcome)
    s.cards.held[seat], s.cards.held[rival] = own, theirs
    return pots.payoff(&outcome, seat)
