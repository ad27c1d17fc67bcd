"""What `Hand` and `View` have in common: a state, the checks on the way in, and its reports.

Without a GIL, the critical sections keep other threads from seeing half an action. With one, they
compile to nothing.
"""

cimport cython
from cpython.number cimport PyIndex_Check, PyNumber_Index
from libc.stdint cimport INT64_MAX, int64_t
from libc.string cimport memcpy, memset
from libstud8 cimport STUD8_MAX_MOVES, stud8_move

from stud8.engine cimport reports
from stud8.engine.states cimport ANY_SEAT, NEVER, replay
from stud8.rules cimport betting, dealing, pots
from stud8.rules.state cimport (
    CAPPED, DEALER, DOOR, MILLION, MUST_BRING_IN, NO_BIG_BET, NO_OPPONENT, NOBODY, NOT_REOPENED,
    NOTHING_OWED, TOO_SHORT, TOO_SHORT_FOR_BIG, UNKNOWN, UNPLANNED, HouseRules, Notes, Outcome,
    State, has,
)

from itertools import islice

from stud8 import limits
from stud8.arguments import brief, integer
from stud8.cards.text import DECK
from stud8.engine import inputs, storage
from stud8.errors import IllegalActionError, Stud8Error
from stud8.rules.config import Action, Rules

cdef int64_t MAX_BET = limits.MAX_BET, MAX_STACK = limits.MAX_STACK
cdef int MAX_CAP = limits.MAX_CAP

cdef enum:
    NO_ACTION = 4

cdef object ACTION = Action
cdef tuple ACTIONS = tuple(Action)
cdef tuple ACTION_SETS = tuple([tuple(map(Action, reports.seat_tuple(i))) for i in range(16)])
cdef tuple MOVES = tuple([(i >> 5, i >> 2 & 7, ACTIONS[i & 3]) for i in range(256)])

REFUSALS = {
    MUST_BRING_IN: "the bring-in must be posted or completed",
    NOTHING_OWED: "nothing is owed, and these rules have no open fold",
    TOO_SHORT: "the stack doesn't reach past the price",
    CAPPED: "the betting is capped",
    NO_OPPONENT: "every other player is all-in",
    NOT_REOPENED: "a short all-in doesn't reopen the betting",
    NO_BIG_BET: "the big bet needs open_pair_big_bet and an open pair on fourth street, and is "
    "made only once",
    TOO_SHORT_FOR_BIG: "the stack doesn't reach past the small raise",
}


cdef tuple action_tuple(int actions):
    return ACTION_SETS[actions]


cdef int action_code(action) except -1:
    """NO_ACTION for an integer that is none."""
    if type(action) is not ACTION:
        if isinstance(action, bool) or not PyIndex_Check(action):
            raise TypeError(f"an action must be an Action, not {brief(action)}")
        action = PyNumber_Index(action)
        if not 0 <= action < len(ACTIONS):
            return NO_ACTION
    cdef int code = action
    return code if 0 <= code < NO_ACTION else NO_ACTION


cdef str refusal_reason(const State *s, int action):
    if s.betting.actor < 0:
        return "the hand is over" if s.betting.actor == NOBODY else "cards are still to be dealt"
    if action == NO_ACTION:
        return "it is no action"
    return REFUSALS.get(betting.refusal(&s.betting, &s.setup.rules, action))


