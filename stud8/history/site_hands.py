"""Reads one hand of a site's text history, line by line. A line that isn't play is passed over."""

import datetime
import re
from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

from stud8.arguments import brief
from stud8.cards.text import Card, format_cards, parse_partly_known
from stud8.errors import Stud8Error
from stud8.history.money import CODES, UNNAMED
from stud8.history.record import is_detail
from stud8.history.sites import ALSO_NOTICES, AMOUNT, DEEDS, Site, amount, site_of
from stud8.history.transcript import Claim, Fault, Figure, Move, Passage, Transcript, Verb
from stud8.limits import MAX_HISTORY_LINE, MAX_PLAYERS, MIN_PLAYERS
from stud8.rules.config import Rules

_MOST_SEATS = 10  # at a table of mixed games, where some sit out the stud

_SECTION = re.compile(r"\*\*\* (\d[A-Z]{2} STREET|RIVER|SUMMARY) \*\*\*", re.I)
_STREETS = {"3RD STREET": 3, "RIVER": 7} | {f"{n}TH STREET": n for n in range(4, 8)}
_CARDS = re.compile(r"(?: +\[[^\[\]]*\]){1,2}")
_BOARD = re.compile(r"(?:Board:?|\*\*\* (?:RIVER|7TH STREET) \*\*\*) \[([^\]]*)\].*", re.I)
_UNCALLED = re.compile(rf"Uncalled bet (?:of |\()({AMOUNT})\)? returned to (.+)")
_CANCELLED = re.compile(r"Hand (?:#\d+ )?(?:has been |was )?cancell?ed\.?")
_TOTAL = re.compile(rf"Total pot ({AMOUNT})")
_POT = re.compile(rf"(?:Main|Side) pot(?:-\d| #?\d(?= \S*\d))? ({AMOUNT})")
_FEE = re.compile(rf"\| [A-Z][a-z]+ ({AMOUNT})")
_SEATED = re.compile(rf"Seat (\d\d?): (.+) \(({AMOUNT})(?: in chips[^()]*)?\).*")
_SEAT = re.compile(r"Seat (\d\d?): +(.*)")
_TURNED_UP = re.compile(r" (showed|mucked) \[([^\]]*)(\]?)")
_WON = re.compile(rf" (?:won|collected) \(({AMOUNT})\)")
_DATE = re.compile(r"(\d{4})/(\d\d?)/(\d\d?)")
_TIME = re.compile(r"(\d\d?):(\d\d):(\d\d)(?: \(?([A-Z]{2,5})\b)?")


class _Payout(NamedTuple):
    line: int
    seat: int
    chips: int
    half: Figure | None


def line_of(passage: Passage, fault: Fault) -> int:
    return passage.line + (fault.place if isinstance(fault.place, int) else 0)


def parse(passage: Passage) -> Transcript | None:
    """None for a hand of another game, or one that was cancelled."""
    if passage.id is None:
        raise Fault(0, "the start of this hand is missing")
    lines = passage.text.replace("\xa0", " ").replace("\ufeff", "").rstrip().split("\n")
    lines = [line.strip() if len(line) <= MAX_HISTORY_LINE else "" for line in lines]
    site = site_of(passage.text)
    if not lines[0] or len(lines) == 1:
        raise Fault(0, "the hand is cut off, or its header is damaged")
    if not site.game.search(lines[0]) or any(map(_CANCELLED.fullmatch, lines)):
        return None
    if lines[0].endswith("(partial)"):
        raise Fault(0, "the site recorded only part of this hand")
    if not any(line.upper().startswith("*** SUMMARY ***") for line in lines):
        raise Fault(len(lines) - 1, "the hand is cut off before its summary")
    return _HandText(site, lines, passage.id).read()


