from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

def high_value(mask: SupportsIndex, /) -> int: ...
def low_value(mask: SupportsIndex, /) -> int: ...
def evaluate_rows(
    hands: NDArray[Any],
    highs: NDArray[np.uint32] | None = None,
    lows: NDArray[np.uint8] | None = None,
) -> int: ...
