import copy
import ctypes
import random
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event, Timer

import numpy as np
import pytest
from support import random_rules

from stud8 import Action, BotError, Hand, IllegalActionError, Rules, Stud8Error
from stud8.bots import NativeBot, load
from stud8.limits import MAX_BET, MAX_STACK, MAX_TABLES
from stud8.policy.calling import decide
from stud8.rl import VectorEnv, encode

Act = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_uint64)
CALLS = np.ones(4, int)


def started(n=4, **options):
    env = VectorEnv(n, seed=1, **options)
    env.reset()
    return env


def as_bytes(step):
    return [array.tobytes() for array in step]


def progress(env):
    return [(hand.number, hand.actions) for hand in map(env.hand, range(env.n))]


def assert_agrees_with_hand(rules, stacks, bots, seed, steps=60):
    n, rng = 5, np.random.default_rng(seed)
    env = VectorEnv(n, rules=rules, stacks=stacks, bots=bots, seed=seed, reuse_arrays=seed % 2 == 1)

    def bots_played(hand):
        while not hand.is_over and bots[hand.actor]:
            hand.act(decide(load(bots[hand.actor]), hand))
        return hand

    def deal(number):
        return bots_played(Hand(rules, stacks, seed=seed, number=number))

    step, hands = env.reset(), [deal(table) for table in range(n)]
    rewards, done = np.zeros((n, len(bots)), np.float32), [False] * n
    for _ in range(steps):
        assert (step.reward.tolist(), step.done.tolist()) == (rewards.tolist(), done)
        for table, hand in enumerate(hands):
            assert step.actor[table] == hand.actor
            assert tuple(np.flatnonzero(step.mask[table])) == hand.legal_actions
            assert step.observation[table].tobytes() == encode(hand.view(hand.actor)).tobytes()
            assert (env.hand(table).cards, env.hand(table).number) == (hand.cards, hand.number)
        actions = (step.mask * (0.01 + rng.random((n, 4))) * [0.2, 1, 0.7, 1]).argmax(axis=1)
        step = env.step(actions)
        for table, hand in enumerate(hands):
            hand.act(actions[table])
            done[table], rewards[table] = bots_played(hand).is_over, 0
            if hand.is_over:
                rewards[table] = [chips / rules.big_bet for chips in hand.payoffs]
                hands[table] = deal(hand.number + n)
    assert all(hand.number >= n for hand in hands)


@pytest.mark.parametrize("players", range(2, 9))
def test_it_agrees_step_for_step_with_hand(players):
    assert_agrees_with_hand(Rules(), [20_000] * players, [None] * players, players, steps=300)


@pytest.mark.parametrize("seed", range(40))
def test_it_agrees_with_hand_among_bots_and_short_stacks(seed):
    rng = random.Random(seed)
    rules, players = random_rules(rng), rng.randint(2, 8)
    bots = [rng.choice([None, "call", "raise", "random", "tight"]) for _ in range(players)]
    stacks = [rng.randint(1, rng.choice([6, 60, 600])) for _ in range(players)]
    learner, other = rng.sample(range(players), 2)
    bots[learner] = None
    stacks[learner] += rules.ante
    stacks[other] += rules.ante
    assert_agrees_with_hand(rules, stacks, bots, seed, steps=120)


@pytest.mark.parametrize(("players", "cap"), [(2, 1), (2, 8), (3, 4), (7, 8)])
def test_the_longest_betting_fits_in_a_table(players, cap):
    """Each raise is left to the last player who could make it, so everyone answers every one."""
    env = started(3, players=players, rules=Rules(cap=cap))
    calls = [Action.CALL] * (players - 2)
    script = [Action.CALL, *[*calls, Action.RAISE] * cap, *calls, Action.CALL] * 5
    hands = [env.hand(table) for table in range(3)]
    for action in script[:-1]:
        step = env.step([action] * 3)
        for hand, observation in zip(hands, step.observation, strict=True):
            hand.act(action)
            assert (encode(hand.view(hand.actor)) == observation).all()
    assert env.step([script[-1]] * 3).done.all()


def test_chips_at_the_limits_are_exact():
    rules = Rules(ante=MAX_BET, bring_in=1, small_bet=MAX_BET, big_bet=MAX_BET, cap=8)
    assert_agrees_with_hand(rules, [MAX_STACK] * 8, [None] + ["raise"] * 7, 1, steps=120)


def test_a_step_has_the_documented_arrays():
    step = VectorEnv(3, players=5).reset()
    assert {name: (array.shape, array.dtype.name) for name, array in step._asdict().items()} == {
        "observation": ((3, 1032), "uint8"),
        "mask": ((3, 4), "bool"),
        "actor": ((3,), "int64"),
        "reward": ((3, 5), "float32"),
        "done": ((3,), "bool"),
    }


def test_no_observation_changes_when_only_hidden_cards_do():
    env = started(50, players=3)
    for _ in range(16):
        step = env.step(np.ones(50, int))
        for table, seat in enumerate(step.actor):
            twin = env.hand(table).view(seat).sample(seed=table)
            assert twin.cards != env.hand(table).cards
            assert (encode(twin.view(seat)) == step.observation[table]).all()


