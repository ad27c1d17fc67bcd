"""The stakes, the switches between card rooms, and the players' actions."""

from dataclasses import asdict, dataclass
from enum import IntEnum
from numbers import Number
from typing import Any, Literal, TypeAlias, get_args

import stud8
from stud8.arguments import brief, flag, format_named, integer
from stud8.errors import Stud8Error
from stud8.limits import MAX_BET, MAX_CAP, MAX_STACK

FirstToShow: TypeAlias = Literal["last_aggressor", "best_board"]
ShortAllIn: TypeAlias = Literal["half_bet", "next_level"]

RULE_SETS = ("full-tilt", "open-pair")
_FORMAT = 2  # of pickled Rules. Format 1 has no rake


class Action(IntEnum):
    """What a player can do on his turn. The rules fix the amounts."""

    FOLD = 0
    CALL = 1
    """Check, call, or post the bring-in."""
    RAISE = 2
    """Complete, bet or raise."""
    RAISE_BIG = 3
    """Bet or raise the big bet on fourth street, when an open pair allows it."""

    def __repr__(self) -> str:
        return f"Action.{self.name}"

    def __str__(self) -> str:
        return self.name

    __format__ = format_named


@dataclass(frozen=True, slots=True)
class Rake:
    """What the house takes: a percentage of all the pots together, rounded down to a chip."""

    percent: float
    """From 0 to 100, with at most four decimal places."""
    cap: int | None = None
    """The most chips that it takes from one hand."""
    from_street: int = 3
    """A hand that ends before this street pays none."""

    def __post_init__(self) -> None:
        given: object = self.percent
        if isinstance(given, bool) or not isinstance(given, Number) or isinstance(given, complex):
            raise TypeError(f"percent must be a number, not {type(given).__name__}")
        if given != given or not 0 <= self.percent <= 100:
            raise Stud8Error(f"the rake's percent must be from 0 to 100, not {brief(given)}")
        percent = round(float(self.percent), 4)
        if abs(percent - float(self.percent)) > 1e-6:
            raise Stud8Error(f"the rake's percent has at most four decimal places, not {given}")
        object.__setattr__(self, "percent", int(percent) if percent.is_integer() else percent)
        object.__setattr__(self, "from_street", integer("from_street", self.from_street, 3, 7))
        if self.cap is not None:
            object.__setattr__(self, "cap", integer("the rake's cap", self.cap, 0, MAX_STACK))

    def __reduce__(self) -> tuple[Any, ...]:
        return stud8._restore, ("Rake", _FORMAT, asdict(self))


@dataclass(frozen=True, kw_only=True, slots=True)
class Rules:
    """The stakes, in chips, and the house rules. The defaults are Full Tilt's $2/$4 in cents."""

    ante: int = 40
    bring_in: int = 50
    small_bet: int = 200
    big_bet: int = 400
    cap: int = 4
    """Full wagers in a round: 4 is one bet and three raises, heads-up too."""
    open_pair_big_bet: bool = False
    """Whether an open pair on fourth street allows the big bet."""
    first_to_show: FirstToShow = "last_aggressor"
    short_all_in: ShortAllIn = "half_bet"
    open_fold: bool = False
    """Whether a player may fold when he could check."""
    rake: Rake | None = None

    def __post_init__(self) -> None:
        for name, least, most in (
            ("ante", 0, MAX_BET),
            ("bring_in", 1, MAX_BET),
            ("small_bet", 2, MAX_BET),
            ("big_bet", 2, MAX_BET),
            ("cap", 1, MAX_CAP),
        ):
            object.__setattr__(self, name, integer(name, getattr(self, name), least, most))
        if not self.bring_in < self.small_bet <= self.big_bet:
            raise Stud8Error(
                "impossible stakes: they need bring_in < small_bet <= big_bet, but these are "
                f"{self.bring_in:,}, {self.small_bet:,} and {self.big_bet:,}"
            )
        flag("open_pair_big_bet", self.open_pair_big_bet)
        flag("open_fold", self.open_fold)
        _one_of("first_to_show", self.first_to_show, get_args(FirstToShow))
        _one_of("short_all_in", self.short_all_in, get_args(ShortAllIn))
        if not isinstance(self.rake, Rake | None):
            raise TypeError(f"rake must be a Rake or None, not {type(self.rake).__name__}")

    @classmethod
    def named(cls, name: str, small_bet: int = 200, **overrides: Any) -> "Rules":
        """The rule set `"full-tilt"` or `"open-pair"`, scaled to a small bet."""
        _one_of("the rule set", name, RULE_SETS)
        small_bet = integer("small_bet", small_bet, 2, MAX_BET)
        fields: dict[str, Any] = {
            "ante": max(small_bet // 5, 1),
            "bring_in": max(small_bet // 4, 1),
            "small_bet": small_bet,
            "big_bet": 2 * small_bet,
        }
        if name == "open-pair":
            fields.update(
                bring_in=small_bet // 2, open_pair_big_bet=True, first_to_show="best_board"
            )
        return cls(**fields | overrides)

    def __reduce__(self) -> tuple[Any, ...]:
        return stud8._restore, ("Rules", _FORMAT, asdict(self) | {"rake": self.rake})


def restore_rake(version: int, fields: dict[str, Any]) -> Rake:
    return Rake(**_stored(version, fields))


def restore_rules(version: int, fields: dict[str, Any]) -> Rules:
    """Pickles of format 1 name this function, so it never moves."""
    return Rules(**_stored(version, fields))


def _stored(version: int, fields: dict[str, Any]) -> dict[str, Any]:
    if version not in (1, _FORMAT):
        raise Stud8Error(f"these rules were stored in an unknown format, {brief(version)}")
    return fields


def _one_of(name: str, value: object, choices: tuple[str, ...]) -> None:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    if value not in choices:
        raise Stud8Error(f"{name} must be {' or '.join(map(repr, choices))}, not {brief(value)}")
