"""Amounts. A hand with a currency counts in cents, and one in yen or with no currency in wholes.

A hand that has finer amounts counts in the power of ten that makes them whole.
"""

from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from stud8.errors import Stud8Error
from stud8.limits import MAX_DECIMALS, MAX_PLAYERS, MAX_STACK
from stud8.table.narration import Money, money_in, plain

SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹"}
UNNAMED = ""  # the currency of amounts that have cents, in a file that names none

# ISO 4217: the currencies that have no minor unit, and the rest.
_WHOLE = "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF"
_DIVISIBLE = """
    AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BMD BND BOB BRL BSD BTN BWP BYN BZD
    CAD CDF CHF CNY COP CRC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GTQ
    GYD HKD HNL HRK HTG HUF IDR ILS INR IQD IRR JMD JOD KES KGS KHR KPW KWD KYD KZT LAK LBP LKR LRD
    LSL LYD MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB
    PEN PGK PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL
    THB TJS TMT TND TOP TRY TTD TWD TZS UAH USD UYU UZS VES WST XCD XCG YER ZAR ZMW ZWG
"""
ISO_CODES = frozenset(f"{_WHOLE} {_DIVISIBLE}".split())
_WITHOUT_CENTS = frozenset([*_WHOLE.split(), "¥", "円", "₩"])
_CODES = {code: code for code in ISO_CODES} | {symbol: code for code, symbol in SYMBOLS.items()}
_CODES |= {"US$": "USD", "RS": "INR", "RS.": "INR"}

_MOST = MAX_PLAYERS * MAX_STACK  # that a hand can end with


class _Finer(str):
    """A currency, in a hand that counts in smaller parts of it than is usual."""

    scale: int


def currency_named(text: str) -> str:
    """The ISO code for a code in any case, or for a symbol that tells one. Else the text itself."""
    return text if isinstance(text, _Finer) else _CODES.get(text.upper(), text)


def counting_in(currency: str | None, decimals: int) -> str | None:
    """The currency of a hand whose amounts have so many decimals. Any at all make it cents."""
    if 10**decimals <= scale_of(currency):
        return currency
    finer = _Finer(currency or UNNAMED)
    finer.scale = 10 ** min(max(decimals, 2), MAX_DECIMALS)
    return finer


def decimals_in(amounts: Iterable[object]) -> int:
    """The most that any of the numbers needs."""
    return max(map(_decimals, {n for n in amounts if type(n) is Decimal}), default=0)


@lru_cache(maxsize=1024)  # a file's amounts are nearly all the same few
def _decimals(number: Decimal) -> int:
    return max(-int(number.normalize().as_tuple().exponent), 0) if is_number(number) else 0


def scale_of(currency: str | None) -> int:
    """How many of the engine's chips make 1 in a file."""
    if isinstance(currency, _Finer):
        return currency.scale
    return 1 if currency is None or currency in _WITHOUT_CENTS else 100


def is_number(amount: object) -> bool:
    """Whether a value from a file is a number that is safe to compute with."""
    if isinstance(amount, Decimal):
        return amount.is_finite() and -30 < amount.adjusted() < 30
    return type(amount) is int


def in_chips(amount: object, scale: int) -> int:
    """A file's amount as the engine counts it."""
    if type(amount) is Decimal:
        chips = _scaled(amount, scale)
    else:
        chips = scale * amount if type(amount) is int else -1
    if not 0 <= chips <= _MOST:
        raise Stud8Error(f"an amount must be a number from 0 to {MAX_STACK // scale:,}")
    return chips


@lru_cache(maxsize=1024)
def _scaled(amount: Decimal, scale: int) -> int:
    if not is_number(amount):
        return -1
    numerator, denominator = amount.as_integer_ratio()
    chips, rest = divmod(scale * numerator, denominator)
    if rest:
        unit = {1: "chips", 100: "cents"}.get(scale, as_written(1, scale))
        raise Stud8Error(f"{amount:.12} is not a whole number of {unit}")
    return chips


def as_written(chips: int, scale: int) -> str:
    """The inverse of `in_chips`."""
    whole, part = divmod(chips, scale)
    return str(whole) if scale == 1 else f"{whole}.{str(scale + part)[1:]}"


def money_of(currency: str | None) -> Money:
    """Chips have no symbol."""
    symbol = SYMBOLS.get(currency, f"{plain(currency)} ") if currency else ""
    return money_in(symbol, scale_of(currency))
