from typing import TypeAlias, final

from typing_extensions import disjoint_base

from stud8.ranges.holdings import Holdings

BLOCK: int
POT: int

_MadeCounts: TypeAlias = tuple[list[int], dict[int, int]]

@final
class Outcomes:
    def __new__(cls, players: int) -> Outcomes: ...

@disjoint_base
class Sampler:
    @property
    def parts(self) -> list[tuple[int, Holdings]]: ...
    @property
    def draws(self) -> int: ...
    def count(self, seed: int, trials: range) -> Outcomes: ...
    def made_hands(self, player: int, seed: int, trials: range) -> _MadeCounts: ...

def equity_against_random(cards: int, rivals: int, seed: int, trials: int) -> float: ...
