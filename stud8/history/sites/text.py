"""Reads one hand of a site's history, line by line. A line that isn't play is passed over."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

from stud8.arguments import brief
from stud8.cards.text import Card
from stud8.errors import Stud8Error
from stud8.history.decoding import UNDECODABLE
from stud8.history.money import UNNAMED, scale_of
from stud8.history.record import PLAY_MONEY, is_detail
from stud8.history.sites.amounts import chips_in, currency_in, fit_for
from stud8.history.sites.builder import Builder
from stud8.history.sites.sayings import SPACES, Saying, cards_in, saying_of
from stud8.history.sites.site import AMOUNTS, NAME, Site
from stud8.history.sites.stakes import Stakes
from stud8.history.times import stated_in
from stud8.history.transcript import Fault, Transcript
from stud8.limits import MAX_HISTORY_LINE, MAX_PLAYERS, MIN_PLAYERS

_MOST_SEATS = 10  # at a table of mixed games, where some sit out the stud

_ODD_SPACE = re.compile(r"[^\S\n ]")
_UNSEEN = re.compile("[\0\x1a\u200b\u200e\u200f\u2060\ufeff]")
_SUMMARY = re.compile(r"\*\*\* +summary +\*\*\*", re.I)
_CANCELLED = re.compile(r"hand (?:#\d+ )?(?:has been |was )?cancell?ed\.?", re.I)
_STUD = re.compile(r"\*\*\* +[34].. +street", re.I)
_DEAL = re.compile(r"(?:dealt +to|uncalled +bet) ", re.I)
_DEED = re.compile(
    r" ?:? (?:antes|posts|brings|folds|checks|calls|bets|completes|raises|collected)\b(?!.*: )",
    re.I,
)
_OTHER_STUD = re.compile(r"(?:razz|\b(?:5|five)[- ]?(?:card )?stud)(?!.*stud)", re.I)
_PLAY_MONEY = re.compile(r"\((?:[^()]*, )?play (?:money|chips?)\b", re.I)


class SiteHand(NamedTuple):
    """A `Passage` of a site's history. A fault's place is the number of lines before its own."""

    site: Site
    text: str
    line: int
    id: str
    amend: Callable[[Transcript], None] | None = None
    """Adds what only the file's other hands can tell."""

    def line_of(self, fault: Fault) -> int:
        return self.line + (fault.place if isinstance(fault.place, int) else 0)

    def transcript(self) -> Transcript | None:
        text = self.text
        if not text.replace("\n", "").isprintable():
            text = _ODD_SPACE.sub(" ", _UNSEEN.sub("", text))
        text = text.rstrip().rstrip(UNDECODABLE)
        lines = [line.strip() if len(line) <= MAX_HISTORY_LINE else "" for line in text.split("\n")]
        header = SPACES.sub(" ", lines[0])
        if not header or len(lines) == 1:
            raise Fault(0, "the hand is cut off, or its header is damaged")
        games = list(self.site.patterns["game"].finditer(header))
        if not games and not _OTHER_STUD.search(header) and any(map(_STUD.match, lines)):
            raise Fault(0, "this is a hand of stud, but its header doesn't say which kind")
        is_cancelled = "cancel" in text.lower() and any(map(_CANCELLED.fullmatch, lines))
        if is_cancelled or not any(game["split"] for game in games):
            return None
        if header.lower().endswith("(partial)"):
            raise Fault(0, "the site recorded only part of this hand")
        if not any(map(_SUMMARY.fullmatch, reversed(lines))):
            raise Fault(len(lines) - 1, "the hand is cut off before its summary")
        reading = _Reading(self.site, [header, *lines[1:]])
        try:
            said = reading.transcript(self.id)
        except Fault:
            raise
        except Stud8Error as error:
            raise Fault(reading.row, str(error)) from None
        if self.amend:
            self.amend(said)
        return said


class _Seat(NamedTuple):
    row: int
    number: int
    stack: str
    is_hero: bool


_Line: TypeAlias = tuple[int, Saying, str]  # with its row, and its name or ""


