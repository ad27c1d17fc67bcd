"""The bot's side of the protocol: any bot answers another program's messages."""

import json
from collections.abc import Iterator
from typing import IO

from stud8.arguments import brief
from stud8.bots.remote import protocol
from stud8.errors import Stud8Error
from stud8.limits import MAX_MESSAGE_BYTES
from stud8.policy.calling import FAILURES, cause_of, choose, listens, tell_end
from stud8.policy.loading import Bot


def serve(bot: Bot, messages: IO[bytes], answers: IO[bytes], seed: int) -> None:
    """Answers each line with one line, until the input ends. A failure is an answer too."""
    for number, line in enumerate(_lines(messages)):
        try:
            answer = _answer(bot, protocol.read_message(line), seed, number)
        except Stud8Error as error:
            answer = _line(error=str(error))
        answers.write(answer)
        answers.flush()


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    """Those that aren't blank. One that is too long is cut, just past the limit."""
    while line := file.readline(MAX_MESSAGE_BYTES + 1):
        rest = line
        while len(rest) > MAX_MESSAGE_BYTES and not rest.endswith(b"\n"):
            rest = file.readline(MAX_MESSAGE_BYTES + 1)
        if len(line) > MAX_MESSAGE_BYTES or not line.isspace():
            yield line


def _answer(bot: Bot, message: protocol.Message, seed: int, number: int) -> bytes:
    kind = message.get("type")
    if kind == "hello":
        return _line(version=protocol.VERSION, hand_end=listens(bot))
    if kind not in ("act", "end"):
        raise Stud8Error(f'"type" must be "hello", "act" or "end", not {brief(kind)}')
    view = protocol.read_view(message)
    if view.actor != (view.seat if kind == "act" else None):
        state = "the hand is over" if view.is_over else f"it is the turn of seat {view.actor}"
        raise Stud8Error(f"after these actions, {state}")
    try:
        if kind == "end":
            tell_end(bot, view, seed, number)
            return _line()
        action = choose(bot, view, seed, number)
    except FAILURES as error:
        raise Stud8Error(f"the bot failed: {cause_of(error)}") from None
    return protocol.write_decision(action, view.cost(action))


def _line(**fields: object) -> bytes:
    return f"{json.dumps(fields, separators=(',', ':'))}\n".encode()
