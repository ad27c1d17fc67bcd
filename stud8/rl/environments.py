"""The way in to the Gymnasium, PettingZoo and OpenSpiel games, which imports without them."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal

from stud8.extras import needing

if TYPE_CHECKING:
    from collections.abc import Iterable

    from stud8.bots import Bot, NativeBot
    from stud8.engine.inputs import Stacks
    from stud8.rules.config import Rules

GYMNASIUM_ID = "stud8-v1"
_ADVICE = "install stud8 with its rl extra, or run: pip install"

with suppress(ImportError):  # Gymnasium has no plugins: a package registers as it is imported
    from gymnasium import register

    register(
        GYMNASIUM_ID,
        entry_point="stud8.rl.gymnasium_env:GymEnv",
        vector_entry_point="stud8.rl.gymnasium_vector_env:GymVectorEnv",
        kwargs={"bots": ["pro"]},
    )


def gym_env(
    bots: Iterable[str | Bot],
    *,
    rules: Rules | None = None,
    seed: int | None = None,
    stacks: Stacks = None,
    render_mode: Literal["ansi", "ansi_list", "human"] | None = None,
    version: int = 1,
) -> Any:
    """A Gymnasium `Env` of one learner against 1 to 7 `bots`. It needs the `rl` extra.

    An episode is one hand, as `simulate([learner, *bots])` deals it: all move round one seat each
    hand, and `stacks` has the learner's first. The observation is that of `encode`, and the reward
    is in big bets. `action_masks()` gives the legal actions; any other is played as a call.
    """
    with needing("gymnasium", "gym_env", f"{_ADVICE} gymnasium"):
        from gymnasium.wrappers import RenderCollection

        from stud8.rl.gymnasium_env import GymEnv
    mode = "ansi" if render_mode == "ansi_list" else render_mode
    env = GymEnv(bots, rules=rules, stacks=stacks, render_mode=mode, version=version)
    env._rewind(seed)
    return env if mode == render_mode else RenderCollection(env)


def gym_vector_env(
    n: int,
    bots: Iterable[str | NativeBot],
    *,
    rules: Rules | None = None,
    seed: int | None = None,
    stacks: Stacks = None,
    version: int = 1,
) -> Any:
    """`n` tables like `gym_env`'s, as a Gymnasium `VectorEnv` that is stepped in one native call.

    The bots must be native or built in. A finished table deals again in the next step, and ignores
    that step's action, which is Gymnasium's default.
    """
    with needing("gymnasium", "gym_vector_env", f"{_ADVICE} gymnasium"):
        from stud8.rl.gymnasium_vector_env import GymVectorEnv
    return GymVectorEnv(n, bots, rules=rules, seed=seed, stacks=stacks, version=version)


def aec_env(
    *,
    players: int = 2,
    rules: Rules | None = None,
    seed: int | None = None,
    stacks: Stacks = None,
    render_mode: Literal["ansi", "human"] | None = None,
    version: int = 1,
) -> Any:
    """A PettingZoo `AECEnv` in which an episode is one hand. It needs the `rl` extra.

    Agent `player_0` has seat 0, and so on. Each observes a dict of `observation`, as from `encode`,
    and `action_mask`. Rewards are in big bets, and come when the hand ends. `reset()` deals the
    seed's next hand, and `hand()` gives a copy of it. The other options are those of `VectorEnv`.
    """
    with needing("pettingzoo", "aec_env", f"{_ADVICE} pettingzoo"):
        from stud8.rl.pettingzoo_env import OrderedEnv, StudEnv
    return OrderedEnv(StudEnv(players, rules, seed, stacks, render_mode, version))


def open_spiel_game(players: int = 2, *, rules: Rules | None = None, stacks: Stacks = None) -> Any:
    """One hand as an OpenSpiel `Game`, with returns in big bets. It needs the `openspiel` extra.

    `game.policy(bot)` makes a policy of a stud8 bot, and `game.bot(policy)` does the reverse.
    """
    with needing("pyspiel", "open_spiel_game", "install stud8 with its openspiel extra"):
        from stud8.rl.open_spiel import game_of
    return game_of(players, rules, stacks)
