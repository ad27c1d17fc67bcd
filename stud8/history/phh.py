"""Reads PHH: TOML with one hand in a file, or one in each table."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import chain
from typing import Any

import tomli

from stud8.arguments import brief
from stud8.errors import Stud8Error
from stud8.history.money import CODES, UNNAMED, in_chips
from stud8.history.phh_actions import SEATS, read_actions
from stud8.history.record import DETAILS, distinct, is_detail
from stud8.history.transcript import Claim, Fault, Figure, Passage, Transcript
from stud8.limits import MAX_PHH_TEXT, MAX_PLAYERS, MAX_STACK, MIN_PLAYERS
from stud8.rules.config import Rules

VARIANT = "F7S/8"
FORMAT = 1  # of the fields that start with an underscore; stored as `_stud8`
# The rules of a hand that doesn't say otherwise. Saved files rely on them, so they never change.
SWITCHES = {
    "cap": 4,
    "open_pair_big_bet": False,
    "first_to_show": "last_aggressor",
    "short_all_in": "half_bet",
    "open_fold": True,
}
UNKNOWN_STACK = MAX_STACK  # what the engine plays `inf` as

SIGN = re.compile(r"""^[ \t]*["']?(?:variant|starting_stacks|actions)["']?[ \t]*=""", re.M)
_FIELD = re.compile(r"""^[ \t]*["']?\w+["']?[ \t]*=""", re.M)
_START = re.compile(
    r"""\n[ \t]*(?:\[[ \t]*(?!_)(?P<key>[\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*\][ \t]*(?:#.*)?$"""
    r"""|variant[ \t]*=)""",
    re.M,
)
_STRING = re.compile(r"""#.*|("(?:[^"\\\n]|\\.)*"|'[^'\n]*')""")
_cached_rules = lru_cache(maxsize=64, typed=True)(Rules)
_INFINITY = Decimal("inf")
_KINDS = {str: "a string", int: "an integer", bool: "true or false", list: "an array"}


class NotToml(Fault):
    """Its place is the number of lines before the one at fault."""


def passages(text: str) -> Iterator[Passage]:
    """Each table, parsed apart so that damage to one spares the rest.

    A second `variant` starts a hand too, as it does in files that were joined end to end.
    """
    text = f"\n{text}"
    first = _FIELD.search(text)
    start, key, has_variant = first.start() if first else 0, None, False
    line = counted = 0
    for mark in chain(_START.finditer(text), [None]):
        if mark and not mark["key"] and not has_variant:
            has_variant = True
            continue
        end = mark.start() if mark else len(text)
        body = text[start:end]
        if SIGN.search(body) or (key and key.isdigit()):
            line, counted = line + text.count("\n", counted, start), start
            yield Passage(body, line, key)
        if mark:
            key, has_variant = mark["key"] and mark["key"].strip("\"'"), not mark["key"]
            start = mark.end() if mark["key"] else end + 1


def line_of(passage: Passage, fault: Fault) -> int:
    """A fault's place is the name of a field, or the index of an action."""
    place = fault.place
    if isinstance(fault, NotToml):
        return passage.line + (place if isinstance(place, int) else 0)
    name = "actions" if isinstance(place, int) else place
    field = name and re.search(rf"""^[ \t]*["']?{name}["']?[ \t]*=""", passage.text, re.M)
    offset = field.end() if field else 0
    if isinstance(place, int):
        starts = [match.start() for match in _STRING.finditer(passage.text, offset) if match[1]]
        offset = starts[place] if place < len(starts) else offset
    return passage.line + passage.text.count("\n", 0, offset)


def parse(passage: Passage) -> Transcript | None:
    """None for a hand of another game."""
    fields = _Fields(_toml(passage))
    if fields.get("variant", str) != VARIANT:
        return None
    id = _id(fields) or passage.id
    try:
        return _transcript(fields, id)
    except Fault as fault:
        fault.id = id
        raise


def _transcript(fields: "_Fields", id: str | None) -> Transcript:
    version = fields.get("_stud8", int, 0)
    if version > FORMAT:
        raise Fault(
            "_stud8",
            f"this hand is saved in format {brief(version)}, "
            f"and this release reads up to format {FORMAT}: upgrade stud8",
        )
    if not version:  # another writer's fields may mean anything
        fields.values = {name: value for name, value in fields.values.items() if name[:1] != "_"}

    stacks = fields.by_seat("starting_stacks")
    names = fields.get("players", list, [""] * len(stacks))
    if len(names) != len(stacks) or not all(isinstance(name, str) for name in names):
        raise Fault("players", f"players must be {len(stacks)} names")
    said = Transcript(
        distinct(name or f"p{seat + 1}" for seat, name in enumerate(names)),
        stacks,
        fields.currency,
        id,
        {
            name: value
            for name, value in fields.values.items()
            if name in DETAILS and is_detail(name, value)
        },
    )
    said.rules = _rules(fields, stacks)
    said.rake = [fields.amount("_rake", chips) for chips in fields.get("_rake", list, [])]
    read_actions(said, fields.get("actions", list), fields.get("_raise_big", int, -1))
    said.unordered.update(fields.seats("_unordered", len(stacks)))
    _read_results(said, fields)
    return said


def _toml(passage: Passage) -> dict[str, Any]:
    if len(passage.text) > MAX_PHH_TEXT:
        raise NotToml(0, f"a hand in PHH has at most {MAX_PHH_TEXT:,} characters")
    text = passage.text.rstrip()
    try:
        return tomli.loads(text, parse_float=Decimal)  # tomllib, but compiled
    except tomli.TOMLDecodeError as error:
        cause = "is cut off" if error.pos >= len(text) else f"is not valid TOML: {error.msg}"
        raise NotToml(error.lineno - 1, f"the hand {cause}") from None
    except (ArithmeticError, ValueError, RecursionError):
        raise NotToml(0, "the hand has a value that is too large or too deep") from None


class _Fields:
    """A hand's TOML, with each value checked as it is taken."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.values = values
        currency = values.get("currency", values.get("currency_symbol") or None)
        if isinstance(currency, str):
            self.currency: str | None = CODES.get(currency, currency)
        else:
            self.currency = UNNAMED if self._has_cents() else None

    def _has_cents(self) -> bool:
        for name in ("antes", "bring_in", "small_bet", "big_bet", "starting_stacks"):
            value = self.values.get(name)
            for amount in value if isinstance(value, list) else [value]:
                if isinstance(amount, Decimal) and amount != amount.to_integral_value():
                    return True
        return False

    def get(self, name: str, kind: type, default: Any = None) -> Any:
        value = self.values.get(name, default)
        if value is None:
            raise Fault(None, f"the hand is cut off, or lacks the field {name}")
        if kind is not object and type(value) is not kind:
            raise Fault(name, f"{name} must be {_KINDS[kind]}")
        return value

    def amount(self, name: str, value: object = None) -> int:
        value = self.get(name, object) if value is None else value
        try:
            return in_chips(value, self.currency)
        except Stud8Error as error:
            raise Fault(name, f"{name}: {error}") from None

    def by_seat(self, name: str, seats: int | None = None) -> list[int]:
        """An amount for each seat, with UNKNOWN_STACK for `inf`."""
        values = self.get(name, list)
        if seats is None and not MIN_PLAYERS <= len(values) <= MAX_PLAYERS:
            raise Fault(name, f"a hand has 2 to {MAX_PLAYERS} players, not {len(values)}")
        if seats is not None and len(values) != seats:
            raise Fault(name, f"there are {seats} players, but {len(values)} {name}")
        try:
            return [UNKNOWN_STACK if v == _INFINITY else in_chips(v, self.currency) for v in values]
        except Stud8Error as error:
            raise Fault(name, f"{name}: {error}") from None

    def seats(self, name: str, players: int) -> list[int]:
        labels = self.get(name, list, [])
        if not all(isinstance(p, str) and SEATS.get(p, players) < players for p in labels):
            raise Fault(name, f"{name} must be players, from p1 to p{players}")
        return [SEATS[label] for label in labels]


def _id(fields: _Fields) -> str | None:
    name = fields.values.get("hand")
    return str(name) if isinstance(name, str) or is_detail("table", name) else None


def _rules(fields: _Fields, stacks: list[int]) -> Rules:
    antes = fields.by_seat("antes", len(stacks))
    antes = antes[::-1] if len(antes) == 2 else antes
    ante = max(antes)
    if any(paid != ante and paid < stack for paid, stack in zip(antes, stacks, strict=True)):
        raise Fault("antes", "the antes differ, but in this game everyone antes the same")
    # Untrimmed antes pay differently only to a player who is short of one. A result would show it.
    checkable = {"finishing_stacks", "winnings"} & fields.values.keys()
    if min(stacks) < ante and not (fields.values.get("ante_trimming_status") or checkable):
        raise Fault(
            "antes", "a player is short of the ante, which needs ante_trimming_status = true"
        )
    bets = {name: fields.amount(name) for name in ("bring_in", "small_bet", "big_bet")}
    switches = {
        name: fields.get(f"_{name}", type(usual), usual) for name, usual in SWITCHES.items()
    }
    return _cached_rules(ante=ante, **bets, **switches)


def _read_results(said: Transcript, fields: _Fields) -> None:
    results: dict[str, Figure] = {"winnings": "won", "finishing_stacks": "stack"}
    for name, figure in results.items():
        if name in fields.values:
            for seat, chips in enumerate(fields.by_seat(name, len(said.stacks))):
                if figure != "stack" or said.stacks[seat] != UNKNOWN_STACK:
                    said.claims.append(Claim(name, figure, seat, chips))
