"""Values a seat's actions by playing sampled deals out to the end, at native speed."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint64_t
from libstud8 cimport stud8_bot, stud8_view

from stud8.bots.calling cimport NativeBot, clear_view, is_legal, restart_view, update_view
from stud8.engine.base cimport copy_state
from stud8.engine.view cimport View, view_of
from stud8.rng cimport RNG_FOR_BOTS, RNG_FOR_SAMPLES, rng_next, rng_open, rng_stream
from stud8.rules cimport betting, pots
from stud8.rules.state cimport NOBODY, Outcome, State, has

from stud8.arguments import integer, seed_or_entropy
from stud8.bots.loading import load
from stud8.errors import Stud8Error
from stud8.limits import MAX_ROLLOUTS


def action_values(View view not None, *, policy="tight", rollouts=1000, seed=None):
    """The seat's mean payoff, in chips, for each of its legal actions.

    Each rollout samples the unseen cards and tries every action on that same deal, after which all
    the seats play `policy`: a built-in bot's name, or any `NativeBot`. A payoff counts the whole
    hand, so a fold is worth minus what the seat has put in.
    """
    cdef State deal, s
    cdef stud8_view native_view
    cdef Outcome outcome
    cdef double[4] totals = [0, 0, 0, 0]
    cdef int action
    cdef int64_t rollout, count = integer("rollouts", rollouts, 1, MAX_ROLLOUTS)
    cdef uint64_t checked_seed = seed_or_entropy(seed)
    cdef rng_stream choices, cards = rng_open(checked_seed, RNG_FOR_SAMPLES, 0)
    policy = load(policy)
    if not isinstance(policy, NativeBot) or not (<NativeBot>policy).bot.act:
        raise TypeError("policy must be a native bot; to roll out a Python one, use view.sample()")
    cdef stud8_bot bot = (<NativeBot>policy).bot
    if view.state.actor != view.seat:
        raise Stud8Error(f"it is not the turn of seat {view.seat}")

    clear_view(&native_view, &view.state)
    with nogil:
        for rollout in range(count):
            view.sample_into(&deal, &cards)
            choices = rng_open(checked_seed, RNG_FOR_BOTS, rollout)
            for action in range(4):
                if has(deal.legal, action):
                    copy_state(&s, &deal)
                    betting.act(&s, action)
                    play_out(&s, bot, &native_view, choices, view)
                    pots.settle(&s, &outcome)
                    totals[action] += pots.payoff(&outcome, view.seat)
            if rollout % 64 == 63:
                with gil:
                    PyErr_CheckSignals()
    return {choice: totals[choice] / count for choice in view.legal_actions}


cdef int play_out(
    State *s, stud8_bot bot, stud8_view *native_view, rng_stream stream, View origin
) except -1 nogil:
    cdef int action
    restart_view(native_view)
    while s.actor != NOBODY:
        update_view(native_view, s)
        action = bot.act(bot.context, native_view, rng_next(&stream))
        if not is_legal(s, action):
            with gil:
                return view_of(s, s.actor, origin.rules).checked_action(action)
        betting.act(s, action)
    return 0
