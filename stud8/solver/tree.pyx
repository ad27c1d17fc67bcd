"""The betting that is left in a hand, as the rule book plays it out with the down cards unknown."""

cimport cython
from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memset

from stud8.engine.base cimport HandBase, action_tuple
from stud8.engine.states cimport copy_state
from stud8.rules cimport dealing, pots, streets
from stud8.rules.state cimport (
    DOOR, NOBODY, UNKNOWN, Notes, Outcome, State, has, lowest, several, without_lowest,
)


@cython.final
cdef class Node(HandBase):
    """The public side of a hand, with every way for it to go on.

    At an end, `least` is each seat's net if it wins nothing at a showdown. If there is one,
    `prizes` gives each of the two seats what it adds to that, as [half][result] of pass.h.
    """

    cdef readonly tuple line
    cdef readonly dict children
    cdef readonly tuple least
    cdef readonly dict prizes

    @property
    def seat(self):
        """The actor, at a decision."""
        return self.state.betting.actor

    cdef int grow(self) except -1:
        cdef Node child
        self.children = {}
        for action in action_tuple(self.state.betting.legal):
            child = self.children[action] = Node.__new__(Node)
            child.rules, child.line = self.rules, (*self.line, action)
            copy_state(&child.state, &self.state)
            streets.act(&child.state, action)
            child.grow()
        return 0 if self.children else self.count_chips()

    cdef int count_chips(self) except -1:
        cdef Outcome outcome
        cdef int live = self.state.betting.live
        pots.settle(&self.state, &outcome)
        nets = [pots.payoff(&outcome, seat) for seat in range(self.state.setup.players)]
        self.prizes = {}
        for seat in self.live if several(live) else ():
            nets[seat] = least = net(&outcome, live, seat, 1, 1)
            tie, win = net(&outcome, live, seat, 2, 1), net(&outcome, live, seat, 3, 1)
            low_tie, low_win = net(&outcome, live, seat, 1, 2), net(&outcome, live, seat, 1, 3)
            self.prizes[seat] = (
                (0, tie - least, win - least, 0),
                (0, low_tie - least, low_win - least, net(&outcome, live, seat, 2, 0) - tie),
            )
        self.least = tuple(nets)
        return 0


cdef int64_t net(
    const Outcome *settled, int live, int seat, uint32_t high, uint32_t low
) noexcept nogil:
    """Splits the pots again, as if the rival's high and low were worth 2. A low of 0 is none."""
    cdef Outcome outcome = settled[0]
    cdef int number
    while live:
        outcome.highs[lowest(live)], outcome.lows[lowest(live)] = 2, 2 if low else 0
        live = without_lowest(live)
    outcome.highs[seat], outcome.lows[seat], outcome.won[seat] = high, low, 0
    for number in range(outcome.pot_count):
        pots.split_pot(&outcome, &outcome.pots[number])
    return pots.payoff(&outcome, seat)


def public_side(HandBase hand not None):
    """A root that has no children yet. It forgets all down cards, and how a record ended."""
    cdef Node root = Node.__new__(Node)
    cdef State *s = &root.state
    cdef int seat, position
    with cython.critical_section(hand):
        copy_state(s, &hand.state)
    root.rules, root.line, root.children = hand.rules, (), {}
    openers = s.notes.openers
    memset(&s.notes, 0, sizeof(Notes))
    s.notes.openers = openers
    for position in range(s.betting.street + 1, 8):
        s.notes.openers[position] = NOBODY
    if not s.cards.has_community:
        s.cards.planned_community = UNKNOWN
    for seat in range(s.setup.players):
        s.cards.held[seat] = 0
        for position in range(7):
            if not DOOR <= position < min(s.cards.dealt[seat], 6):
                s.cards.deck[seat][position] = UNKNOWN
            dealing.give(s, seat, position, s.cards.deck[seat][position])
        if has(s.betting.live, seat):
            dealing.give(s, seat, 6, s.cards.planned_community)
    return root


def grow(Node root not None):
    root.grow()
