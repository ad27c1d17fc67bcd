"""Writes a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO

from stud8.errors import Stud8Error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` if the block ends without an error."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise Stud8Error(f"{path} is not a regular file")
    draft = target.with_name(f".stud8-{token_hex(8)}.tmp")
    try:
        file = draft.open("xb")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        with file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
