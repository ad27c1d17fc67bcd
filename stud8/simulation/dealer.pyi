from collections.abc import Callable
from typing import final

from stud8.engine.hand import Hand
from stud8.policy.seating import Seating
from stud8.search.deals import Deals, StartingCards
from stud8.simulation.results import Rows, Sums

@final
class Dealer:
    def __new__(
        cls,
        seating: Seating,
        stacks: tuple[int, ...],
        duplicate: bool,
        cards: StartingCards | None,
        start: Deals | None,
        without_luck: bool,
    ) -> Dealer: ...
    @property
    def seating(self) -> Seating: ...
    def play(
        self, numbers: range, on_hand: Callable[[Hand], object] | None = None, rows: bool = False
    ) -> tuple[int, list[Sums], Rows | None]: ...
    def compare(self, numbers: range) -> bytes: ...
