# cython: boundscheck=False, wraparound=False, cdivision=True
"""The passes of csrc/solver/, over arrays that the other modules here lay out."""

cimport cython
from libc.stdint cimport int32_t, uint16_t, uint32_t, uint64_t
from libstud8 cimport stud8_count, stud8_high_value, stud8_low_value

from stud8.cards.cpu cimport kernels

import numpy as np


cdef extern from "solver/pass.h" nogil:
    enum:
        C_WIDTH "WIDTH"
        C_CHUNK "CHUNK"
        MAX_BLOCKS, MAX_CARDS, HALVES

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
        float *arrivals
        float *winnings
        void *doubles
        float *cut_reach

    ctypedef struct step:
        pass_mode mode
        float discount, weight, tremble

    void show_down_precisely(const c_pass *p)


WIDTH, CHUNK = C_WIDTH, C_CHUNK


def describe(const uint64_t[::1] masks, uint64_t board, uint64_t unseen, int blank):
    """For each mask of down cards, its `entry` and its strength in each half of the pot.

    `blank`, 0 or 1, tells apart the stand-ins for the two players' third cards.
    """
    entries = np.zeros((len(masks), 7), np.uint16)
    strengths = np.empty((HALVES, len(masks)), np.uint32)
    cdef uint16_t[:, ::1] entry = entries
    cdef uint32_t[:, ::1] strength = strengths
    cdef int[3] cards
    cdef int i
    cdef uint64_t left
    cdef uint32_t high, low
    for hand in range(masks.shape[0]):
        left = masks[hand]
        for i in range(3):
            cards[i] = place_of_lowest(left, unseen) if left else MAX_CARDS - 1 - blank
            left &= left - 1
        for i in range(3):
            entry[hand, i] = tally(cards[i], cards[i])
            entry[hand, 3 + i] = tally(cards[i // 2], cards[min(i + 1, 2)])
        high, low = stud8_high_value(masks[hand] | board), stud8_low_value(masks[hand] | board)
        strength[0, hand], strength[1, hand] = high, (1U << 31 | low) if low else high
    return entries, strengths


def ordinals(const uint64_t[::1] masks, uint64_t unseen):
    """Numbers each set among those of as many unseen cards, from 0 with no gaps."""
    found = np.empty(len(masks), np.intp)
    cdef Py_ssize_t[::1] ordinal = found
    cdef int a, b, c
    cdef uint64_t left
    for hand in range(masks.shape[0]):
        left = masks[hand]
        a, left = place_of_lowest(left, unseen), left & (left - 1)
        b, left = place_of_lowest(left, unseen), left & (left - 1)
        c = place_of_lowest(left, unseen) if left else 0
        ordinal[hand] = a + b * (b - 1) // 2 + c * (c - 1) * (c - 2) // 6
    return found


cdef inline int place_of_lowest(uint64_t cards, uint64_t among) noexcept:
    return stud8_count(among & ~cards & (cards - 1))


cdef inline uint16_t tally(int lesser, int greater) noexcept:
    return <uint16_t>((greater * (greater + 1) // 2 + lesser) * C_WIDTH)


cdef void *address(array) except? NULL:
    return NULL if array is None else <void *><size_t>array.__array_interface__["data"][0]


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
    s.mode, s.discount, s.weight, s.tremble = given
    return s


@cython.final
cdef class Pass:
    """A pass over one part of the tree. Its methods release the GIL."""

    cdef c_pass p
    cdef object keep_alive
    cdef const int32_t[:, ::1] hero_holes, rival_holes
    cdef float[::1] reach, values
    cdef float deal_chance

    def __init__(self, layout, hero, rival, matchup, room, cut_reach):
        cdef c_pass *p = &self.p
        if len(layout.prizes) > MAX_BLOCKS:
            raise ValueError("the part has more ends than the kernels have room for")
        self.keep_alive = layout, hero, rival, matchup, room, cut_reach
        p.nodes, p.blocks = address(layout.nodes), len(layout.prizes)
        p.prizes = address(layout.prizes)
        p.hero, p.rival = player_of(hero), player_of(rival)
        for half in range(HALVES):
            p.rankings[half].hero = address(hero.hands.entries[half])
            p.rankings[half].rival = address(rival.hands.entries[half])
            p.rankings[half].groups = address(matchup.groups[half])
            p.rankings[half].group_count = len(matchup.groups[half]) * layout.has_showdown
        p.twins, p.doubles = address(matchup.twins), address(room.doubles)
        p.arrivals, p.winnings = <float *>address(room.arrivals), <float *>address(room.winnings)
        p.cut_reach = <float *>address(cut_reach)
        self.hero_holes, self.rival_holes = hero.hands.holes, rival.hands.holes
        self.reach, self.values, self.deal_chance = room.reach, room.values, hero.hands.deal_chance

    def descend(self, given, const float[::1] reach):
        """Takes the rival's reach to the ends of the part, and shows the hands down.

        If the part begins with a deal, `reach` is of hole cards.
        """
        cdef step s = step_of(given)
        cdef const float *start = &reach[0]
        cdef const int32_t *holes
        cdef int hand
        with nogil:
            if self.deal_chance:
                for hand in range(self.p.rival.chunks * C_CHUNK):
                    holes = &self.rival_holes[hand, 0]
                    self.reach[hand] = start[holes[0]] + start[holes[1]] + start[holes[2]]
                start = &self.reach[0]
            kernels().spread(&self.p, &s, start)
            if self.p.doubles:
                show_down_precisely(&self.p)
            else:
                kernels().show_down(&self.p)

    def ascend(self, given, cut_values, float[::1] values, kept):
        """Then finds the hero's values, which are of hole cards if the part begins with a deal."""
        cdef step s = step_of(given)
        cdef const float *cuts = <float *>address(cut_values)
        cdef float *each_node = <float *>address(kept)
        cdef float *found = &self.values[0] if self.deal_chance else &values[0]
        cdef int hand, i
        with nogil:
            kernels().gather(&self.p, &s, cuts, found, each_node)
            if self.deal_chance:
                values[:] = 0
                for hand in range(self.p.hero.hands):
                    for i in range(3):
                        values[self.hero_holes[hand, i]] += self.deal_chance * found[hand]
