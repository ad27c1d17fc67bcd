from collections.abc import Container, Iterable, Mapping
from typing import Self, final

from stud8.engine.base import HandBase
from stud8.engine.view import View
from stud8.ranges.holdings import Holdings
from stud8.ranges.sampler import Sampler
from stud8.ranges.seats import RangeLike

def hidden_seats(view: View) -> set[int]: ...
def known_at(hand: HandBase, forgotten: Container[int]) -> View: ...

@final
class Deals:
    def __new__(
        cls, view: View, ranges: Mapping[int, RangeLike], inferred: Mapping[int, Holdings]
    ) -> Self: ...
    @property
    def view(self) -> View: ...

@final
class StartingCards(Sampler):
    def __new__(cls, ranges: Iterable[Holdings | None]) -> Self: ...
