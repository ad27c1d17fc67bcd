"""Keeps a command's output and its signals in order, whatever reads it and whoever's bots run."""

import codecs
import errno
import io
import os
import signal
import socket
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from threading import Event, Thread, current_thread, main_thread
from typing import TextIO

import click

from stud8.files import FATAL_SIGNALS

_GRACE_SECONDS = 3.0
SIGNALLED = 128  # plus the signal's number, as a shell reports it
PIPE_CLOSED = 141  # what a shell reports for SIGPIPE
_STAND_INS = str.maketrans(dict(zip("♣♦♥♠·░▒█", "cdhs..=#", strict=True)) | {"±": "+/-"})


def write_any_text() -> None:
    """What standard output can't encode gets a plain stand-in, or else an escape."""

    def stand_in(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        plain = error.object[error.start : error.end].translate(_STAND_INS)
        return plain.encode("ascii", "backslashreplace").decode(), error.end

    codecs.register_error("stud8", stand_in)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="stud8")


@contextmanager
def leaving_if_unread() -> Iterator[None]:
    """Exits in silence when the reader goes. click would exit with 1, which is a failed check."""
    is_windows_pipe = False  # writing to one that is closed is an "invalid argument"
    with suppress(AttributeError, OSError):  # there may be no standard output, or it is no file
        is_windows_pipe = os.name == "nt" and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    try:
        yield
    except OSError as error:
        is_invalid = error.errno == errno.EINVAL and not error.filename
        if not (isinstance(error, BrokenPipeError) or (is_windows_pipe and is_invalid)):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise click.exceptions.Exit(PIPE_CLOSED) from None


@contextmanager
def private_stdout() -> Iterator[TextIO]:
    """Standard output, for the caller alone. Whatever else prints goes to standard error.

    That covers C and child processes, and lasts until the program ends, since a bot's buffers,
    threads and exit handlers may still print after the run.
    """
    stdout = sys.stdout
    with redirect_stdout(sys.stderr):
        if stdout is not sys.__stdout__ or stdout is None or sys.stderr is None:
            yield stdout
            return
        stdout.flush()
        with open(os.dup(stdout.fileno()), "w", encoding=stdout.encoding) as private:
            os.dup2(sys.stderr.fileno(), stdout.fileno())
            yield private


@contextmanager
def stoppable() -> Iterator[None]:
    """A signal ends the program even if a bot is stuck in native code, or catches the interrupt."""
    if current_thread() is not main_thread():
        yield
        return
    heard, told = socket.socketpair()
    told.setblocking(False)
    left = Event()
    watcher = Thread(target=_force_exit, args=(heard, left), daemon=True)
    watcher.start()
    usual_fd = signal.set_wakeup_fd(told.fileno(), warn_on_full_buffer=False)
    try:
        yield
    finally:
        signal.set_wakeup_fd(usual_fd)
        left.set()
        with heard, told:
            told.shutdown(socket.SHUT_WR)
            watcher.join()


def _force_exit(heard: socket.socket, left: Event) -> None:
    while numbers := heard.recv(1):
        if numbers[0] in (signal.SIGINT, *FATAL_SIGNALS) and not left.wait(_GRACE_SECONDS):
            os.write(2, b"\nInterrupted, and a bot would not stop.\n")
            os._exit(SIGNALLED + numbers[0])
