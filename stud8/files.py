"""Writes a file under another name, so that it appears whole or not at all."""

import os
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO

from stud8.errors import Stud8Error

_FATAL = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_drafts: dict[Path, int] = {}  # with the id of the writer's process, since a fork inherits this


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise Stud8Error(f"{path} is not a regular file")
    with _removed_at_last(target.with_name(f".stud8-{token_hex(8)}.tmp")) as draft:
        try:
            file = draft.open("xb")
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None
        with file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


@contextmanager
def _removed_at_last(draft: Path) -> Iterator[Path]:
    """Even if a signal ends the process. A program's own handler for one is left in charge."""
    may_handle = threading.current_thread() is threading.main_thread()
    taken = [
        number for number in _FATAL if may_handle and signal.getsignal(number) == signal.SIG_DFL
    ]
    _drafts[draft] = os.getpid()
    try:
        for number in taken:
            signal.signal(number, _remove_drafts_and_end)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()
        del _drafts[draft]
        for number in taken:
            if signal.getsignal(number) is _remove_drafts_and_end:
                signal.signal(number, signal.SIG_DFL)


def _remove_drafts_and_end(number: int, frame: object) -> None:
    for draft, process in list(_drafts.items()):
        if process == os.getpid():
            with suppress(OSError):
                draft.unlink()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
