"""Follows a hand at another table. Each event is checked in full before it changes anything."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memchr, memset

from stud8.cards.text cimport CardList, read_cards, text_of
from stud8.engine.base cimport HandBase, action_code
from stud8.engine.hand cimport hand_of
from stud8.engine.reports cimport decision_word, seat_tuple
from stud8.engine.states cimport NEVER, copy_state, replay
from stud8.engine.view cimport unseen_at_showdown, view_of
from stud8.rules cimport betting, dealing, pots, showdown, streets
from stud8.rules.state cimport (
    DEALER, DOOR, NOBODY, RAISE, RAISE_BIG, UNKNOWN, Outcome, State, card_mask, count, has,
    just, lowest, several,
)

import stud8
from stud8.arguments import brief, integer
from stud8.cards.text import cards_in
from stud8.engine import storage
from stud8.engine.results import STREET_NAMES
from stud8.errors import IllegalActionError, Stud8Error
from stud8.limits import MAX_STACK
from stud8.table.wording import read_verb, seat_list

cdef int DOWN_PLACES = 0b1000011
cdef int FORMAT = 1  # of a pickled Tracker


@cython.final
cdef class Tracker(HandBase):
    """Tracker(rules, stacks, *, seat=None)\n--\n
    Follows one hand at another table, as the player in `seat`, or with None as a watcher.

    Tell it each event with `deal`, `act`, `show` and `muck`. One that can't have happened raises an
    error that says why, and changes nothing. `stacks` are the chips before the ante.
    """

    cdef int viewer
    cdef int[8] given  # cards by seat. Once nobody can bet, they may run ahead of the street
    cdef uint64_t seen
    cdef int showed, mucked

    @cython.critical_section
    def __init__(self, rules, stacks, *, seat=None):
        self.set_table(rules, stacks)
        self.viewer = NOBODY if seat is None else self.checked_seat(seat)
        memset(self.state.cards.deck, UNKNOWN, sizeof(self.state.cards.deck))
        self.state.cards.planned_community = UNKNOWN
        streets.start(&self.state)

    @property
    def seat(self):
        """Whose cards it knows, or None for a watcher."""
        return None if self.viewer == NOBODY else self.viewer

    @property
    @cython.critical_section
    def waiting_for(self):
        """What must happen next, in words, or None once the hand has its result."""
        return self.awaited()

    def deal(self, seat, cards):
        """Gives a seat its next cards, with `??` for one that is hidden or was missed.

        The seats may come in any order. Seat None takes the community card.
        """
        cdef CardList read
        read_cards((cards,) if isinstance(cards, int) else cards, &read)
        cdef int to = NOBODY if seat is None else self.checked_seat(seat)
        with cython.critical_section(self):
            if self.state.betting.actor != DEALER:
                raise self.untimely("no card is due")
            self.refuse_seen(read.mask)
            if to == NOBODY:
                self.take_community(&read)
            else:
                self.take_cards(to, &read)
            self.seen |= read.mask
            self.deal_on()

    def act(self, seat, action, *, to=None):
        """Takes a seat's `Action`, or a word for it such as `"checks"` or `"raises"`.

        `to`, if given, must be all that the seat has then put in on this street.
        """
        cdef State *s = &self.state
        cdef State reopened
        cdef int actor = self.checked_seat(seat), code
        cdef int64_t total = -1 if to is None else chips_in(to)
        said = action.strip() if isinstance(action, str) else None
        if said is not None:
            code, fitting = read_verb(said)
        else:
            code, fitting = action_code(action), ()
        with cython.critical_section(self):
            if actor != s.betting.actor:
                if not reopen(s, actor, &reopened):
                    raise self.untimely(f"it is not the turn of seat {actor}")
                s = &reopened
            if code == RAISE and said is not None and fits_big_bet(s, total):
                code = RAISE_BIG
            if not has(s.betting.legal, code):
                view_of(s, actor, self.rules).checked_action(code if code < 4 else action)
            if fitting and decision_word(s, code) not in fitting:
                raise IllegalActionError(f"seat {actor} {said}, but {situation(s)}")
            if total >= 0 and total != total_after(s, code):
                raise IllegalActionError(
                    f"seat {actor} makes it {total:,}, but by the rules that "
                    f"{decision_word(s, code).replace('_', '-')} makes it {total_after(s, code):,}"
                )
            if s == &reopened:
                copy_state(&self.state, s)
            betting.act(&self.state.betting, &self.state.setup.rules, code)
            self.deal_on()

    def show(self, seat, cards=()):
        """Turns a hand up once nobody can bet. Give its hidden cards, or all of them."""
        cdef int shower = self.checked_seat(seat)
        cdef CardList read
        read_cards(cards, &read)
        with cython.critical_section(self):
            if self.state.betting.actor != NOBODY and several(self.state.betting.active):
                raise self.untimely("no hand is shown while there can be betting")
            if has(self.mucked, shower):
                raise Stud8Error(f"seat {shower} has mucked")
            self.learn(shower, &read, True)
            self.showed |= just(shower)
            self.deal_on()

    def muck(self, seat, cards=()):
        """Gives a hand up at the showdown. Its `cards` may be given, if they could be seen."""
        cdef int mucker = self.checked_seat(seat), live = 0
        cdef Outcome outcome
        cdef CardList read
        read_cards(cards, &read)
        with cython.critical_section(self):
            live = self.state.betting.live
            if self.state.betting.actor != NOBODY:
                raise self.untimely("no hand is mucked before the betting is over")
            if not has(live, mucker) or has(self.showed & ~self.state.notes.awaited, mucker):
                done = "shown" if has(live, mucker) else "folded"
                raise Stud8Error(f"seat {mucker} has {done}")
            pots.settle(&self.state, &outcome)
            for pot in outcome.pots[:outcome.pot_count]:
                if several(pot.seats) and pot.seats & ~self.mucked == just(mucker):
                    raise Stud8Error(f"seat {mucker} can't muck: all others in its pot have")
            self.learn(mucker, &read, False)
            self.mucked |= just(mucker) if several(live) else 0
            self.showed &= ~just(mucker)
            self.deal_on()

    @cython.critical_section
    def view(self):
        """The seat's `View`, at any point. A watcher gets that of the seat to act, if any."""
        cdef int seat = self.viewer
        if not self.state.betting.live:
            raise Stud8Error("no hand was dealt")
        if seat == NOBODY:
            seat = self.state.betting.actor
        if seat < 0:
            seat = lowest(self.state.betting.live)
        return view_of(&self.state, seat, self.rules)

    @cython.critical_section
    def hand(self):
        """The finished `Hand`, for `stud8.history.write`. Cards that weren't seen are unknown."""
        if self.awaited() or not self.state.betting.live:
            raise self.untimely("the hand has no result yet")
        return hand_of(&self.state, self.rules, 0, 0)

    def __repr__(self):
        awaited = self.waiting_for
        status = f"waiting for {awaited}" if awaited else "over"
        return f"<Tracker of {self.players} players: pot {self.pot}, {status}>"

    def __reduce__(self):
        with cython.critical_section(self):
            given = bytes([self.given[seat] for seat in range(self.state.setup.players)])
            stored = self.stored(), given, self.showed, self.mucked
        return stud8._restore, ("Tracker", FORMAT, self.seat, *stored)

    cdef str awaited(self):
        cdef const State *s = &self.state
        cdef int seat, short_of_cards = 0
        if s.betting.actor == NOBODY:
            waiting = seat_tuple(s.notes.awaited)
            return f"{seat_list(waiting)} to show or muck" if waiting else None
        if s.betting.actor != DEALER:
            first = [seat for seat in range(s.setup.players) if may_open(s, seat)]
            return f"{seat_list(sorted({s.betting.actor, *first}), 'or')} to act"
        if community_is_due(s):
            return "the community card"
        for seat in range(s.setup.players):
            short_of_cards |= just(seat) if s.cards.dealt[seat] < s.betting.street else 0
        seats = seat_list(seat_tuple(short_of_cards & s.betting.live))
        return f"{STREET_NAMES[s.betting.street]} street to be dealt to {seats}"

    cdef untimely(self, cause):
        awaited = self.awaited()
        status = f"the table is waiting for {awaited}" if awaited else "the hand is over"
        if self.state.betting.actor == DEALER:
            status += " (give ?? for a card that is hidden or was missed)"
        return IllegalActionError(f"{cause}: {status}")

    cdef int refuse_seen(self, uint64_t cards) except -1:
        if cards & self.seen:
            raise Stud8Error(f"the card {cards_in(cards & self.seen)[0]} has been dealt already")
        return 0

    cdef int take_community(self, const CardList *read) except -1:
        if not community_is_due(&self.state):
            raise self.untimely("no community card is due")
        if read.count != 1 or read.unknown:
            raise Stud8Error("the community card is one card, and is dealt face up")
        self.state.cards.planned_community = read.cards[0]
        return 0

    cdef int take_cards(self, int seat, const CardList *read) except -1:
        cdef State *s = &self.state
        cdef int i, first = self.given[seat], due = s.betting.street
        if not has(s.betting.live, seat):
            raise Stud8Error(f"seat {seat} has folded, and gets no more cards")
        if community_is_due(s):
            raise Stud8Error("the deck is too short for a card each: deal one to seat None")
        if first + read.count > due:
            due = cards_by_next_decision(s, seat)
        if not 0 < read.count <= due - first:
            raise Stud8Error(
                f"seat {seat} is due {due - first or 'no'} more card{'s' * (due - first != 1)} on "
                f"{STREET_NAMES[s.betting.street]} street, not {read.count}"
            )
        for i in range(read.count if seat == self.viewer else 0):
            if read.cards[i] == UNKNOWN and not DOOR <= first + i < 6:
                raise Stud8Error(f"seat {seat} sees its own down cards, so they can't be ??")
        for i in range(read.count):
            s.cards.deck[seat][first + i] = read.cards[i]
        self.given[seat] += read.count
        return 0

    cdef int learn(self, int seat, const CardList *shown, bint needs_all) except -1:
        """Fills in a hand's unknown cards, if the play fits them."""
        cdef State s
        cdef const State *old = &self.state
        cdef uint64_t new = shown.mask & ~old.cards.held[seat]
        cdef int i, halt = old.betting.street if old.betting.actor == DEALER else NEVER
        cdef uint8_t *held = s.cards.deck[seat]
        copy_state(&s, old)
        for i in range(self.given[seat]):
            new &= ~card_mask(held[i])
        if not fill_in(held, self.given[seat], shown, new):
            had, said = text_of(held, self.given[seat]), text_of(shown.cards, shown.count)
            raise Stud8Error(f"seat {seat} was dealt {had}, so it can't hold {said}")
        if needs_all and memchr(held, UNKNOWN, self.given[seat]):
            raise Stud8Error(f"seat {seat} shows, so each card that is still ?? must be given")
        self.refuse_seen(new)
        if replay(&s, old.betting.moves, old.betting.move_count, halt) < old.betting.move_count:
            raise Stud8Error(f"the betting can't have gone as it did if seat {seat} held that")
        copy_state(&self.state, &s)
        self.seen |= new
        return 0

    cdef void deal_on(self) noexcept:
        """Deals what has been given, and opens each street that this completes."""
        cdef State *s = &self.state
        cdef int seat, position
        cdef bint is_whole = True
        while s.betting.actor == DEALER:
            if not community_is_due(s):
                for seat in range(s.setup.players):
                    for position in range(s.cards.dealt[seat], self.given[seat]):
                        if position < s.betting.street:
                            dealing.deal_to(s, seat, position)
                    if has(s.betting.live, seat) and s.cards.dealt[seat] < s.betting.street:
                        is_whole = False
            elif s.cards.planned_community != UNKNOWN:
                dealing.deal_community(s)
            else:
                is_whole = False
            if not is_whole:
                return
            streets.open_street(s)
        if s.betting.actor == NOBODY:
            note_showdown(s, self.showed, self.mucked)