def test_reset_deals_the_next_hands_or_starts_a_seed_again():
    env = VectorEnv(4)
    first = as_bytes(env.reset())
    assert as_bytes(env.reset()) != first
    assert progress(env) == [(number, ()) for number in range(4, 8)]
    assert as_bytes(VectorEnv(4, seed=env.seed).reset()) == first
    assert as_bytes(env.reset(seed=env.seed)) == first
    assert as_bytes(env.reset(seed=7)) == as_bytes(VectorEnv(4, seed=7).reset())
    assert repr(env) == "<VectorEnv: n=4, players=2, seed=7>"


def test_arrays_are_new_unless_the_caller_asks_to_reuse_them():
    for reuse in (False, True):
        env = VectorEnv(4, seed=1, **({"reuse_arrays": True} if reuse else {}))
        first = env.reset()
        kept, second = as_bytes(first), env.step(CALLS)
        assert [np.shares_memory(a, b) for a, b in zip(first, second, strict=True)] == [reuse] * 5
        assert (as_bytes(first) == kept) is not reuse


def test_nothing_done_to_reused_arrays_or_to_a_hand_reaches_the_tables():
    env, twin = started(reuse_arrays=True), started()
    for _ in range(12):
        step = env.step(CALLS)
        assert as_bytes(step) == as_bytes(twin.step(CALLS))
        env.hand(0).act(Action.CALL)
        for array in step:
            array.fill(1)
            array.flags.writeable = False


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1)


@pytest.mark.parametrize(
    "form",
    [
        *(lambda a, dtype=dtype: a.astype(dtype) for dtype in ("i1", "u1", ">i2", ">i8", "u8")),
        unaligned,
        lambda a: np.frombuffer(a.tobytes(), a.dtype),
        lambda a: np.repeat(a[::-1], 3)[::-3],
        lambda a: [Action(action) for action in a],
        memoryview,
    ],
)
def test_actions_may_be_integers_of_any_kind(form):
    actions = np.array([1, 2, 2, 1])
    assert as_bytes(started().step(form(actions))) == as_bytes(started().step(actions))


def test_actions_may_overlap_the_reused_arrays():
    env = VectorEnv(4, seed=1, reuse_arrays=True)
    actions = env.reset().actor[::-1]
    actions[:] = [1, 2, 2, 1]
    assert as_bytes(env.step(actions)) == as_bytes(started().step([1, 2, 2, 1]))


@pytest.mark.parametrize(
    ("actions", "error", "cause"),
    [
        ([1, 1, 0, 0], IllegalActionError, "table 2: seat . may not FOLD: the bring-in"),
        ([1, 1, 1, 3], IllegalActionError, r"table 3: .* RAISE_BIG: .*\(legal: CALL, RAISE\)"),
        ([1, 4, 1, 1], IllegalActionError, "table 1: 4 is no action"),
        ([1, -1, 1, 1], IllegalActionError, "table 1: -1 is no action"),
        ([1, 1, 1, 2**32 + 1], IllegalActionError, "table 3: 4294967297 is no action"),
        (np.full(4, 2**64 - 1, "u8"), IllegalActionError, f"table 0: {2**64 - 1} is no action"),
        ([1, 1, 1], Stud8Error, r"shape \(4,\), one for each table, not \(3,\)"),
        ([], Stud8Error, r"table, not \(0,\)"),
        (1, Stud8Error, r"table, not \(\)"),
        (None, Stud8Error, r"table, not \(\)"),
        (np.ones((4, 1), int), Stud8Error, r"table, not \(4, 1\)"),
        ([1, 1, 1, [1]], Stud8Error, "table"),
        (np.ones(4), TypeError, "table 0: .* not float64"),
        (np.ones(4, bool), TypeError, "table 0: .* not bool"),
        ([1, 1, None, 1], TypeError, "table 2: .* not NoneType"),
        ([1, 1.5, 1, 1], TypeError, "table 1: .* not float"),
        ([1, 1, 1, "call"], TypeError, "table 3: .* not str"),
    ],
)
def test_a_refused_step_names_the_table_and_steps_none(actions, error, cause):
    env = started()
    with pytest.raises(error, match=cause):
        env.step(actions)
    assert as_bytes(env.step(CALLS)) == as_bytes(started().step(CALLS))


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"n": 0}, Stud8Error, "n must be from 1"),
        ({"n": MAX_TABLES + 1}, Stud8Error, "n must be from 1"),
        ({"players": 9}, Stud8Error, "players must be from 2 to 8"),
        ({"rules": "open-pair"}, TypeError, "rules must be a Rules"),
        ({"seed": -1}, Stud8Error, "seed"),
        ({"stacks": [500] * 3}, Stud8Error, "2 players but 3 stacks"),
        ({"stacks": 0}, Stud8Error, "stack"),
        ({"stacks": 40}, Stud8Error, "no learner would ever act"),
        ({"stacks": [500, 40]}, Stud8Error, "no learner would ever act"),
        ({"stacks": [40, 500, 500], "bots": [None, "call", "call"]}, Stud8Error, "no learner"),
        ({"bots": "tight"}, TypeError, "sequence by seat"),
        ({"bots": [None, "tight"], "players": 3}, Stud8Error, "3 players but 2 bots"),
        ({"bots": ["call", "tight"]}, Stud8Error, "every seat has a bot"),
        ({"bots": [None, "tigth"]}, Stud8Error, "unknown bot"),
        ({"bots": [None, lambda view: 1]}, TypeError, "only native bots"),
        ({"bots": [None, NativeBot.__new__(NativeBot)]}, Stud8Error, "no function"),
        ({"reuse_arrays": 1}, TypeError, "True or False"),
        ({"version": 2}, Stud8Error, "only version 1"),
    ],
)
def test_an_impossible_environment_is_refused(options, error, cause):
    with pytest.raises(error, match=cause):
        VectorEnv(**{"n": 4} | options)


