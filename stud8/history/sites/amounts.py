"""Amounts as sites and their players' locales write them: $1,250.50, 0,50€, Rs. 2, 2'500, 1.5K."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from stud8.arguments import brief
from stud8.errors import Stud8Error
from stud8.history.money import (
    ISO_CODES,
    counting_in,
    currency_named,
    decimals_in,
    in_chips,
    scale_of,
)

_UNIT = r"(?:[a-z]{0,3}[$¢-¥฿₠-₿元円]|(?<![a-z])(?:[a-z]{3}|rs\.?|kr|zł|руб)(?![a-z]))"
_DIGITS = r"(?:\d{1,3}(?: \d{3})+(?:[.,]\d\d?)?(?!\d)|\d(?:[\d,.'’]{0,30}\d)?)(?:[km](?![a-z]))?"
AMOUNT = rf"(?:{_UNIT} ?)?{_DIGITS}(?: ?{_UNIT})?"

_PARTS = re.compile(rf"(?P<before>\D*)(?P<digits>{_DIGITS})(?P<after>\D*)", re.I)
# Money has two decimals at most, so three digits after a separator are thousands.
_NUMBER = re.compile(
    r"(?P<whole>\d+|[1-9]\d{0,2}(?P<mark>[,.'’ ])(?:\d{2,3}(?P=mark))*\d{3})"
    r"(?:[.,](?P<cents>\d\d?))?(?P<power>[km]?)",
    re.I | re.A,
)


@lru_cache(maxsize=1024)
def number_in(amount: str) -> Decimal:
    parts = _PARTS.fullmatch(amount)
    if not (number := parts and _NUMBER.fullmatch(parts["digits"])):
        raise Stud8Error(f"{brief(amount)} is not an amount")
    whole = number["whole"].replace(number["mark"] or " ", "")
    power = ("", "k", "m").index(number["power"].lower())
    return Decimal(f"{whole}.{number['cents'] or 0}e{3 * power}")


@lru_cache(maxsize=1024)
def chips_in(amount: str, scale: int) -> int:
    return in_chips(number_in(amount), scale)


def currency_in(amount: str, code: str = "") -> str | None:
    """A code says more than a symbol, as in $5 CAD. A word such as "for" is neither."""
    parts = _PARTS.fullmatch(amount)
    units = [parts[side].strip() for side in ("after", "before")] if parts else []
    named = [currency_named(unit) for unit in (code, *units) if unit]
    named = [each for each in named if not re.fullmatch("[A-Za-z][a-z]{2}", each)]
    return min(named, key=lambda currency: currency not in ISO_CODES, default=None)


def fit_for(currency: str | None, amounts: Iterable[str]) -> str | None:
    """The currency, with cents if one of the amounts needs them."""
    is_whole = scale_of(currency) == 1
    return counting_in(currency, decimals_in(map(number_in, amounts))) if is_whole else currency
