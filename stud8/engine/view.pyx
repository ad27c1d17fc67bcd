"""What one seat knows. A view holds a copy of the state from which all else has been wiped."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset
from libstud8 cimport stud8_move

from stud8.engine.deck cimport plan_rest
from stud8.engine.base cimport HandBase, action_tuple, copy_state
from stud8.rng cimport RNG_FOR_SAMPLES, rng_open, rng_stream
from stud8.rules cimport betting, showdown
from stud8.rules.state cimport DOOR, NOBODY, UNKNOWN, UNPLANNED, State, card_mask, has

from stud8.arguments import seed_or_entropy
from stud8.cards.text import format_cards, known
from stud8.engine.display import STREET_NAMES
from stud8.errors import IllegalActionError, Stud8Error

cdef enum:
    SAMPLE_TRIES = 1_000_000

cdef object Hand = None  # imported on first use, because hands make views


cdef void wipe_hidden(State *s, int viewer) noexcept nogil:
    cdef int seat, position, street
    cdef int visible = showdown.open_to_inspection(s) | 1 << viewer
    memset(s.deck, UNKNOWN, sizeof(s.deck))
    for seat in range(s.players):
        if not has(visible, seat):
            s.cards[seat][0] = s.cards[seat][1] = UNKNOWN
            s.held[seat] = s.boards[seat]
            if s.dealt[seat] == 7:
                s.cards[seat][6] = UNKNOWN
            elif s.cards[seat][6] != UNKNOWN:  # the community card
                s.held[seat] |= card_mask(s.cards[seat][6])
        for position in range(s.dealt[seat]):
            s.deck[seat][position] = s.cards[seat][position]
    if not s.has_community:
        s.planned_community = UNKNOWN
    for street in range(s.street + 1, 8):
        s.record.openers[street] = NOBODY
    if s.actor != NOBODY:
        memset(s.record.rake, 0, sizeof(s.record.rake))
        s.record.mucked = s.record.shown = 0


cdef View view_of(const State *s, int seat, rules):
    cdef View view = View.__new__(View)
    view.rules, view.seat = rules, seat
    copy_state(&view.state, s)
    wipe_hidden(&view.state, seat)
    return view


cdef bint try_sample(const State *seen, State *sample, rng_stream *stream) noexcept nogil:
    """Deals the unknown cards at random and plays the known moves again.

    It can fail only if up cards were unknown, since those decide who opens.
    """
    cdef int seat, position, street, i
    cdef const stud8_move *move
    copy_state(sample, seen)
    for seat in range(sample.players):
        for position in range(7):
            if sample.deck[seat][position] == UNKNOWN:
                sample.deck[seat][position] = UNPLANNED
    if sample.planned_community == UNKNOWN:
        sample.planned_community = UNPLANNED
    for street in range(8):
        sample.record.openers[street] = NOBODY
    plan_rest(sample.deck, sample.players, sample.planned_community, stream)
    betting.begin(sample)
    for i in range(seen.move_count):
        move = &seen.moves[i]
        if sample.actor != move.seat or not has(sample.legal, move.action):
            return False
        betting.act(sample, move.action)
    return sample.actor == seen.actor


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
    see, such as `["As 2s 3s", "?? ?? Kd"]`, and the `actions` so far.
    """

    @cython.critical_section
    def __init__(self, rules, stacks, *, seat, cards, actions=(), community=None):
        cdef State *s = &self.state
        cdef int other, position
        cdef bint visible
        self.set_table(rules, stacks)
        try:
            self.seat = self.checked_seat(seat)
            self.plan_cards(cards, community, UNKNOWN)
            betting.begin(s)
            for number, action in enumerate(actions):
                try:
                    self.play(action)
                except IllegalActionError as error:
                    raise IllegalActionError(f"action {number}: {error}") from None
            street = STREET_NAMES[s.street]
            for other in range(s.players):
                for position in range(7):
                    visible = other == self.seat or DOOR <= position < 6
                    if position >= s.dealt[other] and s.deck[other][position] != UNKNOWN:
                        raise Stud8Error(
                            f"seat {other} has {s.dealt[other]} cards after these actions, on "
                            f"{street} street, but more are given"
                        )
                    if position < s.dealt[other] and visible and s.deck[other][position] == UNKNOWN:
                        raise Stud8Error(
                            f"on {street} street, seat {self.seat} sees card {position + 1} of "
                            f"seat {other}, but it isn't given (write ?? for each down card)"
                        )
            if s.has_community == (s.planned_community == UNKNOWN):
                dealt = "one" if s.has_community else "no"
                raise Stud8Error(f"these actions lead to {dealt} community card")
        finally:
            wipe_hidden(s, self.seat)

    @property
    def cards(self):
        """The seat's own cards in dealing order, a community card included."""
        return self.own_cards(self.seat)

    @property
    def dead(self):
        """The up cards of the other players who have folded."""
        return tuple([
            card
            for seat, board in enumerate(self.boards)
            if seat != self.seat and not has(self.state.live, seat)
            for card in known(board)
        ])

    @property
    def legal_actions(self):
        """A rising tuple of `Action`. Empty unless it is this seat's turn."""
        return action_tuple(self.state.legal if self.state.actor == self.seat else 0)

    @property
    def to_call(self):
        """What `Action.CALL` costs this seat, at most its stack. 0 unless it is its turn."""
        return self.state.to_call if self.state.actor == self.seat else 0

    def key(self):
        """Compact bytes that are equal just when two views are the same information set.

        The key has perfect recall, and covers the rules and the stacks. It ignores only the order
        of the first two down cards. Its bytes may change between releases.
        """
        cdef State *s = &self.state
        cdef uint8_t[512] key
        cdef uint8_t *end = key
        cdef int seat, position, i, switches = s.rules.open_pair_big_bet | s.rules.open_fold << 1
        switches |= s.rules.best_board_shows_first << 2 | s.rules.half_bet_is_full << 3
        end = put_number(end, s.players << 3 | self.seat)
        end = put_number(end, s.rules.cap << 4 | switches)
        end = put_number(put_number(end, s.rules.ante), s.rules.bring_in)
        end = put_number(put_number(end, s.rules.small_bet), s.rules.big_bet)
        end = put_number(end, s.move_count)
        for i in range(0, s.move_count, 3):
            end[0] = 0
            for position in range(i, min(i + 3, s.move_count)):
                end[0] = end[0] << 2 | s.moves[position].action
            end += 1
        for seat in range(s.players):
            end = put_number(end, s.starting_stacks[seat] << 3 | s.dealt[seat])
            end[0] = min(s.cards[seat][0], s.cards[seat][1])
            end[1] = max(s.cards[seat][0], s.cards[seat][1])
            end += 1 if end[0] == UNKNOWN else 2
            for position in range(DOOR, s.dealt[seat]):
                end[0] = s.cards[seat][position]
                end += 1
        end[0] = s.planned_community
        return (<char *>key)[:end - key + s.has_community]

    cdef int sample_into(self, State *sample, rng_stream *stream) except -1 nogil:
        cdef int _
        for _ in range(SAMPLE_TRIES if self.state.live else 0):
            if try_sample(&self.state, sample, stream):
                return 0
            with gil:
                PyErr_CheckSignals()
        with gil:
            raise Stud8Error("found no deal of the unknown up cards that fits the order of play")

    def sample(self, *, seed=None):
        """A `Hand` that this view could have come from. Every such deal is equally likely."""
        global Hand
        if Hand is None:
            from stud8.engine.hand import Hand
        seed = seed_or_entropy(seed)
        cdef rng_stream stream = rng_open(seed, RNG_FOR_SAMPLES, 0)
        cdef HandBase hand = Hand._undealt(seed)
        self.sample_into(&hand.state, &stream)
        hand.rules = self.rules
        return hand

    def _supposing(self, hole_cards):
        """This view as if some seats' first two down cards were known, given as {seat: cards}."""
        version, rules, stacks, deck, *rest = self.stored()
        deck = bytearray(deck)
        for seat, (first, second) in hole_cards.items():
            deck[7 * seat], deck[7 * seat + 1] = first, second
        cdef View view = View.__new__(View)
        view.seat = self.seat
        view.restore((version, rules, stacks, bytes(deck), *rest))
        return view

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
        return restore_view, (self.stored(), self.seat)


def restore_view(stored, seat):
    """Pickles name this function, so it never moves."""
    cdef View view = View.__new__(View)
    view.restore(stored)
    view.seat = view.checked_seat(seat)
    wipe_hidden(&view.state, view.seat)
    return view
