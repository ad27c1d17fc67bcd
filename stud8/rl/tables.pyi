from typing import final

import numpy as np
from numpy.typing import NDArray

from stud8.engine.hand import Hand
from stud8.policy.loading import Bot
from stud8.rules.config import Rules

@final
class Tables:
    def __new__(
        cls,
        count: int,
        rules: Rules,
        stacks: tuple[int, ...],
        bots: tuple[Bot | None, ...],
        seed: int,
        solo: bool = False,
    ) -> Tables: ...
    @property
    def count(self) -> int: ...
    @property
    def seed(self) -> int: ...
    def rewind(self, seed: int) -> None: ...
    def hand(self, table: int) -> Hand: ...
    def first_illegal(self, actions: NDArray[np.int64]) -> int | None: ...
    def step(
        self,
        actions: NDArray[np.int64] | None,
        observation: NDArray[np.uint8],
        mask: NDArray[np.bool_],
        actor: NDArray[np.int64],
        reward: NDArray[np.float32],
        done: NDArray[np.bool_],
    ) -> None: ...
