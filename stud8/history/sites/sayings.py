"""What a line says, whoever it is about. A file says the same few thousand things over and over,
so each is matched against the site's wordings once."""

import re
from collections.abc import Callable
from functools import lru_cache

from stud8.cards.text import Card, parse_partly_known
from stud8.history.sites.amounts import chips_in
from stud8.history.sites.site import AMOUNTS, NAME, Site

SPACES = re.compile(" {2,}")
_HIDDEN = re.compile(r"\bx\b", re.I)


class Saying:
    """The function that a wording leads to, and its arguments but for the name."""

    __slots__ = ("_arguments", "board", "parts", "seat", "then")

    def __init__(self, then: Callable[..., object], match: re.Match[str]) -> None:
        self.then = then
        self.parts = {part: text for part, text in match.groupdict().items() if text is not None}
        self.board = self.parts.pop("board", "")
        self.seat = int(self.parts["number"]) if "number" in self.parts else None
        self._arguments: dict[int, dict[str, object]] = {}

    def arguments(self, scale: int) -> dict[str, object]:
        if scale not in self._arguments:
            self._arguments[scale] = {p: _value(p, text, scale) for p, text in self.parts.items()}
        return self._arguments[scale]


@lru_cache(maxsize=4096)
def saying_of(site: Site, line: str, in_summary: bool) -> Saying | None:
    """Of a line with NAME in place of the name, if it has one."""
    line = SPACES.sub(" ", line) if "  " in line else line
    for wording, then in site.lines[in_summary, NAME in line]:
        if match := wording.fullmatch(line):
            return Saying(then, match)
    return None


def cards_in(text: str) -> tuple[Card | None, ...]:
    return parse_partly_known(_HIDDEN.sub("??", text) if "x" in text.lower() else text)


def _value(part: str, text: str, scale: int) -> object:
    if part in AMOUNTS:
        return chips_in(text, scale)
    if part in ("number", "street"):
        return int(text) if text.isdecimal() else 7  # the river
    return cards_in(text) if part == "cards" else True if part == "all_in" else text
