"""Asks a bot for its action and tells it how a hand ended, and names it if that goes wrong."""

from cpython.number cimport PyIndex_Check
from libc.stdint cimport uint64_t

from stud8 cimport seeds
from stud8.bots.native_bot cimport ask_native, native_of, open_table, refuse
from stud8.engine cimport loop
from stud8.engine.hand cimport Hand
from stud8.engine.loop cimport Lineup
from stud8.engine.view cimport View, view_of
from stud8.rng cimport RNG_FOR_BOTS, rng_fraction, rng_open, rng_peek
from stud8.rules.state cimport NOBODY, Outcome, State, has

from stud8.bots.probabilities import draw
from stud8.errors import BotError, Stud8Error
from stud8.rules.config import Action

# A bot's `sys.exit` is its own failure, and not the end of the program that it plays in.
FAILURES = (Exception, SystemExit)


cdef call_with(function, View view, uint64_t random):
    """Whatever the function leaves unseeded is drawn from `random`."""
    cdef seeds.seed_loan earlier = seeds.lend(random)
    try:
        return function(view)
    finally:
        seeds.restore(earlier)


cdef int ask_python(bot, const State *s, rules, uint64_t random) except -1:
    """A Python bot's action, drawn with `random` if it answers with probabilities."""
    cdef View view = view_of(s, s.betting.actor, rules)
    answer = call_with(bot, view, random)
    if not isinstance(answer, int) and (not PyIndex_Check(answer) or getattr(answer, "ndim", 0)):
        answer = draw(answer, view.legal_actions, rng_fraction(random))
    cdef int action = view.checked_action(answer)
    if not has(s.betting.legal, action):
        raise Stud8Error("the bot tampered with its view")
    return action


cdef int tell_python(listener, const Lineup *lineup, const State *s, int seat, rules) except -1:
    cdef uint64_t random = rng_peek(lineup.choices, s.betting.move_count + seat)
    call_with(listener, view_of(s, seat, rules), random)
    return 0


cdef int blame(name, const State *s, rules, int answer, uint64_t seed, uint64_t number) except -1:
    """Raises the `BotError` for a native bot's illegal answer."""
    try:
        return refuse(s, rules, answer)
    except Stud8Error as error:
        raise failure(name, seed, number, error) from error


def decide(bot, Hand hand not None):
    """A bot's action for the player to act, drawn from the hand's own seeded stream."""
    cdef Hand now = hand.copy()
    cdef State *s = &now.state
    if s.betting.actor == NOBODY:
        raise Stud8Error("the hand is over")
    random = rng_peek(rng_open(now.seed, RNG_FOR_BOTS, now.number), s.betting.move_count)
    try:
        if native_of(bot):
            return Action(ask_native(bot, s, now.rules, random))
        return Action(ask_python(bot, s, now.rules, random))
    except FAILURES as error:
        raise failure(name_of(bot), now.seed, now.number, error) from error


def tell_end(bot, View view not None):
    """Gives any bot that listens its seat's view of a finished hand."""
    cdef Lineup lineup
    cdef Outcome outcome
    view.settled(&outcome)
    open_table(&lineup, &view.state, 0, [None] * view.seat + [bot])
    loop.enter_hand(&lineup, &view.state, 0)
    loop.finish_hand(&lineup, &view.state, &outcome)
    if (listener := getattr(bot, "on_hand_end", None)) is not None:
        listener(view)


def name_of(bot):
    name = getattr(bot, "name", None) or getattr(bot, "__name__", None)
    return name if isinstance(name, str) else type(bot).__name__


def cause_of(error):
    if isinstance(error, SystemExit):
        return f"it called sys.exit({'' if error.code is None else repr(error.code)})"
    return str(error) if isinstance(error, Stud8Error) else f"{type(error).__name__}: {error}"


def failure(name, seed, number, error):
    failed = BotError(f"bot {name!r} failed in hand {number} of seed {seed}: {cause_of(error)}")
    failed.bot, failed.seed, failed.number = name, seed, number
    return failed
