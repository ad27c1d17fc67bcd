"""Checks of the arguments that many functions share."""

import operator
import os

from stud8.errors import Stud8Error
from stud8.limits import MAX_SEED, MAX_THREADS
from stud8.seeds import fresh_seed


def integer(name: str, value: object, least: int, most: int) -> int:
    """`value` as an int from `least` to `most`. NumPy's integers pass; a bool or a float fails."""
    if type(value).__name__ in ("bool", "bool_") or not hasattr(value, "__index__"):  # NumPy's too
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if not least <= number <= most:
        raise Stud8Error(f"{name} must be from {least:,} to {most:,}, not {brief(number)}")
    return number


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
