# cython: boundscheck=False, wraparound=False
"""Asks a bot how it would play each of many down cards at one decision."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t
from libstud8 cimport stud8_bot, stud8_view

from stud8 cimport seeds
from stud8.policy.native_bot cimport native_of, open_table, refuse
from stud8.network.network cimport Mix, Network
from stud8.policy.native_bot cimport check_boards
from stud8.engine cimport loop
from stud8.engine.base cimport HandBase
from stud8.engine.loop cimport Lineup
from stud8.engine.states cimport copy_state
from stud8.engine.view cimport view_of
from stud8.rng cimport RNG_FOR_BOTS, rng_next, rng_open, rng_stream
from stud8.rules cimport dealing
from stud8.rules.state cimport State, has

import numpy as np


cdef extern from "simd/bits.h" nogil:
    int lowest_card(uint64_t mask)


cdef void hold(State *s, const State *node, uint64_t down) noexcept nogil:
    """Makes `s`, a copy of the node, one in which the actor has these down cards."""
    cdef int seat = node.betting.actor, position = 0
    s.cards.held[seat] = node.cards.held[seat]
    while down:
        dealing.give(s, seat, position, lowest_card(down))
        position, down = 6 if position else 1, down & (down - 1)


def answers(bot, HandBase node not None, const uint64_t[::1] masks):
    """Yields what a Python bot returns for each. What it leaves unseeded is the same every time."""
    cdef State s
    cdef rng_stream stream = rng_open(0, RNG_FOR_BOTS, 0)
    cdef seeds.seed_loan earlier
    copy_state(&s, &node.state)
    for hand in range(masks.shape[0]):
        hold(&s, &node.state, masks[hand])
        earlier = seeds.lend(rng_next(&stream))
        try:
            answer = bot(view_of(&s, s.betting.actor, node.rules))
        finally:
            seeds.restore(earlier)
        yield answer


def network_mixes(Network network not None, HandBase node not None, const uint64_t[::1] masks):
    """A learned strategy's own probabilities, as [hand][action]."""
    cdef State s
    cdef Lineup lineup
    copy_state(&s, &node.state)
    check_boards(&s)
    mixes = np.empty((masks.shape[0], 4), np.float32)
    cdef float[:, ::1] mix = mixes
    cdef const stud8_view *view
    with nogil:
        loop.open_lineup(&lineup, &s, 0)
        loop.enter_hand(&lineup, &s, 0)
        view = loop.view_for(&lineup, &s, s.betting.actor)
        network.mixes(view, &masks[0], masks.shape[0], <Mix *>&mix[0, 0])
    return mixes


def sampled_mixes(bot, HandBase node not None, const uint64_t[::1] masks, int draws):
    """The share of so many draws in which a native bot takes each action, as [hand][action]."""
    cdef const stud8_bot *native = native_of(bot)
    cdef State s
    cdef Lineup lineup
    cdef const stud8_view *view
    cdef rng_stream stream = rng_open(0, RNG_FOR_BOTS, 0)
    cdef int hand, _, action = 0
    if not native:
        raise TypeError("this is no native bot with a function")
    counts = np.zeros((masks.shape[0], 4), np.float32)
    cdef float[:, ::1] count = counts
    copy_state(&s, &node.state)
    open_table(&lineup, &s, 0, ())
    loop.enter_hand(&lineup, &s, 0)
    for hand in range(masks.shape[0]):
        with nogil:
            hold(&s, &node.state, masks[hand])
            view = loop.view_for(&lineup, &s, s.betting.actor)
            for _ in range(draws):
                action = native.act(native.context, view, rng_next(&stream))
                if not (0 <= action < 4 and has(s.betting.legal, action)):
                    with gil:
                        refuse(&s, node.rules, action)
                count[hand, action] += 1
        PyErr_CheckSignals()
    return counts / draws
