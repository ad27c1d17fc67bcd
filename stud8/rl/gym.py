"""The way in to the Gymnasium environments, which works without Gymnasium until it is called."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

from stud8.rl.extra import needing

if TYPE_CHECKING:
    from collections.abc import Iterable

    from stud8.bots import Bot, NativeBot
    from stud8.engine.inputs import Stacks
    from stud8.rules.config import Rules


def gym_env(
    bots: Iterable[str | Bot],
    *,
    rules: Rules | None = None,
    seed: int | None = None,
    stacks: Stacks = None,
    render_mode: Literal["ansi", "human"] | None = None,
    version: int = 1,
) -> Any:
    """A Gymnasium `Env` of one learner against 1 to 7 `bots`. It needs the `rl` extra.

    An episode is one hand, as `simulate([learner, *bots])` deals it: all move round one seat each
    hand, and `stacks` has the learner's first. The observation is that of `encode`, and the reward
    is in big bets. `action_masks()` gives the legal actions; any other is played as a call.
    """
    with needing("Gymnasium", "gym_env"):
        from stud8.rl.gym_table import GymEnv
    return GymEnv(bots, rules, seed, stacks, render_mode, version)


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

    The bots must be native. A finished table deals again in the next step, and ignores that step's
    action, which is Gymnasium's default.
    """
    with needing("Gymnasium", "gym_vector_env"):
        from stud8.rl.gym_tables import GymVectorEnv
    return GymVectorEnv(n, bots, rules, seed, stacks, version)
