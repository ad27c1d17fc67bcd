from array import array
from typing import Self, SupportsIndex

from typing_extensions import disjoint_base

from stud8.cards.text import Card
from stud8.engine.base import HandBase
from stud8.network.network import Network

@disjoint_base
class Posterior:
    def __new__(cls, network: Network, hand: HandBase, seat: SupportsIndex, known: int) -> Self: ...
    @property
    def masks(self) -> array[int]: ...
    @property
    def weights(self) -> array[float]: ...
    def as_dict(self) -> dict[tuple[Card, ...], float]: ...

def seen_elsewhere(hand: HandBase, seat: SupportsIndex) -> int: ...
