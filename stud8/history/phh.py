"""Reads PHH: TOML with one hand in a file, or one in each table."""

import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import accumulate, chain, pairwise
from typing import Any, NamedTuple

from stud8.arguments import brief
from stud8.errors import Stud8Error
from stud8.history.money import (
    counting_in,
    currency_named,
    decimals_in,
    in_chips,
    is_number,
    scale_of,
)
from stud8.history.phh_actions import SEATS, read_actions
from stud8.history.record import DETAILS, distinct, is_detail, label
from stud8.history.times import with_zone
from stud8.history.toml import NotToml
from stud8.history.transcript import Claim, Fault, Figure, Transcript, rules_with
from stud8.limits import MAX_DECIMALS, MAX_PLAYERS, MAX_STACK, MIN_PLAYERS
from stud8.rules.config import Rake, Rules

VARIANT = "F7S/8"
FORMAT = 3  # the latest, of the fields that start with an underscore; stored as `_stud8`
# The rules of a hand that doesn't say otherwise. Saved files rely on them, so they never change.
SWITCHES = {
    "cap": 4,
    "open_pair_big_bet": False,
    "first_to_show": "last_aggressor",
    "short_all_in": "half_bet",
    "open_fold": True,
}
UNKNOWN_STACK = MAX_STACK  # what the engine plays `inf` as

_STAKES = ("antes", "bring_in", "small_bet", "big_bet", "starting_stacks")
_RESULTS: dict[str, Figure] = {"finishing_stacks": "stack", "winnings": "won"}
_READ = {"variant", "actions", "players", "currency", "ante_trimming_status", *_STAKES, *_RESULTS}
_OURS = {"_stud8", "_rake", "_unordered", "_raise_big", "_hero", "_displaced"}
_OURS |= {"_rake_rule", "_forfeited", "_odd_chips", "_cents", *(f"_{name}" for name in SWITCHES)}
_SINCE_3 = {"_currency", "_decimals", "_local_time"}
_OURS |= _SINCE_3
RESERVED = frozenset({"hand", *_READ, *_OURS, *DETAILS})  # names that no extra field is saved under

_STRING = re.compile(r"""#.*|("(?:[^"\\\n]|\\.)*"|'[^'\n]*')""")
_INFINITY = Decimal("inf")
_KINDS = {str: "a string", int: "an integer", bool: "true or false", list: "an array"}
_KINDS |= {dict: "a table"}


class PhhHand(NamedTuple):
    """A `Passage` of PHH. A fault's place is the name of a field, or the index of an action."""

    text: str
    line: int
    id: str | None  # the key of its table
    values: dict[str, Any] | NotToml

    def line_of(self, fault: Fault) -> int:
        place = fault.place
        if isinstance(fault, NotToml):
            return self.line + (place if isinstance(place, int) else 0)
        name = "actions" if isinstance(place, int) else place
        field = name and re.search(rf"""^[ \t]*["']?{name}["']?[ \t]*=""", self.text, re.M)
        offset = field.end() if field else 0
        if isinstance(place, int):
            starts = [match.start() for match in _STRING.finditer(self.text, offset) if match[1]]
            offset = starts[place] if place < len(starts) else offset
        return self.line + self.text.count("\n", 0, offset)

    def transcript(self) -> Transcript | None:
        if isinstance(self.values, NotToml):
            raise self.values
        fields = _Fields(self.values)
        if fields.get("variant", str).strip().upper() != VARIANT:
            return None
        id = _id(fields) or self.id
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
    if 0 < version < 3:  # these were free for extras then
        taken = {name: fields.values.pop(name) for name in _SINCE_3 & fields.values.keys()}
        fields.values["_displaced"] = fields.get("_displaced", dict, {}) | taken
    if version and "_local_time" in fields.values:
        fields.values["time"] = fields.values["_local_time"]
    details = {k: v for k, v in fields.values.items() if k in DETAILS and is_detail(k, v)}
    if "seats" in details and len(details["seats"]) != len(fields.get("starting_stacks", list)):
        del details["seats"]
    extras = {k: v for k, v in fields.values.items() if k not in _READ and k not in details}
    if version:
        extras = {name: value for name, value in extras.items() if name not in _OURS}
    else:  # another writer's fields may mean anything
        fields.values = {name: value for name, value in fields.values.items() if name[:1] != "_"}
    currency = _currency(fields, version)
    fields.scale = scale_of(currency)
    if _id(fields) is not None:
        del extras["hand"]
    if extras.get("currency_symbol") == currency:
        extras.pop("currency_symbol", None)

    stacks = fields.by_seat("starting_stacks")
    names = fields.get("players", list, [""] * len(stacks))
    if len(names) != len(stacks) or not all(isinstance(name, str) for name in names):
        raise Fault("players", f"players must be {len(stacks)} names")
    players = distinct(name or label(seat) for seat, name in enumerate(names))
    said = Transcript(players, stacks, currency, id, with_zone(details), extras=extras)
    said.rules = _rules(fields, stacks)
    read_actions(said, fields.get("actions", list), fields.get("_raise_big", int, -1))
    _read_results(said, fields)
    if version:
        _read_our_fields(said, fields)
    return said


