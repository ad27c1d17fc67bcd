"""Writes a file under another name, so that it appears whole or not at all."""

import io
import os
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import Any, BinaryIO

from stud8.errors import Stud8Error

FATAL_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def check_writable(path: Path) -> None:
    """Finds out now, and not after hours, that a result has nowhere to go."""
    if path.exists() and not path.is_file():
        raise Stud8Error(f"{path} is not a regular file")
    folder = Path(os.path.realpath(path)).parent
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise Stud8Error(f"can't write {path}: {folder} is no folder that can be written to")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends well. Its errors name `path`."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise Stud8Error(f"{path} is not a regular file")
    draft = target.with_name(f".stud8-{token_hex(8)}.tmp")

    class Draft(io.FileIO):
        def write(self, data: Any) -> int:
            with _naming(path):
                return super().write(data)

    with interrupted_by_signals():
        try:
            with _naming(path):
                file = io.BufferedWriter(Draft(draft, "x"))
            with file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                with _naming(path):
                    file.flush()
                    os.fsync(file.fileno())
            with _naming(path):
                draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


class Terminated(KeyboardInterrupt):
    """Its argument is the number of the signal."""


@contextmanager
def interrupted_by_signals() -> Iterator[None]:
    """SIGTERM and SIGHUP unwind the block as Ctrl-C does, and only then end the process.

    A program's own handler for one is left in charge.
    """
    is_main, process = threading.current_thread() is threading.main_thread(), os.getpid()
    taken = [each for each in FATAL_SIGNALS if is_main and signal.getsignal(each) == signal.SIG_DFL]
    heard = threading.Event()

    def end(number: int) -> None:
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    def interrupt(number: int, frame: object) -> None:
        if os.getpid() != process:  # a fork has nothing of its own to tidy
            end(number)
        if not heard.is_set():  # `timeout` and shells send theirs twice
            heard.set()
            raise Terminated(number)

    try:
        for number in taken:
            signal.signal(number, interrupt)
        yield
    except Terminated as stop:
        if stop.args[0] in taken:
            end(stop.args[0])
        raise
    finally:
        for number in taken:
            if signal.getsignal(number) is interrupt:
                signal.signal(number, signal.SIG_DFL)
