"""Reads the text of a range.

range    = either { "|" later }         later   = card { card }
either   = both { "," both }            both    = part { (":" | "!") part }
part     = (pattern | "(" either ")") [ "@" percent ]
pattern  = three cards, of which some may be in braces
card     = (rank | "*" | class | rank variable | "[" list "]") [ suit | suit variable ]
"""

import re
import unicodedata
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NoReturn

from stud8.cards.text import RANKS, SUIT_SYMBOLS, SUITS
from stud8.errors import Stud8Error
from stud8.limits import MAX_RANGE_DEPTH
from stud8.odds.third_streets import OTHER_RANK, OTHER_SUIT, SAME_RANK, SAME_SUIT, Weights

_CLASSES = {
    "L": "A2345678",
    "W": "A2345",
    "B": "AKQJ",
    "M": "T987",
    "Z": "65432",
    "N": "KQJT9",
}
_SUIT_NAMED = {
    name: suit for names in (SUITS.upper(), SUIT_SYMBOLS, "♧♢♡♤") for suit, name in enumerate(names)
}

_BLANKS = r"\s\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff"  # as pasted text has them
_BLANK = re.compile(f"[{_BLANKS}]*")
_RANK = f"10|[{RANKS}]"
_SUIT = f"[{''.join(_SUIT_NAMED)}]"
_CARD_START = re.compile(rf"{_RANK}|[*$\[RON]|\?\?", re.I | re.A)
_SHOWN = 30  # characters on each side of an error
_TOO_MANY = "later cards go after |, unless every card has a rank and a suit"


@dataclass(frozen=True, slots=True)
class _Card:
    mask: int
    rank_variable: str = ""
    suit_variable: str = ""
    braces: int | None = None  # where the braces around it open


def read_range(text: str) -> tuple[Weights, tuple[int, ...]]:
    """The third streets in a range, and a mask of what each later card may be."""
    reader = _Reader(unicodedata.normalize("NFKC", text))
    third_street, later = reader.either(0), reader.later_cards()
    if reader.at < len(reader.text):
        if later and reader.take("[,:!@]", peek=True):
            reader.fail("the later cards end a range, and go with all of it, as in AA4d, 234d|9h")
        reader.unexpected("one of , : ! @ |")
    return third_street, later


def _ranks_mask(ranks: str) -> int:
    return sum(0x0001_0001_0001_0001 << RANKS.index(rank) for rank in ranks)


def _relation(a: _Card, b: _Card) -> int:
    relation = OTHER_RANK if a.braces is not None and a.braces == b.braces else 0
    if a.rank_variable and b.rank_variable:
        relation |= SAME_RANK if a.rank_variable == b.rank_variable else OTHER_RANK
    if a.suit_variable and b.suit_variable:
        relation |= SAME_SUIT if a.suit_variable == b.suit_variable else OTHER_SUIT
    return relation


