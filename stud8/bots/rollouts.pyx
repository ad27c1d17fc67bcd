"""Values a seat's actions by playing sampled deals out to the end, at native speed."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint64_t

from stud8.bots.native_bot cimport native_of, open_table, refuse
from stud8.engine cimport loop
from stud8.engine.states cimport branch
from stud8.engine.view cimport View
from stud8.rng cimport RNG_FOR_SAMPLES, rng_open, rng_stream
from stud8.rules cimport pots, streets
from stud8.rules.state cimport Outcome, State, has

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
    cdef State deal, s = view.state
    cdef loop.Lineup lineup
    cdef Outcome outcome
    cdef double[4] totals = [0, 0, 0, 0]
    cdef int action
    cdef int64_t rollout, count = integer("rollouts", rollouts, 1, MAX_ROLLOUTS)
    cdef uint64_t checked_seed = seed_or_entropy(seed)
    cdef rng_stream cards = rng_open(checked_seed, RNG_FOR_SAMPLES, 0)
    policy = load(policy)
    if not native_of(policy):
        raise TypeError("policy must be a native bot; to roll out a Python one, use view.sample()")
    if view.state.betting.actor != view.seat:
        raise Stud8Error(f"it is not the turn of seat {view.seat}")

    open_table(&lineup, &view.state, checked_seed, [policy] * view.players)
    lineup.has_listeners = False  # these hands are only imagined
    with nogil:
        for rollout in range(count):
            view.sample_into(&deal, &cards)
            s.notes = deal.notes
            for action in range(4):
                if has(deal.betting.legal, action):
                    branch(&s, &deal)
                    streets.act(&s, action)
                    loop.enter_hand(&lineup, &s, rollout)
                    if not loop.run_bots(&lineup, &s):
                        with gil:
                            refuse(&s, view.rules, lineup.answer)
                    loop.finish_hand(&lineup, &s, &outcome)
                    totals[action] += pots.payoff(&outcome, view.seat)
            if rollout % 64 == 63:
                with gil:
                    PyErr_CheckSignals()
    return {choice: totals[choice] / count for choice in view.legal_actions}
