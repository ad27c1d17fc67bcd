"""Writes PHH."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import tomli_w

from stud8.cards.text import format_cards
from stud8.engine.hand import Hand
from stud8.engine.internal import recorded_exceptions
from stud8.errors import Stud8Error
from stud8.files import replacing
from stud8.history.copies import Copies
from stud8.history.money import ISO_CODES, as_written, scale_of
from stud8.history.phh import FORMAT, RESERVED, SWITCHES, UNKNOWN_STACK, VARIANT
from stud8.history.record import Record, as_record, label, mucked_seats, settled_pots
from stud8.history.times import with_zone
from stud8.history.toml import statement
from stud8.limits import MAX_HAND_TEXT
from stud8.rules.config import Action

_WORDS = {"fold": "f", "bring_in": "pb", "check": "cc", "call": "cc"}
_NUMBER = re.compile("0|[1-9][0-9]{0,17}")  # an id that TOML can hold as an integer


def write(
    path: str | os.PathLike[str], hands: Iterable[Hand | Record], *, merge: bool = False
) -> int:
    """Saves hands as PHH, one at a time, and returns how many there were.

    A path that ends in `.phh` takes exactly one hand. Any other gets a table for each, as `.phhs`
    has. The file appears, or replaces an older one, only when all of it is written. With `merge`,
    the copies of a hand are saved as one, with all the cards that any of them knows.
    """
    if isinstance(hands, str | bytes) or not isinstance(hands, Iterable):
        raise TypeError(f"hands must be an iterable of Hand or Record, not {type(hands).__name__}")
    records = map(as_record, hands)
    with adding(path) as add:
        return sum(1 for _ in map(add, _merged(records) if merge else map(as_phh, records)))


def _merged(records: Iterable[Record]) -> Iterator[str]:
    """The last copy of all may add to the first hand, so they wait on disk until then."""
    places: dict[int, tuple[int, int]] = {}
    with TemporaryFile() as waiting:
        for number, record in Copies().news(records):
            places[number] = waiting.tell(), waiting.write(as_phh(record).encode())
        for start, size in places.values():
            waiting.seek(start)
            yield waiting.read(size).decode()


@contextmanager
def adding(path: str | os.PathLike[str]) -> Iterator[Callable[[str], None]]:
    """`write`, for hands that are handed over, each as the text from `as_phh`."""
    path = Path(path)
    alone, count = path.suffix.lower() == ".phh", 0
    just_one = f"{path}: a .phh file holds exactly one hand, and a .phhs file any number"

    def add(table: str) -> None:
        nonlocal count
        if alone and count:
            raise Stud8Error(just_one)
        heading = "" if alone else f"\n[{count + 1}]\n" if count else "[1]\n"
        file.write(f"{heading}{table}".encode())
        count += 1

    with replacing(path) as file:
        yield add
        if alone and not count:
            raise Stud8Error(just_one)


def as_phh(record: Record) -> str:
    """One hand's fields, with no table heading.

    The actions go last, so that a hand cut off between two fields can't pass for a whole one.
    """
    described = {"variant": VARIANT, "_stud8": FORMAT} | _description(record)
    for name, usual in SWITCHES.items():
        if (switch := getattr(record.hand.rules, name)) != usual:
            described[f"_{name}"] = switch
    others = _exceptions(record) | _extras(record, described)
    # Whatever holds someone's text goes through tomli_w. The rest is ours, and a list takes a line.
    lines = [*map(statement, others, others.values()), *_amounts(record), *_actions(record), ""]
    if len(text := tomli_w.dumps(described) + "\n".join(lines)) >= MAX_HAND_TEXT:
        raise Stud8Error(f"a hand in PHH has at most {MAX_HAND_TEXT:,} characters")
    return text


def _description(record: Record) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if record.id is not None:
        fields["hand"] = int(record.id) if _NUMBER.fullmatch(record.id) else record.id
    fields |= with_zone(record.details)
    if {"time", "time_zone_abbreviation"} <= fields.keys() and "time_zone" not in fields:
        fields["_local_time"] = fields.pop("time")  # which would pass for UTC
    fields["players"] = ["" if name == label(n) else name for n, name in enumerate(record.names)]
    if currency := record.currency:
        other = "currency_symbol" if len(currency) == 1 else "_currency"
        fields["currency" if currency in ISO_CODES else other] = currency
    return fields


def _exceptions(record: Record) -> dict[str, Any]:
    """What the actions and the stakes don't tell of how the pots are paid and counted."""
    hand, rules, scale = record.hand, record.hand.rules, scale_of(record.currency)
    fields: dict[str, Any] = {}
    if rake := rules.rake:
        cap = {} if rake.cap is None else {"cap": Decimal(rake.cap) / scale}
        fields["_rake_rule"] = {"percent": rake.percent, **cap, "from_street": rake.from_street}
    forfeited, odd_chips = recorded_exceptions(hand)
    if forfeited:
        fields["_forfeited"] = _labels(forfeited)
    if any(odd_chips):
        fields["_odd_chips"] = odd_chips
    if scale > scale_of(str(record.currency) if record.currency else None):
        fields["_decimals"] = len(str(scale)) - 1
    return fields


