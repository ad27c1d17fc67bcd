"""Cards as people type them, as numbers and as masks."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import SupportsIndex, TypeAlias

from stud8.arguments import brief, format_named, integer
from stud8.errors import Stud8Error
from stud8.limits import MAX_CARD_TEXT

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
UNKNOWN_TEXT = "??"

CardsLike: TypeAlias = str | Iterable[str | SupportsIndex | None]


class Card(int):
    """A card: the integer `4 * rank + suit`, which prints as its name.

    Ranks 2 to A are 0 to 12, and suits c, d, h, s are 0 to 3. `Card("As")` is `Card(51)`.
    """

    __slots__ = ()

    def __new__(cls, card: str | SupportsIndex) -> "Card":
        cards = parse_cards([card])
        if len(cards) != 1:
            raise Stud8Error(f"{brief(card)} is not one card")
        return cards[0]

    @property
    def rank(self) -> int:
        """0 for a two, up to 12 for an ace."""
        return self >> 2

    @property
    def suit(self) -> int:
        """0 to 3 for clubs, diamonds, hearts and spades."""
        return self & 3

    def __bool__(self) -> bool:
        return True  # or `if card:` would take the two of clubs for a missing card

    def __repr__(self) -> str:
        return RANKS[self.rank] + SUITS[self.suit]

    __format__ = format_named


DECK = tuple(int.__new__(Card, number) for number in range(52))

_CARD_NAMED: dict[str, Card | None] = {UNKNOWN_TEXT: None} | {
    rank + suit: card
    for card in DECK
    for rank in (RANKS[card.rank].lower(), *(["10"] if RANKS[card.rank] == "T" else []))
    for suit in (SUITS[card.suit], SUIT_SYMBOLS[card.suit], "♧♢♡♤"[card.suit])
}

# Besides spaces and punctuation, pasted text has zero-width marks, and a variation selector after
# a suit that was drawn as an emoji.
_SEPARATORS = r"\s,;./\-\u2013\[\](){}'\"`\u2018-\u201d\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff"
_WORD = re.compile(f"[^{_SEPARATORS}]+")
_NAME = re.compile("10.|..?")


def _read_text(text: str) -> Iterator[Card | None]:
    if len(text) > MAX_CARD_TEXT:
        raise Stud8Error(f"a list of cards has at most {MAX_CARD_TEXT:,} characters")
    for word in _WORD.findall(unicodedata.normalize("NFKC", text)):
        for name in _NAME.findall(word):
            if name.lower() not in _CARD_NAMED:
                place = "" if name == text else f" in {brief(text)}"
                raise Stud8Error(
                    f"unknown card {name!r}{place}: a card is a rank (2-9, T, J, Q, K, A) "
                    "and then a suit (c, d, h, s)"
                )
            yield _CARD_NAMED[name.lower()]


def reads_as_cards(text: str) -> bool:
    """Whether text holds nothing but cards and separators, even if a card is repeated."""
    try:
        tuple(_read_text(text))
    except Stud8Error:
        return False
    return True


def _read(cards: CardsLike) -> Iterator[Card | None]:
    if isinstance(cards, str):
        cards = [cards]
    if isinstance(cards, bytes | bytearray) or not isinstance(cards, Iterable):
        raise TypeError(f"cards are text or a sequence of cards, not {type(cards).__name__}")
    for item in cards:
        if item is None or type(item) is Card:
            yield item
        elif isinstance(item, str):
            yield from _read_text(item)
        else:
            yield DECK[integer("a card", item, 0, len(DECK) - 1)]


def parse_partly_known(cards: CardsLike) -> tuple[Card | None, ...]:
    """Distinct cards, in order, with None for each `??`."""
    parsed: list[Card | None] = []
    for card in _read(cards):
        if card is not None and card in parsed:
            raise Stud8Error(f"the card {card} appears twice")
        if len(parsed) == len(DECK):
            raise Stud8Error(f"there are only {len(DECK)} cards")
        parsed.append(card)
    return tuple(parsed)


def parse_cards(cards: CardsLike) -> tuple[Card, ...]:
    """Distinct cards, in order, all of them known."""
    parsed = parse_partly_known(cards)
    if None in parsed:
        raise Stud8Error(f"every card must be known here, but {UNKNOWN_TEXT} is an unknown card")
    return known(parsed)


def known(cards: Iterable[Card | None]) -> tuple[Card, ...]:
    return tuple(card for card in cards if card is not None)


def format_cards(cards: Iterable[Card | None], separator: str = " ") -> str:
    return separator.join(UNKNOWN_TEXT if card is None else str(card) for card in cards)


def mask_of(cards: Iterable[Card]) -> int:
    """The mask of cards that are already parsed."""
    return sum(1 << 16 * card.suit + card.rank for card in cards)


def card_mask(cards: CardsLike) -> int:
    """The set of cards as an integer, with bit `16 * suit + rank` for each.

    Takes text such as `"As Kd"`, `"AsKd"`, `"as, 10h"` or `"[A♠ K♦]"`, or a sequence of cards,
    each a name or a number.
    """
    return mask_of(parse_cards(cards))
