from typing import Final, final

import numpy as np
from numpy.typing import NDArray

from stud8.solver.hands import Floats, Matchup
from stud8.solver.parts import Layout
from stud8.solver.passes import Cuts, Step, Workspace
from stud8.solver.players import Table

WIDTH: Final[int]
CHUNK: Final[int]

def copy_hands(
    table: Floats, source: Floats, numbers: NDArray[np.int32], scales: Floats
) -> None: ...

@final
class Pass:
    def __init__(
        self,
        layout: Layout,
        hero: Table,
        rival: Table,
        matchup: Matchup,
        work: Workspace,
        reach: Floats,
        values: Floats,
        cuts: Cuts | None,
    ) -> None: ...
    def descend(self, given: Step) -> None: ...
    def ascend(self, given: Step, row: int, kept: Floats | None) -> None: ...
