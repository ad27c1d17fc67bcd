"""Decides who may ask for what, before any route sees the request.

A token travels in the query. A cookie would also go to every other port of this machine.
"""

import ipaddress
import secrets
import time
from collections.abc import Collection
from dataclasses import dataclass, field

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from stud8.web import limits

STATIC = "/static/"
TABLE_SOCKET = "/table"
PAGES = {"/": "play.html", "/study": "study.html"}  # like STATIC, they hold nobody's data

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@dataclass(eq=False)
class Visitor:
    """Whoever holds one token, in however many tabs."""

    is_host: bool = False
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24), repr=False)
    sockets: int = 0
    _allowance: float = field(default_factory=lambda: limits.BURST)
    _asked_at: float = field(default_factory=time.monotonic)

    def may_ask(self) -> bool:
        """Counts one request or message against his rate."""
        now = time.monotonic()
        earned = self._allowance + (now - self._asked_at) * limits.RATE
        self._allowance, self._asked_at = min(earned, limits.BURST), now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True


class Visitors:
    def __init__(self) -> None:
        self.host = Visitor(is_host=True)
        self.guests: list[Visitor] = []

    def holding(self, token: str) -> Visitor | None:
        given = token.encode(errors="replace")
        everyone = self.host, *self.guests
        return next((x for x in everyone if secrets.compare_digest(x.token.encode(), given)), None)


class Guard:
    """Anyone may have the pages, a guest also the table's socket, and the host everything.

    A route finds who is asking in `scope["visitor"]`.
    """

    def __init__(self, app: ASGIApp, visitors: Visitors, names: Collection[str]) -> None:
        self._app, self._visitors, self._names = app, visitors, names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        is_socket, send = scope["type"] == "websocket", _with_headers(send)
        try:
            visitor = scope["visitor"] = self._admit(HTTPConnection(scope), is_socket)
        except HTTPException as refusal:
            if is_socket:
                return await send({"type": "websocket.close"})
            response = PlainTextResponse(refusal.detail, refusal.status_code)
            return await response(scope, receive, send)
        if not (visitor and is_socket):
            return await self._app(scope, receive, send)
        visitor.sockets += 1
        try:
            await self._app(scope, receive, send)
        finally:
            visitor.sockets -= 1

    def _admit(self, request: HTTPConnection, is_socket: bool) -> Visitor | None:
        headers, path = request.headers, request.scope["path"]
        host = headers.get("host", "")
        if not self._is_own(host):
            raise HTTPException(403, "This server doesn't go by that name.")
        if headers.get("origin") not in (None, f"http://{host}"):
            raise HTTPException(403, "This server answers only its own pages.")
        if not is_socket and (path in PAGES or path.startswith(STATIC)):
            return None
        visitor = self._visitors.holding(request.query_params.get("token", ""))
        if not visitor or not (visitor.is_host or path == TABLE_SOCKET):
            raise HTTPException(403, "Open the link that stud8 web printed, or an invitation.")
        if not visitor.may_ask() or (is_socket and visitor.sockets >= limits.MAX_SOCKETS):
            raise HTTPException(429, "Too many requests. Wait a moment.")
        if "transfer-encoding" in headers:
            raise HTTPException(411, "An upload must give its length.")
        if int(headers.get("content-length", 0)) > limits.MAX_UPLOAD:
            raise HTTPException(413, f"An upload has at most {limits.MAX_UPLOAD >> 20} MiB.")
        return visitor

    def _is_own(self, host: str) -> bool:
        """Another site can point its own name at this machine, but it can't pass for a number."""
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return name.lower() in self._names
        return True


def _with_headers(send: Send) -> Send:
    """A route's own header stands."""

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in _HEADERS.items():
                headers.setdefault(name, value)
        await send(message)

    return sending
