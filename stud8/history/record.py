"""A hand together with what a history adds to it: names, an id and a currency."""

import datetime
import re
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, fields
from functools import partial
from typing import Any, Literal, TypeAlias

from stud8.arguments import brief, integer
from stud8.engine.hand import Hand
from stud8.engine.inputs import by_seat
from stud8.engine.internal import as_hand, rewound
from stud8.engine.results import Pot
from stud8.errors import Stud8Error
from stud8.history.money import UNNAMED, currency_named, money_of, scale_of
from stud8.history.toml import statement
from stud8.limits import MAX_NAME_TEXT, MAX_PLAYERS
from stud8.rules.config import Action
from stud8.table.narration import narrate, plain

# The fields of PHH that describe where and when a hand was played, with their types.
DETAILS: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("author", "event", "url", "venue", "address", "city", "region"), (str,)),
    **dict.fromkeys(("postal_code", "country", "time_zone", "time_zone_abbreviation"), (str,)),
    **dict.fromkeys(("year", "month", "day", "level", "seat_count"), (int,)),
    "time": (datetime.time,),
    "table": (str, int),
    "seats": (list,),
}
PLAY_MONEY = "_play_money"  # the extra field that marks it

MoneyKind: TypeAlias = Literal["real money", "play money", "tournament chips", "chips"]

_PRACTICE_ID = re.compile(r"[0-9a-f]{12}-\d+")  # of a hand that `stud8 play` dealt


class FileName(str):
    """The id of a hand that has none of its own. A copy of the file may have another."""


@dataclass(frozen=True, slots=True, init=False, repr=False, eq=False)
class Record:
    """One hand of a history. It keeps its own copy of `hand`, which need not be over."""

    hand: Hand
    names: tuple[str, ...]
    """A name for each seat, no two alike. An unknown player is p1, p2 and so on."""
    id: str | None
    currency: str | None
    """An ISO 4217 code such as "USD", which makes amounts cents, or whole yen. None for chips."""
    details: Mapping[str, Any]
    """Where and when, under the names of PHH: venue, event, table, seats, year, time and so on."""
    unordered: tuple[int, ...]
    """The seats whose down cards are known, but not which of them came on seventh street."""
    hero: str | None
    """The name of the player whose history this is: the one whom it deals down cards to."""
    extras: Mapping[str, Any]
    """The other fields that the hand had in PHH. They mean nothing here, and are saved again."""

    def __init__(
        self,
        hand: Hand,
        *,
        names: Iterable[str] | None = None,
        id: str | int | None = None,
        currency: str | None = None,
        details: Mapping[str, Any] | None = None,
        unordered: Iterable[int] = (),
        hero: str | None = None,
        extras: Mapping[str, Any] | None = None,
    ) -> None:
        if not isinstance(hand, Hand):
            raise TypeError(f"hand must be a Hand, not {type(hand).__name__}")
        if not hand.players:
            raise Stud8Error("no hand was dealt")
        if id is not None and not isinstance(id, str):
            id = str(integer("id", id, 0, 2**64))
        if currency is not None:
            currency = currency_named(_checked_text("currency", currency))
        seats = {integer("an unordered seat", seat, 0, hand.players - 1) for seat in unordered}
        names = _checked_names(names, hand.players)
        if hero is not None and _checked_text("hero", hero) not in names:
            raise Stud8Error(f"the hero, {brief(hero)}, is not one of the players")
        for name, value in (
            ("hand", hand.copy()),
            ("names", names),
            ("id", id and _checked_text("id", id)),
            ("currency", currency),
            ("details", _checked_details(details or {}, hand.players)),
            ("unordered", tuple(sorted(seats))),
            ("hero", hero),
            ("extras", {} if extras is None else _checked_extras(extras)),
        ):
            object.__setattr__(self, name, value)

    @property
    def scale(self) -> int:
        """How many of the hand's chips make 1 of its currency: 100 for cents."""
        return scale_of(self.currency)

    @property
    def money(self) -> MoneyKind:
        """What was played for. Amounts of different kinds are not to be added."""
        if self.extras.get(PLAY_MONEY) is True or _PRACTICE_ID.fullmatch(self.id or ""):
            return "play money"
        if not self.currency and "event" in self.details:
            return "tournament chips"
        is_cash = self.currency or (self.currency == UNNAMED and "venue" in self.details)
        return "real money" if is_cash else "chips"

    @property
    def pot(self) -> int:
        """Before rake, and without a bet that went back uncalled."""
        return self.hand.pot

    @property
    def rake(self) -> int:
        """What the house took from all the pots."""
        return sum(pot.rake for pot in settled_pots(self.hand))

    @property
    def won(self) -> dict[str, int]:
        """The chips that each winner collected, by name. Empty if the hand has no known end."""
        won: dict[str, int] = {}
        for pot in settled_pots(self.hand):
            for seat, chips in (*pot.high.items(), *pot.low.items()):
                won[self.names[seat]] = won.get(self.names[seat], 0) + chips
        return won

    def steps(self) -> Iterator[tuple[Hand, Action]]:
        """Each decision: an independent `Hand` as it stood then, and the action that was taken."""
        hand = rewound(as_hand(self.hand))
        for action in self.hand.actions:
            yield hand.copy(), action
            hand.act(action)

    def __reduce__(self) -> tuple[Any, ...]:
        """Through the public constructor, so that a pickle outlives any change of layout."""
        options = {field.name: getattr(self, field.name) for field in fields(self)[1:]}
        return partial(Record, **options), (self.hand,)

    def __repr__(self) -> str:
        name = "" if self.id is None else f" {self.id!r}"
        pot = money_of(self.currency)(self.pot)
        return f"<Record{name} of {len(self.names)} players: pot {pot}>"

    def __str__(self) -> str:
        return "\n".join(self._story())

    def _story(self) -> Iterator[str]:
        money, rules = money_of(self.currency), self.hand.rules
        title = "Hand" if self.id is None else f"Hand {plain(self.id)}"
        yield f"{title}: {money(rules.small_bet)}/{money(rules.big_bet)}, ante {money(rules.ante)}"
        for seat in self.unordered:
            yield f"  The order of the down cards of {plain(self.names[seat])} is not known"
        yield from narrate(self.hand, self.names, money)
        if not settled_pots(self.hand):
            yield "The history stops here"


