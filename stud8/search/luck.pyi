from collections.abc import Iterable
from typing import final

from stud8.engine.base import HandBase

@final
class Luck:
    def of_hand(self, hand: HandBase, seat: int, seen: Iterable[int], seed: int) -> float: ...
