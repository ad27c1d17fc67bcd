from collections.abc import Iterable
from typing import Self, final

from stud8.engine.hand import Hand
from stud8.policy.policy import Policy
from stud8.policy.seating import Seating
from stud8.rules.config import Rules

@final
class Arena:
    def __new__(
        cls, policies: tuple[Policy, ...], rules: Rules, stacks: Iterable[int], seed: int
    ) -> Self: ...
    @property
    def seating(self) -> Seating: ...
    def played_out(self, hand: Hand, move: int) -> Hand: ...

@final
class Ledger:
    @property
    def deals(self) -> int: ...
    def absorb(self, later: Ledger) -> None: ...
    def total(self) -> tuple[float, float]: ...
    def changes(
        self, arena: Arena
    ) -> dict[tuple[int, int, int, int], tuple[float, float, float, float, Hand, int]]: ...
