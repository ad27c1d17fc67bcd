"""The built-in bots. They use the same C interface as anyone else's, and see no more."""

from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport uint64_t
from libstud8 cimport (
    STUD8_CALL, STUD8_CAPSULE_NAME, STUD8_VERSION, stud8_act, stud8_bot, stud8_view,
)

from stud8.bots.choices cimport raise_small
from stud8.bots._shark cimport play_shark
from stud8.bots._tight cimport play_tight

from collections.abc import Mapping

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
        return builtin_bot, (self.name,)


def builtin_bot(name):
    return BUILTIN_BOTS[name]


cdef made_from(name, stud8_act act):
    cdef stud8_bot bot = stud8_bot(STUD8_VERSION, NULL, act, NULL)  # NativeBot copies it
    return BuiltinBot(PyCapsule_New(&bot, STUD8_CAPSULE_NAME, NULL), name=name)


class BuiltinBots(Mapping):
    """By name. The weights of `pro` are read only when it is asked for."""

    _simple = {
        bot.name: bot
        for bot in (
            made_from("call", play_call),
            made_from("raise", play_raise),
            made_from("random", play_random),
            made_from("tight", play_tight),
            made_from("shark", play_shark),
        )
    }

    def __getitem__(self, name):
        if name != "pro":
            return self._simple[name]
        from stud8.policy.strategy import load

        return load()

    def __iter__(self):
        return iter([*self._simple, "pro"])

    def __len__(self):
        return len(self._simple) + 1


BUILTIN_BOTS = BuiltinBots()
