"""How the engine asks a bot for its action, whether the bot is native code or Python."""

from cpython.number cimport PyIndex_Check
from cpython.pycapsule cimport PyCapsule_CheckExact, PyCapsule_GetPointer, PyCapsule_IsValid
from libc.stdint cimport uint64_t, uintptr_t
from libstud8 cimport STUD8_CAPSULE_NAME, STUD8_VERSION, stud8_act, stud8_bot, stud8_view

from stud8.engine.hand cimport Hand
from stud8.engine.view cimport View, view_of
from stud8.rng cimport RNG_FOR_BOTS, rng_fraction, rng_open, rng_peek
from stud8.rules.state cimport NOBODY, State

from stud8.arguments import seed_or_entropy
from stud8.bots.probabilities import draw
from stud8.errors import BotError, Stud8Error
from stud8.rules.config import Action


cdef class NativeBot:
    """NativeBot(function, *, context=None, name="native")\n--\n
    A bot in machine code, which the dealer loop calls without the GIL. See stud8.h.

    `function` is a capsule that points to a `stud8_bot`, a Numba `cfunc`, or a ctypes function. The
    last two take a `context`: any writable, contiguous buffer, such as a NumPy array.
    """

    def __init__(self, function, *, context=None, name="native"):
        cdef stud8_bot bot
        if self.bot.act:
            raise Stud8Error("a NativeBot can't be changed")
        if not isinstance(name, str):
            raise TypeError(f"name must be a string, not {type(name).__name__}")
        if not PyCapsule_CheckExact(function):
            bot.version, bot.context = STUD8_VERSION, NULL
            bot.act = <stud8_act><uintptr_t>function_address(function)
            if context is not None:
                context = memoryview(context).cast("B")
                bot.context = buffer_address(context)
        elif not PyCapsule_IsValid(function, STUD8_CAPSULE_NAME):
            raise Stud8Error(f"a bot's capsule must be named {STUD8_CAPSULE_NAME.decode()!r}")
        elif context is not None:
            raise Stud8Error("a capsule brings its own context")
        else:
            bot = (<stud8_bot *>PyCapsule_GetPointer(function, STUD8_CAPSULE_NAME))[0]
        if not 1 <= bot.version <= STUD8_VERSION:
            raise Stud8Error(
                f"this bot was built for version {bot.version} of the C interface, "
                f"but this stud8 has version {STUD8_VERSION}"
            )
        if not bot.act:
            raise Stud8Error("the bot's function is a null pointer")
        self.bot, self.name, self.keep_alive = bot, str(name), (function, context)

    def __call__(self, View view not None, *, seed=None):
        """The bot's action for a view. `seed` fixes its random choices."""
        if view.state.actor != view.seat:
            raise Stud8Error(f"it is not the turn of seat {view.seat}")
        random = rng_peek(rng_open(seed_or_entropy(seed), RNG_FOR_BOTS, 0), 0)
        return Action(ask_native(self, &view.state, view.rules, random))

    def __repr__(self):
        return f"<NativeBot {self.name}>"

    def __reduce__(self):
        raise TypeError("a NativeBot can't be pickled: give it by name, as 'module:name'")


cdef function_address(function):
    import ctypes

    pointer = getattr(function, "ctypes", function)
    if not isinstance(pointer, ctypes._CFuncPtr):
        raise TypeError(
            "a native bot is a capsule, a Numba cfunc or a ctypes function, "
            f"not {type(function).__name__}"
        )
    if pointer.restype is not ctypes.c_int or len(pointer.argtypes or ()) != 3:
        raise TypeError("a native bot's signature is int(void *context, void *view, uint64_t)")
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


cdef void *buffer_address(unsigned char[::1] buffer) except? NULL:
    return &buffer[0] if len(buffer) else NULL


cdef int ask_native(NativeBot bot, State *s, rules, uint64_t random) except -1:
    cdef stud8_view view
    cdef int action
    if not bot.bot.act:
        raise Stud8Error("this NativeBot has no function")
    clear_view(&view, s)
    update_view(&view, s)
    action = bot.bot.act(bot.bot.context, &view, random)
    return action if is_legal(s, action) else view_of(s, s.actor, rules).checked_action(action)


cdef int ask_python(bot, State *s, rules, uint64_t random) except -1:
    """A Python bot's action, drawn with `random` if it answers with probabilities."""
    cdef View view = view_of(s, s.actor, rules)
    answer = bot(view)
    if not isinstance(answer, int) and (not PyIndex_Check(answer) or getattr(answer, "ndim", 0)):
        answer = draw(answer, view.legal_actions, rng_fraction(random))
    cdef int action = view.checked_action(answer)
    if not is_legal(s, action):
        raise Stud8Error("the bot tampered with its view")
    return action


def decide(bot, Hand hand not None):
    """A bot's action for the player to act, drawn from the hand's own seeded stream."""
    cdef Hand now = hand.copy()
    cdef State *s = &now.state
    if s.actor == NOBODY:
        raise Stud8Error("the hand is over")
    random = rng_peek(rng_open(now.seed, RNG_FOR_BOTS, now.number), s.move_count)
    try:
        if isinstance(bot, NativeBot):
            return Action(ask_native(bot, s, now.rules, random))
        return Action(ask_python(bot, s, now.rules, random))
    except Exception as error:
        raise failure(name_of(bot), now.seed, now.number, error) from error


def name_of(bot):
    name = getattr(bot, "name", None) or getattr(bot, "__name__", None)
    return name if isinstance(name, str) else type(bot).__name__


def failure(name, seed, number, error):
    cause = error if isinstance(error, Stud8Error) else f"{type(error).__name__}: {error}"
    return BotError(f"bot {name!r} failed in hand {number} of seed {seed}: {cause}")
