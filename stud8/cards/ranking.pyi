from dataclasses import dataclass

from stud8.cards.text import Card, CardsLike

@dataclass(frozen=True, order=True)
class High:
    value: int
    cards: tuple[Card, ...]
    @property
    def category(self) -> str: ...

@dataclass(frozen=True, order=True)
class Low:
    value: int
    cards: tuple[Card, ...]

@dataclass(frozen=True)
class Evaluation:
    high: High
    low: Low | None

def evaluate(cards: CardsLike) -> Evaluation: ...
