from collections.abc import Callable
from typing import final

from stud8.engine.hand import Hand
from stud8.engine.view import View
from stud8.rules.config import Rules
from stud8.simulation.results import Rows, Sums

@final
class Dealer:
    def __new__(
        cls,
        rules: Rules,
        stacks: tuple[int, ...],
        bots: tuple[Callable[[View], object], ...],
        names: tuple[str, ...],
        seed: int,
        duplicate: bool,
    ) -> Dealer: ...
    @property
    def is_native(self) -> bool: ...
    def play(
        self,
        first: int,
        count: int,
        on_hand: Callable[[Hand], object] | None = None,
        rows: bool = False,
    ) -> tuple[int, list[Sums], Rows | None]: ...
