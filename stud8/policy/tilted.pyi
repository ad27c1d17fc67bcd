from collections.abc import Sequence

from typing_extensions import disjoint_base

from stud8.network.network import Network
from stud8.policy.native_bot import NativeBot

SITUATION_COUNT: int
SLOPE_COUNT: int
MOST_POWER: float
FLOORS: tuple[float, float]
MOST_TILT: float

@disjoint_base
class Tilted(NativeBot):
    def __init__(
        self, base: Network, power: float, floor: float, tilts: Sequence[Sequence[float]], name: str
    ) -> None: ...
