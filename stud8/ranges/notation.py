"""Reads the text of a range.

range    = either { "|" later }         later   = card { card }
either   = both { "," both }            both    = part { (":" | "!") part }
part     = (pattern | best | "(" either ")") [ "@" percent ]
best     = [ percent "-" ] percent "%"
pattern  = three to seven cards. The down cards may be in parentheses, and some in braces.
           Dashes may stand between all of them
card     = (rank | "*" | "x" | class | rank variable | "[" list "]") [ suit | suit variable ]
"""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from itertools import combinations, zip_longest
from typing import NamedTuple, NoReturn

from stud8.cards.text import RANKS, SUIT_SYMBOLS, SUITS
from stud8.errors import Stud8Error
from stud8.limits import MAX_RANGE_DEPTH
from stud8.ranges.starting_hands import hands_ranked
from stud8.ranges.third_streets import OTHER_RANK, OTHER_SUIT, SAME_RANK, SAME_SUIT, Weights

_CLASSES = {
    "L": "A2345678",
    "W": "A2345",
    "B": "AKQJ",
    "M": "T987",
    "Z": "65432",
    "N": "KQJT9",
}
_RANK_NAMES = {*RANKS, "10"}
_EACH_SUIT = 0x0001_0001_0001_0001
_SUIT_NAMED = {
    name: suit for names in (SUITS.upper(), SUIT_SYMBOLS, "♧♢♡♤") for suit, name in enumerate(names)
}

DASH = "[-\u2010\u2012-\u2014\u2212]"
_BLANKS = r"\s\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff"  # as pasted text has them
_BLANK = re.compile(f"[{_BLANKS}]*")
_RANK = f"10|[{RANKS}]"
_SUIT = f"[{''.join(_SUIT_NAMED)}]"
_CARD_START = rf"{_RANK}|[*$\[RON]|\?\?"
_NUMBER = r"\d+(?:\.\d+)?|\.\d+"
_BEST = rf"(?:(?:{_NUMBER}) *%? *{DASH} *)?(?:{_NUMBER}) *%"
# A group has no card after it.
_HOLE_CARDS = rf"\([^()]*\)(?u:[{_BLANKS}]*)(?:{_CARD_START}|[X{{]|{DASH})"
_THIRD_STREET_ONLY = "variables and braces are for third street only"
_SHOWN = 30  # characters on each side of an error


@dataclass(frozen=True, slots=True)
class _Card:
    mask: int
    rank_variable: str = ""
    suit_variable: str = ""
    braces: int | None = None  # where the braces around it open
    rank_text: str = field(default="", compare=False)  # as it was typed, in capitals
    suit_text: str = field(default="", compare=False)

    @property
    def has_suit(self) -> bool:
        return bool(self.suit_variable) or self.mask != (self.mask & 0xFFFF) * _EACH_SUIT

    @property
    def is_one_rank(self) -> bool:
        return self.rank_text in _RANK_NAMES


class _Part(NamedTuple):
    third_street: Weights
    later: tuple[int, ...] = ()  # a mask of what each card may be


def read_range(text: str) -> tuple[Weights, tuple[int, ...]]:
    """The third streets in a range, and a mask of what each later card may be."""
    reader = _Reader(unicodedata.normalize("NFKC", text))
    third_street, later = reader.either(0)
    later = reader.later_cards(later)
    if reader.at < len(reader.text):
        if "|" in reader.text[: reader.at] and reader.take("[,:!@]", peek=True):
            reader.fail("the later cards end a range, and go with all of it, as in AA4d, 234d|9h")
        reader.unexpected("one of , : ! @ |")
    return third_street, later


def _ranks_mask(ranks: str) -> int:
    return sum(_EACH_SUIT << RANKS.index(rank) for rank in ranks)


def _relation(a: _Card, b: _Card) -> int:
    relation = OTHER_RANK if a.braces is not None and a.braces == b.braces else 0
    if a.rank_variable and b.rank_variable:
        relation |= SAME_RANK if a.rank_variable == b.rank_variable else OTHER_RANK
    if a.suit_variable and b.suit_variable:
        relation |= SAME_SUIT if a.suit_variable == b.suit_variable else OTHER_SUIT
    return relation


