"""Deals at random, from ranges and from the deck. Each method that deals runs without the GIL."""

cimport cython
from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport uint16_t
from libc.string cimport memset
from libstud8 cimport STUD8_ALL_CARDS, stud8_count

from stud8.cards.cpu cimport kernel_table, kernels
from stud8.ranges.weighted cimport WeightedMasks

from stud8.cards.text import cards_in
from stud8.errors import Stud8Error
from stud8.limits import MAX_RANGE_DRAWS


cdef extern from "simd/bits.h" nogil:
    int lowest_bit(uint64_t set)
    uint64_t choose(int n, int k)


cdef extern from "equity/sampler.h" nogil:
    enum:
        MAX_CHOICES, MAX_WEIGHT

    size_t OUTCOME_COUNT(int players)
    uint64_t share_pots(int players, uint64_t *outcomes, player_sums *sums)
    void prepare_holdings(holding *holdings, int count)
    int try_holdings(const holding *holdings, int count, rng_stream *stream, uint64_t *drawn)
    void stir_holdings(const holding *holdings, int count, rng_stream *stream, uint64_t *drawn)
    uint64_t cost_of_holdings(const holding *holdings, int count, uint64_t most, int *furthest)
    void sample_trials(
        const kernel_table *kernels, const matchup *table, uint64_t seed, uint64_t first_block,
        uint64_t trials, uint64_t *outcomes, player_sums *sums,
    )
    void sample_made_hands(
        const kernel_table *kernels, const matchup *table, uint64_t seed, uint64_t first_block,
        uint64_t trials, made_hands *made,
    )
    int sample_shares(const kernel_table *, const matchup *table, rng_stream stream, int blocks)


BLOCK = TRIAL_BLOCK
POT = WHOLE_POT

cdef tuple SEATS = tuple([f"seat {seat}" for seat in range(STUD8_MAX_SEATS)])


@cython.final
cdef class Outcomes:
    """Room to count the deals of so many players in, and then what those are worth to each."""

    def __cinit__(self, int players):
        if not 1 <= players <= STUD8_MAX_SEATS:
            raise ValueError(f"no showdown has {players} players")
        self.players = players
        self.by_winners = <uint64_t *>allocate(OUTCOME_COUNT(players), sizeof(uint64_t))

    def __dealloc__(self):
        PyMem_RawFree(self.by_winners)

    cdef void sample(
        self, const matchup *table, uint64_t seed, uint64_t first_block, uint64_t trials
    ) noexcept nogil:
        """Sets `sums` to those of some trials."""
        memset(self.sums, 0, self.players * sizeof(player_sums))
        sample_trials(kernels(), table, seed, first_block, trials, self.by_winners, self.sums)
        self.deals = trials

    cdef void share_pots(self) noexcept nogil:
        """Sets `sums` from the deals that were counted in `by_winners`."""
        self.deals = share_pots(self.players, self.by_winners, self.sums)


