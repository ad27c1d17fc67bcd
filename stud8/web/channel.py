"""A socket that carries JSON objects, each with a `type`, within the limits."""

import json
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from stud8.errors import Stud8Error
from stud8.web.guard import Visitor

T = TypeVar("T")


class Message(dict[str, Any]):
    def take(self, key: str, kind: type[T]) -> T:
        """A field that must be of just this type, so that `true` is no number."""
        if type(value := self.get(key)) is not kind:
            raise Stud8Error(f"this message needs {key!r}, of type {kind.__name__}")
        return value


class Channel:
    """`async for` gives each `Message` until the browser goes, or is cut off for a bad one."""

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self.visitor: Visitor = socket.scope["visitor"]

    @classmethod
    async def accept(cls, socket: WebSocket) -> "Channel":
        await socket.accept()
        return cls(socket)

    async def __aiter__(self) -> AsyncIterator[Message]:
        while (event := await self._socket.receive())["type"] == "websocket.receive":
            if not self.visitor.may_ask():
                await self.close("Too many messages.")
                return
            if (message := _read(event.get("text") or "")) is None:
                await self.close("A message is a JSON object with a type.")
                return
            yield message

    async def send(self, message: Mapping[str, object]) -> None:
        """To a browser that has gone, it sends nothing."""
        text = json.dumps(message, separators=(",", ":"), allow_nan=False)
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._socket.send_text(text)

    async def close(self, reason: str) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._socket.close(WS_1008_POLICY_VIOLATION, reason)


def _read(text: str) -> Message | None:
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return Message(found) if isinstance(found, dict) and type(found.get("type")) is str else None
