"""A state as Python objects. A hand stores only its actions, and plays them to find its events."""

cimport cython
from cpython.object cimport PyObject, PyTypeObject
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.stdint cimport int64_t

from stud8.cards.ranking cimport evaluation_of
from stud8.engine.states cimport NEVER, copy_state, replay
from stud8.rules cimport betting, pots, showdown, streets
from stud8.rules.state cimport (
    CALL, FOLD, NOBODY, UNKNOWN, Outcome, SettledPot, State, clockwise_from, count, has, just,
    several,
)

from stud8.cards.text import DECK
from stud8.engine.results import Event, Pot, ShowdownHand
from stud8.rules.config import Action


cdef extern from "structmember.h":
    ctypedef struct PyMemberDef:
        Py_ssize_t offset

    ctypedef struct PyMemberDescrObject:
        PyMemberDef *d_member

    object PyType_GenericAlloc(PyTypeObject *kind, Py_ssize_t items)


cdef tuple ACTIONS = tuple(Action)
cdef tuple MEMBERS = tuple([tuple([i for i in range(8) if bits >> i & 1]) for bits in range(256)])
cdef tuple CARDS = DECK + (None,) * (256 - len(DECK))
cdef tuple ALONE = tuple([(card,) for card in CARDS])


@cython.final
@cython.internal
cdef class Maker:
    """Makes a frozen dataclass by filling its slots, ten times as fast as its constructor does."""

    cdef type kind
    cdef Py_ssize_t[10] offsets

    def __cinit__(self, type kind):
        for i, name in enumerate(kind.__match_args__):
            slot = getattr(kind, name)
            self.offsets[i] = (<PyMemberDescrObject *>slot).d_member.offset
        self.kind = kind

    cdef inline blank(self):
        return PyType_GenericAlloc(<PyTypeObject *>self.kind, 0)

    cdef inline void fill(self, made, int field, value) noexcept:
        Py_INCREF(value)
        (<PyObject **>(<char *><PyObject *>made + self.offsets[field]))[0] = <PyObject *>value

    cdef make(self, tuple values):
        cdef int field
        made = self.blank()
        for field in range(len(values)):
            self.fill(made, field, values[field])
        return made


cdef Maker EVENTS = Maker(Event), POTS = Maker(Pot), SHOWDOWN_HANDS = Maker(ShowdownHand)


cdef event(
    kind, int street, seat, int64_t amount=0, tuple cards=(), int64_t total=0, action=None,
    bint all_in=False, pot=None, half=None,
):
    made = EVENTS.blank()
    EVENTS.fill(made, 0, kind)
    EVENTS.fill(made, 1, street)
    EVENTS.fill(made, 2, seat)
    EVENTS.fill(made, 3, amount)
    EVENTS.fill(made, 4, total)
    EVENTS.fill(made, 5, action)
    EVENTS.fill(made, 6, all_in)
    EVENTS.fill(made, 7, cards)
    EVENTS.fill(made, 8, pot)
    EVENTS.fill(made, 9, half)
    return made


cdef tuple seat_tuple(int seats):
    return MEMBERS[seats]


@cython.boundscheck(False)
cdef tuple card_tuple(const State *s, int seat, int start, int stop):
    cdef tuple cards = PyTuple_New(max(stop - start, 0))
    cdef int position
    for position in range(start, stop):
        card = CARDS[s.cards.of[seat][position]]
        Py_INCREF(card)
        PyTuple_SET_ITEM(cards, position - start, card)
    return cards


cdef tuple cards_held(const State *s, int seat):
    """With the community card, if the player got it."""
    cdef bint shares = s.cards.has_community and s.cards.of[seat][6] != UNKNOWN
    return card_tuple(s, seat, 0, 7 if shares else s.cards.dealt[seat])


cdef str decision_word(const State *s, int action):
    """A legal action in the game's words."""
    if action == FOLD:
        return "fold"
    if action == CALL:
        return "bring_in" if s.betting.bring_in_due else "call" if s.betting.to_call else "check"
    return "raise" if s.betting.level else "complete" if s.betting.price else "bet"


cdef tuple list_pots(const Outcome *outcome):
    cdef const SettledPot *pot
    cdef list made = []
    for number in range(outcome.pot_count):
        pot = &outcome.pots[number]
        high = {seat: pot.high_shares[seat] for seat in MEMBERS[pot.high_winners]}
        low = {seat: pot.low_shares[seat] for seat in MEMBERS[pot.low_winners]}
        made.append(POTS.make((pot.amount, pot.rake, MEMBERS[pot.seats], high, low)))
    return tuple(made)


