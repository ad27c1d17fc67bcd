from collections.abc import Iterable, Mapping
from typing import SupportsIndex, final

from stud8.cards.text import Card, CardsLike
from stud8.engine.base import HandBase
from stud8.engine.view import View
from stud8.rules.config import Action, Rules

@final
class Hand(HandBase):
    def __init__(
        self,
        rules: Rules,
        stacks: Iterable[SupportsIndex],
        *,
        seed: int | None = None,
        number: int = 0,
        cards: Iterable[CardsLike] | None = None,
        community: str | SupportsIndex | None = None,
    ) -> None: ...
    @property
    def seed(self) -> int: ...
    @property
    def number(self) -> int: ...
    @property
    def cards(self) -> tuple[tuple[Card | None, ...], ...]: ...
    @property
    def legal_actions(self) -> tuple[Action, ...]: ...
    @property
    def to_call(self) -> int: ...
    def act(self, action: SupportsIndex, /) -> None: ...
    def show(self, seat: int) -> None: ...
    def view(self, seat: int) -> View: ...
    def copy(self) -> Hand: ...
    def __copy__(self) -> Hand: ...
    def __deepcopy__(self, memo: object) -> Hand: ...

def restore_hand(stored: object, seed: int, number: int) -> Hand: ...
def recorded_hand(
    rules: Rules,
    stacks: Iterable[SupportsIndex],
    cards: Iterable[CardsLike],
    *,
    community: str | SupportsIndex | None = None,
    rake: Iterable[int] = (),
    openers: Mapping[int, int] | None = None,
    mucked: Iterable[int] = (),
) -> Hand: ...
