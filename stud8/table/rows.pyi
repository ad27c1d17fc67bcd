from collections.abc import Sequence
from typing import Any, final

from numpy.typing import NDArray

from stud8.engine.hand import Hand

def recycle_memory() -> None: ...

@final
class Sheet:
    def __new__(cls, size: int) -> Sheet: ...
    @property
    def columns(self) -> dict[str, NDArray[Any]]: ...
    def add(self, hand: Hand, number: int, bots: Sequence[int]) -> None: ...
