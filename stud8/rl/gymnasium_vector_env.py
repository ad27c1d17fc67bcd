"""The native `VectorEnv` in Gymnasium's conventions."""

from collections.abc import Iterable
from copy import copy
from typing import Any

import numpy as np
from gymnasium import spaces, vector
from numpy.typing import ArrayLike, NDArray

from stud8.arguments import integer, seed_or_entropy
from stud8.engine.hand import Hand
from stud8.engine.inputs import Stacks
from stud8.errors import Stud8Error
from stud8.policy.native_bot import NativeBot
from stud8.rl.observation import highest_values
from stud8.rl.seating import checked_rivals
from stud8.rl.vector import SoloEnv, Step, copied_actions
from stud8.rules.config import Action, Rules

Array = NDArray[Any]
Info = dict[str, Any]


class GymVectorEnv(vector.VectorEnv[Any, Any, Any]):
    def __init__(
        self,
        num_envs: int,
        bots: Iterable[str | NativeBot],
        *,
        rules: Rules | None = None,
        seed: int | None = None,
        stacks: Stacks = None,
        render_mode: None = None,
        version: int = 1,
    ) -> None:
        if render_mode is not None:
            raise Stud8Error("the native tables don't render: ask for vectorization_mode='sync'")
        seats = (None, *checked_rivals(bots))
        self._env = SoloEnv(
            num_envs, rules=rules, seed=seed, stacks=stacks, bots=seats, version=version
        )
        super().reset(seed=self._env.seed)  # for `np_random_seed` to report
        self._masks: NDArray[np.bool_] | None = None
        self.num_envs, self._tables = self._env.n, np.arange(self._env.n)
        self.metadata = {"autoreset_mode": vector.AutoresetMode.NEXT_STEP, "render_modes": []}
        self.single_action_space = spaces.Discrete(len(Action))
        self.single_observation_space = spaces.Box(0, highest_values(version), dtype=np.uint8)
        self.action_space = _Actions(np.full(self.num_envs, len(Action)))
        self.observation_space = _batched(self.single_observation_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, Info]:
        """Deals every table its next hand, or with `seed` its first hand of that seed."""
        if options and not np.all(options.get("reset_mask", True)):
            raise Stud8Error("the tables can only be reset all together")
        seed = None if seed is None else seed_or_entropy(seed)
        super().reset(seed=seed)
        step = self._env.reset(seed=seed)
        return step.observation, self._info(step)

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, Info]:
        masks, codes = self.action_masks(), copied_actions(actions, self.num_envs)
        for table in np.flatnonzero((codes < 0) | (codes >= len(Action))):
            integer(f"table {table}: the action", codes[table], 0, len(Action) - 1)
        is_legal = masks[self._tables, codes]
        step = self._env.step(np.where(is_legal, codes, int(Action.CALL)))
        info = self._info(step, illegal=masks[:, Action.CALL] & ~is_legal)
        reward = step.reward[self._tables, step.actor]
        return step.observation, reward, step.done, np.zeros_like(step.done), info

    def action_masks(self) -> NDArray[np.bool_]:
        """(n, 4): which actions are legal. None is, at a table whose hand is over."""
        if self._masks is None:
            raise Stud8Error("no hands have been dealt: call reset() first")
        return self._masks.copy()

    def hand(self, table: int) -> Hand:
        """A copy of the hand at a table, hidden cards and all."""
        return self._env.hand(table)

    def _info(self, step: Step, **more: Array) -> Info:
        """Gymnasium pairs each key with an array that says which tables have it."""
        self._masks = step.mask
        info = {"action_mask": step.mask.astype(np.int8), "seat": step.actor, **more}
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}


class _Actions(spaces.MultiDiscrete):
    """Gymnasium batches the masks as one array, yet samples only by a tuple of them."""

    def sample(self, mask: Any = None, probability: Any = None) -> Array:
        if not isinstance(mask, np.ndarray) or probability is not None:
            return super().sample(mask, probability)
        if mask.shape != (shape := (len(self), len(Action))):
            raise Stud8Error(f"the mask must have shape {shape}, not {mask.shape}")
        actions: Array = np.where(mask, self.np_random.random(shape), -1).argmax(axis=1)
        return actions


def _batched(space: spaces.Box, n: int) -> spaces.Box:
    """As from Gymnasium's `batch_space`, whose copies of the bounds take 4 kB for each table."""
    batch = copy(space)
    batch._shape = (n, *space.shape)
    for name in ("low", "high", "bounded_below", "bounded_above"):
        setattr(batch, name, np.broadcast_to(getattr(space, name), batch.shape))
    return batch
