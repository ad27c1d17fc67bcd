# cython: boundscheck=False, wraparound=False, cdivision=True
"""How well a style explains a player's hands, and how that changes with the style's numbers.

A hand's likelihood is the sum, over the holdings that he may have had, of the product of his
actions' chances. Its gradient is each action's, averaged over the holdings as the whole hand weighs
them.
"""

cimport cython
from libc.math cimport log
from libc.string cimport memset
from libstud8 cimport STUD8_FOLD, STUD8_RAISE, STUD8_RAISE_BIG

from stud8.policy.tilted cimport (
    MIDDLE_UNBET, ROWS, STEPS, USUAL_GRADE, Kind, Tilted, high_row, step_of,
)
from stud8.policy.turns cimport Turn, doubted
from stud8.rules.state cimport has

import numpy as np

cdef enum:
    MOST_HOLDINGS = 1326

cdef enum:  # the gradient is by these, with a fold's and a raise's tilt in each row
    LOG_POWER, LOG_FLOOR, TILTS

cdef enum:
    CHANCES, TAKEN, EXPECTED


@cython.final
cdef class Evidence:
    """From each hand's (turn, action), where the turns of a hand are over the same holdings."""

    cdef list hands

    def __cinit__(self, hands):
        cdef Turn turn
        self.hands = [[(<Turn?>each, int(action) & 3) for each, action in hand] for hand in hands]
        for hand in self.hands:
            sizes = {turn.holdings for turn, _ in hand}
            if len(sizes) != 1 or max(sizes) > MOST_HOLDINGS:
                raise ValueError("a hand needs turns, all over the same few holdings")

    def judge(self, Tilted style not None, double power, double floor):
        """The log of the likelihood, its gradient for each hand, and the counts of his habits."""
        gradients = np.zeros((len(self.hands), TILTS + 2 * ROWS))
        habits = np.zeros((4, 3))
        cdef double[:, ::1] slopes = gradients, counts = habits
        cdef double[MOST_HOLDINGS] weights, of_kinds
        cdef double[STEPS + 1][TILTS] of_steps  # how the log of each step's odds changes
        cdef double[4] mix
        cdef double total, logarithm = 0
        cdef Py_ssize_t number, size, i
        cdef Turn turn
        cdef int action
        for i in range(STEPS + 1):
            total = <double>i / <int>STEPS + floor
            of_steps[i][LOG_POWER] = power * log(total)
            of_steps[i][LOG_FLOOR] = power * floor / total
        for number, hand in enumerate(self.hands):
            size = (<Turn>hand[0][0]).holdings
            for i in range(size):
                weights[i] = 1
            for turn, action in hand:
                for i in range(turn.kinds):
                    style.tilt(&turn.kind[i], turn.situation, turn.choices, mix)
                    of_kinds[i] = doubted(mix[action])
                for i in range(size):
                    weights[i] *= of_kinds[turn.kind_of[i]]
            total = 0
            for i in range(size):
                total += weights[i]
            logarithm += log(total / size)
            for turn, action in hand:
                memset(of_kinds, 0, turn.kinds * sizeof(double))
                for i in range(size):
                    of_kinds[turn.kind_of[i]] += weights[i]
                for i in range(turn.kinds):
                    of_kinds[i] /= total
                add_slopes(style, turn, action, of_kinds, of_steps, &slopes[number, 0])
                add_habits(turn, action, of_kinds, &counts[2 * (turn.situation >= MIDDLE_UNBET), 0])
        return logarithm, gradients, habits


cdef void add_slopes(
    Tilted style, Turn turn, int taken, const double *shares, double[STEPS + 1][TILTS] of_steps,
    double *slopes,
) noexcept:
    cdef double *of_situation = slopes + TILTS + 2 * turn.situation
    cdef double *of_high = slopes + TILTS + 2 * high_row(turn.situation)
    cdef double *of_low = of_high + 2
    cdef double[4] mix, of_actions
    cdef double pull, slope
    cdef const Kind *kind
    cdef Py_ssize_t number
    cdef int action, i
    for number in range(turn.kinds):
        kind = &turn.kind[number]
        style.tilt(kind, turn.situation, turn.choices, mix)
        pull = shares[number] * (1 - doubted(0) / doubted(mix[taken]))
        for action in range(4):
            of_actions[action] = pull * ((action == taken) - mix[action])
            for i in range(TILTS):
                slopes[i] += of_actions[action] * of_steps[step_of(kind.mix[action])][i]
        of_actions[<int>STUD8_RAISE] += of_actions[<int>STUD8_RAISE_BIG]
        for i in range(2):
            slope = of_actions[<int>(STUD8_RAISE if i else STUD8_FOLD)]
            of_situation[i] += slope
            of_high[i] += slope * (kind.high - USUAL_GRADE)
            of_low[i] += slope * (kind.low - USUAL_GRADE)


cdef void add_habits(Turn turn, int taken, const double *shares, double *counts) noexcept:
    """To the counts of his folds, and those of his raises, which follow them."""
    cdef double folds = 0, raises = 0
    cdef const float *mix
    cdef Py_ssize_t kind
    for kind in range(turn.kinds):
        mix = &turn.kind[kind].mix[0]
        folds += shares[kind] * mix[<int>STUD8_FOLD]
        raises += shares[kind] * (mix[<int>STUD8_RAISE] + mix[<int>STUD8_RAISE_BIG])
    if has(turn.choices, STUD8_FOLD):
        add_chance(counts, taken == STUD8_FOLD, folds)
    if turn.choices >> STUD8_RAISE:
        add_chance(counts + 3, taken >= STUD8_RAISE, raises)


cdef inline void add_chance(double *counts, bint is_taken, double expected) noexcept:
    counts[<int>CHANCES] += 1
    counts[<int>TAKEN] += is_taken
    counts[<int>EXPECTED] += expected
