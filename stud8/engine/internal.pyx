"""What the other layers may ask of a hand or a view, beyond their public members."""

cimport cython
from libc.string cimport memset

from stud8.engine.base cimport HandBase, action_code, refusal_reason
from stud8.engine.hand cimport Hand
from stud8.engine.reports cimport card_tuple, decision_word, seat_tuple
from stud8.engine.states cimport NEVER, copy_state, replay
from stud8.rules cimport pots, showdown
from stud8.rules.state cimport NOBODY, UNKNOWN, Outcome, State, just

from stud8.arguments import integer
from stud8.engine.inputs import by_seat, checked_odd_chips
from stud8.errors import Stud8Error
from stud8.limits import MAX_STACK


def dealt_cards(HandBase hand not None):
    """Each seat's own cards so far, with None for a hidden one, and without a community card."""
    cdef const State *s = &hand.state
    with cython.critical_section(hand):
        return tuple([card_tuple(s, i, 0, s.cards.dealt[i]) for i in range(s.setup.players)])


def stacks_behind(HandBase hand not None):
    """Each seat's chips, without the winnings."""
    with cython.critical_section(hand):
        return hand.by_seat(hand.state.betting.stacks)


def returned_bets(HandBase hand not None):
    """By seat, the chips that went back uncalled. An error until the hand has a result."""
    cdef Outcome outcome
    with cython.critical_section(hand):
        hand.settled(&outcome)
    return hand.by_seat(outcome.returned)


def pots_so_far(HandBase hand not None):
    """Each pot as (chips, the seats that can win it), with this street's bets, even if uncalled."""
    cdef Outcome outcome
    cdef const State *s = &hand.state
    cdef int seat, number
    cdef dict formed = {}
    with cython.critical_section(hand):
        for seat in range(8):
            outcome.paid[seat] = s.setup.starting_stacks[seat] - s.betting.stacks[seat]
        pots.build_pots(s, &outcome)
        for number in range(outcome.pot_count):  # whoever has chips can still match any of them
            seats = seat_tuple(outcome.pots[number].seats | s.betting.active)
            formed[seats] = formed.get(seats, 0) + outcome.pots[number].amount
    return [(chips, seats) for seats, chips in formed.items()]


def shown_seats(HandBase hand not None):
    """Those who showed, at the showdown or by choice."""
    cdef Outcome outcome
    with cython.critical_section(hand):
        if hand.state.betting.actor != NOBODY or not hand.state.betting.live:
            return ()
        pots.settle(&hand.state, &outcome)
        return seat_tuple(showdown.shown_seats(&hand.state, &outcome))


def recorded_exceptions(HandBase hand not None):
    """The `forfeited` and the `odd_chips` that `recorded_hand` was given."""
    cdef const State *s = &hand.state
    odd_chips = tuple([s.notes.odd_chips[seat] for seat in range(s.setup.players)])
    return seat_tuple(s.notes.forfeited), odd_chips


def decision(HandBase hand not None, action):
    """A legal action in the game's words, as in `Event.kind`."""
    with cython.critical_section(hand):
        return decision_word(&hand.state, hand.checked_action(action))


def refusal(HandBase hand not None, action):
    """Why the player to act may not take an action, or None if he may."""
    with cython.critical_section(hand):
        return refusal_reason(&hand.state, action_code(action))


def rewound(HandBase hand not None, moves=0):
    """A `Hand` as this one was after so many moves. Of a view, the hidden cards are unknown."""
    cdef Hand earlier = Hand.__new__(Hand)
    cdef const State *s = &hand.state
    with cython.critical_section(hand):
        if not s.betting.live:
            raise Stud8Error("no hand was dealt")
        copy_state(&earlier.state, s)
        earlier.state.notes.shown = 0
        moves = integer("moves", moves, 0, s.betting.move_count)
        replay(&earlier.state, s.betting.moves, moves, NEVER)
    earlier.rules = hand.rules
    if isinstance(hand, Hand):
        earlier.seed, earlier.number = (<Hand>hand).seed, (<Hand>hand).number
    return earlier


def as_hand(HandBase hand not None):
    """The same as a `Hand`, in which hidden cards and those to come are unknown."""
    cdef Hand known = Hand.__new__(Hand)
    cdef State *s = &known.state
    cdef int seat
    with cython.critical_section(hand):
        copy_state(s, &hand.state)
    for seat in range(s.setup.players):
        memset(&s.cards.deck[seat][0] + s.cards.dealt[seat], UNKNOWN, 7 - s.cards.dealt[seat])
    if not s.cards.has_community:
        s.cards.planned_community = UNKNOWN
    known.rules = hand.rules
    return known if s.betting.actor >= NOBODY else rewound(known, s.betting.move_count)


def recorded_hand(
    rules, stacks, cards, *, community=None, actions=(), rake=(), openers=None, mucked=(),
    forfeited=(), odd_chips=(),
):
    """A hand from a history, after `actions`. Every card that isn't given stays unknown.

    `rake` is the chips taken from each pot, the main pot first; any stands in place of the rules'
    own. `openers` maps a street to the seat that acted first, which stands where unknown up cards
    could explain it. `mucked` is the seats that gave up at the showdown, which decides a pot that
    lies between unknown hands; those in `forfeited` lose even with known cards. `odd_chips`, by
    seat and adding up to 0, moves chips among the winners of the first pot that they all share.
    """
    cdef Hand hand = Hand.__new__(Hand)
    cdef State *s = &hand.state
    hand.set_table(rules, stacks)
    hand.plan_cards(cards, community, UNKNOWN)
    for pot, chips in enumerate(by_seat("rake", rake)):
        s.notes.rake[pot] = integer("the rake", chips, 0, MAX_STACK)
    for street, seat in (openers or {}).items():
        s.notes.openers[integer("a street", street, 3, 7)] = hand.checked_seat(seat)
    for seat in mucked:
        s.notes.mucked |= just(hand.checked_seat(seat))
    for seat in forfeited:
        s.notes.forfeited |= just(hand.checked_seat(seat))
    if odd_chips:
        s.notes.odd_chips = checked_odd_chips(odd_chips, s.setup.players)
    hand.replay_actions(actions, NEVER)
    return hand