class _Reading:
    """First finds what each line is, since who plays and in what unit depends on all of them."""

    def __init__(self, site: Site, lines: list[str]) -> None:
        self.site, self.lines, self.row = site, lines, 0
        self.seats: dict[str, _Seat] = {}
        self.longest_first: list[str] = []

    def transcript(self, id: str) -> Transcript:
        found = self._recognised()
        self.row = 0
        stakes = self._stakes()
        names = self._players(found)
        numbers, stacks = [self.seats[name].number for name in names], []
        head = self._head()
        details = self._details(head, numbers)
        is_cash = "event" not in details
        is_real = is_cash and not _PLAY_MONEY.search(head)
        currency = self._currency(stakes, names) if is_real else None
        extras = {PLAY_MONEY: True} if is_cash and currency is None else {}
        currency = fit_for(currency, self._amounts(found, names))
        self.scale = scale_of(currency)
        for name in names:
            self.row = self.seats[name].row
            stacks.append(self._chips(self.seats[name].stack))
        said = Transcript(names, stacks, currency, id, details, extras=extras)
        said.hero = next((n for n, name in enumerate(names) if self.seats[name].is_hero), None)
        said.community = self._community(found)
        hand = Builder(self.site.house, said, numbers)
        for row, saying, name in found:
            hand.row = self.row = row
            if name:
                saying.then(hand, name=name, **saying.arguments(self.scale))
            else:
                saying.then(hand, **saying.arguments(self.scale))
        self.row = len(self.lines) - 1
        hand.check_whole()
        self.row = 0
        return hand.finish(Stakes(**{p: self._chips(stakes[p]) for p in stakes.keys() - {"code"}}))

    def _recognised(self) -> list[_Line]:
        found: list[_Line] = []
        in_summary = False
        for self.row, line in enumerate(self.lines[1:], 1):  # noqa: B020
            if line[:1] == "*" and _SUMMARY.fullmatch(line):
                in_summary = True
            elif match := self._match(line, in_summary):
                found.append(match)
            elif in_summary:
                continue
            elif not found and (seat := self.site.patterns["seat"].fullmatch(line)):
                self._sit(seat)
            else:
                self._check_is_no_play(line)
        return found

    def _match(self, line: str, in_summary: bool) -> _Line | None:
        """One name may hold another, so the longest that fits is taken."""
        for name in self.longest_first:
            start = line.find(name) if name in line else -1
            while start >= 0:
                if not start or line[start - 1] == " ":
                    masked = f"{line[:start]}{NAME}{line[start + len(name) :]}"
                    saying = saying_of(self.site, masked, in_summary)
                    if saying and saying.seat in (None, self.seats[name].number):
                        return self.row, saying, name
                start = line.find(name, start + 1)
        saying = saying_of(self.site, line, in_summary)
        return (self.row, saying, "") if saying else None

    def _check_is_no_play(self, line: str) -> None:
        """A damaged line is better named now than found missing by its effects."""
        name = next((name for name in self.longest_first if line.startswith(name)), "")
        after_name = line[len(name) :]
        is_chat = after_name.startswith(":") and not self.site.colon_before_deeds
        if name and not is_chat and _DEED.match(after_name):
            raise Stud8Error(f"can't read {brief(line)}")
        if _DEAL.match(line) and not (name and after_name.startswith((" ", ":"))):
            raise Stud8Error(f"can't read {brief(line)} as going to a player who has a seat")

    def _sit(self, seat: re.Match[str]) -> None:
        name, is_hero = seat["name"].strip(), bool(seat.groupdict().get("hero"))
        if UNDECODABLE in name:
            raise Stud8Error("a name is damaged, or not in the encoding of the rest of the file")
        if name:
            self.seats[name] = _Seat(self.row, int(seat["number"]), seat["stack"], is_hero)
        if len(self.seats) > _MOST_SEATS:
            raise Stud8Error(f"a table has {_MOST_SEATS} seats at most")
        self.longest_first = sorted(self.seats, key=len, reverse=True)

    def _players(self, found: list[_Line]) -> list[str]:
        """Those who get cards, clockwise from the first to get them."""
        deals = (Builder.deal, Builder.deal_next)
        dealt = list(dict.fromkeys(name for _, saying, name in found if saying.then in deals))
        if not MIN_PLAYERS <= len(dealt) <= MAX_PLAYERS:
            raise Stud8Error(
                f"a hand has 2 to {MAX_PLAYERS} players, but {len(dealt)} are dealt in"
            )
        numbers = {name: self.seats[name].number for name in dealt}
        first = numbers[dealt[0]] if self.site.house.deals_from_any_seat else 0
        return sorted(dealt, key=lambda name: (numbers[name] < first, numbers[name]))

    def _stakes(self) -> dict[str, str]:
        if self.site.stakes is None:
            return {}
        if not (stakes := self.site.patterns["stakes"].search(self.lines[0])):
            raise Stud8Error("the header gives no stakes")
        return {part: text for part, text in stakes.groupdict().items() if text}

    def _currency(self, stakes: dict[str, str], names: list[str]) -> str | None:
        """Of a cash game. One with no sign of a currency, not even cents, is for play money."""
        bet = stakes.get("big", self.seats[names[0]].stack)
        currency = currency_in(bet, stakes.get("code", ""))
        has_cents = self.site.house.has_cents or re.search(r"[.,]\d\d$", bet)
        return UNNAMED if currency is None and has_cents else currency

    def _amounts(self, found: list[_Line], names: list[str]) -> Iterator[str]:
        yield from (self.seats[name].stack for name in names)
        for self.row, saying, _ in found:
            yield from (saying.parts[part] for part in AMOUNTS if part in saying.parts)

    def _community(self, found: list[_Line]) -> tuple[Card | None, ...]:
        """The summary may be the first to name it, though a shown hand may include it."""
        community: tuple[Card | None, ...] = ()
        for self.row, saying, _ in found:
            if saying.board and len(cards := cards_in(saying.board)) == 1:
                if community not in ((), cards):
                    raise Stud8Error("there are two community cards")
                community = cards
        return community

    def _head(self) -> str:
        above_seats = self.lines[: min(seat.row for seat in self.seats.values())]
        return SPACES.sub(" ", "\n".join([line for line in above_seats if line][:3]))

    def _details(self, head: str, numbers: list[int]) -> dict[str, Any]:
        details: dict[str, Any] = {"venue": self.site.name, "seats": numbers}
        if event := self.site.patterns["event"].search(head):
            details["event"] = f"Tournament #{event[1]}"
        if (table := self.site.patterns["table"].search(head)) and UNDECODABLE not in table[1]:
            details["table"] = table[1]
        details |= stated_in(head)
        return {name: value for name, value in details.items() if is_detail(name, value)}

    def _chips(self, amount: str) -> int:
        return chips_in(amount, self.scale)
