"""Checks of the arguments that `train` and `exploit` share."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from stud8.errors import Stud8Error
from stud8.network import strategy_file
from stud8.policy.strategy import Strategy, load

Start: TypeAlias = Strategy | str | os.PathLike[str] | None
Progress: TypeAlias = Callable[[int, int], object] | None


def strategy_or_none(start: Start) -> Strategy | None:
    if start is None or isinstance(start, Strategy):
        return start
    if not isinstance(start, str | os.PathLike):
        raise TypeError(f"start must be a Strategy, 'pro' or a path, not {type(start).__name__}")
    return load(None if start == "pro" else start)


def writable(path: Path) -> Path:
    """Finds out now, and not after hours, that the result has nowhere to go."""
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            if file.read(len(strategy_file.MAGIC)) != strategy_file.MAGIC:
                raise Stud8Error(f"{path} exists, and only a strategy file is replaced")
    elif path.exists() and not path.is_file():
        raise Stud8Error(f"{path} is not a regular file")
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise Stud8Error(f"can't write {path}: {path.parent} is no folder that can be written to")
    return path


def reporter(progress: Progress) -> Callable[[int, int], object]:
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be callable, not {type(progress).__name__}")
    return progress or (lambda done, total: None)


def call_text(function: str, first: str, **options: object) -> str:
    """A call as one would type it, without the options that were left open."""
    given = (f"{name}={value!r}" for name, value in options.items() if value is not None)
    return f"stud8.strategy.{function}({', '.join([first, *given])})"