def _misleading(cards: list[_Card]) -> str | None:
    """Players of other games end a hand with s, o or r for suited, offsuit or rainbow."""
    with_suit = [place for place, card in enumerate(cards) if card.has_suit]
    variables = [place for place, card in enumerate(cards) if card.rank_variable]
    if len(variables) == 1 and cards[0].is_one_rank:
        letter = cards[variables[0]].rank_variable.lower()
        return (
            f"{letter} is a rank variable, which says nothing on its own: write * for any card, "
            "as in Ax2y3z for three suits, or as in A23!*x*x*x for offsuit"
        )
    if len(with_suit) != 1 or cards[place := with_suit[0]].suit_text != "S":
        return None
    ranks = [card.rank_text.replace("X", "*") for card in cards] + ["*"] * (3 - len(cards))
    earlier, last = cards[:place], cards[place]
    named = [card.rank_text for card in (*earlier, last) if card.is_one_rank or card.rank_variable]
    has_pair = len(set(named)) < len(named)
    is_first_named = last.is_one_rank and not any(card.is_one_rank for card in earlier)
    follows_any_cards = set(ranks[:place]) <= {"*", "??"} and last.rank_text != "X"
    if not earlier or has_pair or is_first_named or follows_any_cards:
        return None
    suited = [rank + ("x" if place < 3 else "s") for rank in ranks[: place + 1]]
    spade = f"[{ranks[place]}s]" if last.is_one_rank else f"{ranks[place]}♠"
    return (
        f"the s may mean suited or a spade: write {''.join(suited + ranks[place + 1 :])} "
        f"for suited, or {''.join([*ranks[:place], spade, *ranks[place + 1 :]])} for the spade"
    )


