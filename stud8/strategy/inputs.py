"""Checks of the arguments that `train` and `exploit` share."""

import os
from collections.abc import Callable
from typing import TypeAlias

from stud8.policy.strategy import Strategy, load

Start: TypeAlias = Strategy | str | os.PathLike[str] | None
Progress: TypeAlias = Callable[[int, int], object] | None


def strategy_or_none(start: Start) -> Strategy | None:
    if start is None or isinstance(start, Strategy):
        return start
    if not isinstance(start, str | os.PathLike):
        raise TypeError(f"start must be a Strategy, 'pro' or a path, not {type(start).__name__}")
    return load(None if start == "pro" else start)


def reporter(progress: Progress) -> Callable[[int, int], object]:
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be callable, not {type(progress).__name__}")
    return progress or (lambda done, total: None)


def call_text(function: str, first: str, **options: object) -> str:
    """A call as one would type it, without the options that were left open."""
    given = (f"{name}={value!r}" for name, value in options.items() if value is not None)
    return f"stud8.strategy.{function}({', '.join([first, *given])})"