def _extras(record: Record, described: dict[str, Any]) -> dict[str, Any]:
    """One whose name is taken, such as another program's `_rake`, is kept in `_displaced`."""
    fields: dict[str, Any] = {}
    for name, value in record.extras.items():
        would_mislead = name == "currency_symbol" and not (
            record.currency and isinstance(value, str) and len(value) == 1
        )
        if name in RESERVED or name in described or would_mislead:
            fields.setdefault("_displaced", {})[name] = value
        else:
            fields[name] = value
    return fields


def _labels(seats: Iterable[int]) -> list[str]:
    return list(map(label, seats))


def _amounts(record: Record) -> Iterator[str]:
    hand, pots, scale = record.hand, settled_pots(record.hand), scale_of(record.currency)

    def array(amounts: Iterable[int | None]) -> str:
        texts = ("inf" if n is None else as_written(n, scale) for n in amounts)
        return f"[{', '.join(texts)}]"

    def stacks(chips: Iterable[int]) -> str:
        pairs = zip(chips, hand.starting_stacks, strict=True)
        return array(None if start == UNKNOWN_STACK else stack for stack, start in pairs)

    yield "ante_trimming_status = true"
    yield f"antes = {array([hand.rules.ante] * hand.players)}"
    for name in ("bring_in", "small_bet", "big_bet"):
        yield f"{name} = {as_written(getattr(hand.rules, name), scale)}"
    yield f"starting_stacks = {stacks(hand.starting_stacks)}"
    if pots:
        won = record.won
        yield f"finishing_stacks = {stacks(hand.stacks)}"
        yield f"winnings = {array(won.get(name, 0) for name in record.names)}"
    if not hand.rules.rake and any(pot.rake for pot in pots):
        yield f"_rake = {array(pot.rake for pot in pots)}"


def _actions(record: Record) -> Iterator[str]:
    """A line for each deal, each round of betting and the showdown."""
    hand, mucked, scale = record.hand, mucked_seats(record.hand), scale_of(record.currency)
    if record.hero is not None:
        yield f"_hero = {_labels([record.names.index(record.hero)])}"
    elif sum(own[0] is not None for own in hand.cards) == 1:  # he would be taken for the hero
        yield "_hero = []"
    if record.unordered:
        yield f"_unordered = {_labels(record.unordered)}"
    lines: dict[tuple[int, str], list[str]] = {}
    for event in hand.events:
        player = "" if event.seat is None else f"p{event.seat + 1}"
        if event.action is not None:
            word = _WORDS.get(event.kind) or f"cbr {as_written(event.total, scale)}"
            part, text = "betting", f"{player} {word}"
        elif event.kind == "deal":
            part, text = "deal", f"d dh {player} {format_cards(event.cards, '')}"
        elif event.kind == "community":
            part, text = "deal", f"d db {format_cards(event.cards)}"
        elif event.kind == "show" or (event.kind == "muck" and event.seat in mucked):
            part, text = "showdown", f"{player} sm {format_cards(event.cards, '')}".rstrip()
        else:
            continue
        if event.action == Action.RAISE_BIG and hand.rules.big_bet == hand.rules.small_bet:
            yield f"_raise_big = {sum(map(len, lines.values()))}"  # no amount tells it from RAISE
        lines.setdefault((event.street, part), []).append(f"'{text}',")
    yield "actions = ["
    yield from (f"    {' '.join(line)}" for line in lines.values())
    yield "]"
