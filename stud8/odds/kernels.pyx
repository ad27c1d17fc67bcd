"""The equity code of csrc/, for Python. Each method that counts deals runs without the GIL."""

cimport cython
from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset
from libstud8 cimport (
    STUD8_DECK_SIZE, STUD8_MAX_SEATS, STUD8_NO_CARD, stud8_card_mask, stud8_count, stud8_view,
)

from stud8.cards.cpu cimport kernel_table, kernels
from stud8.rng cimport rng_stream

from math import comb

from stud8.errors import Stud8Error
from stud8.limits import MAX_RANGE_DRAWS


cdef extern from "equity/sampler.h" nogil:
    enum:
        MAX_CHOICES, MAX_WEIGHT

    ctypedef struct made_hands:
        uint64_t[9] highs
        uint64_t[256] lows

    size_t OUTCOME_COUNT(int players)
    uint64_t share_pots(int players, uint64_t *outcomes, player_sums *sums)
    void prepare_holdings(holding *holdings, int count)
    int try_holdings(const holding *holdings, int count, rng_stream *stream, uint64_t *drawn)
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


cdef extern from "equity/runouts.h" nogil:
    enum:
        MAX_SWEPT

    ctypedef struct runout:
        pass

    ctypedef struct runout_list:
        uint64_t known, unseen, first
        size_t count
        runout *items

    size_t evaluate_runouts(const kernel_table *kernels, const runout_list *runouts)
    void count_runouts(const kernel_table *kernels, const runout_list *runouts, made_hands *made)
    void enumerate_deals(
        const kernel_table *kernels, int players, const runout_list *lists, uint64_t start,
        uint64_t stop, uint64_t *outcomes,
    )
    bint sweep_deals(const runout_list *lists, uint64_t *outcomes)


BLOCK = TRIAL_BLOCK
POT = WHOLE_POT
MOST_SWEPT = MAX_SWEPT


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


cdef void *allocate(size_t count, size_t size) except NULL:
    cdef void *memory = PyMem_RawCalloc(count, size)
    if not memory:
        raise MemoryError
    return memory


@cython.final
cdef class Outcomes:
    """Room to count the deals of so many players in."""

    def __cinit__(self, int players):
        if not 1 <= players <= STUD8_MAX_SEATS:
            raise ValueError(f"no showdown has {players} players")
        self.players = players
        self.deals = <uint64_t *>allocate(OUTCOME_COUNT(players), sizeof(uint64_t))

    def __dealloc__(self):
        PyMem_RawFree(self.deals)

    cdef void sample(
        self, const matchup *table, uint64_t seed, uint64_t first_block, uint64_t trials
    ) noexcept nogil:
        """Sets `sums` to those of some trials."""
        memset(self.sums, 0, self.players * sizeof(player_sums))
        sample_trials(kernels(), table, seed, first_block, trials, self.deals, self.sums)

    cdef tuple counts(self, uint64_t shared=0):
        """The number of deals, and each player's sums in the order that `Tally` keeps them.

        A sample has `shared` its pots already.
        """
        cdef player_sums *sums = self.sums
        return shared or share_pots(self.players, self.deals, sums), [
            (sums[i].share, sums[i].square, sums[i].scoop, sums[i].high_win, sums[i].high_tie,
             sums[i].low_win, sums[i].low_tie, sums[i].makes_low, sums[i].quartered)
            for i in range(self.players)
        ]


