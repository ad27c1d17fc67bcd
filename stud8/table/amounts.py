"""Money as people type it."""

import re
from decimal import Decimal

from stud8.arguments import brief
from stud8.errors import Stud8Error

_AMOUNT = re.compile(
    r"[$€£]?\s*((?:\d{1,3}(?:,\d{3})+|\d{1,20}|(?=\.))(?:\.\d\d?|\.\d{3}(?=[km]))?)"
    r" ?([km]?)\s*[$€£]?",
    re.I | re.A,
)
_PERCENT = re.compile(r"(\d{1,9}(?:\.\d*)?|\.\d+)\s*%?", re.A)
_CENTS = {"": 100, "k": 100_000, "m": 100_000_000}


def read_amount(text: str) -> int:
    """Such as 2, 0.50, $1,000 or 250k, in cents."""
    if (match := _AMOUNT.fullmatch(" ".join(text.split()))) and match[1]:
        return int(Decimal(match[1].replace(",", "")) * _CENTS[match[2].lower()])
    raise Stud8Error(f"{brief(text)} is not an amount in whole cents, such as 2 or 0.50")


def read_stakes(text: str) -> tuple[int, int]:
    small, _, big = text.partition("/")
    if not small.strip() or not big.strip():
        hint = "the small and the big bet, such as 2/4 (a shell takes $2 for a variable)"
        raise Stud8Error(f"{brief(text)} is not {hint}")
    return read_amount(small), read_amount(big)


def read_percent(text: str) -> float:
    if match := _PERCENT.fullmatch(text.strip()):
        return float(match[1])
    raise Stud8Error(f"{brief(text)} is not a percentage, such as 5 or 4.5%")
