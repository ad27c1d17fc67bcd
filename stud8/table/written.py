"""The players' cards as people write them down, such as (A7)3-8-J, with or without suits."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

from stud8.arguments import brief
from stud8.cards.text import RANKS, SUITS, Card, known, parse_cards, reads_as_cards
from stud8.errors import Stud8Error
from stud8.limits import MAX_CARD_TEXT, MAX_PLAYERS, MIN_PLAYERS


class Mark(NamedTuple):
    """A card as it was written: its rank, and the card itself if the suit was there too."""

    rank: int
    card: Card | None

    def __str__(self) -> str:
        return RANKS[self.rank] if self.card is None else str(self.card)


Marks: TypeAlias = list[Mark | None]  # in dealing order, with None for a card that wasn't seen
UP = slice(2, 6)

_CARD = re.compile(r"(10|[2-9TJQKA])([cdhs♠-♧x]?)|\?\??|[x*]|(.)", re.I | re.A | re.S)
_DOWN = re.compile(r"\s*(?:[(\[{]([^)\]}]*)[)\]}]|([^/]*)/)")
_BETWEEN_SEATS = (r"[;|\n]", r",\s", r"\s", ",")  # the surest first
_OUTSIDE_BRACKETS = r"(?![^(\[{]*[)\]}])"
_VERSUS = re.compile(r"\b(?:vs?|versus)\b\.?", re.I)
_EXAMPLE = "such as '(A7)3-8-J' for yours and K-9-9 for a rival's"


def read_seats(texts: Sequence[str]) -> tuple[list[Marks], int]:
    """Everyone's cards, and the hero's seat. Each text is a seat, or one has them all."""
    if sum(map(len, texts)) > MAX_CARD_TEXT:
        raise Stud8Error(f"a hand's cards take at most {MAX_CARD_TEXT:,} characters")
    texts = [_VERSUS.sub(";", unicodedata.normalize("NFKC", text)) for text in texts]
    if len(texts) != 1:
        return _read_table(texts)
    errors = []
    for between in _BETWEEN_SEATS:
        if len(parts := re.split(f"(?:{between}|;){_OUTSIDE_BRACKETS}", texts[0].strip())) > 1:
            try:
                return _read_table(parts)
            except Stud8Error as error:
                errors.append(error)
    if errors:
        raise errors[0]
    return _read_table(texts)


def board_text(marks: Marks) -> str:
    return "-".join(map(str, marks[UP]))


def _read_table(texts: Sequence[str]) -> tuple[list[Marks], int]:
    texts = _with_boards_joined(texts)
    parts = [_down_and_rest(text) for text in texts]
    if not MIN_PLAYERS <= len(parts) <= MAX_PLAYERS:
        players = f"{MIN_PLAYERS} to {MAX_PLAYERS} players in the order of their seats"
        raise Stud8Error(f"give the cards of {players}, {_EXAMPLE}")
    if not any(any(down) for down, _ in parts):  # with no brackets, the hero's are the longest
        *_, (second, _), (most, seat) = sorted((len(rest), n) for n, (_, rest) in enumerate(parts))
        down, rest = parts[seat]
        if down or most < second + 2:
            raise Stud8Error(f"nobody has down cards: put yours in brackets, {_EXAMPLE}")
        parts[seat] = rest[:2], rest[2:]
    hero, *others = [seat for seat, (down, _) in enumerate(parts) if any(down)]
    if others:
        raise Stud8Error(
            f"{brief(texts[hero])} and {brief(texts[others[0]])} both have down cards: "
            "write only yours, and give what you know of a rival's as his range"
        )
    seats = [_in_dealing_order(text, *part) for text, part in zip(texts, parts, strict=True)]
    for seat, marks in enumerate(seats):
        if len(marks[UP]) > len(seats[hero][UP]):
            raise Stud8Error(
                f"seat {seat + 1} ({board_text(marks)}) has more up cards than you "
                f"({board_text(seats[hero])})"
            )
    _check_deck([mark for mark in chain(*seats) if mark])
    return seats, hero


def _with_boards_joined(texts: Sequence[str]) -> list[str]:
    """Down cards alone are no seat, so a space after them parts nothing."""
    joined: list[str] = []
    for text in (text.strip().strip(",;|") for text in texts):
        if joined and not _down_and_rest(joined[-1])[1]:
            joined[-1] += f" {text}"
        elif _marks(text, text):
            joined.append(text)
    return joined


def _down_and_rest(text: str) -> tuple[Marks, Marks]:
    """Down cards are in brackets, before a slash, or a run of x. K/9/9 is only a board."""
    marks = _marks(text, text)
    if (found := _DOWN.match(text)) and (len(down := _marks(found[0], text)) > 1 or found[1]):
        return down, marks[len(down) :]
    hidden = next((at for at, mark in enumerate(marks) if mark), len(marks))
    return marks[:hidden], marks[hidden:]


def _marks(part: str, text: str) -> Marks:
    marks: Marks = []
    for found in _CARD.finditer(part):
        rank, suit, other = found.groups()
        if rank:
            card = None if suit in "xX" else Card(rank + suit)
            marks.append(Mark(Card(rank + SUITS[0]).rank, card))
        elif not other:
            marks += [None] * (2 if found[0] == "??" and _is_lone_pair(found) else 1)
        elif not reads_as_cards(other):  # as a separator alone does
            raise Stud8Error(
                f"can't read {other!r} in {brief(text)}: a card is a rank (2-9, T, J, Q, K, A), "
                "and then a suit (c, d, h, s) if you know it"
            )
    return marks


def _is_lone_pair(found: re.Match[str]) -> bool:
    """Whether ?? is both hole cards, as in (??)K, and not one of them, as in ?? ?? Kd."""
    before, after = found.string[: found.start()], found.string[found.end() :]
    return not re.search(r"[\w?]", before) and not re.match(r"[\s,-]*\?", after)


def _in_dealing_order(text: str, down: Marks, rest: Marks) -> Marks:
    is_hero, down = any(down), down or [None, None]
    up, last = rest[:4], down[2:] + rest[4:]
    if len(down) < 2 or (is_hero and None in down + last):
        problem = "needs two hole cards, and yours must all be known"
    elif not up:
        problem = "has no door card: it comes after the hole cards, as in (A7)3"
    elif None in up:
        problem = "has an unknown up card, and advice needs them all: give your best guess"
    elif len(last) > 1 or (any(last) and not is_hero):
        problem = f"has too many cards: a player gets two down, four up and one down, {_EXAMPLE}"
    elif last and len(up) < 4:
        problem = "has a third down card, which comes only after four up cards"
    else:
        return down[:2] + up + last
    raise Stud8Error(f"{brief(text)} {problem}")


def _check_deck(marks: list[Mark]) -> None:
    ((rank, count),) = Counter(mark.rank for mark in marks).most_common(1)
    if count > len(SUITS):
        raise Stud8Error(f"there are {count} cards of the rank {RANKS[rank]}, and a deck has four")
    parse_cards(known(mark.card for mark in marks))  # which refuses a repeat
