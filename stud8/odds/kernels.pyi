from typing import final

from stud8.odds.matchup import Matchup
from stud8.odds.results import Counts

BLOCK: int
POT: int
MOST_SWEPT: int

@final
class Sampler:
    def __new__(cls, source: Matchup) -> Sampler: ...
    @property
    def draws(self) -> int: ...
    def count(self, seed: int, trials: range) -> Counts: ...

@final
class Runouts:
    def __new__(cls, known: int, unseen: int, numbers: range) -> Runouts: ...
    @property
    def lows_made(self) -> int: ...

def count_by_sweep(first: Runouts, second: Runouts) -> Counts: ...
def count_by_enumeration(players: tuple[Runouts, ...], start: int, stop: int) -> Counts: ...
