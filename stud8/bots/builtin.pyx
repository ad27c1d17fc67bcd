"""The built-in bots. They use the same C interface as anyone else's, and see no more."""

from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport uint64_t
from libstud8 cimport (
    STUD8_CALL, STUD8_CAPSULE_NAME, STUD8_VERSION, stud8_act, stud8_bot, stud8_view,
)

from stud8.bots.choices cimport raise_small
from stud8.bots._shark cimport play_shark
from stud8.bots._tight cimport play_tight

from stud8.policy.loading import load
from stud8.policy.native_bot import NativeBot


cdef int play_call(void *context, const stud8_view *view, uint64_t random) noexcept nogil:
    return STUD8_CALL


cdef int play_raise(void *context, const stud8_view *view, uint64_t random) noexcept nogil:
    return raise_small(view)


cdef int play_random(void *context, const stud8_view *view, uint64_t random) noexcept nogil:
    cdef int[4] legal
    cdef int action, count = 0
    for action in range(4):
        legal[count] = action
        count += view.legal >> action & 1
    return legal[(random >> 2) * count >> 62]


class BuiltinBot(NativeBot):
    """It pickles as its name."""

    def __reduce__(self):
        return load, (self.name,)


cdef made_from(name, stud8_act act):
    cdef stud8_bot bot = stud8_bot(STUD8_VERSION, NULL, act, NULL)  # NativeBot copies it
    return BuiltinBot(PyCapsule_New(&bot, STUD8_CAPSULE_NAME, NULL), name=name)


CALL = made_from("call", play_call)
RAISE = made_from("raise", play_raise)
RANDOM = made_from("random", play_random)
TIGHT = made_from("tight", play_tight)
SHARK = made_from("shark", play_shark)