cdef list showing_order(const State *s):
    cdef list seats = []
    cdef int seat = showdown.first_to_show(s)
    cdef int waiting = s.betting.live if several(s.betting.live) else 0
    while waiting:
        seat = clockwise_from(seat, waiting)
        waiting ^= just(seat)
        seats.append(seat)
    return seats


cdef tuple list_showdown(const State *s):
    cdef Outcome outcome
    cdef list hands = []
    cdef int seat, shown
    if s.betting.actor != NOBODY or not s.betting.live:
        return ()
    pots.settle(s, &outcome)
    shown = showdown.shown_seats(s, &outcome)
    for seat in showing_order(s):
        cards, high, low = card_tuple(s, seat, 0, 7), None, None
        if count(s.cards.held[seat]) == 7:
            best = evaluation_of(s.cards.held[seat])
            high, low = best.high, best.low
        hands.append(SHOWDOWN_HANDS.make((seat, has(shown, seat), cards, high, low)))
    return tuple(hands)


cdef tuple list_events(const State *end):
    cdef State s
    cdef list events = []
    cdef int i, seat, action, street
    cdef int64_t chips
    copy_state(&s, end)
    replay(&s, NULL, 0, NEVER)
    for seat in range(s.setup.players):
        chips = s.setup.starting_stacks[seat] - s.betting.stacks[seat]
        if chips:
            events.append(event("ante", 3, seat, chips, (), 0, None, not s.betting.stacks[seat]))
    add_deals(events, end, s.betting.live, 3, s.betting.street)
    for i in range(end.betting.move_count):
        seat, street, action = s.betting.actor, s.betting.street, end.betting.moves[i].action
        chips = betting.cost(&s.betting, &s.setup.rules, action)
        events.append(event(
            decision_word(&s, action), street, seat, chips, (), s.betting.bets[seat] + chips,
            ACTIONS[action], chips == s.betting.stacks[seat],
        ))
        streets.act(&s, action)
        add_deals(events, end, s.betting.live, street + 1, s.betting.street)
    if end.betting.actor == NOBODY:
        add_ending(events, end)
    return tuple(events)


cdef int add_deals(list events, const State *end, int live, int first, int last) except -1:
    """Of the streets from `first` to `last`, as far as they have been dealt."""
    cdef int street, seat
    for street in range(first, last + 1):
        if street == 7 and end.cards.has_community:
            events.append(event("community", 7, None, 0, ALONE[end.cards.planned_community]))
            continue
        for seat in range(end.setup.players):
            if street == 3 and end.cards.dealt[seat]:
                cards = card_tuple(end, seat, 0, min(end.cards.dealt[seat], 3))
                events.append(event("deal", 3, seat, 0, cards))
            elif has(live, seat) and end.cards.dealt[seat] >= street:
                events.append(event("deal", street, seat, 0, ALONE[end.cards.of[seat][street - 1]]))
    return 0


cdef int add_ending(list events, const State *s) except -1:
    cdef Outcome outcome
    cdef const SettledPot *pot
    cdef int seat, number, shown, street = s.betting.street
    pots.settle(s, &outcome)
    if outcome.undecided or outcome.rake_unpaid:
        return 0
    for seat in range(s.setup.players):
        if outcome.returned[seat]:
            events.append(event("return", street, seat, outcome.returned[seat]))
    shown, order = showdown.shown_seats(s, &outcome), showing_order(s)
    order += MEMBERS[shown & ~s.betting.live if order else shown]
    for seat in order:
        if has(shown, seat):
            cards = card_tuple(s, seat, 0, s.cards.dealt[seat])
            events.append(event("show", street, seat, 0, cards))
        else:
            events.append(event("muck", street, seat))
    for number in range(outcome.pot_count):
        pot = &outcome.pots[number]
        if pot.rake:
            events.append(event("rake", street, None, pot.rake, (), 0, None, False, number))
        half = "high" if pot.low_winners else None
        for seat in MEMBERS[pot.high_winners]:
            events.append(win(street, seat, pot.high_shares[seat], number, half))
        for seat in MEMBERS[pot.low_winners]:
            events.append(win(street, seat, pot.low_shares[seat], number, "low"))
    return 0


cdef inline win(int street, int seat, int64_t chips, int pot, half):
    return event("win", street, seat, chips, (), 0, None, False, pot, half)
