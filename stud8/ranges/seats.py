"""Reads the range of a seat, in whatever form it is given."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from stud8.arguments import integer, wrong_type
from stud8.cards.text import ALL_CARDS, Card, format_cards, mask_of
from stud8.engine.base import HandBase
from stud8.engine.internal import dealt_cards
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.ranges.holdings import Holdings
from stud8.ranges.range import Range, as_range

RangeLike: TypeAlias = Range | str | Mapping[Any, float]
"""A `Range`, its text, `Holdings`, or {down cards: weight}."""


def checked_ranges(hand: HandBase, ranges: Mapping[int, RangeLike]) -> dict[int, RangeLike]:
    if not isinstance(ranges, Mapping):
        raise wrong_type("ranges", "a mapping from seats to ranges", ranges)
    return {integer("a seat", seat, 0, hand.players - 1): given for seat, given in ranges.items()}


def holdings_of(given: RangeLike, hand: HandBase, seat: int) -> Holdings:
    """The seat's two or three down cards, each with a weight above 0. Only public cards count."""
    dealt = dealt_cards(hand)[seat]
    public = sum(map(mask_of, hand.boards)) | mask_of([hand.community])
    first, *seventh = _in_order(given, dealt, f"seat {seat}")
    held = first._without(public)
    if len(dealt) == 7 and held._size == 2:
        held = held._with_last_card((sum(seventh[0]._masks) if seventh else ALL_CARDS) & ~public)
    if not held:
        raise Stud8Error(f"every combination of the range of seat {seat} has a card that is taken")
    return held


def supposed_by(view: View, ranges: Mapping[int, RangeLike]) -> dict[int, list[Holdings]]:
    """For dealing, where it matters which down card came last, and so as `_in_order` has them."""
    dealt, supposed = dealt_cards(view), {}
    for seat, given in checked_ranges(view, ranges).items():
        if any(dealt[seat][:2]):
            raise Stud8Error(
                f"seat {view.seat} knows the hole cards of seat {seat}, so it has no range"
            )
        supposed[seat] = _in_order(given, dealt[seat], f"seat {seat}")
    return supposed


def _in_order(given: RangeLike, dealt: Sequence[Card | None], holder: str) -> list[Holdings]:
    """The hole cards and then the seventh card, if the range names one, or all three at once."""
    if not isinstance(given, Range | str | Mapping):
        raise wrong_type("a range", "a Range, text, Holdings or {down cards: weight}", given)
    if len(dealt) < 3:
        raise Stud8Error(f"{holder} has no door card yet, so it has no range")
    if not isinstance(given, Mapping):
        return as_range(given)._down_cards(dealt[2:6], len(dealt) == 7, holder)
    try:
        held = Holdings(given)
    except (Stud8Error, TypeError) as error:
        raise type(error)(f"in the range of {holder}, {error}") from None
    if len(dealt) < 7 and held._size == 3:
        raise Stud8Error(
            f"the range of {holder} gives three down cards, but that seat has two: "
            f"leave out its up cards, {format_cards(dealt[2:6])}"
        )
    return [held]