cdef int64_t chips_in(to) except -1:
    return to if type(to) is int and 0 <= to < 1_000_000_000 else integer("to", to, 0, MAX_STACK)


cdef bint fill_in(uint8_t *held, int size, const CardList *shown, uint64_t new) noexcept:
    """Puts the `new` ones of the shown cards in a hand's unknown places, if they fit.

    Tables show a hand in dealing order or shuffled, or only its down cards. So the new cards go to
    the unknown places in order, or to the down ones alone if there are just enough for those.
    """
    cdef int i, places = 0
    for i in range(size):
        places |= (held[i] == UNKNOWN) << i
    if count(places) != count(new):
        places &= DOWN_PLACES
    if new and count(places) != count(new):
        return False
    for i in range(shown.count):
        if card_mask(shown.cards[i]) & new:
            held[lowest(places)] = shown.cards[i]
            places &= places - 1
    return True


cdef inline bint community_is_due(const State *s) noexcept:
    return s.betting.street == 7 and dealing.needs_community(s)


cdef int cards_by_next_decision(const State *s, int seat) noexcept:
    cdef State ahead
    copy_state(&ahead, s)
    streets.deal_on(&ahead)
    return ahead.cards.dealt[seat]


cdef bint may_open(const State *s, int seat) noexcept:
    """Whether nobody has acted on this street, and a missed card could make this seat first."""
    cdef int moves = s.betting.move_count
    if s.betting.actor < 0 or moves and s.betting.moves[moves - 1].street == s.betting.street:
        return False
    return dealing.hidden_board_could_open(s, seat)


