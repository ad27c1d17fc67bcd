"""What a seat knows of each player's cards, and what it supposes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, TypeAlias

from stud8.arguments import integer
from stud8.cards.text import ALL_CARDS, Card, format_cards, mask_of
from stud8.engine.base import HandBase
from stud8.engine.internal import dealt_cards
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.odds.matchup import Matchup, Pile, card_masks, settle_cards
from stud8.odds.ranges import Range, as_range
from stud8.odds.weights import read_weights

SeatRange: TypeAlias = Range | str | Mapping[Any, float]
"""A `Range`, its text, or {down cards: weight}."""


def checked_ranges(hand: HandBase, ranges: Mapping[int, SeatRange]) -> dict[int, SeatRange]:
    if not isinstance(ranges, Mapping):
        raise TypeError(f"ranges must map seats to ranges, not be a {type(ranges).__name__}")
    return {integer("a seat", seat, 0, hand.players - 1): given for seat, given in ranges.items()}


def down_card_weights(hand: HandBase, seat: int, given: SeatRange) -> dict[int, float]:
    """A weight for each mask of the seat's two or three down cards. Only public cards are read."""
    dealt = dealt_cards(hand)[seat]
    public = sum(map(mask_of, hand.boards)) | mask_of([hand.community])
    first, *seventh = _down_cards(dealt, given, f"seat {seat}")
    weights = {cards: weight for cards, weight in first.items() if not cards & public}
    if len(dealt) == 7 and next(iter(first)).bit_count() == 2:
        pairs, weights = weights, defaultdict(float)
        lasts = card_masks((sum(seventh[0]) if seventh else ALL_CARDS) & ~public)
        for (holes, weight), last in product(pairs.items(), lasts):
            if not holes & last:
                weights[holes | last] += weight
    if not weights:
        raise Stud8Error(f"every combination of the range of seat {seat} has a card that is taken")
    return dict(weights)


def piles_of(view: View, ranges: Mapping[int, SeatRange]) -> list[Pile]:
    """Each seat's cards. A range supplies the down cards that go with the seat's board."""
    piles = [Pile(f"seat {seat}", cards) for seat, cards in enumerate(dealt_cards(view))]
    for seat, given in checked_ranges(view, ranges).items():
        name, cards = piles[seat].name, piles[seat].cards
        if any(cards[:2]):
            raise Stud8Error(f"seat {view.seat} knows the hole cards of {name}, so it has no range")
        piles[seat] = Pile(f"the range of {name}", cards, _down_cards(cards, given, name))
    return piles


def supposed_down_cards(view: View, ranges: Mapping[int, SeatRange]) -> Matchup:
    """Holdings of a seat's hole cards, its seventh card or all three, and no hands to compare."""
    piles = [*piles_of(view, ranges), Pile("the community card", [view.community])]
    masks, holdings = settle_cards(piles, view.players, whole=True)
    return Matchup((), sum(masks), False, holdings)


def _down_cards(
    dealt: Sequence[Card | None], given: SeatRange, holder: str
) -> Sequence[Mapping[int, float]]:
    """Weights for the hole cards and perhaps for the seventh card, or for all three at once."""
    if not isinstance(given, Range | str | Mapping):
        raise TypeError(
            f"a range is a Range, text or {{down cards: weight}}, not {type(given).__name__}"
        )
    if len(dealt) < 3:
        raise Stud8Error(f"{holder} has no door card yet, so it has no range")
    if not isinstance(given, Mapping):
        return as_range(given)._down_cards(dealt[2:6], len(dealt) == 7, holder)
    weights = read_weights(given, f"the range of {holder}")
    if len(dealt) < 7 and next(iter(weights)).bit_count() == 3:
        raise Stud8Error(
            f"the range of {holder} gives three down cards, but that seat has two: "
            f"leave out its up cards, {format_cards(dealt[2:6])}"
        )
    return [weights]
