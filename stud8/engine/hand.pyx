"""One hand, from the antes to the payout."""

cimport cython
from libc.stdint cimport uint64_t

from stud8.engine cimport loop
from stud8.engine.base cimport HandBase, action_tuple
from stud8.engine.deck cimport plan_deal, plan_rest
from stud8.engine.mixes cimport draw
from stud8.engine.reports cimport card_tuple
from stud8.engine.states cimport copy_state
from stud8.engine.view cimport View, view_of
from stud8.rng cimport RNG_FOR_BOTS, RNG_FOR_DEALS, rng_next, rng_open, rng_peek, rng_stream
from stud8.rules cimport streets
from stud8.rules.state cimport DEALER, NOBODY, UNPLANNED, State, just

import stud8
from stud8.arguments import integer, seed_or_entropy
from stud8.engine import storage
from stud8.engine.probabilities import checked_probabilities, is_mix
from stud8.errors import Stud8Error
from stud8.limits import MAX_HANDS, MAX_SEED
from stud8.rules.config import Action

cdef object ACTION = Action


cdef Hand hand_of(const State *s, rules, uint64_t seed, uint64_t number):
    cdef Hand hand = Hand.__new__(Hand)
    hand.rules, hand.seed, hand.number = rules, seed, number
    copy_state(&hand.state, s)
    return hand


cdef uint64_t random_word(Hand hand) noexcept:
    """For the decision at hand, as a match has it."""
    return rng_peek(rng_open(hand.seed, RNG_FOR_BOTS, hand.number), hand.state.betting.move_count)


cdef int drawn_from(probabilities, Hand hand) except -1:
    cdef double[4] mix
    if not hand.state.betting.legal:
        return hand.checked_action(0)  # which says why nobody may act
    mix = checked_probabilities(probabilities, hand.legal_actions)
    return draw(mix, random_word(hand))


cdef inline bint is_small(value):
    """Whether a value is plainly within bounds, which spares most calls the full check."""
    return type(value) is int and 0 <= value < 1_000_000_000


@cython.final
cdef class Hand(HandBase):
    """Hand(rules, stacks, *, seed=None, number=0, cards=None, community=None)\n--\n
    One hand of Seven Card Stud Hi/Lo, with a seat for each of the `stacks`.

    The cards are those of hand `number` of `seed`, or of fresh entropy if there is no seed. `cards`
    fixes the first cards of each seat, in dealing order, and `community` the community card, should
    one be needed; the seed deals the rest. A card given as `??` stays unknown.
    """

    @cython.critical_section
    def __init__(self, rules, stacks, *, seed=None, number=0, cards=None, community=None):
        cdef State *s = &self.state
        cdef uint64_t checked_seed = seed if is_small(seed) else seed_or_entropy(seed)
        if not is_small(number):
            number = integer("number", number, 0, MAX_HANDS - 1)
        cdef rng_stream stream = rng_open(checked_seed, RNG_FOR_DEALS, number)
        self.set_table(rules, stacks)
        self.seed, self.number = checked_seed, number
        if cards is None and community is None:
            plan_deal(s.cards.deck, s.setup.players, stream)
        else:
            self.plan_cards(cards, community, UNPLANNED)
            plan_rest(s.cards.deck, s.setup.players, s.cards.planned_community, &stream)
        streets.begin(s)

    @staticmethod
    def _undealt(seed):
        cdef Hand hand = Hand.__new__(Hand)
        hand.seed = seed
        return hand

    @property
    @cython.critical_section
    def cards(self):
        """Each seat's cards so far, in dealing order, with None for an unknown one."""
        cdef const State *s = &self.state
        return tuple([card_tuple(s, i, 0, s.cards.dealt[i]) for i in range(s.setup.players)])

    @property
    @cython.critical_section
    def legal_actions(self):
        """A rising tuple of `Action`. Empty once the hand is over."""
        return action_tuple(self.state.betting.legal)

    @property
    @cython.critical_section
    def to_call(self):
        """What `Action.CALL` costs the player to act, at most his stack."""
        return self.state.betting.to_call

    @cython.binding(False)  # Python calls a plain built-in sooner
    @cython.critical_section
    def act(self, action, /):
        """act($self, action, /)\n--\n
        Plays an action, or one that is drawn from a bot's probabilities by the hand's seed.

        An `IllegalActionError` says why not, and leaves the hand as it was.
        """
        if type(action) is not ACTION and type(action) is not int and is_mix(action):
            action = drawn_from(action, self)
        loop.act(&self.state, self.checked_action(action))

    @cython.critical_section
    def show(self, seat):
        """Turns a player's cards face up by his choice, once the hand is over."""
        if self.state.betting.actor != NOBODY:
            raise Stud8Error("cards are shown only when the hand is over")
        self.state.notes.shown |= just(self.checked_seat(seat))

    @cython.critical_section
    def view(self, seat):
        """What a seat knows now, and nothing else."""
        cdef View view = view_of(&self.state, self.checked_seat(seat), self.rules)
        cdef rng_stream later
        if self._seeds_its_views and view.seat == self.state.betting.actor:
            later.counter = random_word(self)
            view.choices.counter = later.counter
            view.choices.counter ^= rng_next(&later)  # which can't be run backwards to the seed
        return view

    @cython.critical_section
    def copy(self):
        """An independent hand in the same state, with the same cards to come."""
        return hand_of(&self.state, self.rules, self.seed, self.number)

    def __copy__(self):
        return self.copy()

    def __deepcopy__(self, memo):
        return self.copy()

    def __repr__(self):
        turn = "over" if self.is_over else f"seat {self.actor} to act"
        return f"<Hand of {self.players} players: street {self.street}, pot {self.pot}, {turn}>"

    def __reduce__(self):
        with cython.critical_section(self):
            stored = self.stored()
        return stud8._restore, ("Hand", stored, self.seed, self.number)


def restore_hand(stored, seed, number):
    """Pickles of format 1 name this function, so it never moves."""
    cdef Hand hand = Hand._undealt(integer("seed", seed, 0, MAX_SEED))
    hand.number = integer("number", number, 0, MAX_HANDS - 1)
    hand.restore(stored)
    if hand.state.betting.actor == DEALER:
        raise storage.damaged()
    return hand
