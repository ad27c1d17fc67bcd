from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self, final

from numpy.typing import NDArray

from stud8.engine.hand import Hand
from stud8.engine.view import View
from stud8.policy.policy import Policy
from stud8.rules.config import Rules

HANDS_IN_JOB: int
SHAPE: dict[str, int]

@final
class Game:
    def __new__(
        cls, rules: Rules, stacks: Iterable[int], policies: tuple[Policy | None, ...], seed: int
    ) -> Self: ...

@final
class Learner:
    hands: int
    decisions: int
    def __new__(
        cls,
        weights: NDArray[Any],
        average: NDArray[Any],
        moments: NDArray[Any],
        played: NDArray[Any],
        games: Iterable[Game],
        seed: int,
    ) -> Self: ...
    def play(self, hands: int, pace: Mapping[str, float], share: float) -> None: ...
    def study(
        self, views: Iterable[View], slopes: Iterable[Sequence[float]], pace: Mapping[str, float]
    ) -> list[tuple[tuple[int, int], list[int], list[int]]]: ...
    def study_walks(self, hand: Hand, count: int, pace: Mapping[str, float]) -> float: ...
