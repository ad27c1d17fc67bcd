from typing import Self

from typing_extensions import Buffer, disjoint_base

LAYOUT: tuple[int, int, int, int]

@disjoint_base
class Network:
    def __new__(cls, packed: bytes) -> Self: ...
    def weights(self) -> bytes: ...

def pack(weights: Buffer) -> bytes: ...