class _Fields:
    """A hand's TOML, with each value checked as it is taken."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.values, self.scale = values, 1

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
            return in_chips(value, self.scale)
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
            return [
                UNKNOWN_STACK if type(v) is Decimal and v == _INFINITY else in_chips(v, self.scale)
                for v in values
            ]
        except Stud8Error as error:
            raise Fault(name, f"{name}: {error}") from None

    def seats(self, name: str, players: int) -> list[int]:
        labels = self.get(name, list, [])
        if not all(isinstance(p, str) and SEATS.get(p, players) < players for p in labels):
            raise Fault(name, f"{name} must be players, from p1 to p{players}")
        return [SEATS[label] for label in labels]


def _currency(fields: _Fields, version: int) -> str | None:
    """Format 1 counts every currency in hundredths, and format 2 says so with `_cents`."""
    values = fields.values
    named = values.get("currency") or values.get("_currency") or values.get("currency_symbol")
    currency = currency_named(named) if named and isinstance(named, str) else None
    stated = fields.get("_decimals", int, 0)
    if not 0 <= stated <= MAX_DECIMALS:
        raise Fault("_decimals", f"_decimals must be from 0 to {MAX_DECIMALS}")
    has_cents = (version == 1 and currency) or fields.get("_cents", bool, False)
    has_cents = has_cents or (scale_of(currency) == 1 and _decimals(fields, _RESULTS))
    return counting_in(currency, max(stated, _decimals(fields, _STAKES), 2 if has_cents else 0))


def _decimals(fields: _Fields, names: Iterable[str]) -> int:
    values = map(fields.values.get, names)
    return decimals_in(chain.from_iterable(v if type(v) is list else [v] for v in values))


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
    return rules_with(ante=ante, **bets, **switches, rake=_rake_rule(fields))


def _rake_rule(fields: _Fields) -> Rake | None:
    if not (rule := fields.get("_rake_rule", dict, {})):
        return None
    try:
        if "_rake" in fields.values or not is_number(rule.get("percent")):
            raise TypeError
        cap = fields.amount("_rake_rule", rule["cap"]) if "cap" in rule else None
        return Rake(**rule | {"cap": cap})
    except TypeError:
        cause = "must give a percent, may give a cap and from_street, and can't go with _rake"
        raise Fault("_rake_rule", f"_rake_rule {cause}") from None


def _read_results(said: Transcript, fields: _Fields) -> None:
    for name, figure in _RESULTS.items():
        if name in fields.values:
            if "_stud8" not in fields.values and fields.scale > 1:
                fields.values[name] = _in_whole_chips(fields.get(name, list), fields.scale)
            for seat, chips in enumerate(fields.by_seat(name, len(said.stacks))):
                if figure != "stack" or said.stacks[seat] != UNKNOWN_STACK:
                    said.claims.append(Claim(name, figure, seat, chips))


def _in_whole_chips(amounts: list[Any], scale: int) -> list[Any]:
    """A program that divides exactly may pay a third of a cent. The rounding keeps the sum."""
    sums = accumulate((amount if is_number(amount) else 0 for amount in amounts), initial=0)
    chips = [int(scale * Decimal(total) + Decimal("0.501")) for total in sums]
    return [
        Decimal(after - before) / scale if is_number(amount) else amount
        for amount, (before, after) in zip(amounts, pairwise(chips), strict=True)
    ]


def _read_our_fields(said: Transcript, fields: _Fields) -> None:
    players = len(said.players)
    said.house_known = True
    said.extras |= fields.get("_displaced", dict, {})
    said.rake = [fields.amount("_rake", chips) for chips in fields.get("_rake", list, [])]
    said.unordered.update(fields.seats("_unordered", players))
    said.forfeited.update(fields.seats("_forfeited", players))
    said.odd_chips = fields.get("_odd_chips", list, [])
    if not all(type(chips) is int for chips in said.odd_chips):
        raise Fault("_odd_chips", "_odd_chips must be integers")
    if "_hero" in fields.values:
        said.hero = next(iter(fields.seats("_hero", players)), None)