class _HandText:
    def __init__(self, site: Site, lines: list[str], id: str) -> None:
        self.site, self.lines, self.id = site, lines, id
        self.row = self.street = 0
        self.in_summary = False
        self.folded: set[int] = set()
        self.antes: dict[int, tuple[int, int]] = {}  # by seat: the line and the chips
        self.returned: dict[int, tuple[int, int]] = {}
        self.payouts: list[_Payout] = []
        self.summarised: set[int] = set()

    def read(self) -> Transcript:
        try:
            self._read_table()
            for self.row, line in enumerate(self.lines[1:], 1):  # noqa: B020
                self._read_line(line)
            self._check_whole()
            self.row = 0
            self.said.rules = self._rules()
        except Fault:
            raise
        except Stud8Error as error:
            raise Fault(self.row, str(error)) from None
        self.said.claims[:0] = self._claims()
        return self.said

    def _chips(self, text: str) -> int:
        return amount(text, self.currency)

    def _read_table(self) -> None:
        """The players are those who get cards, clockwise from the first to get them."""
        if not (stakes := self.site.stakes.search(self.lines[0])):
            raise Stud8Error("the header gives no stakes")
        self.stakes, self.currency = stakes, _currency(stakes)
        seated: dict[str, tuple[int, int]] = {}
        dealt: dict[str, None] = {}
        sections = 0
        for self.row, line in enumerate(self.lines):  # noqa: B020
            sections += bool(_SECTION.match(line))
            if not sections and (seat := _SEATED.fullmatch(line)):
                seated[seat[2].strip()] = int(seat[1]), self._chips(seat[3])
                if len(seated) > _MOST_SEATS:
                    raise Stud8Error(f"a table has {_MOST_SEATS} seats at most")
            elif sections == 1 and line.startswith("Dealt to "):
                dealt[_dealt_to(line, seated)[0]] = None
        self.row = 0
        if not MIN_PLAYERS <= len(dealt) <= MAX_PLAYERS:
            raise Stud8Error(
                f"a hand has 2 to {MAX_PLAYERS} players, but {len(dealt)} are dealt in"
            )
        first = seated[next(iter(dealt))][0]
        names = sorted(dealt, key=lambda name: (seated[name][0] < first, seated[name][0]))
        self.numbers = [seated[name][0] for name in names]
        self.seats = {name: seat for seat, name in enumerate(names)}
        self.longest_first = sorted(seated, key=len, reverse=True)
        stacks = [seated[name][1] for name in names]
        self.said = Transcript(names, stacks, self.currency, self.id, self._details())
        # The summary may be the first to name a community card, which a shown hand may include.
        for self.row, line in enumerate(self.lines):  # noqa: B020
            cards = parse_partly_known(board[1]) if (board := _BOARD.fullmatch(line)) else ()
            if len(cards) == 1:
                if self.said.community not in ((), cards):
                    raise Stud8Error("there are two community cards")
                self.said.community = cards

    def _details(self) -> dict[str, Any]:
        header = self.lines[0]
        details: dict[str, Any] = {"venue": self.site.name, "seats": self.numbers}
        if event := re.search(r"(?:Tournament #| \((?=\d+\), (?:Table|Match) ))(\d+)", header):
            details["event"] = f"Tournament #{event[1]}"
        if table := self.site.table.search("\n".join([line for line in self.lines if line][:2])):
            details["table"] = table[1]
        if date := _DATE.search(header):
            details |= zip(("year", "month", "day"), map(int, date.groups()), strict=True)
        if time := _TIME.search(header):
            with suppress(ValueError):
                details["time"] = datetime.time(int(time[1]), int(time[2]), int(time[3]))
                details["time_zone_abbreviation"] = time[4]
        return {name: value for name, value in details.items() if is_detail(name, value)}

    def _read_line(self, line: str) -> None:
        if self.in_summary:
            self._read_summary(line)
        elif section := _SECTION.match(line):
            self._begin(section[1].upper())
        elif line.startswith("Dealt to "):
            name, cards = _dealt_to(line, self.seats)
            self._deal(self.seats[name], parse_partly_known(cards))
        elif uncalled := _UNCALLED.fullmatch(line):
            seat = self._seat(uncalled[2].strip())
            earlier = self.returned.get(seat, (0, 0))[1]
            self.returned[seat] = self.row, earlier + self._chips(uncalled[1])
        else:
            self._read_deed(line)

    def _seat(self, name: str) -> int:
        if name not in self.seats:
            raise Stud8Error(f"{name} is not dealt in")
        return self.seats[name]

    def _begin(self, section: str) -> None:
        self.in_summary = section == "SUMMARY"
        if section not in _STREETS:
            return
        if _STREETS[section] != max(self.street + 1, 3):
            raise Stud8Error("the streets are out of order")
        self.street = _STREETS[section]
        count = min(self.street, 7 - len(self.said.community))
        for seat, own in enumerate(self.said.cards):
            if seat not in self.folded:
                own += [None] * (count - len(own))

    def _deal(self, seat: int, listed: tuple[Card | None, ...]) -> None:
        """The line has all of a player's cards, or all but the first two, or the new one alone."""
        own, name = self.said.cards[seat], self.said.players[seat]
        if seat in self.folded:
            raise Stud8Error(f"{name} has folded, but is dealt a card")
        cards = [card for card in listed if card is None or card not in self.said.community]
        if len(cards) not in (len(own), len(own) - 2, 1, 0):
            raise Stud8Error(f"{name} can't hold {format_cards(listed)} on this street")
        cards[:0] = [None] * (len(own) - len(cards))
        if any(a and b and a != b for a, b in zip(own[2:6], cards[2:6], strict=True)):
            raise Stud8Error(f"the up cards of {name} were {format_cards(filter(None, own[2:6]))}")
        self.said.reveal(seat, cards)

    def _read_deed(self, line: str) -> None:
        """One name may begin another, so the longest that fits is taken."""
        leads = [
            (name, lead)
            for name in self.longest_first
            if line.startswith(name) and (lead := self.site.after_name.match(line, len(name)))
        ]
        for name, lead in leads:
            if lead[1] in DEEDS and (deed := DEEDS[lead[1]].fullmatch(line, lead.start(1))):
                self._do(self._seat(name), lead[1], deed.groupdict())
                return
        for _, lead in leads[:1]:
            is_chat = ": " in line[lead.end() :]  # by someone whose name begins like a deed
            if lead[1] in DEEDS and lead[1] not in ALSO_NOTICES and not is_chat:
                raise Stud8Error(f"can't read {brief(line)}")

    def _do(self, seat: int, word: str, parts: dict[str, Any]) -> None:
        chips = self._chips(parts["chips"]) if "chips" in parts else 0
        if parts.get("cards") is not None:
            self._turn_up(seat, parts["cards"], shown=word != "mucks")
        match word:
            case "antes" | "posts":
                if seat in self.antes or self.street:
                    raise Stud8Error(f"{self.said.players[seat]} antes out of turn")
                self.antes[seat] = self.row, chips
            case "folds":
                self.folded.add(seat)
                self._move(seat, "fold", None, parts)
            case "checks" | "calls":
                self._move(seat, "call", chips, parts)
            case "brings" | "brings-in" if chips < self._chips(self.stakes["small"]):
                self._move(seat, "bring_in", chips, parts)
            case "brings" | "brings-in" | "bets" | "completes" | "raises":
                self._move(seat, "raise", chips, parts)
            case "mucks":
                self.said.mucked[seat] = self.row
            case "collected" | "wins" | "ties":
                self._pay(seat, chips, parts["pot"])

    def _move(self, seat: int, verb: Verb, chips: int | None, parts: dict[str, Any]) -> None:
        by = self._chips(parts["by"]) if parts.get("by") else None
        all_in = bool(parts.get("all_in"))
        self.said.moves.append(Move(self.row, self.street, seat, verb, chips, all_in, by))

    def _turn_up(self, seat: int, text: str, *, shown: bool) -> None:
        cards, own = parse_partly_known(text), self.said.cards[seat]
        if self.site.sorts_down_cards and len(own) == 7 and own.count(None) == 3:
            self.said.unordered.add(seat)
        self.said.reveal(seat, cards)
        if shown:
            self.said.shown.add(seat)

    def _pay(self, seat: int, chips: int, pot: str) -> None:
        number = int(pot[-1]) if pot[-1].isdecimal() else int("side" in pot)
        self.said.paid_by_pot[number] = self.said.paid_by_pot.get(number, 0) + chips
        half: Figure | None = "high" if "high" in pot else "low" if "low" in pot else None
        self.payouts.append(_Payout(self.row, seat, chips, half))

    def _read_summary(self, line: str) -> None:
        claims = self.said.claims
        if (total := _TOTAL.match(line)) and not self.said.rake:
            claims.append(Claim(self.row, "total", 0, self._chips(total[1])))
            for number, pot in enumerate(_POT.findall(line)):
                claims.append(Claim(self.row, self.site.printed_pots, number, self._chips(pot)))
            self.said.rake = [sum(map(self._chips, _FEE.findall(line)))]
        elif (entry := _SEAT.fullmatch(line)) and int(entry[1]) in self.numbers:
            seat = self.numbers.index(int(entry[1]))
            name = self.said.players[seat]
            # By now someone else may sit there.
            if seat not in self.summarised and entry[2].startswith(name):
                self._read_fate(seat, entry[2].removeprefix(name))
            self.summarised.add(seat)

    def _read_fate(self, seat: int, fate: str) -> None:
        if turned_up := _TURNED_UP.search(fate):
            if not turned_up[3]:
                raise Stud8Error("the hand is cut off in its summary")
            self._turn_up(seat, turned_up[2], shown=turned_up[1] == "showed")
        if won := _WON.findall(fate):
            self.said.claims.append(Claim(self.row, "won", seat, sum(map(self._chips, won))))

    def _check_whole(self) -> None:
        if not self.said.rake or self.numbers.index(max(self.numbers)) not in self.summarised:
            raise Stud8Error("the hand is cut off in its summary")
        for name, own in zip(self.said.players, self.said.cards, strict=True):
            if None in own[2:6]:
                raise Fault(0, f"an up card of {name} is missing")

    def _rules(self) -> Rules:
        small_bet = self._chips(self.stakes["small"])
        return Rules(
            ante=self._ante(),
            bring_in=self._bring_in(small_bet),
            small_bet=small_bet,
            big_bet=self._chips(self.stakes["big"]),
            short_all_in=self.site.short_all_in,
            open_fold=True,
        )

    def _ante(self) -> int:
        """The header's, or else what most players paid who could have paid more."""
        if stated := self.stakes.groupdict().get("ante"):
            return self._chips(stated)
        paid = {seat: chips for seat, (_, chips) in self.antes.items()}
        full = Counter(chips for seat, chips in paid.items() if chips < self.said.stacks[seat])
        return full.most_common()[0][0] if full else max(paid.values(), default=0)

    def _bring_in(self, small_bet: int) -> int:
        """No header gives it. The first player to match it in full does, if anyone does."""
        least, most = 1, small_bet - 1
        for move in self.said.moves:
            if move.chips is None or move.street > 3:
                continue
            if move.verb == "raise":
                if move.by is not None and least < move.chips - move.by <= most:
                    return move.chips - move.by
                most = min(most, move.chips - 1)
                break
            behind = self.said.stacks[move.seat] - self.antes.get(move.seat, (0, 0))[1]
            if 0 < move.chips < min(behind, small_bet):
                return move.chips
            least = max(least, move.chips)
        return max(least, min(Rules.named("full-tilt", small_bet).bring_in, most))

    def _claims(self) -> list[Claim]:
        """Those of the lines above the summary. A missing line claims that nothing was paid."""
        seats = range(len(self.seats))
        antes = (self.antes.get(seat, (0, 0)) for seat in seats)
        claims = [Claim(row, "ante", seat, chips) for seat, (row, chips) in enumerate(antes)]
        claims += [Claim(row, "returned", s, chips) for s, (row, chips) in self.returned.items()]
        for seat in dict.fromkeys([*(payout.seat for payout in self.payouts), *seats]):
            own = [payout for payout in self.payouts if payout.seat == seat]
            row = own[0].line if own else 0
            claims.append(Claim(row, "won", seat, sum(payout.chips for payout in own)))
            if own and all(payout.half for payout in own):
                high = sum(payout.chips for payout in own if payout.half == "high")
                claims.append(Claim(row, "high", seat, high))
        return claims


def _currency(stakes: re.Match[str]) -> str | None:
    """The stakes tell cash from chips. A tournament's buy-in is no guide."""
    symbols = [CODES[letter] for letter in stakes["small"] if letter in CODES]
    if stakes["code"] or symbols:
        return stakes["code"] or symbols[0]
    return UNNAMED if re.search(r"[.,]\d\d$", stakes["small"]) else None


def _dealt_to(line: str, names: dict[str, Any]) -> tuple[str, str]:
    """The name and the cards. A name may end in brackets of its own."""
    rest = line.removeprefix("Dealt to ").lstrip()
    for name in sorted(names, key=len, reverse=True):
        if rest.startswith(name) and (cards := _CARDS.fullmatch(rest, len(name))):
            return name, cards[0]
    raise Stud8Error(f"can't read {brief(line)} as a deal to a player who has a seat")
