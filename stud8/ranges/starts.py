"""A range as the three cards that a hand starts with."""

from array import array
from collections.abc import Mapping
from math import comb

from stud8.arguments import brief, wrong_type
from stud8.cards.text import ALL_CARDS, DECK, cards_in
from stud8.errors import Stud8Error
from stud8.ranges.holdings import Holdings
from stud8.ranges.range import Range, as_range
from stud8.ranges.seats import RangeLike

_TRIPLES = comb(len(DECK), 3)


def starting_cards(given: RangeLike) -> Holdings:
    """Three cards each, which know the odds of each being the door card, as `by_last_card`.

    Two cards of a mapping are hole cards under any door, and three may come in any order.
    """
    if not isinstance(given, Range | str | Mapping):
        raise wrong_type("a range", "a Range, text, Holdings or {cards: weight}", given)
    odds = array("d", [1]) * (3 * _TRIPLES)
    if isinstance(given, Mapping):
        if (held := Holdings(given))._size == 2:
            return held._with_last_card(ALL_CARDS)
    else:
        held, *later = (hands := as_range(given))._parts()
        if later:
            raise Stud8Error(
                f"a starting hand has three cards, and the range {brief(str(hands))} names more: "
                "to go on from a later street, give a start"
            )
        for mask in held._masks:
            low, middle, high = sorted(cards_in(mask))
            orders = (middle, high, low), (low, high, middle), (low, middle, high)
            weights = [hands._third_street.weight(*order) for order in orders]
            odds[comb(high, 3) + comb(middle, 2) + low :: _TRIPLES] = array("d", weights)
    return Holdings._of(held._masks, held._weights, odds)
