"""Amounts. A hand with a currency counts in cents, and one in yen or with no currency in wholes."""

from decimal import Decimal

from stud8.errors import Stud8Error
from stud8.limits import MAX_PLAYERS, MAX_STACK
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


class _InHundredths(str):
    """A currency without cents, in a hand that has fractions of it all the same."""


def currency_named(text: str) -> str:
    """The ISO code for a code in any case, or for a symbol that tells one. Else the text itself."""
    return text if isinstance(text, _InHundredths) else _CODES.get(text.upper(), text)


def with_cents(currency: str | None) -> str:
    """The currency of a hand that is known to have fractions."""
    return _InHundredths(currency) if currency in _WITHOUT_CENTS else currency or UNNAMED


def scale_of(currency: str | None) -> int:
    """How many of the engine's chips make 1 in a file."""
    is_whole = currency in _WITHOUT_CENTS and not isinstance(currency, _InHundredths)
    return 1 if currency is None or is_whole else 100


def is_number(amount: object) -> bool:
    """Whether a value from a file is a number that is safe to compute with."""
    if isinstance(amount, Decimal):
        return amount.is_finite() and -30 < amount.adjusted() < 30
    return type(amount) is int


def in_chips(amount: object, scale: int) -> int:
    """A file's amount as the engine counts it."""
    if type(amount) is int:
        chips = scale * amount
    elif isinstance(amount, Decimal) and is_number(amount):
        numerator, denominator = amount.as_integer_ratio()
        chips, rest = divmod(scale * numerator, denominator)
        if rest:
            unit = "chips" if scale == 1 else "cents"
            raise Stud8Error(f"{amount:.12} is not a whole number of {unit}")
    else:
        chips = -1
    if not 0 <= chips <= _MOST:
        raise Stud8Error(f"an amount must be a number from 0 to {MAX_STACK:,}")
    return chips


def as_written(chips: int, scale: int) -> str:
    """The inverse of `in_chips`."""
    return str(chips) if scale == 1 else f"{chips // 100}.{chips % 100:02}"


def money_of(currency: str | None) -> Money:
    if not currency:
        return money_in(currency)
    money, scale = money_in(SYMBOLS.get(currency, f"{plain(currency)} ")), scale_of(currency)
    return lambda chips: money(chips * 100 // scale)
