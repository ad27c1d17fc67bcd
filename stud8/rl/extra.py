"""The libraries of the `rl` extra are imported only by the calls that need them."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing(library: str, caller: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{caller} needs {library} ({error}): install stud8 with its rl extra, "
            f"or run: pip install {library.lower()}",
            name=error.name,
        ) from error