@cython.final
cdef class Sampler:
    """Deals a `Matchup` at random. Refuses one whose ranges can't be dealt together."""

    def __cinit__(self, source):
        cdef matchup *table = &self.table
        cdef uint64_t most = MAX_RANGE_DRAWS
        cdef int furthest
        if len(source.known) > STUD8_MAX_SEATS or len(source.holdings) > MAX_HOLDINGS:
            raise ValueError("too many hands")
        table.players, table.gone = len(source.known), source.gone
        table.deal_community = source.deal_community
        for player, known in enumerate(source.known):
            table.known[player] = known
        for part in source.holdings:
            table.holding_count += 1
            fill_holding(&table.holdings[table.holding_count - 1], part.owners, part.choices)
        if not table.holding_count:
            return
        with nogil:
            prepare_holdings(table.holdings, table.holding_count)
            self.draws = cost_of_holdings(table.holdings, table.holding_count, most, &furthest)
        if not self.draws and furthest < table.holding_count:
            raise Stud8Error(
                "the ranges can't be dealt together: "
                f"every try ran out of cards for {source.holdings[furthest].name}"
            )
        if not self.draws:
            raise Stud8Error("the ranges can almost never be dealt together: widen one of them")

    def __dealloc__(self):
        for i in range(self.table.holding_count):
            PyMem_RawFree(self.table.holdings[i].choices)

    def count(self, uint64_t seed, trials):
        """Plays a range of trials, which starts at a multiple of BLOCK."""
        cdef Outcomes outcomes = Outcomes(self.table.players)
        cdef uint64_t block = trials.start // TRIAL_BLOCK, count = len(trials)
        with nogil:
            outcomes.sample(&self.table, seed, block, count)
        return outcomes.counts(count)

    def made_hands(self, uint64_t seed, trials):
        """What the first player makes in such a range of trials."""
        cdef made_hands made
        cdef uint64_t block = trials.start // TRIAL_BLOCK, count = len(trials)
        memset(&made, 0, sizeof(made))
        with nogil:
            sample_made_hands(kernels(), &self.table, seed, block, count, &made)
        return made_counts(&made)

    cdef void draw_holdings(self, rng_stream *stream, uint64_t *drawn) noexcept nogil:
        """One mask for each holding."""
        cdef int count = self.table.holding_count
        while try_holdings(self.table.holdings, count, stream, drawn) < count:
            pass


cdef tuple made_counts(made_hands *made):
    return made.highs, {low: made.lows[low] for low in range(256) if made.lows[low]}


cdef int fill_holding(holding *filled, int owners, dict choices) except -1:
    if not 1 <= len(choices) <= MAX_CHOICES:
        raise ValueError(f"no holding has {len(choices)} choices")
    cdef double heaviest = max(choices.values())
    cdef Py_ssize_t i
    filled.owners, filled.count = owners, len(choices)
    filled.choices = <choice *>allocate(filled.count, sizeof(choice))
    for i, cards in enumerate(sorted(choices)):
        filled.choices[i].cards = cards
        filled.choices[i].weight = <uint32_t>max(<double>choices[cards] / heaviest * MAX_WEIGHT, 1)
    return 0


cdef runout_list numbered_runouts(known, unseen, numbers) except *:
    if not 0 <= numbers.start < numbers.stop <= comb(unseen.bit_count(), 7 - known.bit_count()):
        raise ValueError(f"there are no run-outs in {numbers}")
    return runout_list(known, unseen, numbers.start, len(numbers), NULL)


def count_made_hands(known, unseen, numbers):
    """What such `Runouts` make."""
    cdef runout_list runouts = numbered_runouts(known, unseen, numbers)
    cdef made_hands made
    memset(&made, 0, sizeof(made))
    with nogil:
        count_runouts(kernels(), &runouts, &made)
    return made_counts(&made)


@cython.final
cdef class Runouts:
    """Some of the ways to complete the `known` cards from the `unseen`, by number, evaluated."""

    cdef runout_list runouts
    cdef readonly size_t lows_made

    def __cinit__(self, known, unseen, numbers):
        self.runouts = numbered_runouts(known, unseen, numbers)
        self.runouts.items = <runout *>allocate(self.runouts.count, sizeof(runout))
        with nogil:
            self.lows_made = evaluate_runouts(kernels(), &self.runouts)

    def __dealloc__(self):
        PyMem_RawFree(self.runouts.items)


def count_by_sweep(Runouts first not None, Runouts second not None):
    """Counts the deals of two players. runouts.h has the conditions. Lows made are left at 0."""
    cdef Outcomes outcomes = Outcomes(2)
    cdef runout_list[2] lists = [first.runouts, second.runouts]
    cdef bint done
    with nogil:
        done = sweep_deals(lists, outcomes.deals)
    if not done:
        raise MemoryError
    return outcomes.counts()


def count_by_enumeration(tuple players not None, uint64_t start, uint64_t stop):
    """Counts some deals of any number of players, likewise."""
    cdef Outcomes outcomes = Outcomes(len(players))
    cdef runout_list[STUD8_MAX_SEATS] lists
    for player in range(outcomes.players):
        lists[player] = (<Runouts?>players[player]).runouts
    with nogil:
        enumerate_deals(kernels(), outcomes.players, lists, start, stop, outcomes.deals)
    return outcomes.counts()
