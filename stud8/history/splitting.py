"""Cuts a stream of text into hands, of any format and in any mixture."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from stud8.history import toml
from stud8.history.phh import PhhHand
from stud8.history.sites import SITES, unread
from stud8.history.sites.site import Site
from stud8.history.sites.text import SiteHand
from stud8.limits import MAX_HAND_TEXT, MAX_HISTORY_LINE

Passage: TypeAlias = PhhHand | SiteHand
"""The text of one hand. Its `transcript()` is None for another game, or a cancelled hand."""

UNKNOWN_SITE = "this history is from a site that is not read, or its headers are lost"

_AHEAD = MAX_HAND_TEXT + MAX_HISTORY_LINE  # a hand, and the heading above it
_SPACE = r"(?:[^\S\n]|[\u200b\u200e\u200f\u2060\ufeff])"


def _loose(wording: str) -> re.Pattern[str]:
    """For text as it comes: in any case, with any run of spaces of any kind."""
    return re.compile(wording.replace(" ", f"(?:{_SPACE}++)"), re.I | re.M)


_HEADERS = [(site, _loose(site.header)) for site in SITES]
_NUMBERED = re.compile(r"#c?\d", re.I)  # which every header is, and is quick to find
_BLANK = _loose(" ?")
_DATED = _loose(r".*?(?:\d ?/ ?\D{0,4}\d|\d{4}-\d\d-)")  # or with stakes
_TABLE_FOLLOWS = _loose(r".*\n(?:\s*+.+\n){0,2}?\s*+seat(?: |\+)\d")
_SEAT = _loose(r"^ ?seat \d+:.*")
_SUMMARY = _loose(r"^ ?\*\*\* summary \*\*\* ?$")
_UNREAD_SITE = _loose(rf"^ ?(?:{'|'.join(f'({header})' for header in unread.HEADERS.values())})")
_PLAY = _loose(rf"^[^\w\n*]{{0,40}}(?:{unread.PLAY})")
_PLAY_OR_SEAT = _loose(rf"^[^\w\n*]{{0,40}}(?:{unread.PLAY}|{unread.SEAT})")
_GARBLED = re.compile(unread.GARBLED)


class Unread(NamedTuple):
    """A run of hands that can't be read."""

    line: int
    cause: str | None  # None for what seems one hand that has lost its start


class _Header(NamedTuple):
    site: Site
    match: re.Match[str]


def passages(blocks: Iterator[str]) -> Iterator[Passage | Unread]:
    window, is_unread = _Window(blocks), False
    while window.fill():
        for found in window.take():
            if not (is_unread and isinstance(found, Unread)):
                yield found
            is_unread = isinstance(found, Unread)


