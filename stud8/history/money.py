"""Amounts. A hand with a currency counts in cents, and one without in chips."""

from decimal import Decimal

from stud8.errors import Stud8Error
from stud8.limits import MAX_PLAYERS, MAX_STACK
from stud8.table.narration import Money, money_in, plain

SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹"}
CODES = {symbol: code for code, symbol in SYMBOLS.items()}
UNNAMED = ""  # the currency of amounts that have cents, in a file that names none

_MOST = MAX_PLAYERS * MAX_STACK  # that a hand can end with


def in_chips(amount: object, currency: str | None) -> int:
    """A file's amount as the engine counts it."""
    if type(amount) is int:
        chips = amount if currency is None else 100 * amount
    elif type(amount) is Decimal and amount.is_finite() and -30 < amount.adjusted() < 30:
        numerator, denominator = amount.as_integer_ratio()
        chips, rest = divmod(numerator if currency is None else 100 * numerator, denominator)
        if rest:
            unit = "chips" if currency is None else "cents"
            raise Stud8Error(f"{amount:.12} is not a whole number of {unit}")
    else:
        chips = -1
    if not 0 <= chips <= _MOST:
        raise Stud8Error(f"an amount must be a number from 0 to {MAX_STACK:,}")
    return chips


def as_written(chips: int, currency: str | None) -> str:
    """The inverse of `in_chips`."""
    return str(chips) if currency is None else f"{chips // 100}.{chips % 100:02}"


def money_of(currency: str | None) -> Money:
    if not currency:
        return money_in(currency)
    return money_in(SYMBOLS.get(currency, f"{plain(currency)} "))
