"""Amounts. A hand with a currency counts in cents, and one without in chips."""

from decimal import Decimal

from stud8.engine.narration import Money, money_in, plain
from stud8.errors import Stud8Error
from stud8.limits import MAX_PLAYERS, MAX_STACK

SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹"}
CODES = {symbol: code for code, symbol in SYMBOLS.items()}
UNNAMED = ""  # the currency of amounts that have cents, in a file that names none

_CENT = Decimal("0.01")


def in_chips(amount: object, currency: str | None) -> int:
    """A file's amount as the engine counts it."""
    if type(amount) is not int and not (isinstance(amount, Decimal) and amount.is_finite()):
        raise Stud8Error("an amount must be a number")
    if not 0 <= amount <= MAX_PLAYERS * MAX_STACK:
        raise Stud8Error(f"an amount must be from 0 to {MAX_STACK:,}")
    if currency is None:
        if amount != int(amount):
            raise Stud8Error(f"{amount} is not a whole number of chips")
        return int(amount)
    if isinstance(amount, Decimal) and amount != amount.quantize(_CENT):
        raise Stud8Error(f"{amount} is not a whole number of cents")
    return int(amount * 100)


def as_written(chips: int, currency: str | None) -> str:
    """The inverse of `in_chips`."""
    return str(chips) if currency is None else f"{chips // 100}.{chips % 100:02}"


def money_of(currency: str | None) -> Money:
    if not currency:
        return money_in(currency)
    return money_in(SYMBOLS.get(currency, f"{plain(currency)} "))
