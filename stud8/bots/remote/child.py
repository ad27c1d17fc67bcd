"""Another program, which answers each line that it is sent, in time, and can't outlive this one."""

import os
import select
import shlex
import signal
import sys
import threading
import time
import weakref
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired

from stud8.arguments import brief
from stud8.errors import Stud8Error
from stud8.limits import MAX_MESSAGE_BYTES

_GRACE_SECONDS = 1.0  # in which to exit, once its input has ended
_HAS_POLL = hasattr(select, "poll")

if sys.platform == "win32":
    from stud8.windows import Job as _Family, has_waiting
else:

    class _Family:
        """A program and all that it starts, as a process group.

        Its leader waits for the end of a pipe from this process, which comes however this process
        ends, even by SIGKILL. Then it kills the group.
        """

        def __init__(self) -> None:
            guard = ["/bin/sh", "-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"]
            self._leader = Popen(guard, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0)

        def start(self, words: list[str]) -> Popen[bytes]:
            return Popen(words, bufsize=0, stdin=PIPE, stdout=PIPE, process_group=self._leader.pid)

        def kill(self) -> None:
            if self._leader.returncode is None:
                # macOS refuses, if all are dead already.
                with self._leader, suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._leader.pid, signal.SIGKILL)


class Child:
    """It is closed when it is dropped, at the latest. Its standard error is this process's."""

    def __init__(self, command: str, seconds: float) -> None:
        self.seconds, self.owner = seconds, os.getpid()
        self._longest: float | None = None  # seconds, of its answers after the first
        self._process, self._family = _start(command)
        self.close = weakref.finalize(self, _close, self._process, self._family, self.owner)
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        self._input, self._output = self._process.stdin.fileno(), self._process.stdout.fileno()
        if _HAS_POLL:
            os.set_blocking(self._input, False)
            self._writable, self._readable = select.poll(), select.poll()
            self._writable.register(self._input, select.POLLOUT)
            self._readable.register(self._output, select.POLLIN)

    def exchange(self, line: bytes) -> bytes:
        """Sends a line, and returns all that has come back once that includes a line."""
        if self._longest is not None:
            self._refuse_output(0)
        start = time.monotonic()
        answer = self._within(self.seconds, line)
        taken = time.monotonic() - start
        self._longest = 0.0 if self._longest is None else max(self._longest, taken)
        return answer

    def check_in_step(self) -> None:
        """If an extra line was taken for an answer, the last true answer is still on its way."""
        self._refuse_output(2 * (self._longest or 0))

    def _refuse_output(self, seconds: float) -> None:
        if sys.platform == "win32":
            if seconds:
                time.sleep(seconds)
            is_speaking = has_waiting(self._output)
        else:
            is_speaking = _HAS_POLL and self._readable.poll(1000 * seconds)
        if is_speaking and (unasked := os.read(self._output, 4096).strip()):
            raise extra_line(unasked)

    def last_words(self) -> bytes:
        """Ends its input, and returns the next line if there is one. It may be a late answer."""
        assert self._process.stdin is not None
        self._process.stdin.close()
        try:
            return self._within(_GRACE_SECONDS + (self._longest or 0), b"")
        except Stud8Error:  # it has exited, or has had its time
            self.kill()
            return b""

    def kill(self) -> None:
        if self.close.alive:
            _kill(self._process, self._family)

    def _within(self, seconds: float, line: bytes) -> bytes:
        deadline = time.monotonic() + seconds
        if _HAS_POLL:
            self._send(line, deadline)
            return self._receive(deadline)
        alarm = threading.Timer(seconds, self.kill)  # Windows can't wait on a pipe
        alarm.start()
        try:
            self._send(line, deadline)
            return self._receive(deadline)
        finally:
            alarm.cancel()

    def _send(self, line: bytes, deadline: float) -> None:
        while line:
            try:
                line = line[os.write(self._input, line) :]
            except BlockingIOError:
                if not self._writable.poll(_milliseconds_until(deadline)):
                    raise Stud8Error("it doesn't read its messages") from None
            except OSError:
                return  # it has gone, and its output will tell how

    def _receive(self, deadline: float) -> bytes:
        answer = b""
        while b"\n" not in answer and len(answer) <= MAX_MESSAGE_BYTES:
            if _HAS_POLL and not self._readable.poll(_milliseconds_until(deadline)):
                raise self._silence()
            if not (more := os.read(self._output, 4096)):
                raise self._departure() if time.monotonic() < deadline else self._silence()
            if not (answer := (answer + more).lstrip()) and time.monotonic() > deadline:
                raise self._silence()
        return answer

    def _silence(self) -> Stud8Error:
        return Stud8Error(
            f"it gave no answer in {self.seconds:g} s (it must end each line and flush it; "
            "STUD8_BOT_TIMEOUT sets the seconds)"
        )

    def _departure(self) -> Stud8Error:
        try:
            status = self._process.wait(_GRACE_SECONDS)
        except TimeoutExpired:
            return Stud8Error("it closed its output")
        if status < 0:
            return Stud8Error(f"it was ended by signal {-status} ({signal.strsignal(-status)})")
        return Stud8Error(f"it exited with status {status}")


def extra_line(line: bytes) -> Stud8Error:
    return Stud8Error(
        f"it wrote more lines than it was sent, and {brief(line.decode(errors='replace').strip())} "
        "was left over (print anything but answers to standard error)"
    )


def _milliseconds_until(deadline: float) -> float:
    return max(deadline - time.monotonic(), 0) * 1000


def _words(command: str) -> list[str]:
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""  # a backslash is part of a path
    return [*words]


def _start(command: str) -> tuple[Popen[bytes], _Family]:
    words, family = _words(command), _Family()
    try:
        return family.start(words), family
    except BaseException:
        family.kill()
        raise


def _kill(process: Popen[bytes], family: _Family) -> None:
    family.kill()
    process.kill()  # it may have left its process group


def _close(process: Popen[bytes], family: _Family, owner: int) -> None:
    if os.getpid() != owner:
        return  # a fork, whose parent still needs the program
    with process:
        try:
            assert process.stdin is not None
            process.stdin.close()
            with suppress(TimeoutExpired):
                process.wait(_GRACE_SECONDS)
        finally:
            _kill(process, family)
