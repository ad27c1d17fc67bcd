"""The way in to the PettingZoo environment, which works without PettingZoo until it is called."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

from stud8.rl.extra import needing

if TYPE_CHECKING:
    from stud8.engine.inputs import Stacks
    from stud8.rules.config import Rules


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
    with needing("PettingZoo", "aec_env"):
        from stud8.rl.zoo import OrderedEnv, StudEnv
    return OrderedEnv(StudEnv(players, rules, seed, stacks, render_mode, version))
