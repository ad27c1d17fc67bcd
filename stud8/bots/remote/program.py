"""The table's side of the protocol: a bot that is another program, named `exec:COMMAND`."""

import os
from collections.abc import Callable
from contextlib import suppress
from threading import Lock
from typing import Any, Self

from stud8.arguments import brief
from stud8.bots.remote import protocol
from stud8.bots.remote.child import Child, extra_line
from stud8.engine.view import View
from stud8.errors import BotError, Stud8Error
from stud8.limits import ANSWER_SECONDS
from stud8.rules.config import Action

_MOST_SECONDS = 10**6  # `poll` counts milliseconds in an int


class ProgramBot:
    """A program that fails is killed. A call after that, or after `close`, starts it again."""

    def __init__(self, name: str) -> None:
        self.name, self._command = name, name.removeprefix("exec:")
        if not self._command.strip():
            raise Stud8Error('exec: needs a command, as in "exec:node bot.js"')
        self._seconds, self._lock = _time_limit(), Lock()
        self._child: Child | None = None
        try:
            greeting = self._ask(protocol.HELLO)
        except BotError as error:
            raise self._failure(f"bot {name!r} failed to start: {error}") from None
        self._listens = bool(greeting.get("hand_end"))

    def __call__(self, view: View) -> Action | list[float]:
        if not (legal := view.legal_actions):
            raise Stud8Error(f"it is not the turn of seat {view.seat}")
        answer = self._ask(protocol.write_view(view))
        try:
            return protocol.read_decision(answer, legal)
        except Stud8Error as error:
            self._stop()
            raise self._failure(f"its answer is wrong: {error}") from None

    @property
    def on_hand_end(self) -> Callable[[View], object] | None:
        return self._tell_end if self._listens else None

    def _check_in_step(self) -> None:
        """A program that outlasts a run must not be an answer behind."""
        with self._lock:
            try:
                if self._child and self._child.owner == os.getpid():
                    self._child.check_in_step()
            except Stud8Error as error:
                self._stop()
                raise self._failure(f"bot {self.name!r} failed: {error}") from None

    def close(self) -> None:
        """Ends its input, gives it a moment to exit, and kills what is left.

        An answer that comes only now shows that an extra line took the place of an earlier one.
        """
        try:
            if self._child and self._child.owner == os.getpid():
                line = self._child.last_words().partition(b"\n")[0]
                if _is_answer(line):
                    raise self._failure(f"bot {self.name!r} failed: {extra_line(line)}")
        finally:
            self._stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure is None:
            self.close()
        self._stop()

    def __repr__(self) -> str:
        return f"<bot {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return ProgramBot, (self.name,)

    def _tell_end(self, view: View) -> None:
        self._ask(protocol.write_view(view))

    def _ask(self, message: bytes) -> protocol.Message:
        with self._lock:
            try:
                if self._child is None or self._child.owner != os.getpid():
                    self._child = self._started()
                    if message is not protocol.HELLO:
                        _answer(self._child, protocol.HELLO)
                return _answer(self._child, message)
            except BaseException as error:  # after Ctrl-C too, its answers would be out of step
                if self._child:
                    self._child.kill()
                self._stop()
                if isinstance(error, Stud8Error):
                    raise self._failure(str(error)) from None
                raise

    def _stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()

    def _started(self) -> Child:
        try:
            return Child(self._command, self._seconds)
        except (OSError, ValueError) as error:
            raise Stud8Error(f"the command can't be run: {error}") from None

    def _failure(self, message: str) -> BotError:
        error = BotError(message)
        error.bot = self.name
        return error


def _answer(child: Child, message: bytes) -> protocol.Message:
    line = child.exchange(message)
    try:
        answer = protocol.read_message(line)
    except Stud8Error as error:
        raise Stud8Error(f"its answer is wrong: {error}") from None
    if answer.get("error") is not None:
        raise Stud8Error(f"it reported an error: {str(answer['error'])[:500]!r}")
    if message is protocol.HELLO and "version" not in answer:
        raise Stud8Error(f'it must answer hello with its "version", not with {brief(answer)}')
    return answer


def _is_answer(line: bytes) -> bool:
    """A program may well say something else as it leaves."""
    with suppress(Stud8Error):
        message = protocol.read_message(line)
        return not message or "action" in message or "probabilities" in message
    return False


def _time_limit() -> float:
    text = os.environ.get("STUD8_BOT_TIMEOUT") or ANSWER_SECONDS
    with suppress(ValueError):
        if (seconds := float(text)) > 0:
            return min(seconds, _MOST_SECONDS)
    raise Stud8Error(f"STUD8_BOT_TIMEOUT must be a number of seconds above 0, not {brief(text)}")
