"""What `Hand` and `View` have in common: a state, the checks on the way in, and its reports.

Without a GIL, the critical sections keep other threads from seeing half an action. With one, they
compile to nothing.
"""

cimport cython
from cpython.number cimport PyIndex_Check, PyNumber_Index
from libc.stdint cimport int64_t
from libc.string cimport memcpy, memset

from stud8.rules cimport betting, pots, showdown
from stud8.rules.state cimport (
    CALL, CAPPED, DOOR, FOLD, MUST_BRING_IN, NO_BIG_BET, NO_OPPONENT, NOBODY, NOT_REOPENED,
    NOTHING_OWED, TOO_SHORT, TOO_SHORT_FOR_BIG, UNKNOWN, UNPLANNED, Outcome, State,
    clockwise_from, has, several,
)

from stud8 import limits
from stud8.arguments import brief, integer
from stud8.cards.ranking import evaluate
from stud8.cards.text import DECK
from stud8.engine import display, events, inputs
from stud8.engine.results import Pot, ShowdownHand
from stud8.errors import IllegalActionError, Stud8Error
from stud8.rules.config import Action, Rules

cdef int64_t MAX_BET = limits.MAX_BET, MAX_STACK = limits.MAX_STACK
cdef int MAX_CAP = limits.MAX_CAP

cdef object ACTION = Action
cdef tuple ACTIONS = tuple(Action)
cdef tuple MEMBERS = tuple([tuple([i for i in range(8) if bits >> i & 1]) for bits in range(256)])
cdef tuple ACTION_SETS = tuple([tuple(map(Action, members)) for members in MEMBERS[:16]])
cdef tuple CARDS = DECK + (None,) * (256 - len(DECK))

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


cdef void copy_state(State *to, const State *source) noexcept nogil:
    """An assignment, less the unused end of the moves."""
    memcpy(to, source, <char *>&source.moves[source.move_count] - <char *>source)


cdef int load_table(State *s, rules, stacks) except -1:
    """Sets the rules and the stacks of a blank state."""
    cdef int seat
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules, not {type(rules).__name__}")
    s.rules.ante, s.rules.bring_in = rules.ante, rules.bring_in
    s.rules.small_bet, s.rules.big_bet, s.rules.cap = rules.small_bet, rules.big_bet, rules.cap
    s.rules.open_pair_big_bet, s.rules.open_fold = rules.open_pair_big_bet, rules.open_fold
    s.rules.best_board_shows_first = rules.first_to_show == "best_board"
    s.rules.half_bet_is_full = rules.short_all_in == "half_bet"
    # Rules checks itself, but Python can't make it truly frozen, and the C relies on these bounds.
    if not (
        s.rules.ante >= 0 < s.rules.bring_in < s.rules.small_bet <= s.rules.big_bet <= MAX_BET
        and 1 <= s.rules.cap <= MAX_CAP
    ):
        raise Stud8Error("the rules were changed after they were made")

    cdef tuple chips = tuple(stacks) if type(stacks) is list else inputs.by_seat("stacks", stacks)
    if not 2 <= len(chips) <= 8:
        raise Stud8Error(f"a hand has 2 to 8 players, not {len(chips)}")
    s.players = len(chips)
    for seat in range(s.players):
        stack = chips[seat]
        if type(stack) is not int or not 0 < stack < 1_000_000_000:
            stack = integer(f"the stack of seat {seat}", stack, 1, MAX_STACK)
        s.starting_stacks[seat] = stack
    for seat in range(8):
        s.record.openers[seat] = NOBODY
    s.planned_community = UNPLANNED
    return 0


