"""What one seat knows. A view holds a copy of the state from which all else has been wiped."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from stud8.engine.base cimport HandBase, action_tuple
from stud8.engine.deck cimport plan_rest
from stud8.engine.reports cimport cards_held
from stud8.engine.states cimport NEVER, copy_state, replay
from stud8.rng cimport RNG_FOR_SAMPLES, rng_open, rng_stream
from stud8.rules cimport showdown
from stud8.rules.state cimport (
    DEALER, DOOR, NOBODY, UNKNOWN, UNPLANNED, HouseRules, State, card_mask, count, has, just,
    several,
)

import stud8
from stud8.arguments import seed_or_entropy
from stud8.cards.text import format_cards, known
from stud8.engine.results import STREET_NAMES
from stud8.errors import Stud8Error


cdef extern from *:
    bint HAS_GIL "(!CYTHON_COMPILING_IN_CPYTHON_FREETHREADING)"
    Py_ssize_t Py_REFCNT(PyObject *)


cdef enum:
    SAMPLE_TRIES = 1_000_000

cdef object Hand = None  # imported on first use, because hands make views
cdef View latest = None  # the last that view_of made


cdef void wipe_hidden(State *s, int viewer) noexcept nogil:
    cdef int seat, position, street
    cdef int visible = showdown.open_to_inspection(s) | 1 << viewer
    memset(s.cards.deck, UNKNOWN, sizeof(s.cards.deck))
    for seat in range(s.setup.players):
        if not has(visible, seat):
            s.cards.of[seat][0] = s.cards.of[seat][1] = UNKNOWN
            s.cards.held[seat] = s.cards.boards[seat]
            if s.cards.dealt[seat] == 7:
                s.cards.of[seat][6] = UNKNOWN
            elif s.cards.of[seat][6] != UNKNOWN:  # the community card
                s.cards.held[seat] |= card_mask(s.cards.of[seat][6])
        for position in range(s.cards.dealt[seat]):
            s.cards.deck[seat][position] = s.cards.of[seat][position]
    if not s.cards.has_community:
        s.cards.planned_community = UNKNOWN
    for street in range(s.betting.street + 1, 8):
        s.notes.openers[street] = NOBODY
    if s.betting.actor != NOBODY:
        memset(s.notes.rake, 0, sizeof(s.notes.rake))
        memset(s.notes.odd_chips, 0, sizeof(s.notes.odd_chips))
        s.notes.mucked = s.notes.forfeited = s.notes.awaited = s.notes.shown = 0


cdef int unseen_at_showdown(const State *s) noexcept nogil:
    """The seats in a showdown whose cards aren't all known."""
    cdef int seat, seats = 0
    if s.betting.actor == NOBODY and several(s.betting.live):
        for seat in range(s.setup.players):
            seats |= just(seat) if count(s.cards.held[seat]) < 7 else 0
    return seats & s.betting.live


cdef int check_observed(const State *s, int viewer) except -1:
    """The cards given must be all that the viewer sees after the actions, and none to come."""
    cdef int seat, position, dealt
    cdef bint given
    street = STREET_NAMES[s.betting.street]
    for seat in range(s.setup.players):
        dealt = s.cards.dealt[seat]
        for position in range(7):
            given = s.cards.deck[seat][position] != UNKNOWN
            if position >= dealt and given:
                raise Stud8Error(
                    f"seat {seat} has {dealt} cards after these actions, on {street} street, "
                    "but more are given"
                )
            if position < dealt and not given and (seat == viewer or DOOR <= position < 6):
                raise Stud8Error(
                    f"on {street} street, seat {viewer} sees card {position + 1} of seat {seat}, "
                    "but it isn't given (write ?? for each down card)"
                )
    if s.cards.has_community == (s.cards.planned_community == UNKNOWN):
        amount = "one" if s.cards.has_community else "no"
        raise Stud8Error(f"these actions lead to {amount} community card")
    return 0


