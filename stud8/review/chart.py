"""How a bot plays a spot on third street, for each pair of hole cards."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from stud8.cards.text import RANKS, Card
from stud8.engine.internal import decision
from stud8.engine.results import Decision
from stud8.engine.view import View
from stud8.policy.loading import BotLike, policies
from stud8.policy.posterior import posterior

ORDER = "A23456789TJQK"  # which puts the low hands in one corner
_SELDOM = 0.1


class Cell(NamedTuple):
    """Some hole cards, and what the bot does with them."""

    name: str
    """Such as "A2", or "A2s" if both are of the door card's suit."""
    mix: dict[Decision, float]
    share: float
    """Of all the hands that it has here, given how the seat has played so far."""
    is_rare: bool
    """Whether it would seldom have come this far with them."""

    @property
    def usual(self) -> Decision:
        return max(self.mix, key=self.mix.__getitem__)


class Chart(NamedTuple):
    grid: list[list[Cell | None]]
    """By `ORDER`, with the three-suited hands above the diagonal. None if the cards are out."""
    overall: dict[Decision, float]


def chart(view: View, bot: BotLike = "pro") -> Chart:
    """For the seat to act. Its own hole cards are not read."""
    (door,) = view.boards[view.seat]
    words = {action: decision(view, action) for action in view.legal_actions}
    with policies([bot]) as (policy,):
        weights = posterior(view, view.seat, policy)
        by_order = policy.mixes(view, weights.masks)
    mixes = dict(zip(weights, by_order.mean(axis=(0, 1)).tolist(), strict=True))
    likeliest = max(weights.values())

    def cell(name: str, holes: Iterable[tuple[Card, ...]]) -> Cell:
        own = {hole: weights[hole] for hole in holes}
        share = sum(own.values())
        mix = {
            word: sum(weight * mixes[hole][action] for hole, weight in own.items()) / share
            for action, word in words.items()
        }
        return Cell(name, mix, share, max(own.values()) < _SELDOM * likeliest)

    alike = defaultdict(list)
    for hole in weights:
        first, second = sorted(ORDER.index(RANKS[card.rank]) for card in hole)
        is_suited = all(card.suit == door.suit for card in hole if door is not None)
        place = (first, second) if is_suited else (second, first)
        alike[place, ORDER[first] + ORDER[second] + "s" * is_suited].append(hole)
    cells = {place: cell(name, holes) for (place, name), holes in alike.items()}
    places = range(len(ORDER))
    grid = [[cells.get((row, column)) for column in places] for row in places]
    return Chart(grid, cell("", weights).mix)
