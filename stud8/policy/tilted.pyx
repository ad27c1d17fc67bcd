# cython: boundscheck=False, wraparound=False, cdivision=True
"""A native bot that bends a network's play.

Where the network takes an action with probability p, this takes it in proportion to

    (p + floor) ** power * exp(tilt)

A call has no tilt. A fold and a raise have one each, in each of a few situations. People also go by
what they hold more plainly than a network does, so a tilt has slopes in the hand's grades for high
and for low.
"""

from libc.math cimport exp, pow
from libstud8 cimport (
    STUD8_CALL, STUD8_CATEGORY_SHIFT, STUD8_MAJOR_SHIFT, STUD8_PAIR, STUD8_TRIPS, STUD8_VERSION,
    stud8_bot,
)

from stud8.rules.state cimport count, high_value, ranks_in

from stud8.arguments import real
from stud8.errors import Stud8Error

cdef enum:  # sets of ranks
    LOW_RANKS = 0x107F
    JACKS_UP = 0x1E00

# By street from third, and by the number of low ranks.
cdef int[5][6] LOW_GRADES = [
    [0, 0, 1, 3, 0, 0],
    [0, 0, 0, 2, 3, 0],
    [0, 0, 0, 1, 3, 4],
    [0, 0, 0, 0, 2, 4],
    [0, 0, 0, 0, 0, 3],
]

SITUATION_COUNT, SLOPE_COUNT = SITUATIONS, ROWS - SITUATIONS
MOST_POWER, FLOORS, MOST_TILT = 8.0, (1e-4, 10.0), 20.0


cdef class Tilted(NativeBot):
    def __init__(self, Network base not None, power, floor, tilts, str name not None):
        """`tilts` has (fold, raise) for each situation, and then for each slope."""
        cdef double exponent = real("power", power, 0, MOST_POWER)
        cdef double least = real("floor", floor, *FLOORS)
        cdef double[ROWS][2] rows
        cdef int i, high, low
        if self.bot.act:
            raise Stud8Error("a NativeBot can't be changed")
        if [len(pair) for pair in tilts] != [2] * <int>ROWS:
            raise Stud8Error(f"a style has {<int>ROWS} pairs of tilts")
        rows = [[real("a tilt", tilt, -MOST_TILT, MOST_TILT) for tilt in pair] for pair in tilts]
        for i in range(SITUATIONS):
            for high in range(GRADES):
                for low in range(GRADES):
                    set_factors(rows, i, high, low, self.factors[i][high][low])
        for i in range(STEPS + 1):
            self.curve[i] = pow(<double>i / <int>STEPS + least, exponent)
        self.base, self.name = base, name
        self.bot = stud8_bot(STUD8_VERSION, <void *>self, play, NULL)

    cdef void tilt(self, const Kind *kind, int situation, int choices, double *to) noexcept nogil:
        cdef const double *factors = self.factors[situation][kind.high][kind.low]
        cdef double total = 0
        cdef int action
        for action in range(4):
            to[action] = self.curve[step_of(kind.mix[action])] * factors[action]
            to[action] *= has(choices, action)
            total += to[action]
        total = 1 / total
        for action in range(4):
            to[action] *= total

    cdef void mixes(
        self, const stud8_view *view, const uint64_t *holdings, size_t size, Mix *mixes
    ) noexcept nogil:
        cdef int situation = situation_of(view), choices = choices_of(view), action
        cdef double[4] mix
        cdef Kind kind
        cdef size_t i
        self.base.mixes(view, holdings, size, mixes)
        for i in range(size):
            kind.mix = mixes[i]
            grade(view, holdings[i], &kind)
            self.tilt(&kind, situation, choices, mix)
            for action in range(4):
                mixes[i][action] = <float>mix[action]


cdef void set_factors(double[ROWS][2] rows, int situation, int high, int low, double *to) noexcept:
    cdef int row = high_row(situation), i
    cdef double[2] tilts
    high, low = high - USUAL_GRADE, low - USUAL_GRADE
    for i in range(2):
        tilts[i] = rows[situation][i] + high * rows[row][i] + low * rows[row + 1][i]
    to[0], to[1], to[2], to[3] = exp(tilts[0]), 1, exp(tilts[1]), exp(tilts[1])


cdef void grade(const stud8_view *view, uint64_t down, Kind *kind) noexcept nogil:
    """For high: nothing, a small pair, jacks or better, two pair, and more."""
    cdef uint64_t mask = view.mask & view.up_mask | down
    cdef int high = high_value(mask), category = high >> STUD8_CATEGORY_SHIFT
    cdef bint is_big = high >> STUD8_MAJOR_SHIFT & JACKS_UP != 0
    kind.high = min(category, <int>STUD8_TRIPS) + (category + is_big > STUD8_PAIR) * (category > 0)
    kind.low = LOW_GRADES[view.street - 3][min(count(ranks_in(mask) & LOW_RANKS), 5)]


cdef int play(void *bot, const stud8_view *view, uint64_t random) noexcept nogil:
    cdef uint64_t down = view.mask & ~view.up_mask
    cdef double drawn = (random >> 32) / 4294967296.0
    cdef Mix mix
    cdef int action
    (<Tilted>bot).mixes(view, &down, 1, &mix)
    for action in range(4):
        drawn -= mix[action]
        if drawn < 0:
            return action
    return STUD8_CALL  # what rounding leaves over
