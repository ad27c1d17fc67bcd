"""How PokerStars and Full Tilt word their text histories, and where each hand begins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import chain

from stud8.arguments import brief
from stud8.errors import Stud8Error
from stud8.history.money import CODES, in_chips
from stud8.history.transcript import Figure, Passage
from stud8.rules.config import ShortAllIn

_SYMBOL = f"[{''.join(CODES)}]"
AMOUNT = rf"{_SYMBOL}?\d(?:[\d,.]{{0,30}}\d)?[KM]?{_SYMBOL}?"
_NUMBER = re.compile(r"(\d{1,3}(?:,\d{3})+|\d+)(?:[.,](\d\d?))?([KM]?)", re.A)

_ALL_IN = (
    r"(?P<all_in>,? +and is all[- ]in)?(?:,? and (?:is capped|has reached the cap))?"
    r"(?: \([a-z ]+\))?"  # such as (disconnect)
)
_CARDS = r"\[(?P<cards>[^\]]*)\]"

# What may follow a player's name, by its first word. The two sites differ too little to be apart.
DEEDS = {
    word: re.compile(pattern)
    for words, pattern in {
        "antes posts": rf"(?:antes|posts the ante) (?P<chips>{AMOUNT}){_ALL_IN}",
        "brings brings-in": rf"brings[- ]in (?:low )?(?:for )?(?P<chips>{AMOUNT}){_ALL_IN}",
        "folds": rf"folds(?: {_CARDS})?(?: \(.*\))?",
        "checks": r"checks(?: \(.*\))?",
        "calls bets": rf"\w+ (?P<chips>{AMOUNT}){_ALL_IN}",
        "completes raises": rf"\w+ (?:it |(?P<by>{AMOUNT}) )?to (?P<chips>{AMOUNT}){_ALL_IN}",
        "shows": rf"shows {_CARDS}.*",
        "mucks": rf"mucks(?: hand)?(?: {_CARDS}.*)?",
        "collected": rf"collected (?P<chips>{AMOUNT}) from (?P<pot>(?:main |side )?pot(?:-\d)?)",
        "wins ties": r"(?:wins|ties for) (?P<pot>(?:(?:the|high|low|main|side) )*pot(?: #?\d)?)"
        rf" \((?P<chips>{AMOUNT})\).*",
    }.items()
    for word in words.split()
}
# These begin notices too, such as "shows a pair" and "wins the tournament".
ALSO_NOTICES = ("shows", "mucks", "wins", "ties")


@dataclass(frozen=True)
class Site:
    name: str
    game: re.Pattern[str]  # in the header of a hand of Stud Hi/Lo, and of no other
    stakes: re.Pattern[str]
    table: re.Pattern[str]
    after_name: re.Pattern[str]  # leads to the first word of a deed, and never into chat
    short_all_in: ShortAllIn
    printed_pots: Figure
    sorts_down_cards: bool


_STAKES = rf"(?P<small>{AMOUNT}) ?/ ?(?P<big>{AMOUNT})(?: (?P<code>[A-Z]{{3}}))?"

POKERSTARS = Site(
    "PokerStars",
    game=re.compile(r"7 Card Stud Hi/Lo(?![^{]*\})", re.I),  # a club's name is in braces
    stakes=re.compile(rf"(?:\(|, ){_STAKES}(?: ?\)| - )(?![^{{]*\}})"),
    table=re.compile(r"^Table '(.+)'", re.M),
    after_name=re.compile(r" *(?:: +| (?=collected ))([a-z-]+)"),
    short_all_in="next_level",
    printed_pots="net_pot",
    sorts_down_cards=False,
)
FULL_TILT = Site(
    "Full Tilt Poker",
    game=re.compile(r" - (?:Limit|FL) (?:7 Card )?Stud (?:H/L|Hi/Lo) - ", re.I),
    stakes=re.compile(rf" - {_STAKES}(?: Ante (?P<ante>{AMOUNT}))? - (?!.*Table )"),
    table=re.compile(r"(?:Table|Match) (.+?)(?: \([^()]*\))? - "),
    after_name=re.compile(r" +([a-z-]+)"),
    short_all_in="half_bet",
    printed_pots="gross_pot",
    sorts_down_cards=True,
)
# In its last years, Full Tilt ran on PokerStars' software and dropped "Poker" from its headers.
LATE_FULL_TILT = replace(POKERSTARS, name="Full Tilt")

_HEADER = re.compile(
    r"(?:Poker[Ss]tars|POKERSTARS|Full ?Tilt(?:Poker)?) (?:[A-Za-z]{1,12} ){1,4}#(?P<id>\d{1,30})"
)
_TABLE_FOLLOWS = re.compile(r".{0,500}\s{1,20}(?:Table '|Seat \d+: )")
_SECTION = re.compile(
    r"^[ \t]*\*\*\* (?:3rd|4th|5th|6th|7th|river|show ?down|(summary))", re.I | re.M
)


def site_of(header: str) -> Site:
    if header.startswith(("Full Tilt Poker", "FullTilt")):
        return FULL_TILT
    return LATE_FULL_TILT if header.startswith("Full") else POKERSTARS


def passages(text: str) -> Iterator[Passage]:
    """Each hand from its header on, and with no id, what is left of any that lost its header."""
    start, id, line, counted = 0, None, 1, 0
    for header in chain(headers(text), [None]):
        end = header.start() if header else len(text)
        for begin, stop in _hands_between(text, start, end, headed=id is not None):
            line, counted = line + text.count("\n", counted, begin), begin
            yield Passage(text[begin:stop], line, id if begin == start else None)
        start, id = end, header["id"] if header else None


def headers(text: str) -> Iterator[re.Match[str]]:
    """One in mid-line is chat, unless a table follows: then two files were joined there."""
    for header in _HEADER.finditer(text):
        before = text[max(header.start() - 80, 0) : header.start()].rpartition("\n")[2]
        if not before.strip(" \t\ufeff") or _TABLE_FOLLOWS.match(text, header.end()):
            yield header


def _hands_between(text: str, start: int, end: int, headed: bool) -> Iterator[tuple[int, int]]:
    """A street that comes after a summary, or before any header, belongs to another hand."""
    begin, ended = start if headed else None, not headed
    for section in _SECTION.finditer(text, start, end):
        if ended:
            if begin is not None:
                yield begin, section.start()
            begin = section.start()
        ended = bool(section[1])
    if begin is not None:
        yield begin, end


def amount(text: str, currency: str | None) -> int:
    """An amount such as $1,250.50, 0,50€ or 1.5K."""
    number = _NUMBER.fullmatch(text.strip("".join(CODES)))
    if not number:
        raise Stud8Error(f"{brief(text)} is not an amount")
    scale = 1000 ** ("", "K", "M").index(number[3])
    return in_chips(Decimal(f"{number[1].replace(',', '')}.{number[2] or 0}") * scale, currency)
