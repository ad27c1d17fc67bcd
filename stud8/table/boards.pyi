from collections.abc import Sequence

from stud8.cards.text import CardsLike
from stud8.engine.hand import Hand
from stud8.rules.config import Rules

def hand_from_boards(
    rules: Rules,
    boards: Sequence[CardsLike],
    *,
    street: int,
    pot: int,
    dead: CardsLike = (),
    stacks: Sequence[int] | None = None,
) -> Hand: ...
