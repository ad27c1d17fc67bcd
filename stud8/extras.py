"""Optional libraries are imported only by the calls that need them."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from stud8.errors import Stud8Error


class _Unavailable(Stud8Error, ModuleNotFoundError):
    """A command reports it as bad usage, and a program can catch it as any failed import."""


@contextmanager
def needing(library: str, caller: str, advice: str) -> Iterator[None]:
    """Goes round the imports. The advice is for a library that is missing, and not for one that is
    there and broken, as by a NumPy that it wasn't built for."""
    try:
        yield
    except Exception as error:
        cause = f"which is installed but fails to import: {type(error).__name__}: {error}"
        cause = cause if find_spec(library) else f"so {advice}"
        raise _Unavailable(f"{caller} needs {library}, {cause}") from error
