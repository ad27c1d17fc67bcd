# cython: boundscheck=False, wraparound=False, cdivision=True
"""The passes of csrc/solver/, over arrays that the other modules here lay out."""

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t
from libc.string cimport memset

from stud8.cards.cpu cimport kernels


cdef extern from "solver/pass.h" nogil:
    enum:
        C_WIDTH "WIDTH"
        C_CHUNK "CHUNK"
        MAX_BLOCKS, TALLIES, HALVES

    ctypedef enum pass_mode:
        pass

    ctypedef struct ranking:
        const void *hero
        const void *rival
        const void *groups
        int group_count

    ctypedef struct player:
        int hands, chunks, rows
        const float *weights
        float *regrets
        float *totals
        const float *unlocked

    ctypedef struct c_pass "pass":
        const void *nodes
        int blocks
        const void *prizes
        player hero, rival
        ranking[2] rankings
        const void *twins
        const float *shares
        int tallies
        float *arrivals
        float *winnings
        void *doubles
        float *cut_reach

    ctypedef struct step:
        pass_mode mode
        float discount, weight, tremble, slip

    void show_down_precisely(const c_pass *p)


WIDTH, CHUNK = C_WIDTH, C_CHUNK


def copy_hands(
    float[:, :, ::1] table, const float[:, :, ::1] source, const int32_t[::1] numbers,
    const float[::1] scales,
):
    """Gives each hand of a table all the rows of the hand of its number in another, scaled."""
    cdef Py_ssize_t chunk, row, i, rows = table.shape[1]
    cdef Py_ssize_t[C_CHUNK] places
    cdef const float *given
    cdef const float *scale
    cdef float *taken
    with nogil:
        for chunk in range(table.shape[0]):
            for i in range(C_CHUNK):
                places[i] = numbers[chunk * C_CHUNK + i]
                places[i] += places[i] // C_CHUNK * (rows - 1) * C_CHUNK
            scale = &scales[chunk * C_CHUNK]
            for row in range(rows):
                given, taken = &source[0, row, 0], &table[chunk, row, 0]
                for i in range(C_CHUNK):
                    taken[i] = given[places[i]] * scale[i]


cdef void *address(array) except? NULL:
    cdef Py_buffer buffer
    if array is None:
        return NULL
    PyObject_GetBuffer(array, &buffer, PyBUF_SIMPLE)
    cdef void *start = buffer.buf
    PyBuffer_Release(&buffer)
    return start


cdef player player_of(table) except *:
    cdef player who
    who.hands = len(table.hands)
    who.chunks, who.rows = table.regrets.shape[:2]
    who.weights = <float *>address(table.hands.weights)
    who.regrets, who.totals = <float *>address(table.regrets), <float *>address(table.totals)
    who.unlocked = <float *>address(table.unlocked)
    return who


cdef step step_of(given) except *:
    cdef step s
    s.mode, s.discount, s.weight, s.tremble, s.slip = given
    return s


@cython.final
cdef class Pass:
    """A pass over one part of the tree. Its methods release the GIL.

    It reads the rival's `reach`, and writes the hero's values to a row of `values`. Both are of
    hole cards if the part begins with a deal.
    """

    cdef c_pass p
    cdef object keep_alive
    cdef const int32_t[:, ::1] hero_deals, rival_deals
    cdef const float[::1] reach
    cdef float[::1] dealt_reach, dealt_values
    cdef float[:, :] values
    cdef float[:, :, :] cut_values
    cdef float deal_chance

    def __init__(self, layout, hero, rival, matchup, work, reach, values, cuts):
        cdef c_pass *p = &self.p
        if len(layout.prizes) > MAX_BLOCKS:
            raise ValueError("the part has more ends than the kernels have room for")
        self.keep_alive = layout, hero, rival, matchup, work, cuts
        p.nodes, p.blocks = address(layout.nodes), len(layout.prizes)
        p.prizes = address(layout.prizes)
        p.hero, p.rival = player_of(hero), player_of(rival)
        for half in range(HALVES):
            p.rankings[half].hero = address(hero.hands.entries[half])
            p.rankings[half].rival = address(rival.hands.entries[half])
            p.rankings[half].groups = address(matchup.groups[half])
            p.rankings[half].group_count = len(matchup.groups[half]) * layout.has_showdown
        p.twins, p.doubles = address(matchup.twins), address(work.doubles)
        p.shares = <float *>address(hero.hands.shares)
        p.tallies = len(hero.hands.shares) if p.shares else TALLIES
        p.arrivals, p.winnings = <float *>address(work.arrivals), <float *>address(work.winnings)
        self.reach, self.values, self.cut_values = reach, values, cuts and cuts.values
        p.cut_reach = <float *>address(cuts and cuts.reach)
        self.hero_deals, self.rival_deals = hero.hands.from_holes, rival.hands.from_holes
        self.dealt_reach, self.dealt_values = work.reach, work.values
        self.deal_chance = hero.hands.deal_chance

    def descend(self, given):
        """Takes the rival's reach to the ends of the part, and shows the hands down."""
        cdef step s = step_of(given)
        with nogil:
            kernels().spread(&self.p, &s, self.deal() if self.deal_chance else &self.reach[0])
            if self.p.doubles:
                show_down_precisely(&self.p)
            else:
                kernels().show_down(&self.p)

    def ascend(self, given, int row, kept):
        """Then finds the hero's values. `kept` takes those of every node, unless it is None."""
        cdef step s = step_of(given)
        cdef const float *cuts = &self.cut_values[row, 0, 0] if self.p.cut_reach else NULL
        cdef float *each_node = <float *>address(kept)
        cdef float *found = &self.dealt_values[0] if self.deal_chance else &self.values[row, 0]
        with nogil:
            kernels().gather(&self.p, &s, cuts, found, each_node)
            if self.deal_chance:
                self.take_back(&self.values[row, 0])

    cdef const float *deal(self) noexcept nogil:
        cdef float *dealt = &self.dealt_reach[0]
        cdef const int32_t *hands
        cdef Py_ssize_t hole, card
        cdef float reach
        memset(dealt, 0, self.p.rival.chunks * C_CHUNK * sizeof(float))
        for hole in range(self.rival_deals.shape[0]):
            hands, reach = &self.rival_deals[hole, 0], self.reach[hole]
            for card in range(self.rival_deals.shape[1]):
                dealt[hands[card]] += reach
        return dealt

    cdef void take_back(self, float *values) noexcept nogil:
        cdef const float *found = &self.dealt_values[0]
        cdef const int32_t *hands = &self.hero_deals[0, 0]
        cdef Py_ssize_t holes = self.hero_deals.shape[0], cards = self.hero_deals.shape[1]
        cdef Py_ssize_t hole, card
        cdef float total
        for hole in range(holes):
            total = 0
            for card in range(cards):
                total += found[hands[hole * cards + card]]
            values[hole] = self.deal_chance * total
