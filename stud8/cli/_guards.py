"""Keeps a command's output and its signals its own, while other people's bots run inside it."""

import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from threading import Event, Thread, current_thread, main_thread
from typing import NoReturn, TextIO

import click

_GRACE_SECONDS = 3.0
_SIGNALLED = 128  # plus the signal's number, as a shell reports it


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


class _Terminated(BaseException):
    """No `Exception`, which would be taken for a bot's failure."""


def _terminate(number: int, frame: object) -> NoReturn:
    raise _Terminated


@contextmanager
def stoppable(*, tidy: bool) -> Iterator[None]:
    """Ctrl-C ends the program even if a bot is stuck in native code, or catches the interrupt.

    With `tidy`, SIGTERM also unwinds the block, rather than ending the program on the spot.
    """
    if current_thread() is not main_thread():
        yield
        return
    heard, told = socket.socketpair()
    told.setblocking(False)
    left = Event()
    watcher = Thread(target=_force_exit, args=(heard, left), daemon=True)
    watcher.start()
    usual_fd = signal.set_wakeup_fd(told.fileno(), warn_on_full_buffer=False)
    catches = tidy and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
    try:
        if catches:
            signal.signal(signal.SIGTERM, _terminate)
        yield
    except _Terminated:
        raise click.exceptions.Exit(_SIGNALLED + signal.SIGTERM) from None
    finally:
        if catches:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.set_wakeup_fd(usual_fd)
        left.set()
        with heard, told:
            told.shutdown(socket.SHUT_WR)
            watcher.join()


def _force_exit(heard: socket.socket, left: Event) -> None:
    while numbers := heard.recv(1):
        if numbers[0] in (signal.SIGINT, signal.SIGTERM) and not left.wait(_GRACE_SECONDS):
            os.write(2, b"\nInterrupted, and a bot would not stop.\n")
            os._exit(_SIGNALLED + numbers[0])
