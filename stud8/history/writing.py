"""Writes PHH."""

import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from typing import Any, BinaryIO

import tomli_w

from stud8.cards.text import format_cards
from stud8.engine.hand import Hand
from stud8.errors import Stud8Error
from stud8.history.money import as_written
from stud8.history.phh import FORMAT, SWITCHES, UNKNOWN_STACK, VARIANT
from stud8.history.record import Record, mucked_seats, settled_pots
from stud8.limits import MAX_HISTORY_BYTES
from stud8.rules.config import Action

_WORDS = {"fold": "f", "bring_in": "pb", "check": "cc", "call": "cc"}
_NUMBER = re.compile("0|[1-9][0-9]{0,17}")  # an id that TOML can hold as an integer


def write(path: str | os.PathLike[str], hands: Iterable[Hand | Record]) -> int:
    """Saves hands as PHH, one at a time, and returns how many there were.

    A path that ends in `.phh` takes exactly one hand. Any other gets a table for each, as `.phhs`
    has. The file appears, or replaces an older one, only when all of it is written.
    """
    if isinstance(hands, str | bytes) or not isinstance(hands, Iterable):
        raise TypeError(f"hands must be an iterable of Hand or Record, not {type(hands).__name__}")
    with saving(path) as save:
        return sum(1 for _ in map(save, hands))


@contextmanager
def saving(path: str | os.PathLike[str]) -> Iterator[Callable[[Hand | Record], None]]:
    """`write`, for hands that are handed over rather than asked for."""
    path = Path(path)
    alone, count = path.suffix.lower() == ".phh", 0
    just_one = f"{path}: a .phh file holds exactly one hand, and a .phhs file any number"

    def save(hand: Hand | Record) -> None:
        nonlocal count
        if not isinstance(hand, Hand | Record):
            raise TypeError(f"only a Hand or a Record can be written, not {type(hand).__name__}")
        if alone and count:
            raise Stud8Error(just_one)
        table = as_phh(hand if isinstance(hand, Record) else Record(hand))
        heading = "" if alone else f"\n[{count + 1}]\n" if count else "[1]\n"
        file.write(f"{heading}{table}".encode())
        count += 1
        if file.tell() > MAX_HISTORY_BYTES:
            limit = f"{MAX_HISTORY_BYTES:,} bytes"
            raise Stud8Error(
                f"{path}: a history has at most {limit}, and hand {count:,} is past it"
            )

    with _replacing(path) as file:
        yield save
        if alone and not count:
            raise Stud8Error(just_one)


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise Stud8Error(f"{path} is not a regular file")
    draft = target.with_name(f".stud8-{token_hex(8)}.tmp")
    try:
        file = draft.open("xb")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        with file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def as_phh(record: Record) -> str:
    """One hand's fields, with no table heading.

    The actions go last, so that a hand cut off between two fields can't pass for a whole one.
    """
    described = {"variant": VARIANT, "_stud8": FORMAT, **_description(record)}
    for name, usual in SWITCHES.items():
        if (switch := getattr(record.hand.rules, name)) != usual:
            described[f"_{name}"] = switch
    # Whatever holds someone's text goes through tomli_w. The rest is ours, and a list takes a line.
    return tomli_w.dumps(described) + "\n".join([*_amounts(record), *_actions(record), ""])


def _description(record: Record) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if record.id is not None:
        fields["hand"] = int(record.id) if _NUMBER.fullmatch(record.id) else record.id
    fields |= {**record.details, "players": record.names}
    if record.currency is not None:
        fields["currency"] = record.currency
    return fields


def _amounts(record: Record) -> Iterator[str]:
    hand, pots = record.hand, settled_pots(record.hand)

    def array(amounts: Iterable[int | None]) -> str:
        texts = ("inf" if n is None else as_written(n, record.currency) for n in amounts)
        return f"[{', '.join(texts)}]"

    def stacks(chips: Iterable[int]) -> str:
        pairs = zip(chips, hand.starting_stacks, strict=True)
        return array(None if start == UNKNOWN_STACK else stack for stack, start in pairs)

    yield "ante_trimming_status = true"
    yield f"antes = {array([hand.rules.ante] * hand.players)}"
    for name in ("bring_in", "small_bet", "big_bet"):
        yield f"{name} = {as_written(getattr(hand.rules, name), record.currency)}"
    yield f"starting_stacks = {stacks(hand.starting_stacks)}"
    if pots:
        won = record.won
        yield f"finishing_stacks = {stacks(hand.stacks)}"
        yield f"winnings = {array(won.get(name, 0) for name in record.names)}"
    if any(pot.rake for pot in pots):
        yield f"_rake = {array(pot.rake for pot in pots)}"


def _actions(record: Record) -> Iterator[str]:
    """A line for each deal, each round of betting and the showdown."""
    hand, mucked = record.hand, mucked_seats(record.hand)
    if record.unordered:
        yield f"_unordered = {[f'p{seat + 1}' for seat in record.unordered]}"
    lines: dict[tuple[int, str], list[str]] = {}
    for event in hand.events:
        player = "" if event.seat is None else f"p{event.seat + 1}"
        if event.action is not None:
            word = _WORDS.get(event.kind) or f"cbr {as_written(event.total, record.currency)}"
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
