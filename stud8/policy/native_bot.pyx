"""Bots in machine code: making one, and seating it for the engine's loop."""

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.object cimport PyObject
from cpython.pycapsule cimport (
    PyCapsule_CheckExact, PyCapsule_GetContext, PyCapsule_GetPointer, PyCapsule_IsValid,
    PyCapsule_New, PyCapsule_SetContext,
)
from cpython.ref cimport Py_INCREF, Py_XDECREF
from libc.stdint cimport uint64_t, uintptr_t
from libstud8 cimport (
    STUD8_CAPSULE_NAME, STUD8_VERSION, STUD8_WITH_HAND_END, stud8_act, stud8_bot, stud8_hand_end,
    stud8_view,
)

from stud8.engine cimport loop
from stud8.engine.loop cimport Lineup
from stud8.engine.view cimport View, view_of
from stud8.network cimport network
from stud8.ranges.sampler cimport rough_equity
from stud8.rng cimport RNG_FOR_BOTS, rng_next, rng_open, rng_peek
from stud8.rules.state cimport State, has, several
from stud8.seeds cimport fresh_word

from stud8.arguments import seed_or_entropy
from stud8.errors import Stud8Error
from stud8.rules.config import Action

cdef enum:
    TRIALS_IN_BLOCK = 128
    MOST_TRIALS = 1 << 19

cdef tuple ACTIONS = tuple(Action)


cdef class NativeBot:
    """NativeBot(function, *, context=None, name="native", hand_end=None)\n--\n
    A bot in machine code, which the dealer loop calls without the GIL. See stud8.h.

    `function` is a capsule that points to a `stud8_bot`, a Numba `cfunc`, or a ctypes function. The
    last two take a `context`, which is any contiguous buffer such as a NumPy array, and `hand_end`,
    a function of the same kind that is told how each hand ends.
    """

    def __init__(self, function, *, context=None, name="native", hand_end=None):
        cdef stud8_bot bot = stud8_bot(STUD8_VERSION, NULL, NULL, NULL)
        if self.bot.act:
            raise Stud8Error("a NativeBot can't be changed")
        if not isinstance(name, str):
            raise TypeError(f"name must be a string, not {type(name).__name__}")
        if isinstance(function, Network):
            self._network = function
            bot.context, bot.act = self._network.parts, network.play
        elif not PyCapsule_CheckExact(function):
            bot.act = <stud8_act><uintptr_t>function_address(function, True)
            if hand_end is not None:
                bot.hand_end = <stud8_hand_end><uintptr_t>function_address(hand_end, False)
            if context is not None:
                context = memoryview(context)  # which also keeps it from being resized
                bot.context = buffer_address(context)
        elif context is not None or hand_end is not None:
            raise Stud8Error("a capsule brings its own context and hand_end")
        else:
            read_capsule(function, &bot)
        if not bot.act or (hand_end is not None and not bot.hand_end):
            raise Stud8Error("the bot's function is a null pointer")
        if bot.hand_end:
            bot.version |= STUD8_WITH_HAND_END
        self.bot, self.name, self.keep_alive = bot, str(name), (function, context, hand_end)

    @property
    def capsule(self):
        """A capsule that points to its `stud8_bot`, for native code to call. It keeps the bot."""
        if not self.bot.act:
            raise Stud8Error("this NativeBot has no function")
        capsule = PyCapsule_New(&self.bot, STUD8_CAPSULE_NAME, release_bot)
        PyCapsule_SetContext(capsule, <void *>self)
        Py_INCREF(self)
        return capsule

    def __call__(self, View view not None, *, seed=None):
        """The bot's action for a view. A `seed` fixes its choice, as a run or a `Table` does."""
        cdef uint64_t random
        if view.state.betting.actor != view.seat:
            raise Stud8Error(f"it is not the turn of seat {view.seat}")
        if seed is not None:
            random = rng_peek(rng_open(seed_or_entropy(seed), RNG_FOR_BOTS, 0), 0)
        elif view.choices.counter:
            random = rng_next(&view.choices)
        else:
            random = fresh_word()
        return ACTIONS[ask_native(self, &view.state, view.rules, random)]

    def __repr__(self):
        return f"<NativeBot {self.name}>"

    @property
    def _has_writable_context(self):
        context = self.keep_alive[1] if self.keep_alive else None
        return context is not None and not context.readonly

    def __deepcopy__(self, memo):
        """With memory of its own: a copy of any context that it can write to."""
        if self._has_writable_context:
            function, context, hand_end = self.keep_alive
            own = bytearray(context.tobytes())
            return NativeBot(function, context=own, name=self.name, hand_end=hand_end)
        if self.bot.hand_end:
            raise TypeError("what it learns from hand_end is not in a context that can be copied")
        return self

    def __reduce__(self):
        raise TypeError("a NativeBot can't be pickled: give it by name, as 'module:name'")