def as_record(item: Record | Hand) -> Record:
    if not isinstance(item, Record | Hand):
        raise TypeError(f"a hand must be a Hand or a Record, not {type(item).__name__}")
    return item if isinstance(item, Record) else Record(item)


def label(seat: int) -> str:
    """What PHH calls a player, and so the name of one who is unknown."""
    return f"p{seat + 1}"


def settled_pots(hand: Hand) -> tuple[Pot, ...]:
    """The pots, or none if the hand isn't over or ends between unknown cards."""
    try:
        return hand.pots
    except Stud8Error:
        return ()


def mucked_seats(hand: Hand) -> list[int]:
    """Who gave up at the showdown. Unknown cards that beat others' unknown cards were held."""
    pots = settled_pots(hand)
    held = {seat for pot in pots if len(pot.seats) > 1 for seat in pot.high}
    return [h.seat for h in hand.showdown if pots and not h.shown and h.seat not in held]


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with a number after each that would repeat an earlier one."""
    result: list[str] = []
    for name in names:
        numbered, number = name, 1
        while numbered in result:
            numbered = f"{name} ({(number := number + 1)})"
        result.append(numbered)
    return result


def _checked_names(given: Iterable[str] | None, seats: int) -> tuple[str, ...]:
    if given is None:
        return tuple(map(label, range(seats)))
    texts = (_checked_text("a player's name", name) for name in by_seat("names", given))
    names = tuple(name or label(seat) for seat, name in enumerate(texts))
    if len(names) != seats:
        raise Stud8Error(f"the hand has {seats} seats, but there are {len(names)} names")
    if len(set(names)) < seats:
        raise Stud8Error(f"two players are named {brief(max(names, key=names.count))}")
    return names


def _checked_text(name: str, text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a string, not {type(text).__name__}")
    if len(text) > MAX_NAME_TEXT:
        raise Stud8Error(f"{name} has at most {MAX_NAME_TEXT:,} characters")
    if not text.isascii() and any("\ud800" <= letter <= "\udfff" for letter in text):
        raise Stud8Error(f"{name} is not valid Unicode: {brief(text)}")
    return text


def is_detail(name: str, value: Any) -> bool:
    """Whether PHH has such a field, and the value is one that it can hold."""
    if type(value) not in DETAILS.get(name, ()):
        return False
    if isinstance(value, list):
        return len(value) <= MAX_PLAYERS and all(is_detail("seat_count", seat) for seat in value)
    if isinstance(value, datetime.time):
        return value.tzinfo is None
    return len(value) <= MAX_NAME_TEXT if isinstance(value, str) else 0 <= value < 2**63


def _checked_details(details: Mapping[str, Any], players: int) -> dict[str, Any]:
    if not isinstance(details, Mapping):
        raise TypeError(f"details must be a mapping, not {type(details).__name__}")
    for name, value in details.items():
        if not is_detail(name, value):
            raise Stud8Error(f"PHH has no detail {brief(name)} that can be {brief(value)}")
        if isinstance(value, str):
            _checked_text(name, value)
        elif name == "seats" and len(value) != players:
            raise Stud8Error(f"seats needs a number for each of {players} players, not {value}")
    return {name: value[:] if type(value) is list else value for name, value in details.items()}


def _checked_extras(extras: Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(extras, Mapping):
        raise TypeError(f"extras must be a mapping, not {type(extras).__name__}")
    for name, value in extras.items():
        try:
            statement(_checked_text("a field's name", name), value).encode()
        except ValueError as error:
            raise Stud8Error(f"the field {brief(name)} can't be saved: {error}") from None
    return {name: deepcopy(value) for name, value in extras.items()}
