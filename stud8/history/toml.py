"""TOML as PHH uses it: where each hand of a file starts and ends, and values on one line."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

import tomli
import tomli_w

from stud8.errors import Stud8Error
from stud8.history.decoding import UNDECODABLE
from stud8.history.transcript import Fault
from stud8.limits import MAX_HAND_TEXT

_MOST_FALSE_ENDS = 1000  # lines in one hand's strings and arrays that look like the next hand's
_DEEPEST = 100  # arrays and tables within each other

_BLANK = r"(?:[^\S\n]|\ufeff)*"
_KEY = r"""(?:[\w-]+|"[^"\n]*"|'[^'\n]*')"""
_HEADING = rf"\[[ \t]*(?!_)(?P<key>{_KEY})[ \t]*\]{_BLANK}(?:#.*)?$|\[(?P<cut>\d*)\s*\Z"
_VARIANT = rf"""["']?variant["']?{_BLANK}="""
_HAND_KEYS = {"variant", "starting_stacks", "actions"}
_HAND_KEY = rf"""["']?(?:{"|".join(_HAND_KEYS)})["']?{_BLANK}={_BLANK}(?:["'\[]|$)"""

_SIGN = re.compile(rf"^{_BLANK}(?:{_KEY}(?:\.| *= *\{{(?:.*,)? *))?{_HAND_KEY}", re.M)
_LONG_STRING = re.compile(rf"""^{_BLANK}{_KEY} *= *(?:\"\"\"|''')""", re.M)
_STATEMENT = re.compile(rf"^{_BLANK}(?:{_HEADING}|{_KEY}(?:\.{_KEY})?{_BLANK}=)", re.M)
_START = re.compile(rf"{_BLANK}(?:{_HEADING}|{_VARIANT})", re.M)
_MARK = re.compile(rf"\n{_BLANK}(?:{_HEADING}|(?P<inner>\[.*\])|(?P<variant>{_VARIANT}))", re.M)
_ACTIONS = re.compile(r"\n\s*actions *=")

_decimal = lru_cache(maxsize=1024)(Decimal)  # one that comes again has its hash ready


class NotToml(Fault):
    """Its place is the number of lines before the one at fault."""


class _Unclosed(NotToml):
    """The text ends inside a string or an array."""


class Table(NamedTuple):
    """A stretch of a file that holds one hand, or seems to."""

    key: str | None
    start: int  # after its heading
    end: int
    values: dict[str, Any] | NotToml

    def hands(self, text: str) -> list[tuple[str | None, dict[str, Any] | NotToml]]:
        """Each with its key. Inline tables and dotted keys put several under one heading."""
        key, values = self.key, self.values
        is_numbered = key is not None and (key.isdigit() or not key)
        if isinstance(values, NotToml):
            is_hand = is_numbered or _SIGN.search(text, self.start, self.end)
            return [(key, values)] if is_hand else []
        if key and isinstance(values.get(key), dict):  # as [1._notes] is, under [1]
            values = values.pop(key) | values
        if is_numbered or _HAND_KEYS & values.keys():
            return [(key, values)]
        return [(k, v) for k, v in values.items() if isinstance(v, dict) and "variant" in v]


def find(text: str, start: int, stop: int) -> int | None:
    """Where the first table starts that may be a hand. Text above it is passed over.

    What is at `stop` may be in one of its strings, and so come before the signs of a hand.
    """
    sign = _SIGN.search(text, start, stop) or (
        _LONG_STRING.search(text, start, stop) and _SIGN.search(text, stop, stop + MAX_HAND_TEXT)
    )
    first = sign and _STATEMENT.search(text, start, stop)
    return first.start() if first else None


def starts_at(text: str, start: int) -> bool:
    return bool(_START.match(text, start))


def table_at(text: str, start: int, stop: int) -> Table:
    """Each table is parsed apart, so that damage to one spares the rest.

    A line that looks like the next hand's start may lie in a string or an array. The parser tells:
    the text up to there is then unclosed, and parses once it is taken further.
    """
    key = None
    if (heading := _START.match(text, start)) and heading.lastgroup:
        key, start = heading[heading.lastgroup].strip("\"'"), heading.end()
    damaged = None
    for end, at_variant in islice(_ends(text, start, stop), _MOST_FALSE_ENDS):
        try:
            values = _parsed(text[start:end])
        except NotToml as fault:
            damaged = damaged or Table(key, start, end, fault)
            if not isinstance(fault, _Unclosed):
                break
        else:
            if not at_variant or "variant" in values or not damaged:
                return Table(key, start, end, values)
    assert damaged
    return damaged


def _ends(text: str, start: int, stop: int) -> Iterator[tuple[int, bool]]:
    """Each heading, and each `variant` after the first, as in files that were joined end to end."""
    has_variant = bool(_START.match(text, start)) and text[start] != "\n"
    in_inner_table = False
    for mark in _MARK.finditer(text, start, stop):
        if mark["inner"]:
            in_inner_table = True
        elif not mark["variant"]:
            yield mark.start() + 1, False
        elif not has_variant:
            has_variant = True
        elif not in_inner_table or _has_actions(text, mark.end(), stop):
            yield mark.start() + 1, True
    yield stop, False


def _has_actions(text: str, start: int, stop: int) -> bool:
    following = _MARK.search(text, start, stop)
    return bool(_ACTIONS.search(text, start, following.start() if following else stop))


def _parsed(text: str) -> dict[str, Any]:
    if len(text) > MAX_HAND_TEXT:
        raise NotToml(0, f"a hand in PHH has at most {MAX_HAND_TEXT:,} characters")
    text = text.lstrip("\ufeff").replace("\n\ufeff", "\n").rstrip(f" \t\n\0\x1a{UNDECODABLE}")
    try:
        return tomli.loads(text, parse_float=_decimal)
    except tomli.TOMLDecodeError as error:
        if error.pos >= len(text):
            raise _Unclosed(error.lineno - 1, "the hand is cut off") from None
        raise NotToml(error.lineno - 1, f"the hand is not valid TOML: {error.msg}") from None
    except (ArithmeticError, ValueError, RecursionError):
        raise NotToml(0, "the hand has a value that is too large or too deep") from None


def statement(key: str, value: object, depth: int = 0) -> str:
    """`key = value` on one line, with tables inline, so that it may stand under any heading."""
    return f"{tomli_w.dumps({key: 0}).removesuffix('0' + chr(10))}{_inline(value, depth)}"


def _inline(value: object, depth: int) -> str:
    if depth > _DEEPEST:
        raise Stud8Error(f"arrays and tables go {_DEEPEST} deep at most")
    if isinstance(value, dict):
        return f"{{{', '.join(statement(k, v, depth + 1) for k, v in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(_inline(item, depth + 1) for item in value)}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").rstrip("\n")
