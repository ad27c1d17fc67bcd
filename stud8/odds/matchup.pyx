"""Reads the hands to compare, from a list, a view or an array, and checks them against the deck.

Their piles are the hands, then those that are out of play, and last the community card.
"""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libstud8 cimport STUD8_ALL_CARDS, STUD8_DECK_SIZE, STUD8_MAX_SEATS, STUD8_NO_CARD, stud8_count

from stud8.cards.text cimport CardList, read_cards, text_of
from stud8.engine.view cimport View
from stud8.ranges.sampler cimport Outcomes, Piles, Sampler, add_pile, community_of, matchup
from stud8.rules.state cimport State, card_mask, has

from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from itertools import islice

from stud8.arguments import brief, integer, wrong_type
from stud8.cards.text import Card, cards_in
from stud8.errors import Stud8Error
from stud8.ranges.holdings import Holdings
from stud8.ranges.plain import is_one_hand, plain_hand
from stud8.ranges.range import Range, as_range, split_at_versus
from stud8.ranges.seats import supposed_by

cdef uint8_t[7] UNSEEN = [STUD8_NO_CARD] * 7


cdef struct Deck:
    int out  # cards that are dead or folded
    int complete  # a hand with a seventh card of its own, or -1
    int wanted  # by all the hands together
    uint64_t community


cdef inline Deck deck_of(const Piles *piles, int players) noexcept nogil:
    cdef Deck deck = Deck(0, -1, 6 * players + 1, piles.masks[piles.count - 1])
    cdef int pile
    for pile in range(players, piles.count - 1):
        deck.out += piles.sizes[pile]
    for pile in reversed(range(players)):
        if piles.sizes[pile] == 7:
            deck.complete, deck.wanted = pile, 7 * players
    return deck


cdef inline bint can_finish(Deck deck) noexcept nogil:
    return deck.out + deck.wanted <= STUD8_DECK_SIZE and not (deck.community and deck.complete >= 0)


cdef inline void lay_out(const Piles *piles, Deck deck, matchup *table) noexcept nogil:
    cdef int player
    for player in range(table.players):
        table.known[player] = piles.masks[player] | deck.community
    table.gone = piles.gone
    table.deal_community = not deck.community and deck.out + 7 * table.players > STUD8_DECK_SIZE


def match_up(hands, dead, folded, community, ranges):
    """From the arguments of `equity`."""
    cdef Matchup made = Matchup.__new__(Matchup)
    cdef CardList out
    cdef int unseen = 0
    read_cards(dead, &out)
    if type(folded) is not int or folded:
        unseen = integer("folded", folded, 0, STUD8_DECK_SIZE)
    if isinstance(hands, View):
        if out.count or unseen or community is not None:
            raise Stud8Error("a view already has its dead, folded and community cards")
        made.read_view(hands, None if ranges is None else supposed_by(hands, ranges))
        return made.finish()
    if ranges is not None:
        raise Stud8Error("ranges= goes with a view; otherwise give each range as one of the hands")
    cdef uint8_t shared = STUD8_NO_CARD if community is None else Card(community)
    for hand in listed(hands):
        made.read_hand(hand, shared)
    made.add(out.cards, out.count, "the dead cards")
    made.piles.sizes[made.piles.count - 1] += unseen
    made.add_community(shared)
    return made.finish()


cdef bint has_any(text, str letters) except -1:
    """A quick look, which spares most hands a slower one."""
    cdef Py_UCS4 letter
    if isinstance(text, str):
        for letter in letters:
            if letter in <str>text:
                return True
    return False


cdef bint read_plain(hand, CardList *read) except -1:
    """Reads a hand, unless it is a range. Of bad text, the notation says what is wrong."""
    if type(hand) is Range or (has_any(hand, ",;/[") and not is_one_hand(hand)):
        return False
    try:
        read_cards(hand, read)
    except Stud8Error:
        if not isinstance(hand, str):
            raise
        return False
    return True


cdef list listed(hands):
    if has_any(hands, "vV"):
        hands = [hands]
    if type(hands) in (list, tuple) and any([has_any(hand, "vV") for hand in hands]):
        hands = split_at_versus(hands) if all([isinstance(each, str) for each in hands]) else hands
    if type(hands) is not list and (
        isinstance(hands, (str, bytes, Set, Mapping)) or not isinstance(hands, Iterable)
    ):
        raise wrong_type("hands", "a list of hands or a View", hands)
    cdef list found = list(islice(hands, STUD8_MAX_SEATS + 1))
    if not 1 <= len(found) <= STUD8_MAX_SEATS:
        raise Stud8Error(f"equity takes 1 to {STUD8_MAX_SEATS} hands, not {'more' if found else 0}")
    return found