cdef class Sampler:
    """Piles of cards, some of which come from ranges. A subclass adds them, and then settles.

    `parts` is then what is left to choose, as (its owners as bits, `Holdings`). Unseen cards that
    come from no range are just left in the deck: nobody can tell.
    """

    def __cinit__(self):
        self.holders, self.ranges, self.parts = [], [], []

    def __dealloc__(self):
        for i in range(self.table.holding_count):
            PyMem_RawFree(self.table.holdings[i].choices)

    cdef int add(self, const uint8_t *cards, int size, str holder, ranges=()) except -1:
        if self.piles.count == MAX_PILES:
            raise ValueError("too many hands")
        for held in ranges:
            self.ranges.append((self.piles.count, held))
        add_pile(&self.piles, cards, size)
        self.holders.append(holder)
        return 0

    cdef int add_seat(self, View view, int seat, dict ranges) except -1:
        """`ranges` is from `supposed_by`."""
        cdef const uint8_t *cards = view.state.cards.of[seat]
        cdef int size = view.state.cards.dealt[seat]
        if not ranges or seat not in ranges:
            return self.add(cards, size, SEATS[seat])
        return self.add(cards, size, f"the range of seat {seat}", ranges[seat])

    cdef int add_community(self, uint8_t card) except -1:
        return self.add(&card, card != STUD8_NO_CARD, "the community card")

    cdef Piles settle(self, int owners, bint whole) except *:
        """The piles with the cards that their ranges are sure of. It prepares to deal the rest.

        The first `owners` piles are hands. Unless they are to stay `whole`, the parts are without
        the sure cards, and a part that is just random cards is left to the deck, which is quicker.
        """
        cdef Piles piles = self.piles
        cdef WeightedMasks held, left
        cdef int pile
        for pile, held in self.ranges:
            if held.common & piles.masks[pile]:
                raise all_taken(self.holders[pile])
            piles.is_faulty |= held.common & piles.gone != 0
            piles.masks[pile] |= held.common
            piles.gone |= held.common
        if piles.is_faulty:
            raise held_twice(&piles, self.holders)
        if not self.ranges:
            return piles
        cdef list found = []
        for pile, held in self.ranges:
            left = held.without(piles.gone & ~held.common, 0 if whole else held.common)
            if not left.count:
                raise all_taken(self.holders[pile])
            if whole or not is_any_of(left, STUD8_ALL_CARDS & ~piles.gone):
                found.append((stud8_count(left.support), len(found), pile, left))
        found.sort()  # as holdings.h advises
        self.parts = [((pile < owners) << pile, left) for _, _, pile, left in found]
        holders = [self.holders[each[2]] for each in found]
        self.draws = prepare(&self.table, self.parts, holders, self.stirs_above)
        return piles

    cdef void draw_holdings(self, rng_stream *stream, uint64_t *drawn) noexcept nogil:
        """One mask for each part."""
        cdef int count = self.table.holding_count
        if not self.draws:
            stir_holdings(self.table.holdings, count, stream, drawn)
        while self.draws and try_holdings(self.table.holdings, count, stream, drawn) < count:
            pass

    def count(self, uint64_t seed, trials):
        """Plays a range of trials to the showdown. It starts at a multiple of BLOCK."""
        cdef Outcomes outcomes = Outcomes.__new__(Outcomes, self.table.players)
        cdef uint64_t block = <uint64_t>trials.start // TRIAL_BLOCK, count = len(trials)
        with nogil:
            outcomes.sample(&self.table, seed, block, count)
        return outcomes

    def made_hands(self, int player, uint64_t seed, trials):
        """What one player makes in such a range of trials, when he alone is dealt to."""
        cdef uint64_t block = <uint64_t>trials.start // TRIAL_BLOCK, count = len(trials)
        cdef matchup alone = self.table
        cdef made_hands made
        if not 0 <= player < alone.players:
            raise ValueError(f"there is no player {player}")
        alone.players, alone.known[0], alone.deal_community = 1, alone.known[player], False
        for i in range(alone.holding_count):
            alone.holdings[i].owners = alone.holdings[i].owners >> player & 1
        memset(&made, 0, sizeof(made))
        with nogil:
            sample_made_hands(kernels(), &alone, seed, block, count, &made)
        return made_counts(&made)


cdef object all_taken(str holder):
    return Stud8Error(f"every combination of {holder} has a card that is taken")


cdef object held_twice(const Piles *piles, list holders):
    cdef int first, second
    for second in range(piles.count):
        for first in range(second):
            if twice := cards_in(piles.masks[first] & piles.masks[second]):
                both = f"{holders[first]} and {holders[second]}"
                return Stud8Error(f"the card {twice[0]} is in both {both}")
    return Stud8Error("a card appears twice")


cdef bint is_any_of(WeightedMasks held, uint64_t deck) noexcept:
    cdef uint64_t every = choose(stud8_count(deck), stud8_count(held.mask[0]))
    return <uint64_t>held.count == every and held.lightest == held.heaviest


cdef uint64_t prepare(matchup *table, list parts, list holders, uint64_t stirs_above) except? 0:
    """Returns the mean work of dealing the parts. Refuses those that can't be dealt together."""
    cdef uint64_t draws, most = stirs_above or MAX_RANGE_DRAWS
    cdef int furthest
    if not parts:
        return 0
    if len(parts) > MAX_HOLDINGS:
        raise ValueError("too many ranges")
    for owners, held in parts:
        table.holding_count += 1
        fill_holding(&table.holdings[table.holding_count - 1], owners, held)
    with nogil:
        prepare_holdings(table.holdings, table.holding_count)
        draws = cost_of_holdings(table.holdings, table.holding_count, most, &furthest)
    if stirs_above:
        return draws
    if not draws and furthest < table.holding_count:
        raise Stud8Error(
            "the ranges can't be dealt together: "
            f"every try ran out of cards for {holders[furthest]}"
        )
    if not draws:
        raise Stud8Error("the ranges can almost never be dealt together: widen one of them")
    return draws


