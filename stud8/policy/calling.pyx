"""Asks a bot for its action and tells it how a hand ended, and names it if that goes wrong."""

from cpython.number cimport PyIndex_Check
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from stud8 cimport seeds
from stud8.policy.native_bot cimport ask_native, native_of, open_table, refuse
from stud8.engine cimport loop
from stud8.engine.hand cimport Hand
from stud8.engine.loop cimport Lineup
from stud8.engine.mixes cimport draw
from stud8.engine.view cimport View, view_of
from stud8.rng cimport RNG_FOR_BOTS, rng_open, rng_peek
from stud8.rules.state cimport NOBODY, Outcome, State, has

from stud8.arguments import seed_or_entropy
from stud8.engine.probabilities import checked_probabilities
from stud8.errors import BotError, Stud8Error
from stud8.rules.config import Action

# A bot's `sys.exit` is its own failure, and not the end of the program that it plays in.
FAILURES = (Exception, SystemExit)

cdef tuple ACTIONS = tuple(Action)


cdef int ask_python(
    bot, const State *s, rules, uint64_t random, double *mix, bint may_pass=False
) except -1:
    """Whatever the bot leaves unseeded is drawn from `random`, and then its choice from a mix.

    `mix` gets the probabilities that it gave, or a 1 for its action.
    """
    cdef View view = view_of(s, s.betting.actor, rules)
    cdef seeds.seed_loan earlier = seeds.lend(random)
    try:
        answer = bot(view)
        random = seeds.fresh_word()
    finally:
        seeds.restore(earlier)
    cdef double[4] given = [0, 0, 0, 0]
    cdef int action = PASSED
    if isinstance(answer, int) or (PyIndex_Check(answer) and not getattr(answer, "ndim", 0)):
        action = view.checked_action(answer)
        given[action] = 1
    elif answer is not None or not may_pass:
        given = checked_probabilities(answer, view.legal_actions)
        action = draw(given, random)
    memcpy(mix, given, sizeof(given))
    if action != PASSED and not has(s.betting.legal, action):
        raise Stud8Error("the bot tampered with its view")
    return action


cdef int tell_python(listener, const Lineup *lineup, const State *s, int seat, rules) except -1:
    cdef uint64_t random = rng_peek(lineup.choices, s.betting.move_count + seat)
    cdef seeds.seed_loan earlier = seeds.lend(random)
    try:
        listener(view_of(s, seat, rules))
    finally:
        seeds.restore(earlier)
    return 0


cdef int blame(name, const State *s, rules, int answer, uint64_t seed, uint64_t number) except -1:
    """Raises the `BotError` for a native bot's illegal answer."""
    try:
        return refuse(s, rules, answer)
    except Stud8Error as error:
        raise failure(name, seed, number, error) from error


cdef ask(bot, const State *s, rules, uint64_t seed, uint64_t number):
    cdef uint64_t random = rng_peek(rng_open(seed, RNG_FOR_BOTS, number), s.betting.move_count)
    cdef double[4] mix
    if native_of(bot):
        return ACTIONS[ask_native(bot, s, rules, random)]
    return ACTIONS[ask_python(bot, s, rules, random, mix)]


def decide(bot, Hand hand not None, name=None):
    """A bot's action for the player to act, drawn from the hand's own seeded stream."""
    cdef Hand now = hand.copy()
    if now.state.betting.actor == NOBODY:
        raise Stud8Error("the hand is over")
    try:
        return ask(bot, &now.state, now.rules, now.seed, now.number)
    except FAILURES as error:
        raise failure(name or name_of(bot), now.seed, now.number, error) from error


def choose(bot, View view not None, uint64_t seed, uint64_t number):
    """A bot's action for a view, drawn as in hand `number` of a seed."""
    if view.state.betting.actor != view.seat:
        raise Stud8Error(f"it is not the turn of seat {view.seat}")
    return ask(bot, &view.state, view.rules, seed, number)


def listens(bot):
    """Whether it wants to be told how each hand ends."""
    if native_of(bot) and native_of(bot).hand_end:
        return True
    return getattr(bot, "on_hand_end", None) is not None


def tell_end(bot, View view not None, seed=None, uint64_t number=0):
    """Gives any bot that listens its seat's view of the end of hand `number` of a seed."""
    cdef Lineup lineup
    cdef Outcome outcome
    if not view.is_over:
        raise Stud8Error("the hand is not over")
    open_table(&lineup, &view.state, seed_or_entropy(seed), [None] * view.seat + [bot])
    loop.enter_hand(&lineup, &view.state, number)
    if lineup.has_listeners:
        view.settled(&outcome)  # a native bot must be given payoffs
        loop.finish_hand(&lineup, &view.state, &outcome)
    if (listener := getattr(bot, "on_hand_end", None)) is not None:
        tell_python(listener, &lineup, &view.state, view.seat, view.rules)


def name_of(bot):
    name = getattr(bot, "name", None) or getattr(bot, "__name__", None)
    return name if isinstance(name, str) else type(bot).__name__


def cause_of(error):
    if isinstance(error, SystemExit):
        return f"it called sys.exit({'' if error.code is None else repr(error.code)})"
    return str(error) if isinstance(error, Stud8Error) else f"{type(error).__name__}: {error}"


def row_of(error, rows):
    """Where a batch of so many rows failed: the first, unless the error tells."""
    row = vars(error).get("row") if isinstance(error, Stud8Error) else None
    return row if row in range(rows) else 0


def failure(name, seed, number, error):
    failed = BotError(f"bot {name!r} failed in hand {number} of seed {seed}: {cause_of(error)}")
    failed.bot, failed.seed, failed.number = name, seed, number
    return failed