@cython.final
cdef class Matchup(Sampler):
    """Hands that can all be dealt to the showdown. `match_up` makes one, and it never changes."""

    cdef readonly list names

    def __cinit__(self):
        self.names = []

    cdef int read_view(self, View view, dict ranges) except -1:
        cdef const State *s = &view.state
        cdef int seat, step
        if not has(s.betting.live, view.seat):
            raise Stud8Error(f"seat {view.seat} has folded, so it has no equity")
        if stud8_count(s.betting.live) == 1:
            raise Stud8Error(f"everyone else has folded, so seat {view.seat} has won the pot")
        for step in range(s.setup.players):
            if has(s.betting.live, seat := (view.seat + step) % s.setup.players):
                self.add_seat(view, seat, ranges)
                self.names.append(text_of(s.cards.of[seat], s.cards.dealt[seat]))
        for seat in range(s.setup.players):
            if not has(s.betting.live, seat):
                self.add_seat(view, seat, ranges)
        return self.add_community(community_of(view))

    cdef int read_hand(self, hand, uint8_t community) except -1:
        cdef CardList read
        if type(hand) not in (str, list, tuple) and isinstance(hand, Mapping):
            hand = Holdings(hand)
            name = f"{len(hand):,} holding{'s' * (len(hand) > 1)}"
            return self.add_range(name, f"hand {len(self.names)}", [hand])
        if not read_plain(hand, &read):
            hand = as_range(hand)
            return self.add_range(str(hand), brief(str(hand)), hand._parts())
        if read.count > 7:
            plain_hand(text_of(read.cards, read.count))
        if read.count == 7 and read.cards[6] == community != STUD8_NO_CARD:
            read.count = 6  # `View.cards` lists it too
        name = text_of(read.cards, read.count) if read.count else text_of(UNSEEN, 3)
        self.names.append(name)
        return self.add(read.cards, read.count, f"'{name}'")

    cdef int add_range(self, str name, str holder, list parts) except -1:
        self.names.append(name)
        return self.add(UNSEEN, sum([held._size for held in parts]), holder, parts)

    cdef Matchup finish(self):
        cdef int players = len(self.names)
        cdef Deck deck = deck_of(&self.piles, players)
        if not can_finish(deck):
            raise self.short_of_cards(deck)
        cdef Piles settled = self.settle(players, whole=False)
        self.table.players = players
        lay_out(&settled, deck, &self.table)
        return self

    cdef object short_of_cards(self, Deck deck):
        hand = self.holders[deck.complete] if deck.complete >= 0 else None
        if hand and deck.community:
            card = cards_in(deck.community)[0]
            return Stud8Error(f"{hand} has seven cards, so {card} can't be its seventh")
        because = f", as {hand} has a seventh card of its own" if hand else ""
        return Stud8Error(
            f"too few cards left: {len(self.names)} hands need {deck.wanted}{because}, "
            f"and {deck.out} of the {STUD8_DECK_SIZE} are dead or folded"
        )

    @property
    def players(self):
        return self.table.players

    @property
    def known(self):
        """The mask of each player's cards, with a community card if that is known."""
        return [mask for mask in self.table.known[:self.table.players]]

    @property
    def unseen(self):
        """The mask of the cards that nobody is sure to hold."""
        return STUD8_ALL_CARDS & ~self.table.gone

    @property
    def deal_community(self):
        """Whether one card still to come is everybody's."""
        return self.table.deal_community

    def next_cards(self):
        """The matchup after each card that the first hand can get next, from the aces down."""
        if self.table.players < 2:
            raise Stud8Error("a hand alone has no equity for its next card to change: add a rival")
        if self.piles.sizes[0] + self.piles.sizes[self.piles.count - 1] == 7:
            raise Stud8Error(f"{self.holders[0]} has all its cards, so none comes next")
        after = {}
        for card in sorted(cards_in(self.unseen), reverse=True):
            with suppress(Stud8Error):  # the ranges can't do without this card
                after[card] = self.after(card)
        return after

    cdef Matchup after(self, card):
        cdef Matchup made = Matchup.__new__(Matchup)
        cdef bint is_shared = self.table.deal_community and self.piles.sizes[0] == 6
        cdef int pile = self.piles.count - 1 if is_shared else 0
        made.piles, made.holders, made.ranges = self.piles, self.holders, self.ranges
        made.names = [self.names[0] if is_shared else f"{self.names[0]} {card}", *self.names[1:]]
        made.piles.sizes[pile] += 1
        made.piles.masks[pile] |= card_mask(card)
        made.piles.gone |= card_mask(card)
        return made.finish()


cdef bint read_spot(
    matchup *table, const uint8_t *cards, const uint8_t *dead, Py_ssize_t dead_count
) noexcept nogil:
    """Whether it is sound. A card that is the seventh of every hand is the community card."""
    cdef uint8_t community = cards[6]
    cdef Piles piles
    cdef int player
    piles.count = piles.gone = piles.is_faulty = 0
    for player in range(table.players):
        if cards[7 * player + 6] != community:
            community = STUD8_NO_CARD
    for player in range(table.players):
        add_pile(&piles, cards + 7 * player, 6 if cards[7 * player + 6] == community else 7)
    add_pile(&piles, dead, dead_count)
    piles.sizes[table.players] = stud8_count(piles.masks[table.players])
    add_pile(&piles, &community, 1)
    cdef Deck deck = deck_of(&piles, table.players)
    lay_out(&piles, deck, table)
    return can_finish(deck) and not piles.is_faulty


@cython.boundscheck(False)
@cython.wraparound(False)
def add_shares(
    const uint8_t[:, :, ::1] cards not None, const uint8_t[:, ::1] dead not None,
    double[:, ::1] shares not None, uint64_t seed, uint64_t first_block, uint64_t blocks_apart,
    uint64_t trials,
):
    """Adds each hand's shares of POT over some trials. Returns the first bad spot, or -1.

    The first spot's trials start at `first_block`, and each next one's `blocks_apart` later.
    """
    cdef Py_ssize_t spot, bad = -1
    cdef int player, players = cards.shape[1]
    cdef Outcomes outcomes = Outcomes(players)
    cdef matchup table
    table.players, table.holding_count = players, 0
    if not len(cards) == len(dead) == len(shares) or shares.shape[1] != players:
        raise ValueError("the arrays don't match")
    if cards.shape[2] != 7:
        raise ValueError("a hand has seven places")
    with nogil:
        for spot in range(cards.shape[0]):
            if not read_spot(&table, &cards[spot, 0, 0], &dead[spot, 0], dead.shape[1]):
                bad = spot
                break
            if trials:
                outcomes.sample(&table, seed, first_block + spot * blocks_apart, trials)
                for player in range(players):
                    shares[spot, player] += outcomes.sums[player].share
    return bad
