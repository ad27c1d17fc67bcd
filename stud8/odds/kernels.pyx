"""The exact counts of csrc/, for Python. Each runs without the GIL."""

cimport cython
from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport uint64_t
from libc.string cimport memset
from libstud8 cimport STUD8_MAX_SEATS

from stud8.cards.cpu cimport kernel_table, kernels
from stud8.ranges.sampler cimport Outcomes, allocate, made_counts, made_hands

from math import comb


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


MOST_SWEPT = MAX_SWEPT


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
        done = sweep_deals(lists, outcomes.by_winners)
    if not done:
        raise MemoryError
    outcomes.share_pots()
    return outcomes


def count_by_enumeration(tuple players not None, uint64_t start, uint64_t stop):
    """Counts some deals of any number of players, likewise."""
    cdef Outcomes outcomes = Outcomes(len(players))
    cdef runout_list[STUD8_MAX_SEATS] lists
    for player in range(outcomes.players):
        lists[player] = (<Runouts?>players[player]).runouts
    with nogil:
        enumerate_deals(kernels(), outcomes.players, lists, start, stop, outcomes.by_winners)
    outcomes.share_pots()
    return outcomes