cdef View view_of(const State *s, int seat, rules):
    """Most bots drop a view at once, and writing over it is much quicker than making another."""
    global latest
    cdef View view
    if not HAS_GIL or latest is None or Py_REFCNT(<PyObject *>latest) > 1:
        view = View.__new__(View)
        if HAS_GIL:
            latest = view
    else:
        view = latest
    view.rules, view.seat, view.choices.counter = rules, seat, 0
    copy_state(&view.state, s)
    wipe_hidden(&view.state, seat)
    return view


cdef bint try_sample(const State *seen, State *sample, rng_stream *stream) noexcept nogil:
    """Deals the unknown cards at random and plays the known moves again.

    It can fail only if up cards were unknown, since those decide who opens.
    """
    cdef int seat, position, street
    copy_state(sample, seen)
    for seat in range(sample.setup.players):
        for position in range(7):
            if sample.cards.deck[seat][position] == UNKNOWN:
                sample.cards.deck[seat][position] = UNPLANNED
    if sample.cards.planned_community == UNKNOWN:
        sample.cards.planned_community = UNPLANNED
    for street in range(8):
        sample.notes.openers[street] = NOBODY
    plan_rest(sample.cards.deck, sample.setup.players, sample.cards.planned_community, stream)
    sample.notes.awaited = 0
    if seen.betting.actor >= 0 and fill_down_cards(sample):
        return True
    if replay(sample, seen.betting.moves, seen.betting.move_count, NEVER) < seen.betting.move_count:
        return False
    return seen.betting.actor in (sample.betting.actor, DEALER)


cdef inline bint fill_down_cards(State *s) noexcept nogil:
    """Down cards change no betting, so they need no replay. Returns whether that was all."""
    cdef int seat, position
    if s.setup.players == 8:  # the deck may have run out
        return False
    for seat in range(s.setup.players):
        if count(s.cards.boards[seat]) < min(s.cards.dealt[seat], 6) - DOOR:
            return False
        s.cards.held[seat] = 0
        for position in range(s.cards.dealt[seat]):
            s.cards.of[seat][position] = s.cards.deck[seat][position]
            s.cards.held[seat] |= card_mask(s.cards.deck[seat][position])
    return True


cdef int keep_trying(const State *seen, State *sample, rng_stream *stream) except -1 with gil:
    for _ in range(SAMPLE_TRIES if seen.betting.live else 0):
        if try_sample(seen, sample, stream):
            return 0
        PyErr_CheckSignals()
    raise Stud8Error("found no deal of the unknown up cards that fits the order of play")


cdef int sample_from(const State *seen, State *sample, rng_stream *stream) except -1 nogil:
    if seen.betting.live and try_sample(seen, sample, stream):
        return 0
    return keep_trying(seen, sample, stream)


cdef uint8_t *put_number(uint8_t *out, uint64_t number) noexcept nogil:
    """Seven bits to a byte, with the top bit set on all but the last."""
    while number >= 128:
        out[0], number = <uint8_t>(number | 128), number >> 7
        out += 1
    out[0] = <uint8_t>number
    return out + 1