@cython.cdivision(True)
cdef inline int place_among_masks(uint64_t mask) noexcept nogil:
    """Its number among the masks of as many cards, up to three, in rising order."""
    cdef int place = 0, size = 0, n
    while mask:
        n, size = lowest_bit(mask) - 3 * (lowest_bit(mask) >> 4), size + 1
        place += n if size == 1 else n * (n - 1) // 2 if size == 2 else n * (n - 1) * (n - 2) // 6
        mask &= mask - 1
    return place


@cython.cdivision(True)
cdef int fill_holding(holding *filled, int owners, WeightedMasks held) except -1:
    """Its choices are in rising order of mask, which a table of places finds without comparing."""
    cdef uint16_t[MAX_CHOICES] at  # one more than the index in `held`
    cdef int size = stud8_count(held.mask[0]), place, i
    if not 1 <= size <= 3 or held.count > MAX_CHOICES or held.support & ~STUD8_ALL_CARDS:
        raise ValueError("these masks are not one to three cards")
    cdef int places = <int>choose(STUD8_DECK_SIZE, size)
    memset(at, 0, places * sizeof(uint16_t))
    for i in range(held.count):
        if stud8_count(held.mask[i]) != size:
            raise ValueError("these masks are not of equally many cards")
        at[place_among_masks(held.mask[i])] = i + 1
    filled.owners, filled.choices = owners, <choice *>allocate(held.count, sizeof(choice))
    for place in range(places):
        if (i := at[place] - 1) >= 0:
            filled.choices[filled.count].cards = held.mask[i]
            filled.choices[filled.count].weight = <uint32_t>max(
                held.weight[i] / held.heaviest * <int>MAX_WEIGHT, 1
            )
            filled.count += 1
    return 0


cdef void *allocate(size_t count, size_t size) except NULL:
    cdef void *memory = PyMem_RawCalloc(count, size)
    if not memory:
        raise MemoryError
    return memory


cdef tuple made_counts(made_hands *made):
    """One player's deals by the category of his high, and by the value of his low."""
    return made.highs, {low: made.lows[low] for low in range(256) if made.lows[low]}


def equity_against_random(uint64_t cards, int rivals, uint64_t seed, uint64_t trials):
    """Of up to seven cards, for ranking the starting hands."""
    cdef Outcomes outcomes = Outcomes(1 + rivals)
    cdef matchup table
    if cards & ~STUD8_ALL_CARDS or stud8_count(cards) > 7 or 7 * outcomes.players > STUD8_DECK_SIZE:
        raise ValueError("these hands can't be dealt")
    memset(&table, 0, sizeof(table))
    table.players, table.known[0], table.gone = outcomes.players, cards, cards
    with nogil:
        outcomes.sample(&table, seed, 0, trials)
    return outcomes.sums[0].share / (POT * trials)


@cython.cdivision(True)
cdef double rough_equity(const stud8_view *view, uint64_t random, int blocks) noexcept nogil:
    """A native bot's equity against random down cards, from a few blocks of trials."""
    cdef matchup table
    cdef uint64_t shared = 0 if view.community == STUD8_NO_CARD else stud8_card_mask(view.community)
    cdef int seat, wanted = 7 - stud8_count(view.mask)
    table.players, table.holding_count = 1, 0
    table.known[0], table.gone = view.mask, view.mask | view.up_mask
    for seat in range(view.players):
        if seat != view.seat and view.live >> seat & 1:
            table.known[table.players] = view.boards[seat] | shared
            wanted += 7 - stud8_count(table.known[table.players])
            table.players += 1
    table.deal_community = stud8_count(table.gone) + wanted > STUD8_DECK_SIZE
    cdef double shares = sample_shares(kernels(), &table, rng_stream(random), blocks)
    return shares / (<int>WHOLE_POT * <int>TRIAL_BLOCK * blocks)
