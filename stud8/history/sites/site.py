"""How a site's format is described.

A wording is a regular expression for a whole line, in any letter case and with single spaces. Each
word in braces is an argument of the function that the wording leads to:

    {name}                        a seated player
    {chips} {by} {added} ...      an amount, as in AMOUNTS; {amount} is one that isn't needed
    {cards}                       cards in one or two pairs of brackets
    {all_in}                      whatever may follow a bet, such as "and is all-in"

Before a line is matched, the name in it is replaced by NAME. So no name can pass for a wording.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from stud8.history.sites.amounts import AMOUNT
from stud8.history.sites.builder import House

NAME = "\0"
AMOUNTS = ("chips", "by", "added", "stack", "ante", "small", "big")

Wordings: TypeAlias = Mapping[str, Callable[..., object]]
Patterns: TypeAlias = list[tuple[re.Pattern[str], Callable[..., object]]]

_PARTS = {part: f"(?P<{part}>{AMOUNT})" for part in AMOUNTS} | {
    "name": NAME,
    "amount": f"(?:{AMOUNT})",
    "cards": r"(?P<cards>\[[^\[\]]*\](?: ?\[[^\[\]]*\])?)",
    "all_in": r"(?P<all_in>,? and is all[- ]in)?(?:,? and (?:is capped|has reached the cap))?"
    r"(?: \([a-z ]+\))?",  # such as (disconnect)
}


def pattern(wording: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\{([a-z_]+)\}", lambda part: _PARTS[part[1]], wording), re.I)


@dataclass(frozen=True, kw_only=True, eq=False)
class Site:
    name: str
    house: House
    header: str
    """The start of a hand's first line, with the group `id`."""
    names_itself: bool = True
    """If not, other sites' headers may end like its own."""
    game: str
    """In the header of any stud game. The group `split` marks Stud Hi/Lo."""
    stakes: str | None
    """In the header: {small}, {big}, and perhaps {ante} and the currency's `code`."""
    table: str
    """In the first three lines."""
    event: str = r"tournament #(\d+)"
    seat: str = r"seat +(?P<number>\d\d?): (?P<name>.+) \({stack}(?:(?: +in +chips|, )[^()]*)?\).*"
    colon_before_deeds: bool = False
    """Elsewhere, a name with a colon starts a line of chat."""
    play: Wordings
    summary: Wordings

    @cached_property
    def patterns(self) -> dict[str, re.Pattern[str]]:
        parts = ("game", "stakes", "table", "event", "seat")
        return {part: pattern(wording) for part in parts if (wording := getattr(self, part))}

    @cached_property
    def lines(self) -> dict[tuple[bool, bool], Patterns]:
        """By whether a line is in the summary, and whether it has a name."""
        return {
            (wordings is self.summary, named): [
                (pattern(wording), then)
                for wording, then in wordings.items()
                if ("{name}" in wording) == named
            ]
            for wordings in (self.play, self.summary)
            for named in (False, True)
        }
