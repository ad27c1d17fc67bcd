from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from stud8.engine.view import View

OBSERVATION_SIZE: int

def observations_of(views: Iterable[View]) -> NDArray[np.uint8]: ...
def legal_masks(observations: NDArray[np.uint8]) -> NDArray[np.bool_]: ...