cdef void release_bot(object capsule) noexcept:
    Py_XDECREF(<PyObject *>PyCapsule_GetContext(capsule))


cdef int read_capsule(capsule, stud8_bot *bot) except -1:
    """Reads no field that the bot's own version lacks."""
    if not PyCapsule_IsValid(capsule, STUD8_CAPSULE_NAME):
        raise Stud8Error(f"a bot's capsule must be named {STUD8_CAPSULE_NAME.decode()!r}")
    cdef const stud8_bot *given = <stud8_bot *>PyCapsule_GetPointer(capsule, STUD8_CAPSULE_NAME)
    cdef int version = given.version & ~STUD8_WITH_HAND_END
    if not 1 <= version <= STUD8_VERSION:
        raise Stud8Error(
            f"this bot was built for version {version} of the C interface, "
            f"but this stud8 has version {STUD8_VERSION}"
        )
    bot.context, bot.act = given.context, given.act
    if version >= 2 and given.version & STUD8_WITH_HAND_END:
        bot.hand_end = given.hand_end
    return 0


cdef function_address(function, bint acts):
    import ctypes

    pointer = getattr(function, "ctypes", function)
    if not isinstance(pointer, ctypes._CFuncPtr):
        raise TypeError(
            "a native bot is a capsule, a Numba cfunc or a ctypes function, "
            f"not {type(function).__name__}"
        )
    if pointer.restype is not (ctypes.c_int if acts else None) or len(pointer.argtypes or ()) != 3:
        raise TypeError(
            "a native bot's signature is int(void *context, void *view, uint64_t)" if acts
            else "a native bot's hand_end is void(void *context, void *view, int64_t *payoffs)"
        )
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


cdef void *buffer_address(context) except? NULL:
    cdef Py_buffer buffer
    if not context.c_contiguous:
        raise TypeError("a native bot's context must be contiguous")
    PyObject_GetBuffer(context, &buffer, PyBUF_SIMPLE)
    cdef void *address = buffer.buf if buffer.len else NULL
    PyBuffer_Release(&buffer)
    return address


cdef double view_equity(const stud8_view *view, uint64_t random, int trials) noexcept nogil:
    if not several(view.live) or not has(view.live, view.seat):
        return has(view.live, view.seat)
    trials = max(1, min(trials, MOST_TRIALS))
    return rough_equity(view, random, (trials + TRIALS_IN_BLOCK - 1) // TRIALS_IN_BLOCK)


def equity_address():
    return <uintptr_t>&view_equity


cdef const stud8_bot *native_of(bot) noexcept:
    """NULL for a Python bot. The pointer is good for as long as the bot is kept."""
    if isinstance(bot, NativeBot) and (<NativeBot>bot).bot.act:
        return &(<NativeBot>bot).bot
    return NULL


cdef int open_table(Lineup *lineup, const State *s, uint64_t seed, bots) except -1:
    """Opens a lineup with the native ones of `bots`, by seat. The caller plays the other seats."""
    cdef int seat
    loop.open_lineup(lineup, s, seed)
    lineup.view.equity = view_equity
    for seat in range(min(len(bots), s.setup.players)):
        lineup.bots[seat] = native_of(bots[seat])
        if lineup.bots[seat] and lineup.bots[seat].hand_end:
            lineup.has_listeners = True
    return 0


cdef int ask_native(NativeBot bot, const State *s, rules, uint64_t random) except -1:
    cdef Lineup lineup
    cdef int action
    if not bot.bot.act:
        raise Stud8Error("this NativeBot has no function")
    open_table(&lineup, s, 0, ())
    loop.enter_hand(&lineup, s, 0)
    action = bot.bot.act(bot.bot.context, loop.view_for(&lineup, s, s.betting.actor), random)
    return action if 0 <= action < 4 and has(s.betting.legal, action) else refuse(s, rules, action)


cdef int refuse(const State *s, rules, int answer) except -1 with gil:
    """Raises the error for an answer that is no legal action."""
    return view_of(s, s.betting.actor, rules).checked_action(answer)
