from collections.abc import Iterable
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from stud8.policy.tilted import Tilted
from stud8.policy.turns import Turn

@final
class Evidence:
    def __new__(cls, hands: Iterable[Iterable[tuple[Turn, int]]]) -> Self: ...
    def judge(
        self, style: Tilted, power: float, floor: float
    ) -> tuple[float, NDArray[np.float64], NDArray[np.float64]]: ...
