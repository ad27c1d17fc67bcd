"""Checks of the arguments that `train` and `exploit` share."""

import os
from typing import TypeAlias

from stud8.arguments import wrong_type
from stud8.errors import Stud8Error
from stud8.policy.strategy import Strategy, load

Start: TypeAlias = Strategy | str | os.PathLike[str] | None


def strategy_or_none(start: Start) -> Strategy | None:
    if start is None or isinstance(start, Strategy):
        return start
    if not isinstance(start, str | os.PathLike):
        raise wrong_type("start", "a Strategy, 'pro' or a path", start)
    if not isinstance(found := load(None if start == "pro" else start), Strategy):
        raise Stud8Error(f"{start} is a style, and learning can start only from a strategy")
    return found


def call_text(function: str, first: str, **options: object) -> str:
    """A call as one would type it, without the options that were left open."""
    given = (f"{name}={value!r}" for name, value in options.items() if value is not None)
    return f"stud8.strategy.{function}({', '.join([first, *given])})"
