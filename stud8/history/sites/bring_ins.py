"""A hand in which nobody paid the bring-in takes it from its file's hands at the same stakes."""

from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import TypeVar, cast

from stud8.errors import Stud8Error
from stud8.history.sites.stakes import bring_in_bounds
from stud8.history.sites.text import SiteHand
from stud8.history.transcript import Transcript

_T = TypeVar("_T")
_AHEAD = 20  # hands, if no earlier one has shown it


def with_bring_ins(passages: Iterator[_T]) -> Iterator[_T]:
    """The same passages, whose transcripts must be asked for as they come."""
    coming, seen_ahead = _or_error(passages), deque[_T | Exception]()
    known: dict[Hashable, int] = {}
    sought: set[Hashable] = set()

    def note(said: Transcript) -> None:
        least, most = _bounds(said)
        if least == most:
            known[_level(said)] = least

    def ahead() -> Iterator[_T | Exception]:
        yield from seen_ahead
        for later in coming:
            seen_ahead.append(later)
            yield later

    def amend(said: Transcript) -> None:
        note(said)
        level = _level(said)
        for later in islice(ahead(), 0 if level in known or level in sought else _AHEAD):
            if level in known:
                break
            with suppress(Stud8Error):  # which is reported when that hand's turn comes
                other = later.transcript() if isinstance(later, SiteHand) else None
                if other and _level(other) == level:
                    note(other)
        sought.add(level)
        least, most = _bounds(said)
        if least <= known.get(level, 0) <= most and known[level] != said.rules.bring_in:
            said.rules = replace(said.rules, bring_in=known[level])

    while passage := seen_ahead.popleft() if seen_ahead else next(coming, None):
        if isinstance(passage, Exception):
            raise passage
        yield cast(_T, passage._replace(amend=amend)) if isinstance(passage, SiteHand) else passage


def _or_error(passages: Iterator[_T]) -> Iterator[_T | Exception]:
    """So that a fault of the file comes after the hands before it, even if it is met ahead."""
    try:
        yield from passages
    except (Stud8Error, OSError) as error:
        yield error


def _level(said: Transcript) -> Hashable:
    rules = said.rules
    return said.details.get("venue"), said.currency, rules.ante, rules.small_bet, rules.big_bet


def _bounds(said: Transcript) -> tuple[int, int]:
    behind = [stack - said.rules.ante for stack in said.stacks]
    return bring_in_bounds(said.turns, behind, said.rules.small_bet)
