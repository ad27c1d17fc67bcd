"""Which hands of some histories are reviewed, and whose."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from stud8.arguments import brief
from stud8.engine.hand import Hand
from stud8.errors import Stud8Error
from stud8.history.copies import Copies
from stud8.history.money import currency_named
from stud8.history.record import Record, as_record, label
from stud8.history.sites.bovada import HERO, person
from stud8.history.times import date_of, moment_of
from stud8.review.results import stakes_of
from stud8.table.narration import plain

_AMOUNT = r"\s*([^\d\s./]*)\s*(\d[\d,]{0,20}(?:\.\d{1,8})?|\.\d{1,8})\s*([^\d\s./]*)\s*"
_STAKES = re.compile(f"{_AMOUNT}/{_AMOUNT}")
_LISTED = 8


def select(
    hands: Iterable[Record | Hand],
    hero: str | Iterable[str] | None,
    stakes: str | None,
    since: datetime.date | None,
    until: datetime.date | None,
) -> tuple[list[tuple[Record, int]], int, int]:
    """The records with the hero's seat in each, in order of time if all have dates; how many were
    left out; and how many of those for want of a hero.
    """
    names = _checked_names(hero)
    bets = None if stakes is None else _read_stakes(stakes)
    first, last = _day("since", since, datetime.date.min), _day("until", until, datetime.date.max)
    if first > last:
        raise Stud8Error(f"since ({first}) is later than until ({last})")
    records, heroes, given = _each_once(hands)
    if not records:
        raise Stud8Error("there are no hands to review")

    chosen = _named(records, heroes, names) if names else _own(records, heroes)
    unclaimed = 0 if names else len(records) - len(chosen)
    if bets is not None:
        played = _commonest(stakes_of(record) for record, _ in chosen)
        if not (chosen := [each for each in chosen if _has_stakes(each[0], *bets)]):
            raise Stud8Error(f"the hero has no hand at {brief(stakes)}, only at {played}")
    if since or until:
        dated = [(day, each) for each in chosen if (day := date_of(each[0].details))]
        if not (chosen := [each for day, each in dated if first <= day <= last]):
            days = sorted(day for day, _ in dated)
            span = f"run from {days[0]} to {days[-1]}" if days else "have no dates"
            raise Stud8Error(f"the hero has no hand on those days: his hands {span}")
    if all(date_of(record.details) for record, _ in chosen):
        chosen.sort(key=lambda each: moment_of(each[0].details))
    seated = [(record, record.names.index(name)) for record, name in chosen]
    return seated, given - len(chosen), unclaimed


def _checked_names(hero: str | Iterable[str] | None) -> list[str]:
    names = [hero] if isinstance(hero, str) or not isinstance(hero, Iterable) else list(hero)
    if hero is not None and not all(isinstance(name, str) for name in names):
        raise TypeError(f"hero must be a player's name or names, not {brief(hero)}")
    return [name for name in names if name is not None]


def _each_once(hands: Iterable[Record | Hand]) -> tuple[list[Record], list[list[str]], int]:
    """The hands, the players who saved each of them, and the number of copies in all."""
    copies, records, heroes, given = Copies(), dict[int, Record](), dict[int, list[str]](), 0
    for record in map(as_record, hands):
        number, best = copies.add(record)
        records[number] = best or records[number]
        if record.hero not in (savers := heroes.setdefault(number, [])) and record.hero:
            savers.append(record.hero)
        given += 1
    return list(records.values()), list(heroes.values()), given


def _own(records: list[Record], heroes: list[list[str]]) -> list[tuple[Record, str]]:
    """A player has one name on a site. Where seats stand for names, he has one seat in a hand."""
    by_site: defaultdict[str | None, list[str]] = defaultdict(list)
    for record, savers in zip(records, heroes, strict=True):
        for name in savers:
            is_seat = name == label(record.names.index(name)) or person(record, name) == HERO
            by_site[record.details.get("venue")] += [name] * (len(savers) > 1 or not is_seat)
    for site, names in by_site.items():
        if len(set(names)) > 1:
            where = f" on {plain(site)}" if site else ""
            raise Stud8Error(
                f"these are the histories of different players{where}: "
                f"{_commonest(map(brief, names))}. Choose with --hero (hero= in Python), "
                "which may be repeated for one player's names"
            )
    if his := [(record, record.hero) for record in records if record.hero]:
        return his
    raise Stud8Error(f"these hands don't say whose they are, so name a hero: {_players(records)}")


def _named(
    records: list[Record], heroes: list[list[str]], names: list[str]
) -> list[tuple[Record, str]]:
    """If two of the names are at one table, the hero is the one who saved the hand."""
    chosen, unseen = [], set(names)
    for record, savers in zip(records, heroes, strict=True):
        seated = [name for name in record.names if name in names or person(record, name) in names]
        unseen.difference_update(seated, (person(record, name) for name in seated))
        match [name for name in seated if name in savers] or seated:
            case [name]:
                is_merged = name in savers and name != record.hero
                chosen.append((replace(record, hero=name) if is_merged else record, name))
            case [one, other, *_]:
                raise Stud8Error(
                    f"{brief(one)} and {brief(other)} are two people, who meet in hand "
                    f"{brief(record.id)}: review one hero at a time"
                )
    if unseen:
        missing = f"{brief(min(unseen))} is in none of these hands"
        raise Stud8Error(f"{missing}. The players are {_players(records)}")
    return chosen


def _players(records: list[Record]) -> str:
    return _commonest(brief(name) for record in records for name in record.names)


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
    rules, scale = record.hand.rules, record.scale
    is_level = [bet * scale for bet in bets] == [rules.small_bet, rules.big_bet]
    return is_level and currency in (None, record.currency)


def _day(name: str, day: datetime.date | None, default: datetime.date) -> datetime.date:
    if day is not None and not isinstance(day, datetime.date):
        raise TypeError(f"{name} must be a datetime.date, not {type(day).__name__}")
    return datetime.date.fromordinal((day or default).toordinal())