class _Reader:
    """Recursive descent, with a method for each rule. `at` is never on a blank."""

    def __init__(self, text: str) -> None:
        self.text, self.has_dashes = text, False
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
            self.fail(
                "a suit goes after a rank, or after * for any rank, "
                "as in Ax2x3x for three of a suit, or Ax2x3 for suited hole cards"
            )
        if self.take("V", peek=True):
            self.fail("vs goes between hands, and not in a range")
        found = repr(self.text[self.at]) if self.at < len(self.text) else "the end"
        self.fail(f"expected {wanted} but found {found}")

    def either(self, depth: int) -> _Part:
        first = self.both(depth)
        while self.take(","):
            start, other = self.at, self.both(depth)
            if other.later != first.later:
                self.fail(
                    "the hands of a range share their later cards, as in AA4d, 234d|9h", start
                )
            first.third_street.combine(",", other.third_street)
        return first

    def both(self, depth: int) -> _Part:
        weights, later = self.part(depth)
        while operator := self.take("[:!]"):
            start, other = self.at, self.part(depth)
            weights.combine(operator, other.third_street)
            if operator == ":":
                later = tuple(a & b for a, b in zip_longest(later, other.later, fillvalue=-1))
            elif other.later not in ((), later):
                self.fail("only third streets can be taken away, as in A2*!A22|9h", start)
        return _Part(weights, later)

    def part(self, depth: int) -> _Part:
        start = self.at
        if best := self.take(_BEST):
            part = self.best(best, start)
        elif not self.take(_HOLE_CARDS, peek=True) and self.take(r"\("):
            if depth == MAX_RANGE_DEPTH:
                self.fail(f"parentheses go at most {MAX_RANGE_DEPTH} deep", start)
            part = self.either(depth + 1)
            if self.take(r"\|", peek=True):
                self.fail("the later cards go outside all parentheses")
            if not self.take(r"\)"):
                self.unexpected("')'")
        else:
            part = self.pattern()
        if self.take("@"):
            start, percent = self.at, self.take(_NUMBER)
            if not percent or not (float(percent) == 0 or 1e-4 <= float(percent) <= 100):
                self.fail("a weight is a percentage: 0, or from 0.0001 to 100", start)
            self.take("%")
            part.third_street.scale(float(percent) / 100)
        return part

    def best(self, text: str, start: int) -> _Part:
        top, bottom = [0, *map(float, re.findall(_NUMBER, text))][-2:]
        if not top < bottom <= 100:
            self.fail("the best hands are a share up to 100%, such as 20% or 10-20%", start)
        weights = Weights()
        weights.add_hands(hands_ranked(top / 100, bottom / 100))
        return _Part(weights)

    def pattern(self) -> _Part:
        cards = self.either_reading()
        weights = Weights()
        relations = [_relation(*pair) for pair in combinations(cards[:3], 2)]
        weights.add_pattern([card.mask for card in cards[:3]], relations)
        return _Part(weights, tuple(card.mask for card in cards[3:]))

    def either_reading(self) -> list[_Card]:
        """An x is a suit variable, as in AxKxQx, or where that makes no sense, any card: (Ax)K."""
        start, readings, errors = self.at, [], []
        for x_is_card in (False, True):
            try:
                self.at = start
                cards = self.dealt_cards(x_is_card)
            except Stud8Error as error:
                errors.append((self.at, x_is_card, error))
                continue
            readings.append((cards, self.at))
            is_bare = len(cards) == 3 and "(" not in self.text[start : self.at]
            if is_bare or [card.suit_variable for card in cards].count("X") != 1:
                break
        if not readings:
            raise max(errors, key=lambda found: (found[0], not found[1]))[2]
        cards, self.at = readings[-1]
        return cards

    def dealt_cards(self, x_is_card: bool) -> list[_Card]:
        start, braces, face_down_until = self.at, None, None
        cards: list[_Card] = []
        dashes: dict[int, int] = {}  # where each is, by the number of cards before it
        optional: set[int] = set()  # the places in and beside parentheses
        while True:
            place = self.at
            if braces is not None and self.take(r"\}"):
                braces = None
            elif len(cards) == face_down_until:
                if not self.take(r"\)"):
                    self.fail("parentheses hold the two hole cards, or the seventh card")
                face_down_until = None
            elif braces is None and self.take(r"\{"):
                braces = place
            elif len(cards) in (0, 6) and face_down_until is None and self.take(r"\("):
                face_down_until = 7 if cards else 2
                optional |= {6} if cards else {1, 2}
            elif cards and len(cards) not in dashes and self.take(DASH):
                dashes[len(cards)] = place
            elif card := self.card(x_is_card):
                cards.append(replace(card, braces=braces))
            else:
                break
        if braces is not None or face_down_until is not None:
            self.unexpected("a card or '}'" if braces is not None else "another down card")
        self.check_dashes(dashes, set(range(1, len(cards))), optional)
        if not self.take(_SUIT, peek=True) and (problem := _misleading(cards)):
            self.fail(problem, start)
        if not cards or (len(cards) != 3 and self.take("[^,:!@|)]", peek=True)):
            self.unexpected("a suit or a card" if cards else "a card")
        is_xs = [card.rank_text == "X" and not card.has_suit for card in cards]
        if is_xs == [False, True] * 2 and not optional:  # AxKx is two suited cards
            del cards[2:]
        if len(cards) < 3:
            self.fail(
                f"a pattern starts with three cards, not {len(cards)} (write * for any card)", start
            )
        self.check_later(cards[3:], start)
        return cards

    def check_dashes(self, dashes: dict[int, int], gaps: set[int], optional: set[int]) -> None:
        """Between only some of the cards, a dash might be meant for a span."""
        if dashes.keys() - gaps or dashes.keys() - optional not in (set(), gaps - optional):
            self.fail(
                "dashes go between all the cards, as in A-2-3, or in a span, as in A[2-6]*",
                max(dashes.values()),
            )
        self.has_dashes |= bool(dashes)

    def later_cards(self, masks: tuple[int, ...]) -> tuple[int, ...]:
        cards = [*map(_Card, masks)]
        while self.take(r"\|"):
            start, count = self.at, len(cards)
            while card := self.card(x_is_card=True):
                cards.append(card)
                self.take(f"{DASH}(?!$)" if self.has_dashes else "")
            if self.take(r"\{", peek=True):
                self.fail(_THIRD_STREET_ONLY, start)
            if len(cards) == count:
                self.unexpected("a card")
            self.check_later(cards, start)
        return tuple(card.mask for card in cards)

    def check_later(self, cards: list[_Card], start: int) -> None:
        if any(card != _Card(card.mask) for card in cards):
            self.fail(_THIRD_STREET_ONLY, start)
        if len(cards) > 4:
            self.fail("at most four cards follow third street", start)

    def card(self, x_is_card: bool) -> _Card | None:
        if not self.take(_CARD_START + "|X" * x_is_card, peek=True):
            return None
        start, variable = self.at, self.take("[RON]")
        if variable or self.take(r"\*|\?\?|X"):
            mask = _ranks_mask(RANKS)
        else:
            mask = self.bracket() if self.take(r"\[") else self.ranks()
        texts = re.sub(f"[{_BLANKS}]", "", self.text[start : self.at]), self.take(_SUIT, peek=True)
        suit_variable = self.take("[WYZ]" if x_is_card else "[WXYZ]")
        mask &= -1 if suit_variable else self.suit()
        return _Card(mask, variable, suit_variable, None, *map(str.upper, texts))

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
        if self.take(r"\+"):
            return _ranks_mask(RANKS[RANKS.index(first) :]) & suit
        if not self.take(DASH):
            return _ranks_mask(first) & suit
        if self.take(r"[,\]]", peek=True):  # low cards, so the ace is one of them
            return _ranks_mask(RANKS[: RANKS.index(first) + 1] + "A") & suit
        last, suit = self.rank(), suit & self.suit()
        if first == "A" and last in _CLASSES["L"][1:]:
            low = {"5": "$W", "8": "$L"}.get(last, f"[A,2-{last}]")
            self.fail(f"write {low} if the ace is low, or [{last}-A] if it is high", start)
        if not suit:
            self.fail("the ends of a span have different suits", start)
        lowest, highest = sorted(map(RANKS.index, (first, last)))
        return _ranks_mask(RANKS[lowest : highest + 1]) & suit