@cython.final
cdef class View(HandBase):
    """View(rules, stacks, *, seat, cards, actions=(), community=None)\n--\n
    All that one seat knows of a hand, and nothing else. It never changes.

    `Hand.view` makes one. A bot at someone else's table makes its own from what it has observed:
    the starting `stacks`, each seat's `cards` so far in dealing order with `??` for those it can't
    see, such as `["As 2s 3s", "?? ?? Kd"]`, and the `actions` so far. At a showdown, the result is
    undecided unless every live hand is given.
    """

    @cython.critical_section
    def __init__(self, rules, stacks, *, seat, cards, actions=(), community=None):
        self.set_table(rules, stacks)
        try:
            self.seat = self.checked_seat(seat)
            self.plan_cards(cards, community, UNKNOWN)
            self.replay_actions(actions, NEVER)
            check_observed(&self.state, self.seat)
            self.state.notes.awaited = unseen_at_showdown(&self.state)
        finally:
            wipe_hidden(&self.state, self.seat)

    @property
    def cards(self):
        """The seat's own cards in dealing order, a community card included."""
        return cards_held(&self.state, self.seat)

    @property
    def mask(self):
        """Those of its `cards` that are known, as from `card_mask`."""
        return self.state.cards.held[self.seat]

    @property
    def dead(self):
        """The up cards of the other players who have folded."""
        return tuple([
            card
            for seat, board in enumerate(self.boards)
            if seat != self.seat and not has(self.state.betting.live, seat)
            for card in known(board)
        ])

    @property
    def legal_actions(self):
        """A rising tuple of `Action`. Empty unless it is this seat's turn."""
        cdef bint has_turn = self.state.betting.actor == self.seat
        return action_tuple(self.state.betting.legal if has_turn else 0)

    @property
    def to_call(self):
        """What `Action.CALL` costs this seat, at most its stack. 0 unless it is its turn."""
        return self.state.betting.to_call if self.state.betting.actor == self.seat else 0

    def key(self):
        """Compact bytes that are equal just when two views are the same information set.

        The key has perfect recall, and covers the rules and the stacks. It ignores only the order
        of the first two down cards. Its bytes may change between releases.
        """
        cdef State *s = &self.state
        cdef uint8_t[512] key
        cdef uint8_t *end = key
        cdef const HouseRules *rules = &s.setup.rules
        cdef int seat, position, i, switches = rules.open_pair_big_bet | rules.open_fold << 1
        switches |= rules.best_board_shows_first << 2 | rules.half_bet_is_full << 3
        cdef bint is_raked = rules.rake_per_million > 0
        end = put_number(end, s.setup.players << 4 | self.seat << 1 | is_raked)
        end = put_number(end, rules.cap << 4 | switches)
        end = put_number(put_number(end, rules.ante), rules.bring_in)
        end = put_number(put_number(end, rules.small_bet), rules.big_bet)
        if is_raked:
            end = put_number(end, rules.rake_per_million << 3 | rules.rake_from_street)
            end = put_number(end, rules.rake_cap)
        end = put_number(end, s.betting.move_count)
        for i in range(0, s.betting.move_count, 3):
            end[0] = 0
            for position in range(i, min(i + 3, s.betting.move_count)):
                end[0] = end[0] << 2 | s.betting.moves[position].action
            end += 1
        for seat in range(s.setup.players):
            end = put_number(end, s.setup.starting_stacks[seat] << 3 | s.cards.dealt[seat])
            end[0] = min(s.cards.of[seat][0], s.cards.of[seat][1])
            end[1] = max(s.cards.of[seat][0], s.cards.of[seat][1])
            end += 1 if end[0] == UNKNOWN else 2
            for position in range(DOOR, s.cards.dealt[seat]):
                end[0] = s.cards.of[seat][position]
                end += 1
        end[0] = s.cards.planned_community
        return (<char *>key)[:end - key + s.cards.has_community]

    def sample(self, *, seed=None):
        """A `Hand` that this view could have come from. Every such deal is equally likely."""
        global Hand
        if Hand is None:
            from stud8.engine.hand import Hand
        seed = seed_or_entropy(seed)
        cdef rng_stream stream = rng_open(seed, RNG_FOR_SAMPLES, 0)
        cdef HandBase hand = Hand._undealt(seed)
        sample_from(&self.state, &hand.state, &stream)
        hand.rules = self.rules
        return hand

    def __eq__(self, other):
        if not isinstance(other, View):
            return NotImplemented
        return self.seat == other.seat and self.stored() == (<View>other).stored()

    def __hash__(self):
        return hash(self.key())

    def __repr__(self):
        cards, legal = format_cards(self.cards), [action.name for action in self.legal_actions]
        turn = f", to call {self.to_call}, legal {' '.join(legal)}" if legal else ""
        return f"<View of seat {self.seat}: {cards}, street {self.street}, pot {self.pot}{turn}>"

    def __reduce__(self):
        return stud8._restore, ("View", self.stored(), self.seat)


def restore_view(stored, seat):
    """Pickles of format 1 name this function, so it never moves."""
    cdef View view = View.__new__(View)
    view.restore(stored)
    view.seat = view.checked_seat(seat)
    wipe_hidden(&view.state, view.seat)
    return view
