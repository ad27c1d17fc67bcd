"""These tests say most on a free-threaded Python."""

import os
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from stud8 import Action, Hand, IllegalActionError, Rules, simulate
from stud8.bots import action_values


@pytest.fixture
def together():
    """Runs a function on four threads that switch as often as they can, and gives the results."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(4) as pool:
        yield lambda work: [future.result() for future in [pool.submit(work) for _ in range(4)]]
    sys.setswitchinterval(usual)


def test_each_action_on_a_shared_hand_is_played_whole_or_refused(together):
    hands = [Hand(Rules(cap=8), [50_000] * 8, seed=seed) for seed in range(40)]

    def raise_and_look():
        played = 0
        for hand in hands:
            while not hand.is_over:
                with suppress(IllegalActionError):
                    hand.act(max(hand.legal_actions, default=Action.CALL))
                    played += 1
                now = hand.copy()
                assert now.is_over or sum(now.stacks) + now.pot == 8 * 50_000
                assert len(hand.view(0).cards) >= 3
        return played

    assert sum(together(raise_and_look)) == sum(len(hand.actions) for hand in hands)
    for hand in hands:
        assert pickle.loads(pickle.dumps(hand)).payoffs == hand.payoffs


REPORTS = "actions bets boards cards legal_actions live pot pots price showdown stacks to_call"


@pytest.mark.parametrize("name", REPORTS.split())
def test_a_shared_hand_is_never_seen_in_the_middle_of_an_action(together, name):
    first = Hand(Rules(), [400, 900, 1400, 1900, 2400, 2400], seed=1)
    hand = first.copy()
    possible = [getattr(hand, name)]
    while not hand.is_over:
        hand.act(max(hand.legal_actions))
        possible.append(getattr(hand, name))
    hands, actions, roles = [first], hand.actions, [play := object(), None, None, None]

    def play_or_watch():
        if roles.pop() is not play:
            return [getattr(hands[-1], name) for _ in range(20_000)]
        for _ in range(10_000):
            hands[0] = shared = first.copy()
            for action in actions:
                shared.act(action)
        return []

    assert [x for seen in together(play_or_watch) for x in seen if x not in possible] == []


def test_runs_on_several_threads_do_not_disturb_each_other(together):
    view = (hand := Hand(Rules(), [8000] * 3, seed=1)).view(hand.actor)

    def work():
        result = simulate(["tight", "random", lambda view: Action.CALL], 500, seed=1)
        return result, simulate(["tight", "random"], 20_000, seed=1), action_values(view, seed=1)

    assert together(work) == [work()] * 4


@pytest.mark.skipif(not hasattr(os, "fork"), reason="no fork here")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_after_a_threaded_run_can_run_threads():
    before = simulate(["tight", "random"], 50_000, seed=1, threads=4)
    if not (child := os.fork()):
        same = False
        try:
            same = simulate(["tight", "random"], 50_000, seed=1, threads=4) == before
        finally:
            os._exit(0 if same else 1)
    assert os.waitpid(child, 0)[1] == 0