cdef class HandBase:
    def __cinit__(self):
        self.state.actor = NOBODY

    cdef int set_table(self, rules, stacks) except -1:
        if self.rules is not None:
            raise Stud8Error(f"this {type(self).__name__} has been dealt already")
        self.rules = rules  # first, since reading the arguments can run any code
        return load_table(&self.state, rules, stacks)

    cdef int plan_cards(self, cards, community, int rest) except -1:
        """Lays out the given cards, and puts `rest` (UNKNOWN or UNPLANNED) in the other places."""
        cdef State *s = &self.state
        hands, shared = inputs.cards_by_seat(cards, community, s.players)
        memset(s.deck, rest, sizeof(s.deck))
        for seat, hand in enumerate(hands):
            for position, card in enumerate(hand):
                s.deck[seat][position] = UNKNOWN if card is None else card
        s.planned_community = rest if not shared else UNKNOWN if shared[0] is None else shared[0]
        return 0

    cdef int checked_action(self, action) except -1:
        cdef int code
        cdef State *s = &self.state
        if type(action) is not ACTION:
            if isinstance(action, bool) or not PyIndex_Check(action):
                raise TypeError(f"an action must be an Action, not {brief(action)}")
            action = PyNumber_Index(action)
            if not 0 <= action < len(ACTIONS):
                raise self._refused(f"{brief(action)} is no action")
        code = action
        if s.actor == NOBODY:
            raise IllegalActionError("the hand is over")
        if not (0 <= code < 4 and has(s.legal, code)):
            reason = REFUSALS.get(betting.refusal(s, code))
            raise self._refused(f"seat {s.actor} may not {ACTIONS[code].name}: {reason}")
        return code

    def _refused(self, reason):
        legal = ", ".join([action.name for action in ACTION_SETS[self.state.legal]])
        return IllegalActionError(f"{reason} (legal: {legal or 'none'})")

    cdef int play(self, action) except -1:
        betting.act(&self.state, self.checked_action(action))
        return 0

    cdef int checked_seat(self, seat) except -1:
        if type(seat) is int and 0 <= seat < self.state.players:
            return seat
        return integer("seat", seat, 0, self.state.players - 1)

    cdef int settled(self, Outcome *outcome) except -1:
        if self.state.actor != NOBODY or not self.state.live:
            raise Stud8Error("the hand is not over")
        pots.settle(&self.state, outcome)
        if outcome.undecided:
            raise Stud8Error("the showdown can't be decided: all the hands in a pot are unknown")
        if outcome.rake_unpaid:
            raise Stud8Error("the rake is more than the pot")
        return 0

    cdef tuple own_cards(self, int seat):
        """With the community card, if the player got it."""
        cdef State *s = &self.state
        cdef int count = s.dealt[seat], position
        if s.has_community and s.cards[seat][6] != UNKNOWN:
            count = 7
        return tuple([CARDS[s.cards[seat][position]] for position in range(count)])

    @property
    def players(self):
        """The number of seats dealt in."""
        return self.state.players

    @property
    @cython.critical_section
    def street(self):
        """3 to 7."""
        return self.state.street

    @property
    @cython.critical_section
    def actor(self):
        """The seat to act, or None once the hand is over."""
        cdef int actor = self.state.actor
        return None if actor == NOBODY else actor

    @property
    @cython.critical_section
    def is_over(self):
        """Whether the last decision has been made."""
        return self.state.actor == NOBODY

    @property
    @cython.critical_section
    def price(self):
        """The total that each player must match on this street."""
        return self.state.price

    @property
    @cython.critical_section
    def pot(self):
        """All the chips put in, this street's bets too. At the end, less any that went back."""
        cdef Outcome outcome
        cdef int64_t chips = self.state.pot
        cdef int seat
        if self.state.actor == NOBODY and self.state.live:
            pots.settle(&self.state, &outcome)
            for seat in range(self.state.players):
                chips -= outcome.returned[seat]
        return chips

    @property
    def starting_stacks(self):
        """Each seat's chips before the ante."""
        return tuple([self.state.starting_stacks[seat] for seat in range(self.state.players)])

    @property
    def stacks(self):
        """Each seat's chips behind. At the end, with the winnings."""
        with cython.critical_section(self):
            if self.state.actor != NOBODY:
                return tuple([self.state.stacks[seat] for seat in range(self.state.players)])
        return tuple([a + b for a, b in zip(self.starting_stacks, self.payoffs)])

    @cython.critical_section
    def _stacks_behind(self):
        return tuple([self.state.stacks[seat] for seat in range(self.state.players)])

    @property
    @cython.critical_section
    def bets(self):
        """What each seat has put in on this street."""
        return tuple([self.state.bets[seat] for seat in range(self.state.players)])

    @property
    @cython.critical_section
    def live(self):
        """The seats that haven't folded."""
        return MEMBERS[self.state.live]

    @property
    @cython.critical_section
    def boards(self):
        """Each seat's up cards in dealing order, folded players' too."""
        return tuple([self.own_cards(seat)[DOOR:6] for seat in range(self.state.players)])

    @property
    @cython.critical_section
    def community(self):
        """The community card, or None if there is none."""
        return CARDS[self.state.planned_community] if self.state.has_community else None

    @property
    @cython.critical_section
    def actions(self):
        """The actions so far, in order. `events` tells who took them."""
        return tuple([ACTIONS[self.state.moves[i].action] for i in range(self.state.move_count)])

    @cython.critical_section
    def cost(self, action):
        """The chips that a legal action would take from the player to act."""
        return betting.cost(&self.state, self.checked_action(action))

    @cython.critical_section
    def _decision(self, action):
        """A legal action in the game's words."""
        cdef int code = self.checked_action(action)
        cdef State *s = &self.state
        if code == FOLD:
            return "fold"
        if code == CALL:
            return "bring_in" if s.bring_in_due else "call" if s.to_call else "check"
        return "raise" if s.level else "complete" if s.price else "bet"

    @property
    @cython.critical_section
    def payoffs(self):
        """Net chips by seat. An error until the hand is over."""
        cdef Outcome outcome
        self.settled(&outcome)
        return tuple([pots.payoff(&outcome, seat) for seat in range(self.state.players)])

    @cython.critical_section
    def _returned(self):
        cdef Outcome outcome
        self.settled(&outcome)
        return tuple([outcome.returned[seat] for seat in range(self.state.players)])

    @property
    @cython.critical_section
    def pots(self):
        """Each `Pot`, the main pot first. Empty until the hand is over."""
        cdef Outcome outcome
        if self.state.actor != NOBODY:
            return ()
        self.settled(&outcome)
        return tuple([
            Pot(
                pot.amount,
                pot.rake,
                MEMBERS[pot.seats],
                {seat: pot.high_shares[seat] for seat in MEMBERS[pot.high_winners]},
                {seat: pot.low_shares[seat] for seat in MEMBERS[pot.low_winners]},
            )
            for pot in outcome.pots[:outcome.pot_count]
        ])

    @property
    def showdown(self):
        """Each `ShowdownHand`, in the order of showing. Empty if there was no showdown."""
        cdef State *s = &self.state
        cdef int seat, shown, waiting
        if not self.is_over or not several(s.live):
            return ()
        shown, seat, waiting = self._shown(), showdown.first_to_show(s), s.live
        hands = []
        while waiting:
            seat = clockwise_from(seat, waiting)
            waiting ^= 1 << seat
            cards = (*self.own_cards(seat), None)[:7]
            best = None if None in cards else evaluate(cards)
            hands.append(
                ShowdownHand(seat, has(shown, seat), cards, best and best.high, best and best.low)
            )
        return tuple(hands)

    @cython.critical_section
    def _shown(self):
        """The set of seats that showed, at the showdown or by choice."""
        cdef Outcome outcome
        if self.state.actor != NOBODY or not self.state.live:
            return 0
        pots.settle(&self.state, &outcome)
        return showdown.shown_seats(&self.state, &outcome)

    @cython.critical_section
    def _cards(self):
        """Each seat's own cards so far, without a community card."""
        cdef State *s = &self.state
        return tuple([self.own_cards(seat)[:s.dealt[seat]] for seat in range(s.players)])

    @property
    def events(self):
        """Each `Event` so far, from the antes on."""
        return events.retrace(self)

    @cython.critical_section
    def _rewound(self):
        """A spot with the same cards, at the first decision."""
        cdef HandBase start = HandBase()
        if not self.state.live:
            raise Stud8Error("no hand was dealt")
        start.rules = self.rules
        copy_state(&start.state, &self.state)
        betting.begin(&start.state)
        return start

    def _step(self, action):
        self.play(action)

    def __str__(self):
        return display.table(self)

    cdef tuple stored(self):
        """What it takes to play the hand again, as plain data that outlives the struct's layout."""
        cdef State *s = &self.state
        return (
            inputs.FORMAT,
            self.rules,
            self.starting_stacks,
            (<char *>s.deck)[:7 * s.players] + bytes([s.planned_community]),
            bytes(self.actions),
            (tuple(s.record.openers), tuple(s.record.rake), s.record.mucked, s.record.shown),
        )

    cdef int restore(self, stored) except -1:
        cdef State *s = &self.state
        cdef bytes deck
        rules, stacks, deck, actions, record = inputs.checked_storage(stored)
        self.set_table(rules, stacks)
        memcpy(s.deck, <char *>deck, 7 * s.players)
        s.planned_community = deck[7 * s.players]
        openers, rake, s.record.mucked, s.record.shown = record
        s.record.openers = openers
        s.record.rake = rake
        betting.begin(s)
        for action in actions:
            self.play(action)
        return 0