def test_calls_out_of_order_are_refused():
    env = VectorEnv(4)
    for call in (lambda: env.step(CALLS), lambda: env.hand(0)):
        with pytest.raises(Stud8Error, match=r"call reset\(\) first"):
            call()
    with pytest.raises(Stud8Error, match="table must be from 0 to 3"):
        started().hand(4)
    with pytest.raises(Stud8Error, match="can't be changed"):
        env.__init__(8)
    with pytest.raises(TypeError, match="one in each process"):
        copy.copy(env)


def test_a_failed_bot_is_named_and_halts_the_tables_until_they_are_reset():
    answer = [Action.CALL]
    env = started(bots=[None, NativeBot(Act(lambda *_: answer[0]), name="wild")])
    answer[0] = 7
    with pytest.raises(BotError, match="bot 'wild' failed in hand 0 of seed 1: 7 is no action"):
        env.step([2] * 4)
    with pytest.raises(Stud8Error, match="cut the last call short"):
        env.step(CALLS)
    answer[0] = Action.CALL
    assert as_bytes(env.reset(seed=1)) == as_bytes(started(bots=[None, "call"]).reset(seed=1))


def test_a_bot_that_calls_back_into_its_environment_is_refused():
    refusals = []

    def meddle(*_):
        for call in (env.reset, lambda: env.step(CALLS), lambda: env.hand(0)):
            try:
                refusals.append(call())
            except Stud8Error as error:
                refusals.append(str(error))
        return Action.CALL

    env, twin = (
        VectorEnv(4, seed=1, bots=[None, NativeBot(Act(meddle))]),
        started(bots=[None, "call"]),
    )
    env.reset()
    assert as_bytes(env.step(CALLS)) == as_bytes(twin.step(CALLS))
    assert set(refusals) == {"this VectorEnv was called from within one of its own calls"}


def test_threads_that_share_an_environment_take_turns():
    env, twin, calls = started(500, players=3), started(500, players=3), np.ones(500, int)
    with ThreadPoolExecutor(4) as pool:
        shared = list(pool.map(lambda _: hash(tuple(as_bytes(env.step(calls)))), range(100)))
    assert set(shared) == {hash(tuple(as_bytes(twin.step(calls)))) for _ in range(100)}
    assert progress(env) == progress(twin)


def test_a_step_leaves_the_gil_to_other_threads():
    """With so long a switch interval, the watcher can run only while the GIL is given up."""
    env, calls, go, stepping = started(4000, reuse_arrays=True), np.ones(4000, int), Event(), []
    usual = sys.getswitchinterval()
    sys.setswitchinterval(100)
    try:
        with ThreadPoolExecutor(1) as pool:

            def watch():
                go.wait()
                while go.is_set() and not stepping:
                    stepping.extend(["in a step"] if env._halted else [])
                    time.sleep(0.0001)

            pool.submit(watch)
            go.set()
            for _ in range(2000):
                if not stepping:
                    env.step(calls)
            go.clear()
    finally:
        sys.setswitchinterval(usual)
    assert stepping


def test_ctrl_c_is_heard_in_the_middle_of_a_step():
    env = VectorEnv(20_000, bots=[None] + ["raise"] * 7, rules=Rules(cap=8), reuse_arrays=True)
    folds = np.zeros(env.n, int)

    def interrupted_midway():
        step, timer = env.reset(), Timer(0.005, signal.raise_signal, [signal.SIGINT])
        actions = np.where(step.mask[:, Action.FOLD], folds, Action.CALL)
        step.actor[:] = -1
        with suppress(KeyboardInterrupt):
            timer.start()
            env.step(actions)
            time.sleep(5)
        timer.join()
        return step.actor[[0, -1]].tolist() == [0, -1]

    assert any(interrupted_midway() for _ in range(10))
    with pytest.raises(Stud8Error, match="cut the last call short"):
        env.step(folds)


def test_importing_stud8_rl_loads_no_pettingzoo():
    code = "import sys, stud8; stud8.rl.VectorEnv(1).reset(); print('pettingzoo' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
