# cython: freethreading_compatible=True
"""A bot in Cython that bets its made hands and calls with the rest. Build and run it with:

    python setup.py build_ext --inplace
    stud8 simulate made_hands:bot call
"""

from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport uint64_t
from libstud8 cimport (
    STUD8_CALL, STUD8_CAPSULE_NAME, STUD8_CATEGORY_SHIFT, STUD8_RAISE, STUD8_TWO_PAIR,
    STUD8_VERSION, stud8_bot, stud8_high_value, stud8_low_value, stud8_view,
)

from stud8.bots import NativeBot


cdef int act(void *context, const stud8_view *view, uint64_t random) noexcept nogil:
    cdef int category = stud8_high_value(view.mask) >> STUD8_CATEGORY_SHIFT
    cdef bint made = category >= STUD8_TWO_PAIR or stud8_low_value(view.mask)
    return STUD8_RAISE if made and view.legal >> STUD8_RAISE & 1 else STUD8_CALL


cdef stud8_bot definition = stud8_bot(version=STUD8_VERSION, context=NULL, act=act)

bot = NativeBot(PyCapsule_New(&definition, STUD8_CAPSULE_NAME, NULL), name="made hands")
