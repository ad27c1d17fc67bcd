from collections.abc import Mapping
from typing import final

from stud8.engine.hand import Hand
from stud8.engine.view import View
from stud8.ranges.sampler import Sampler
from stud8.ranges.seats import RangeLike

@final
class DownCards(Sampler):
    def __new__(
        cls, view: View, ranges: Mapping[int, RangeLike], stirs_above: int = 0
    ) -> DownCards: ...
    def sample(self, view: View, seed: int) -> Hand: ...
