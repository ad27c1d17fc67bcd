# cython: freethreading_compatible=True
"""The twin in Cython of examples/numba_stubborn.py."""

from cpython.pycapsule cimport PyCapsule_GetPointer, PyCapsule_New
from libc.stdint cimport int64_t, uint64_t
from libstud8 cimport (
    STUD8_CALL, STUD8_CAPSULE_NAME, STUD8_FOLD, STUD8_VERSION, STUD8_WITH_HAND_END, stud8_bot,
    stud8_view,
)

from stud8.bots import NativeBot, load

capsule = load("tight").capsule
cdef const stud8_bot *tight = <stud8_bot *>PyCapsule_GetPointer(capsule, STUD8_CAPSULE_NAME)
cdef int64_t total = 0


cdef int act(void *context, const stud8_view *view, uint64_t random) noexcept nogil:
    cdef int action = tight.act(tight.context, view, random)
    return STUD8_CALL if action == STUD8_FOLD and view.equity(view, random, 256) > 0.5 else action


cdef void hand_end(void *context, const stud8_view *view, const int64_t *payoffs) noexcept nogil:
    (<int64_t *>context)[0] += payoffs[view.seat]


def winnings():
    return total


cdef stud8_bot definition = stud8_bot(STUD8_VERSION | STUD8_WITH_HAND_END, &total, act, hand_end)

bot = NativeBot(PyCapsule_New(&definition, STUD8_CAPSULE_NAME, NULL))