cdef int load_rules(HouseRules *house, rules) except -1:
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules, not {type(rules).__name__}")
    house.ante, house.bring_in = rules.ante, rules.bring_in
    house.small_bet, house.big_bet, house.cap = rules.small_bet, rules.big_bet, rules.cap
    house.open_pair_big_bet, house.open_fold = rules.open_pair_big_bet, rules.open_fold
    house.best_board_shows_first = rules.first_to_show == "best_board"
    house.half_bet_is_full = rules.short_all_in == "half_bet"
    house.rake_per_million, house.rake_from_street, house.rake_cap = 0, 3, INT64_MAX
    if (rake := rules.rake) is not None:
        house.rake_per_million = <int>(<double>rake.percent * (MILLION // 100) + 0.5)
        house.rake_from_street = rake.from_street
        if rake.cap is not None:
            house.rake_cap = rake.cap
    # Rules checks itself, but Python can't make it truly frozen, and the C relies on these bounds.
    if not (
        house.ante >= 0 < house.bring_in < house.small_bet <= house.big_bet <= MAX_BET
        and 1 <= house.cap <= MAX_CAP
        and house.rake_cap >= 0 <= house.rake_per_million <= MILLION
    ):
        raise Stud8Error("the rules were changed after they were made")
    return 0


cdef int load_table(State *s, rules, stacks) except -1:
    """Sets the rules and the stacks of a blank state."""
    cdef int seat
    load_rules(&s.setup.rules, rules)
    cdef tuple chips = tuple(stacks) if type(stacks) is list else inputs.by_seat("stacks", stacks)
    if not 2 <= len(chips) <= 8:
        raise Stud8Error(f"a hand has 2 to 8 players, not {len(chips)}")
    s.setup.players = len(chips)
    for seat in range(s.setup.players):
        stack = chips[seat]
        if type(stack) is not int or not 0 < stack < 1_000_000_000:
            stack = integer(f"the stack of seat {seat}", stack, 1, MAX_STACK)
        s.setup.starting_stacks[seat] = stack
    for seat in range(8):
        s.notes.openers[seat] = NOBODY
    s.cards.planned_community = UNPLANNED
    return 0


cdef str refused(const State *s, action):
    cdef int code = action_code(action)
    legal = ", ".join([each.name for each in ACTION_SETS[s.betting.legal]]) or "none"
    if code == NO_ACTION:
        return f"{brief(int(action))} is no action (legal: {legal})"
    reason = refusal_reason(s, code)
    if s.betting.actor < 0:
        return reason
    return f"seat {s.betting.actor} may not {ACTIONS[code].name}: {reason} (legal: {legal})"


cdef class HandBase:
    def __cinit__(self):
        self.state.betting.actor = NOBODY

    cdef int set_table(self, rules, stacks) except -1:
        if self.rules is not None:
            raise Stud8Error(f"this {type(self).__name__} has been dealt already")
        self.rules = rules  # first, since reading the arguments can run any code
        return load_table(&self.state, rules, stacks)

    cdef int plan_cards(self, cards, community, int rest) except -1:
        """Lays out the given cards, and puts `rest` (UNKNOWN or UNPLANNED) in the other places."""
        cdef State *s = &self.state
        hands, shared = inputs.cards_by_seat(cards, community, s.setup.players)
        memset(s.cards.deck, rest, sizeof(s.cards.deck))
        for seat, hand in enumerate(hands):
            for position, card in enumerate(hand):
                s.cards.deck[seat][position] = UNKNOWN if card is None else card
        s.cards.planned_community = rest
        for card in shared:
            s.cards.planned_community = UNKNOWN if card is None else card
        return 0

    cdef int replay_actions(self, actions, int halt) except -1:
        """Starts the hand and plays them, or says which is refused and why."""
        cdef stud8_move[STUD8_MAX_MOVES + 1] moves
        cdef list listed = list(islice(actions, STUD8_MAX_MOVES + 1))
        cdef int i, done
        for i in range(len(listed)):
            moves[i].seat, moves[i].action = ANY_SEAT, action_code(listed[i])
        done = replay(&self.state, moves, len(listed), halt)
        if done < len(listed):
            raise IllegalActionError(f"action {done}: {refused(&self.state, listed[done])}")
        return 0

    cdef int checked_action(self, action) except -1:
        cdef int code = action_code(action)
        if not has(self.state.betting.legal, code):
            raise IllegalActionError(refused(&self.state, action))
        return code

    cdef int checked_seat(self, seat) except -1:
        if type(seat) is int and 0 <= seat < self.state.setup.players:
            return seat
        return integer("seat", seat, 0, self.state.setup.players - 1)

    cdef int settled(self, Outcome *outcome) except -1:
        if self.state.betting.actor != NOBODY or not self.state.betting.live:
            raise Stud8Error("the hand is not over")
        pots.settle(&self.state, outcome)
        if outcome.undecided:
            cause = "all the hands in a pot are unknown"
            if self.state.notes.awaited:
                seat = reports.seat_tuple(self.state.notes.awaited)[0]
                cause = f"seat {seat} is in it, and its cards are unknown"
            raise Stud8Error(f"the showdown can't be decided: {cause}")
        if outcome.rake_unpaid:
            raise Stud8Error("the rake is more than the pot")
        return 0

    cdef tuple by_seat(self, const int64_t *chips):
        return tuple([chips[seat] for seat in range(self.state.setup.players)])

    @property
    def players(self):
        """The number of seats dealt in."""
        return self.state.setup.players

    @property
    @cython.critical_section
    def street(self):
        """3 to 7."""
        return self.state.betting.street

    @property
    @cython.critical_section
    def actor(self):
        """The seat to act, or None once the hand is over or while cards are due."""
        cdef int actor = self.state.betting.actor
        return None if actor < 0 else actor

    @property
    @cython.critical_section
    def is_over(self):
        """Whether the last decision has been made."""
        return self.state.betting.actor == NOBODY

    @property
    @cython.critical_section
    def price(self):
        """The total that each player must match on this street."""
        return self.state.betting.price

    @property
    @cython.critical_section
    def pot(self):
        """All the chips put in, this street's bets too. At the end, less any that went back."""
        cdef Outcome outcome
        cdef int64_t chips = self.state.betting.pot
        cdef int seat
        if self.state.betting.actor == NOBODY and self.state.betting.live:
            pots.settle(&self.state, &outcome)
            for seat in range(self.state.setup.players):
                chips -= outcome.returned[seat]
        return chips

    @property
    def starting_stacks(self):
        """Each seat's chips before the ante."""
        return self.by_seat(self.state.setup.starting_stacks)

    @property
    def stacks(self):
        """Each seat's chips behind. At the end, with the winnings."""
        with cython.critical_section(self):
            if self.state.betting.actor != NOBODY:
                return self.by_seat(self.state.betting.stacks)
        return tuple([a + b for a, b in zip(self.starting_stacks, self.payoffs)])

    @property
    @cython.critical_section
    def bets(self):
        """What each seat has put in on this street."""
        return self.by_seat(self.state.betting.bets)

    @property
    @cython.critical_section
    def live(self):
        """The seats that haven't folded."""
        return reports.seat_tuple(self.state.betting.live)

    @property
    @cython.critical_section
    def boards(self):
        """Each seat's up cards in dealing order, folded players' too."""
        cdef const State *s = &self.state
        cdef int seat
        return tuple([
            reports.card_tuple(s, seat, DOOR, min(s.cards.dealt[seat], 6))
            for seat in range(s.setup.players)
        ])

    @property
    @cython.critical_section
    def community(self):
        """The community card, or None if there is none."""
        cdef int card = self.state.cards.planned_community
        return DECK[card] if self.state.cards.has_community and card != UNKNOWN else None

    @property
    @cython.critical_section
    def actions(self):
        """The actions so far, in order. `moves` tells who took them."""
        cdef const stud8_move *moves = self.state.betting.moves
        return tuple([ACTIONS[move.action] for move in moves[:self.state.betting.move_count]])

    @property
    @cython.critical_section
    def moves(self):
        """The actions so far, each as (street, seat, action)."""
        cdef const stud8_move *moves = self.state.betting.moves
        return tuple([
            MOVES[move.street << 5 | move.seat << 2 | move.action]
            for move in moves[:self.state.betting.move_count]
        ])

    @cython.critical_section
    def cost(self, action):
        """The chips that a legal action would take from the player to act."""
        cdef int code = self.checked_action(action)
        return betting.cost(&self.state.betting, &self.state.setup.rules, code)

    @property
    @cython.critical_section
    def payoffs(self):
        """Net chips by seat. An error until the hand is over."""
        cdef Outcome outcome
        self.settled(&outcome)
        return tuple([pots.payoff(&outcome, seat) for seat in range(self.state.setup.players)])

    @property
    @cython.critical_section
    def pots(self):
        """Each `Pot`, the main pot first. Empty until the hand is over."""
        cdef Outcome outcome
        if self.state.betting.actor != NOBODY:
            return ()
        self.settled(&outcome)
        return reports.list_pots(&outcome)

    @property
    @cython.critical_section
    def showdown(self):
        """Each `ShowdownHand`, in the order of showing. Empty if there was no showdown."""
        return reports.list_showdown(&self.state)

    @property
    @cython.critical_section
    def events(self):
        """Each `Event` so far, from the antes on."""
        if not self.state.betting.live:
            raise Stud8Error("no hand was dealt")
        return reports.list_events(&self.state)

    def __str__(self):
        from stud8.engine.display import table  # which imports this module

        return table(self)

    cdef tuple stored(self):
        """What it takes to play the hand again, as plain data. storage.py has the format."""
        cdef const State *s = &self.state
        cdef Notes *notes = &self.state.notes
        cdef int players = s.setup.players
        dealt = bytes([s.cards.dealt[seat] for seat in range(players)])
        return (
            storage.FORMAT,
            self.rules,
            self.starting_stacks,
            (<char *>s.cards.deck)[:7 * players] + bytes([s.cards.planned_community]),
            bytes(self.actions),
            (
                tuple([notes.openers[street] for street in range(8)]),
                tuple([chips for chips in notes.rake[:8]]),
                notes.mucked, notes.shown, notes.forfeited, notes.awaited,
                tuple([chips for chips in notes.odd_chips[:players]]),
            ),
            (s.betting.street, dealt) if s.betting.actor == DEALER else None,
        )

    cdef int restore(self, stored) except -1:
        cdef State *s = &self.state
        cdef Notes *notes = &s.notes
        cdef bytes deck
        cdef int seat, position
        rules, stacks, deck, actions, noted, halt = storage.checked_storage(stored)
        self.set_table(rules, stacks)
        memcpy(s.cards.deck, <char *>deck, 7 * s.setup.players)
        s.cards.planned_community = deck[7 * s.setup.players]
        openers, rake, notes.mucked, notes.shown, notes.forfeited, notes.awaited, odd = noted
        for seat in range(8):
            notes.openers[seat], notes.rake[seat] = openers[seat], rake[seat]
            notes.odd_chips[seat] = odd[seat]
        self.replay_actions(actions, halt[0] if halt else NEVER)
        if not halt:
            return 0
        if s.betting.actor != DEALER:
            raise storage.damaged()
        for seat in range(s.setup.players):
            if has(s.betting.live, seat):
                for position in range(s.cards.dealt[seat], min(halt[1][seat], s.betting.street)):
                    dealing.deal_to(s, seat, position)
        return 0
