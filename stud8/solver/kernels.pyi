from typing import Final, final

import numpy as np
from numpy.typing import NDArray

from stud8.solver.hands import Floats, Masks, Matchup
from stud8.solver.parts import Layout
from stud8.solver.passes import Room, Step
from stud8.solver.players import Table

WIDTH: Final[int]
CHUNK: Final[int]

def describe(
    masks: Masks, board: int, unseen: int, blank: int
) -> tuple[NDArray[np.uint16], NDArray[np.uint32]]: ...
def ordinals(masks: Masks, unseen: int) -> NDArray[np.intp]: ...

@final
class Pass:
    def __init__(
        self,
        layout: Layout,
        hero: Table,
        rival: Table,
        matchup: Matchup,
        room: Room,
        cut_reach: Floats | None,
    ) -> None: ...
    def descend(self, given: Step, reach: Floats) -> None: ...
    def ascend(
        self, given: Step, cut_values: Floats | None, values: Floats, kept: Floats | None
    ) -> None: ...