class _Window:
    """The text from `start` on, which always reaches further than the longest hand."""

    def __init__(self, blocks: Iterator[str]) -> None:
        self.blocks, self.text, self.start, self.line = blocks, "", 0, 1
        self.after_phh, self.last_line, self.last_headers = False, ("", 0, 0), list[_Header]()

    def fill(self) -> bool:
        while len(self.text) - self.start < 2 * _AHEAD:
            if (block := next(self.blocks, None)) is None:
                break
            self.text, self.start = self.text[self.start :] + block, 0
        return self.start < len(self.text)

    def take(self) -> list[Passage | Unread]:
        """Moves past the next hand, or past some of the text before it."""
        text, start = self.text, self.start
        limit = min(start + _AHEAD, len(text))
        if self.after_phh and toml.starts_at(text, start):
            return self._take_phh(limit)
        self.after_phh = False
        header = self._header(start, limit)
        if header and header.match.start() == start:
            return [self._take_site_hand(header, limit)]
        stop = header.match.start() if header else limit
        if (table := toml.find(text, start, stop)) == start:
            return self._take_phh(limit)
        stop = stop if table is None else table
        found = self._unread(start, stop, _PLAY_OR_SEAT)
        if stop == limit < len(text):  # a hand may start near the limit, and not be known yet
            stop = text.find("\n", (start + limit) // 2, limit) + 1 or limit
        passed = [Unread(self._line_at(found[0]), found[1])] if found else []
        self._move_to(stop)
        return [*passed]

    def _take_site_hand(self, header: _Header, limit: int) -> SiteHand:
        text, start, body = self.text, self.start, header.match.end()
        following = self._header(body, limit)
        end = following.match.start() if following else limit
        if foreign := self._unread(body, end):
            end = foreign[0]
        summary = _SUMMARY.search(text, body, end)
        if summary and (stray := _PLAY.search(text, summary.end(), end)):
            end = stray.start()
        table = toml.find(text, summary.end() if summary else body, end)
        if table and not self._is_in_a_name(table, text[table:end].partition("=")[0] + "="):
            end = table
        hand = SiteHand(header.site, text[start:end], self.line, header.match["id"] or "")
        self._move_to(end)
        return hand

    def _take_phh(self, limit: int) -> list[Passage | Unread]:
        text, start = self.text, self.start
        table = toml.table_at(text, start, limit)
        if isinstance(table.values, toml.NotToml):  # perhaps as another format is joined to it
            header = self._header(table.start, table.end)
            end = header.match.start() if header else table.end
            end = foreign[0] if (foreign := self._unread(table.start, end)) else end
            if start < end < table.end:
                table = toml.table_at(text, start, end)
        line, body = self._line_at(table.start), text[table.start : table.end]
        hands = [PhhHand(body, line, key, values) for key, values in table.hands(text)]
        if hands or self.after_phh:
            self._move_to(table.end)
            self.after_phh = True
        else:
            self._move_to(text.find("\n", start, limit) + 1 or limit)
        return [*hands]

    def _header(self, start: int, stop: int) -> _Header | None:
        text, line_end = self.text, start
        while mark := _NUMBERED.search(text, line_end, stop):
            least = max(mark.start() - MAX_HISTORY_LINE, start)
            line_start = text.rfind("\n", least, mark.start()) + 1 or least
            most = min(mark.end() + MAX_HISTORY_LINE, len(text))
            line_end = text.find("\n", mark.end(), most) + 1 or most
            for header in self._headers_in(line_start, line_end):
                if header.match.start() < stop and self._begins_a_hand(*header):
                    return header
        return None

    def _headers_in(self, start: int, stop: int) -> list[_Header]:
        """The line that ended one hand is asked about again, as the start of the next."""
        if self.last_line != (self.text, start, stop):
            found = [
                _Header(site, match)
                for site, pattern in _HEADERS
                for match in pattern.finditer(self.text, start, stop)
            ]
            self.last_line = self.text, start, stop
            self.last_headers = sorted(found, key=lambda header: header.match.start())
        return self.last_headers

    def _begins_a_hand(self, site: Site, header: re.Match[str]) -> bool:
        """One in mid-line is chat, unless a table follows: then two files were joined there."""
        text, start = self.text, header.start()
        if start == self.start:
            return True
        line_start = text.rfind("\n", self.start, start) + 1 or self.start
        rest = text[header.end() : header.end() + 3 * MAX_HISTORY_LINE]
        if not _BLANK.fullmatch(text, line_start, start):
            is_foreign = not site.names_itself and _UNREAD_SITE.match(text, line_start)
            return bool(not is_foreign and _DATED.match(rest) and _TABLE_FOLLOWS.match(rest))
        return bool(_DATED.match(rest)) or not self._is_in_a_name(start, header[0])

    def _is_in_a_name(self, position: int, words: str) -> bool:
        """Whether words that start a line are in the name of a player of the hand above."""
        return any(words.strip() in seat for seat in _SEAT.findall(self.text, self.start, position))

    def _unread(
        self, start: int, stop: int, play: re.Pattern[str] | None = None
    ) -> tuple[int, str | None] | None:
        """Where the first sign is of hands that can't be read, and why they can't."""
        text, found = self.text, []
        for header in _UNREAD_SITE.finditer(text, start, stop):
            if not self._is_in_a_name(header.start(), header[0]):
                site = list(unread.HEADERS)[(header.lastindex or 0) - 1]
                found.append((header.start(), f"this history is from {site}, which is not read"))
                break
        may_be_garbled = not text.isascii() or text.find("\0", start, stop) >= 0
        if may_be_garbled and (garbled := _GARBLED.search(text, start, stop)):
            cause = "is in UTF-16 with no byte order mark, or is joined to text in another encoding"
            found.append((garbled.start(), f"the history from here on {cause}"))
        if not found and play and (stray := play.search(text, start, stop)):
            is_one = len(_SUMMARY.findall(text, start, stop)) < 2
            return stray.start(), None if is_one else UNKNOWN_SITE
        return min(found, default=None)

    def _line_at(self, position: int) -> int:
        return self.line + self.text.count("\n", self.start, position)

    def _move_to(self, position: int) -> None:
        self.line, self.start = self._line_at(position), position
