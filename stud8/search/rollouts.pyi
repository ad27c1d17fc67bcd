from collections.abc import Mapping
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from stud8.policy.seating import Seating
from stud8.search.deals import Deals

@final
class Rollouts:
    def __new__(
        cls,
        deals: Deals,
        seating: Seating,
        ways: Mapping[int, tuple[int, NDArray[np.uint64], NDArray[np.float64]]] | None = None,
        *,
        swings: bool = False,
    ) -> Self: ...
    @property
    def job_size(self) -> int: ...
    def play(self, numbers: range) -> NDArray[np.float64]: ...
    def showdowns(self, deals: int) -> dict[tuple[float, float], int]: ...
