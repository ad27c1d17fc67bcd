from collections.abc import Mapping
from typing import final

from stud8.engine.hand import Hand
from stud8.engine.view import View
from stud8.odds.views import SeatRange

@final
class DownCards:
    def __new__(cls, view: View, ranges: Mapping[int, SeatRange]) -> DownCards: ...
    def sample(self, view: View, seed: int) -> Hand: ...
