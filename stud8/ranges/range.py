"""Ranges of hands."""

import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import final

from stud8.arguments import brief
from stud8.cards.text import (
    DECK,
    Card,
    CardsLike,
    cards_in,
    format_cards,
    mask_of,
    parse_cards,
    parse_partly_known,
)
from stud8.errors import Stud8Error
from stud8.limits import MAX_RANGE_TEXT
from stud8.ranges.holdings import Holdings
from stud8.ranges.notation import read_range
from stud8.ranges.plain import in_notation, is_one_hand
from stud8.ranges.starting_hands import StartingHand, kind_of, starting_hands

_VERSUS = re.compile(r"(?:versus|vs?)\.?", re.IGNORECASE)  # no card or range has a v


@final
class Range:
    """The hands that a player may hold, such as `Range("$W$W4d|9h5c")` or `Range("AA*, KK*@50")`.

    A pattern is two hole cards, in either order, then the door card and any later cards, as in
    `A23` or `(A2)34`. A card is `As`, a rank, `*` or `x`, a class (`$L $W $B $M $Z $N`), a rank
    variable (`R O N`), or a list or span in brackets (`[A,K]`, `[2-6]`, `[T+]`, `[8-]`), with an
    optional suit or suit variable (`w x y z`). Braces mean no pair inside. `20%` is the best fifth
    of `starting_hands()`. Combine these with `,` (or), `:` (and), `!` (but not) and parentheses,
    and weight a part in percent with `@`. Later cards for the whole range follow `|`. Text that
    could mean two things, such as `A23s`, is refused with a spelling for each.
    """

    __slots__ = ("_combinations", "_hands", "_later", "_text", "_third_street")

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise TypeError(f"a range is text, not {type(text).__name__}")
        if len(text) > MAX_RANGE_TEXT:
            raise Stud8Error(f"a range has at most {MAX_RANGE_TEXT:,} characters")
        self._text = " ".join(text.split())
        third_street, later = read_range(in_notation(text))
        ways_to_follow = _ways_to_follow(later)
        masks, weights, self._combinations = array("Q"), array("d"), 0
        for cards, weight, doors in third_street.hands():
            if ways := ways_to_follow(cards):
                masks.append(cards)
                weights.append(weight)
                self._combinations += doors * ways
        if not masks:
            raise Stud8Error(f"no hand fits the range {brief(text)}")
        self._third_street, self._later = third_street, later
        self._hands = Holdings._of(masks, weights)

    @property
    def combinations(self) -> int:
        """How many hands it holds, whatever their weights. Only the hole cards have no order."""
        return self._combinations

    def weight(self, cards: CardsLike) -> float:
        """From 0 to 1, for a hand in dealing order. Any card will do past those that it names."""
        hand, named = parse_cards(cards), 3 + len(self._later)
        if not named <= len(hand) <= 7:
            raise Stud8Error(
                f"a hand of the range {brief(self._text)} has {named} to 7 cards, not {len(hand)}"
            )
        fits = _all_fit(hand[3:named], self._later)
        return self._third_street.weight(*hand[:3]) if fits else 0.0

    def hands(self) -> Iterator[tuple[tuple[Card, ...], float]]:
        """Each of its `combinations` as (cards, weight), with the higher hole card first."""
        later = [sorted(cards_in(mask), reverse=True) for mask in self._later]
        for door in reversed(DECK):
            for holes in reversed([*self._third_street.holes_under(door)]):
                third_street = (*holes, door)
                weight = self._third_street.weight(*third_street)
                for rest in product(*later):
                    if len({*third_street, *rest}) == 3 + len(rest):
                        yield (*third_street, *rest), weight

    def _parts(self) -> list[Holdings]:
        """Its first three cards together, and then each later card."""
        return [self._hands, *map(Holdings._any_card, self._later)]

    def _down_cards(
        self, board: Sequence[Card | None], has_seventh: bool, holder: str
    ) -> list[Holdings]:
        """The hole cards that it allows under a board, and the seventh card if it names one."""
        (door, *later), up, seventh = board, self._later[:3], self._later[3:]
        fits = _all_fit(later[: len(up)], up) and (has_seventh or not seventh)
        pairs = self._third_street.holes_under(door) if fits and door is not None else None
        if not pairs or not (holes := pairs._without(mask_of(board))):
            raise Stud8Error(
                f"{holder} shows {format_cards(board)}, "
                f"which fits no hand of the range {brief(self._text)}"
            )
        return [holes, *map(Holdings._any_card, seventh)]

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Range({self._text!r})"

    def __eq__(self, other: object) -> bool:
        return self._text == other._text if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._text)

    def __reduce__(self) -> tuple[type["Range"], tuple[str]]:
        return Range, (self._text,)


_parsed = lru_cache(maxsize=16)(Range)  # a bot tends to give the same few texts again and again


def as_range(given: Range | str) -> Range:
    return given if isinstance(given, Range) else _parsed(given)


def places_of(ranges: Sequence[Range]) -> list[tuple[int, StartingHand]]:
    """The starting hands in any of the ranges, or with none all, each with its place from 1."""
    kinds = {kind_of(mask) for given in ranges for mask in given._hands._masks}
    ranking = enumerate(starting_hands(), 1)
    return [(place, hand) for place, hand in ranking if not ranges or mask_of(hand.cards) in kinds]


def split_at_versus(words: Sequence[str]) -> Sequence[str]:
    """If there is a `vs` or a `v` among them, the hands that it stands between. Else the words."""
    sides = [side.split() for side in _VERSUS.split(" ".join(words))]
    if len(sides) == 1:
        return words
    for side in sides:
        if not side:
            raise Stud8Error("vs needs a hand on each side")
        if len(side) > 1 and all(map(_is_whole_hand, side)):
            raise Stud8Error(
                f"{brief(' '.join(side))} can be read in two ways: "
                "put vs between all the hands, or write one hand without spaces"
            )
    return [" ".join(side) for side in sides]


def _is_whole_hand(word: str) -> bool:
    try:
        return len(parse_partly_known(word)) >= 3 if is_one_hand(word) else bool(_parsed(word))
    except Stud8Error:
        return False


def _all_fit(cards: Sequence[Card | None], masks: Sequence[int]) -> bool:
    return len(cards) == len(masks) and all(
        mask & mask_of([card]) for card, mask in zip(cards, masks, strict=True)
    )


def _ways_to_follow(later: Sequence[int]) -> Callable[[int], int]:
    """For a third street, the ways to deal one card from each later mask, with none repeated.

    Cards that lie in the same masks are interchangeable, so few third streets really differ.
    """
    if not later:
        return lambda hand: 1
    kind = [tuple(bool(mask_of([card]) & mask) for mask in later) for card in DECK]
    whole_deck = Counter(kind)

    @cache
    def ways(held: tuple[tuple[bool, ...], ...]) -> int:
        place = len(held) - 3
        if place == len(later):
            return 1
        return sum(
            left * ways(tuple(sorted((*held, one))))
            for one, count in whole_deck.items()
            if one[place] and (left := count - held.count(one))
        )

    return lambda hand: ways(tuple(sorted(map(kind.__getitem__, cards_in(hand)))))
