"""Which hands of some histories are reviewed, and whose."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from stud8.arguments import brief
from stud8.engine.hand import Hand
from stud8.errors import Stud8Error
from stud8.history.money import currency_named, scale_of
from stud8.history.record import Record
from stud8.review.results import stakes_of

_AMOUNT = r"\s*([^\d\s./]*)\s*(\d[\d,]{0,20}(?:\.\d{1,2})?|\.\d{1,2})\s*([^\d\s./]*)\s*"
_STAKES = re.compile(f"{_AMOUNT}/{_AMOUNT}")
_LISTED = 8


def select(
    hands: Iterable[Record | Hand],
    hero: str | None,
    stakes: str | None,
    since: datetime.date | None,
    until: datetime.date | None,
) -> tuple[list[tuple[Record, int]], int]:
    """The records with the hero's seat in each, in order of time if all have dates, and how many
    were left out.
    """
    if hero is not None and not isinstance(hero, str):
        raise TypeError(f"hero must be a player's name, not {type(hero).__name__}")
    bets = None if stakes is None else _read_stakes(stakes)
    first, last = _day("since", since, datetime.date.min), _day("until", until, datetime.date.max)
    if first > last:
        raise Stud8Error(f"since ({first}) is later than until ({last})")
    given = list(map(_as_record, hands))
    if not given:
        raise Stud8Error("there are no hands to review")

    records = _with_hero(list({_identity(record): record for record in given}.values()), hero)
    if bets is not None:
        played = _commonest(map(stakes_of, records))
        if not (records := [record for record in records if _has_stakes(record, *bets)]):
            raise Stud8Error(f"the hero has no hand at {brief(stakes)}, only at {played}")
    if since or until:
        days = sorted(filter(None, map(date_of, records)))
        records = [each for each in records if (day := date_of(each)) and first <= day <= last]
        if not records:
            span = f"run from {days[0]} to {days[-1]}" if days else "have no dates"
            raise Stud8Error(f"the hero has no hand on those days: his hands {span}")
    if all(map(date_of, records)):
        records.sort(key=lambda each: (date_of(each), each.details.get("time", datetime.time())))
    seats = [record.names.index(_hero_of(record, hero) or "") for record in records]
    return list(zip(records, seats, strict=True)), len(given) - len(records)


def date_of(record: Record) -> datetime.date | None:
    try:
        return datetime.date(*(record.details[part] for part in ("year", "month", "day")))
    except (KeyError, ValueError, OverflowError):
        return None


def _as_record(hand: Record | Hand) -> Record:
    if not isinstance(hand, Record | Hand):
        raise TypeError(f"only a Record or a Hand can be reviewed, not {type(hand).__name__}")
    return hand if isinstance(hand, Record) else Record(hand)


def _identity(record: Record) -> object:
    """The same for a hand that lies in two files. One with no id is never taken for another."""
    return (record.id, record.names, record.hero, record.hand.cards) if record.id else record


def _hero_of(record: Record, hero: str | None) -> str | None:
    return record.hero if hero is None else hero


def _with_hero(records: list[Record], hero: str | None) -> list[Record]:
    if his := [record for record in records if _hero_of(record, hero) in record.names]:
        return his
    names = _commonest(brief(name) for record in records for name in record.names)
    if hero is None:
        raise Stud8Error(f"these hands don't say whose they are, so name a hero: {names}")
    raise Stud8Error(f"{brief(hero)} is in none of these hands. The players are {names}")


def _commonest(words: Iterable[str]) -> str:
    counts = Counter(words)
    listed = ", ".join(word for word, _ in counts.most_common(_LISTED))
    return listed + (f" and {len(counts) - _LISTED:,} more" if len(counts) > _LISTED else "")


def _read_stakes(text: str) -> tuple[str | None, list[Decimal]]:
    if not isinstance(text, str):
        raise TypeError(f"stakes must be text such as '2/4', not {type(text).__name__}")
    if not (match := _STAKES.fullmatch(text)):
        raise Stud8Error(
            f"{brief(text)} is not the small and the big bet, such as 2/4 "
            "(a shell takes $2 for a variable)"
        )
    symbol = match[1] or match[3] or match[4] or match[6]
    bets = [Decimal(amount.replace(",", "")) for amount in (match[2], match[5])]
    return currency_named(symbol) if symbol else None, bets


def _has_stakes(record: Record, currency: str | None, bets: list[Decimal]) -> bool:
    rules, scale = record.hand.rules, scale_of(record.currency)
    is_level = [bet * scale for bet in bets] == [rules.small_bet, rules.big_bet]
    return is_level and currency in (None, record.currency)


def _day(name: str, day: datetime.date | None, default: datetime.date) -> datetime.date:
    if day is not None and not isinstance(day, datetime.date):
        raise TypeError(f"{name} must be a datetime.date, not {type(day).__name__}")
    return datetime.date.fromordinal((day or default).toordinal())
