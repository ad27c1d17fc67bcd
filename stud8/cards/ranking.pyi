from dataclasses import dataclass
from typing import Any, Self

from typing_extensions import disjoint_base

from stud8.cards.text import Card, CardsLike

class Frozen:
    def __replace__(self, /, **changes: Any) -> Self: ...

@disjoint_base
class Half(Frozen):
    __match_args__ = ("value", "cards")
    value: int
    def __init__(self, value: int, cards: tuple[Card, ...]) -> None: ...
    def __lt__(self, other: Self, /) -> bool: ...
    def __le__(self, other: Self, /) -> bool: ...
    def __gt__(self, other: Self, /) -> bool: ...
    def __ge__(self, other: Self, /) -> bool: ...

@dataclass(frozen=True)
class High(Half):
    value: int
    cards: tuple[Card, ...]
    @property
    def category(self) -> str: ...

@dataclass(frozen=True)
class Low(Half):
    value: int
    cards: tuple[Card, ...]

@disjoint_base
@dataclass(frozen=True)
class Evaluation(Frozen):
    high: High
    low: Low | None

def evaluate(cards: CardsLike) -> Evaluation: ...