class _Reader:
    """Recursive descent, with a method for each rule. `at` is never on a blank."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.move_to(0)

    def move_to(self, place: int) -> None:
        blank = _BLANK.match(self.text, place)
        self.at = blank.end() if blank else place

    def take(self, pattern: str, *, peek: bool = False) -> str:
        """The next token in capitals if it fits the pattern, or else nothing."""
        match = re.compile(pattern, re.I | re.A).match(self.text, self.at)
        if match and not peek:
            self.move_to(match.end())
        return match[0].upper() if match else ""

    def fail(self, problem: str, place: int | None = None) -> NoReturn:
        place = self.at if place is None else place
        before = "..." * (place > _SHOWN) + self.text[max(place - _SHOWN, 0) : place]
        after = self.text[place : place + _SHOWN] + "..." * (place + _SHOWN < len(self.text))
        line = "".join(char if char.isprintable() else " " for char in before + after)
        raise Stud8Error(
            f"{problem}, at character {place + 1} of the range:\n  {line}\n  {' ' * len(before)}^"
        )

    def unexpected(self, wanted: str) -> NoReturn:
        if self.take(f"{_SUIT}|[WXYZ]", peek=True):
            self.fail("a suit goes after a rank, or after * for any rank")
        found = repr(self.text[self.at]) if self.at < len(self.text) else "the end"
        self.fail(f"expected {wanted} but found {found}")

    def either(self, depth: int) -> Weights:
        weights = self.both(depth)
        while self.take(","):
            weights.combine(",", self.both(depth))
        return weights

    def both(self, depth: int) -> Weights:
        weights = self.part(depth)
        while operator := self.take("[:!]"):
            weights.combine(operator, self.part(depth))
        return weights

    def part(self, depth: int) -> Weights:
        start = self.at
        if self.take(r"\("):
            if depth == MAX_RANGE_DEPTH:
                self.fail(f"parentheses go at most {MAX_RANGE_DEPTH} deep", start)
            weights = self.either(depth + 1)
            if self.take(r"\|", peek=True):
                self.fail("the later cards go outside all parentheses")
            if not self.take(r"\)"):
                self.unexpected("')'")
        else:
            weights = self.pattern()
        if self.take("@"):
            start, percent = self.at, self.take(r"\d+(\.\d+)?|\.\d+")
            if not percent or not (float(percent) == 0 or 1e-4 <= float(percent) <= 100):
                self.fail("a weight is a percentage: 0, or from 0.0001 to 100", start)
            self.take("%")
            weights.scale(float(percent) / 100)
        return weights

    def pattern(self) -> Weights:
        start, cards = self.at, self.cards()
        while self.take(r"\{", peek=True):
            braces = self.at
            self.take(r"\{")
            cards += [replace(card, braces=braces) for card in self.cards()]
            if not self.take(r"\}"):
                self.unexpected("a card or '}'")
            cards += self.cards()
        if not cards or (len(cards) != 3 and self.take("[^,:!@|)]", peek=True)):
            self.unexpected("a suit or a card" if cards else "a card")
        if len(cards) != 3:
            hint = "write * for any card" if len(cards) < 3 else _TOO_MANY
            if len(cards) == 2 and self.take(r"\)", peek=True):
                hint = "hole cards take no parentheses: write KKQ, or KK* for any door card"
            self.fail(f"a pattern is three cards, not {len(cards)} ({hint})", start)
        weights = Weights()
        relations = [_relation(*pair) for pair in combinations(cards, 2)]
        weights.add_pattern([card.mask for card in cards], relations)
        return weights

    def later_cards(self) -> tuple[int, ...]:
        masks: list[int] = []
        while self.take(r"\|"):
            start, cards = self.at, self.cards()
            if self.take(r"\{", peek=True) or any(c.rank_variable + c.suit_variable for c in cards):
                self.fail("variables and braces are for third street only", start)
            if not cards:
                self.unexpected("a card")
            masks += [card.mask for card in cards]
            if len(masks) > 4:
                self.fail("at most four cards follow third street", start)
        return tuple(masks)

    def cards(self) -> list[_Card]:
        cards = []
        while _CARD_START.match(self.text, self.at):
            variable = self.take("[RON]")
            if variable or self.take(r"\*|\?\?"):
                mask = _ranks_mask(RANKS)
            else:
                mask = self.bracket() if self.take(r"\[") else self.ranks()
            suit_variable = self.take("[WXYZ]")
            cards.append(
                _Card(mask & (-1 if suit_variable else self.suit()), variable, suit_variable)
            )
        return cards

    def suit(self) -> int:
        """The mask of the suit that comes next, or else of everything."""
        name = self.take(_SUIT)
        return 0x1FFF << 16 * _SUIT_NAMED[name] if name else -1

    def rank(self) -> str:
        return self.take(_RANK).replace("10", "T") or self.unexpected("a rank")

    def ranks(self) -> int:
        """A rank or a class."""
        if not self.take(r"\$"):
            return _ranks_mask(self.rank())
        if name := self.take(f"[{''.join(_CLASSES)}]"):
            return _ranks_mask(_CLASSES[name])
        self.fail(f"a class is one of {' '.join('$' + name for name in _CLASSES)}")

    def bracket(self) -> int:
        mask = self.listed()
        while not self.take(r"\]"):
            if not self.take(",") and not self.take(rf"{_RANK}|\$", peek=True):
                self.unexpected("a rank or ']'")
            mask |= self.listed()
        return mask

    def listed(self) -> int:
        """A class, a rank, or a span of ranks, with or without a suit."""
        if self.take(r"\$", peek=True):
            return self.ranks() & self.suit()
        start, first, suit = self.at, self.rank(), self.suit()
        if not self.take("[-\u2013]"):
            return _ranks_mask(first) & suit
        last, suit = self.rank(), suit & self.suit()
        if first == "A" and last in _CLASSES["L"][1:]:
            low = {"5": "$W", "8": "$L"}.get(last, f"[A,2-{last}]")
            self.fail(f"write {low} if the ace is low, or [{last}-A] if it is high", start)
        if not suit:
            self.fail("the ends of a span have different suits", start)
        lowest, highest = sorted(map(RANKS.index, (first, last)))
        return _ranks_mask(RANKS[lowest : highest + 1]) & suit
