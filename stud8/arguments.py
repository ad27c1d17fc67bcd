"""Checks of the arguments that many functions share."""

import operator
import os
import sys
from collections.abc import Callable
from numbers import Rational, Real

from stud8.errors import Stud8Error
from stud8.limits import MAX_SEED, MAX_THREADS
from stud8.seeds import fresh_seed

_GREATEST = sys.float_info.max

Progress = Callable[[int, int], object]
"""Is called now and then with (done, total)."""


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def integer(name: str, value: object, least: int, most: int) -> int:
    """`value` as an int from `least` to `most`. NumPy's integers pass; a bool or a float fails."""
    if type(value) is int and least <= value <= most:
        return value
    if type(value).__name__ in ("bool", "bool_") or not hasattr(value, "__index__"):  # NumPy's too
        raise wrong_type(name, "an integer", value)
    number = operator.index(value)
    if not least <= number <= most:
        raise Stud8Error(f"{name} must be from {least:,} to {most:,}, not {brief(number)}")
    return number


def real(name: str, value: float, least: float, most: float = _GREATEST) -> float:
    """`value` as a float from `least` to `most`. Any real number passes, but for a bool or NaN."""
    if isinstance(value, bool) or not isinstance(value, float | Real):
        raise wrong_type(name, "a number", value)
    # An int may be too great for a float, and a bound too great for one of NumPy's.
    if not least <= (value if isinstance(value, Rational) else float(value)) <= most:
        low, high = (f"{bound:,f}".rstrip("0").rstrip(".") for bound in (least, most))
        bounds = f"from {low} to {high}" if most < _GREATEST else f"finite and at least {low}"
        raise Stud8Error(f"{name} must be {bounds}, not {brief(value)}")
    return float(value)


def reporter(progress: Progress | None) -> Progress:
    """A function to call, whether or not one was given."""
    if progress is None:
        return _ignore
    if not callable(progress):
        raise wrong_type("progress", "callable", progress)
    return progress


def _ignore(done: int, total: int) -> None:
    pass


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise TypeError(f"{name} must be True or False, not {brief(value)}")
    return value


def seed_or_entropy(seed: int | None) -> int:
    if seed is None:
        return fresh_seed()
    return integer("seed", seed, 0, MAX_SEED)


def thread_count(threads: int | None) -> int:
    """The threads asked for, or one for each core that this process may use."""
    if threads is not None:
        return integer("threads", threads, 1, MAX_THREADS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def brief(value: object) -> str:
    """A value's repr, cut to fit in a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a number of {value.bit_length():,} bits"
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def format_named(number: int, /, format_spec: str) -> str:
    """`__format__` for an integer that prints as a name. A type such as `d` gets the number."""
    is_numeric = format_spec.endswith(tuple("bdnoxX"))
    return format(int(number) if is_numeric else str(number), format_spec)
