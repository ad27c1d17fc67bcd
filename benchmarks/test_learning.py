import os
import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import jax
import numpy as np
import pgx
import pytest
import rlcard
from pgx.experimental import auto_reset

from stud8.rl import VectorEnv, aec_env, gym_env, gym_vector_env

RLCARD = "RLCard's limit hold'em"
TABLES, STEPS = 4096, 50


def rlcard_stepping(steps):
    """Random legal actions. Each step, and each new deal, builds an observation."""
    env = rlcard.make("limit-holdem", config={"seed": 1})
    draws = np.random.default_rng(1).integers(12, size=steps).tolist()

    def play():
        state, _ = env.reset()
        for draw in draws:
            legal = list(state["legal_actions"])
            state, _ = env.step(legal[draw % len(legal)])
            if env.is_over():
                env.get_payoffs()
                state, _ = env.reset()
        return steps

    return play


def vector_stepping(tables=TABLES, **options):
    """Random legal actions too. They are drawn beforehand, and each round plays them again."""
    env, rng, script = VectorEnv(tables, **options), np.random.default_rng(1), []
    step = env.reset(seed=1)
    for _ in range(STEPS):
        script.append(np.where(step.mask, rng.random(step.mask.shape), -1).argmax(axis=1))
        step = env.step(script[-1])

    def play():
        env.reset(seed=1)
        for actions in script:
            env.step(actions)
        return tables * STEPS

    return play


@pytest.mark.parametrize(
    ("table", "options", "target"),
    [
        ("2 players", {}, 300),
        ("2 players, arrays reused", {"reuse_arrays": True}, 300),
        ("8 players", {"players": 8}, None),
        ("against `tight`", {"bots": [None, "tight"]}, None),
    ],
)
def test_vector_env(race, table, options, target):
    ours, theirs = vector_stepping(**options), rlcard_stepping(1000)
    race(
        f"`VectorEnv`, {TABLES:,} tables, {table}",
        ours,
        RLCARD,
        theirs,
        unit="steps",
        target=target,
    )


def pgx_stepping():
    """As `vector_stepping`: each step deals anew where a hand ended, and makes the observations."""
    env, rng = pgx.make("leduc_holdem"), np.random.default_rng(1)
    deal, step = jax.jit(jax.vmap(env.init)), jax.jit(jax.vmap(auto_reset(env.step, env.init)))
    first_keys, *keys = jax.random.split(jax.random.PRNGKey(1), (STEPS + 1, TABLES))
    state, script = deal(first_keys), []
    for key in keys:
        mask = np.asarray(state.legal_action_mask)
        script.append(jax.numpy.asarray(np.where(mask, rng.random(mask.shape), -1).argmax(axis=1)))
        state = step(state, script[-1], key)

    def play():
        state = deal(first_keys)
        for actions, key in zip(script, keys, strict=True):
            state = step(state, actions, key)
        state.observation.block_until_ready()
        return TABLES * STEPS

    return play


def test_against_pgx(race):
    work, peer = f"`VectorEnv`, {TABLES:,} tables, 2 players", "pgx's Leduc hold'em, on every core"
    race(work, vector_stepping(), peer, pgx_stepping(), unit="steps", target=10)


def test_tables_that_fit_the_cache(race):
    ours, theirs = vector_stepping(256), vector_stepping()
    race("`VectorEnv`, 256 tables", ours, f"{TABLES:,} tables", theirs, unit="steps")


def test_aec_env(race):
    env, draws = aec_env(seed=1), np.random.default_rng(1).integers(12, size=1500).tolist()

    def ours():
        env.reset()
        for draw in draws:
            legal = env.last()[0]["action_mask"].nonzero()[0]
            env.step(legal[draw % len(legal)])
            if env.terminations[env.agent_selection]:
                env.reset()
        return len(draws)

    race("`aec_env`, 2 players", ours, RLCARD, rlcard_stepping(1000), unit="steps")


def gym_stepping(envs, steps):
    """Always calling."""
    calls = np.ones(envs.num_envs, np.int64)

    def play():
        envs.reset(seed=1)
        for _ in range(steps):
            envs.step(calls)
        return envs.num_envs * steps

    return play


def test_gym_vector_env(race):
    ours = gym_stepping(gym_vector_env(TABLES, ["tight"]), STEPS)
    theirs = gym_stepping(gymnasium.vector.SyncVectorEnv([lambda: gym_env(["tight"])] * 32), STEPS)
    work = f"`gym_vector_env`, {TABLES:,} tables, against `tight`"
    race(work, ours, "Gymnasium's `SyncVectorEnv` of `gym_env`", theirs, unit="steps")


def test_training_example(benchmark):
    """The time is that of the whole example on one thread, its matches included."""
    command = [sys.executable, Path(__file__).parents[1] / "examples/train_policy.py"]
    options = {"env": os.environ | {"OPENBLAS_NUM_THREADS": "1"}, "text": True}
    printed = benchmark.pedantic(subprocess.check_output, [command], options)
    matches = re.findall(r"(\w+) +(\S+) \+/- (\S+)", printed)
    benchmark.extra_info["matches"] = matches
    beaten = [bot for bot, rate, ci95 in matches if float(rate) > float(ci95)]
    assert beaten == ["call", "raise", "random"]