cdef bint reopen(const State *s, int seat, State *reopened) noexcept:
    if not may_open(s, seat):
        return False
    copy_state(reopened, s)
    reopened.notes.openers[s.betting.street] = seat
    streets.open_street(reopened)
    return True


cdef inline int64_t total_after(const State *s, int action) noexcept:
    return s.betting.bets[s.betting.actor] + betting.cost(&s.betting, &s.setup.rules, action)


cdef bint fits_big_bet(const State *s, int64_t total) noexcept:
    return has(s.betting.legal, RAISE_BIG) and total_after(s, RAISE) < total


cdef str situation(const State *s):
    if s.betting.bring_in_due:
        return "the bring-in is due"
    if s.betting.to_call:
        return f"it is {s.betting.to_call:,} to call"
    return "nothing is owed"


cdef void note_showdown(State *s, int showed, int mucked) noexcept:
    """Notes only where the table departed from what a `Hand` does, so that the two are equal."""
    cdef Outcome outcome
    cdef int unseen = unseen_at_showdown(s), winners = 0, contenders = 0
    s.notes.mucked = mucked & unseen
    s.notes.forfeited = s.notes.shown = s.notes.awaited = 0
    if not (showed or mucked or unseen):
        return
    pots.settle(s, &outcome)
    for pot in outcome.pots[:outcome.pot_count]:
        winners |= pot.high_winners | pot.low_winners if several(pot.seats) else 0
        contenders |= pot.seats & ~mucked if several(pot.seats & ~mucked) else 0
    if winners & mucked:
        s.notes.forfeited = mucked
        pots.settle(s, &outcome)
    s.notes.shown = showed & ~showdown.shown_seats(s, &outcome)
    s.notes.awaited = unseen & contenders


def restore_tracker(version, seat, stored, given, showed, mucked):
    if version != FORMAT:
        raise Stud8Error(f"this tracker was stored in an unknown format, {brief(version)}")
    cdef Tracker tracker = Tracker.__new__(Tracker)
    cdef State *s = &tracker.state
    cdef int i, card
    tracker.restore(stored)
    tracker.viewer = NOBODY if seat is None else tracker.checked_seat(seat)
    everyone = just(s.setup.players) - 1
    tracker.showed = integer("a set of seats", showed, 0, everyone)
    tracker.mucked = integer("a set of seats", mucked, 0, everyone)
    if not isinstance(given, bytes) or len(given) != s.setup.players:
        raise storage.damaged()
    for i in range(s.setup.players):
        most = cards_by_next_decision(s, i)
        tracker.given[i] = integer("a count of cards", given[i], s.cards.dealt[i], most)
        for card in s.cards.deck[i][:7]:
            tracker.seen |= card_mask(card) if card < 52 else 0
    if s.cards.planned_community < 52:
        tracker.seen |= card_mask(s.cards.planned_community)
    return tracker
