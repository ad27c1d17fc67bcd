from typing import Self, final

from stud8.policy.seating import Seating
from stud8.search.deals import Deals

@final
class Rollouts:
    def __new__(cls, deals: Deals, seating: Seating) -> Self: ...
    @property
    def job_size(self) -> int: ...
    def play(self, numbers: range) -> list[float]: ...
