import numpy as np
from numpy.typing import NDArray

from stud8.engine.view import View

def encode_into(view: View, out: NDArray[np.uint8]) -> None: ...
