"""Writes a file whole or not at all, and reads one without getting in its writer's way."""

import io
import os
import shutil
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from secrets import token_hex
from typing import Any, BinaryIO

from stud8.errors import Stud8Error

FATAL_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
_PAUSES = (0.05, 0.15, 0.8)  # seconds, for a virus scanner or an indexer to let go of a file


def open_to_read(path: str) -> BinaryIO:
    """A poker client may still have the file open, and may move it."""
    if sys.platform == "win32":
        from stud8.windows import open_shared

        return open(path, "rb", opener=open_shared)
    return open(path, "rb")


def check_writable(path: Path) -> None:
    """Finds out now, and not after hours, that a result has nowhere to go."""
    if path.exists() and not path.is_file():
        raise Stud8Error(f"{path} is not a regular file")
    folder = Path(os.path.realpath(path)).parent
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise Stud8Error(f"can't write {path}: {folder} is no folder that can be written to")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends well. Its errors name `path`.

    If `path` can't be replaced, as when it is open on Windows, the error says where the file is.
    """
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
        except BaseException:
            with suppress(OSError):
                draft.chmod(0o600)  # Windows deletes no file that is read-only
            with suppress(OSError):
                draft.unlink()
            raise
        with _naming(path):
            _put_in_place(draft, target)


def _put_in_place(draft: Path, target: Path) -> None:
    try:
        for pause in _PAUSES if sys.platform == "win32" else ():
            with suppress(PermissionError):
                draft.replace(target)
                return
            time.sleep(pause)
        draft.replace(target)
    except OSError as error:
        if not draft.exists():
            raise
        remedy = f"The output is kept as {_kept(draft, target)}. Another program may be using"
        raise OSError(error.errno, f"{str(error.strerror).rstrip('.')}. {remedy}") from None
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def _kept(draft: Path, target: Path) -> Path:
    """Gives a draft a name beside the target's, such as report-2.html, if it can."""
    names = (target.with_stem(f"{target.stem}-{number}") for number in count(2))
    with suppress(OSError):
        return draft.rename(next(name for name in names if not os.path.lexists(name)))
    return draft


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
    """SIGTERM, SIGHUP and Ctrl-Break unwind the block as Ctrl-C does, and then end the process.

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
