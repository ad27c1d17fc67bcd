from collections.abc import Mapping
from typing import Self, final

from stud8.engine.view import View
from stud8.ranges.holdings import Holdings
from stud8.ranges.seats import RangeLike

def hidden_seats(view: View) -> set[int]: ...

@final
class Deals:
    def __new__(
        cls, view: View, ranges: Mapping[int, RangeLike], inferred: Mapping[int, Holdings]
    ) -> Self: ...
    @property
    def view(self) -> View: ...
