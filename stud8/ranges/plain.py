"""Text that has nothing but whole cards: is it one hand, or a range?"""

import re

from stud8.arguments import brief
from stud8.cards.text import Card, CardsLike, format_cards, parse_partly_known, reads_as_cards
from stud8.errors import Stud8Error
from stud8.ranges.notation import DASH

_LIST_OR_SPAN = re.compile(rf"\[[^\]]*(?:,|{DASH})[^\]]*\]")
_BETWEEN_HANDS = [re.compile(each) for each in ("[;/]", r"(?<=[\])}])\s*,", ",")]


def plain_hand(given: CardsLike) -> tuple[Card | None, ...]:
    """Up to seven cards, with None for each `??`."""
    cards = parse_partly_known(given)
    if len(cards) > 7:
        raise Stud8Error(
            f"a hand has at most seven cards, not the {len(cards)} of {format_cards(cards)}"
        )
    return cards


def is_one_hand(text: str) -> bool:
    """Whether it is a list of cards, and no range. Text that could be either is refused."""
    return reads_as_cards(text) and _as_range(text) is None


def in_notation(text: str) -> str:
    """A range in which cards may be listed in any way, as the notation has it."""
    tidy = " ".join(text.split())
    if not reads_as_cards(tidy):
        return text
    if pattern := _as_range(tidy):
        return pattern
    if not (cards := plain_hand(tidy)):
        raise Stud8Error("the range is empty: write *** for any hand")
    return _pattern(cards)


def _pattern(cards: tuple[Card | None, ...]) -> str:
    return format_cards(cards, "") + "*" * (3 - len(cards))


def _as_range(text: str) -> str | None:
    pieces = _LIST_OR_SPAN.sub("??", text).split(",")
    if _LIST_OR_SPAN.search(text) and sum(len(parse_partly_known(each)) for each in pieces) >= 3:
        _refuse_if_a_hand(text, f"{text}@100")
        return text
    for separator in _BETWEEN_HANDS:
        if len(pieces := separator.split(text)) == 1:
            continue
        try:
            hands = [hand for piece in pieces if (hand := parse_partly_known(piece))]
        except Stud8Error:  # another separator may come between the repeated cards
            continue
        sizes, choice = [*map(len, hands)], ", ".join(map(_pattern, hands))
        is_comma = "," in separator.pattern
        if is_comma and len(sizes) > 1 and min(sizes) >= 3:
            return choice
        if sizes.count(3) == 2 or (is_comma and len(sizes) > 1 and set(sizes) == {2}):
            _refuse_if_a_hand(text, choice)
    return None


def _refuse_if_a_hand(text: str, as_range: str) -> None:
    try:
        cards = plain_hand(text)
    except Stud8Error:
        return
    raise Stud8Error(
        f"{brief(text)} can be read in two ways: "
        f"write {format_cards(cards, '')} for one hand, or {as_range} for a range"
    )
