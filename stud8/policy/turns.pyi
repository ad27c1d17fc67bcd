from collections.abc import Iterable
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from stud8.engine.base import HandBase
from stud8.network.network import Network
from stud8.policy.tilted import Tilted
from stud8.rules.config import Action

DOUBT: float

@final
class Spot:
    @property
    def has_seventh(self) -> bool: ...
    @property
    def legal_actions(self) -> tuple[Action, ...]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def choices_made(hand: HandBase, seat: int) -> list[tuple[Spot, Action]]: ...

@final
class Turn:
    def __new__(cls, network: Network, spot: Spot, masks: NDArray[np.uint64]) -> Self: ...
    @property
    def mixes(self) -> NDArray[np.float32]: ...
    def chances(self, styles: tuple[Tilted, ...], action: int) -> NDArray[np.float64]: ...

@final
class Line:
    def __new__(
        cls,
        turns: Iterable[tuple[Turn, NDArray[np.float64]]],
        ways: int,
        gone: int,
        has_seventh: bool,
    ) -> Self: ...
    def weights(self, shares: NDArray[np.float64]) -> NDArray[np.float64]: ...
