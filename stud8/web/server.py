"""Puts the site together, and serves it."""

import asyncio
import ipaddress
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import PurePath

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from uvicorn.protocols.http.h11_impl import H11Protocol

from stud8.errors import Stud8Error
from stud8.web import limits, study
from stud8.web.guard import PAGES, STATIC, TABLE_SOCKET, Guard, Visitors
from stud8.web.house import House
from stud8.web.table import TableSocket

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8778

_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_FILES = {
    file.name: file
    for package in ("stud8.review", "stud8.web")
    for file in (files(package) / "templates").iterdir()
}


class _Connection(H11Protocol):
    """Uvicorn's own limit holds only for those that go on to ask for a page."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > limits.MAX_CONNECTIONS:
            transport.close()


class Server(uvicorn.Server):
    """It listens from the start, so a browser can be sent to `link` before `serve_forever`."""

    def __init__(self, house: House, host: str = LOOPBACK, port: int | None = None) -> None:
        self.visitors = Visitors()
        self._listener = _listen(host, port)
        # Without it, the second of two quick messages would wait 40 ms.
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        address, self.port = self._listener.getsockname()[:2]
        is_everywhere = ipaddress.ip_address(address).is_unspecified
        self.origin = _origin("localhost" if is_everywhere else host, self.port)
        self.link = f"{self.origin}/?token={self.visitors.host.token}"
        self._tickets: set[str] = set()
        public = _origin(socket.gethostname(), self.port) if is_everywhere else self.origin
        is_private = ipaddress.ip_address(address).is_loopback
        self.table = TableSocket(house, self.visitors, None if is_private else public)

        @asynccontextmanager
        async def lifespan(app: Starlette) -> AsyncIterator[None]:
            async with house.closing:
                yield

        routes = [Route(path, self._send_page) for path in PAGES]
        routes.append(Route(STATIC + "{name}", _send_static))
        play = WebSocketRoute(TABLE_SOCKET, self.table.serve)
        app = Starlette(routes=[*routes, play, *study.routes(house)], lifespan=lifespan)
        names = {"localhost", host.lower(), *[socket.gethostname().lower()] * is_everywhere}
        config = uvicorn.Config(
            Guard(app, self.visitors, names),
            http=_Connection,
            ws="websockets-sansio",
            ws_max_size=limits.MAX_MESSAGE,
            ws_per_message_deflate=False,
            lifespan="on",
            log_config=None,
            access_log=False,  # it would print the tokens
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)

    def link_for_once(self, page: str) -> str:
        """To start a browser with, because other users can read its command line."""
        self._tickets.add(ticket := secrets.token_urlsafe(24))
        return f"{self.origin}{page}?ticket={ticket}"

    async def _send_page(self, request: Request) -> Response:
        page = request.scope["path"]
        if (ticket := request.query_params.get("ticket", "")) in self._tickets:
            self._tickets.remove(ticket)
            return RedirectResponse(f"{page}?token={self.visitors.host.token}")
        return Response(_FILES[PAGES[page]].read_bytes(), media_type="text/html")

    def serve_forever(self) -> None:
        """Until a signal, or until `should_exit` is set."""
        try:
            self.run([self._listener])
        finally:
            self._listener.close()
            self.table.save()


async def _send_static(request: Request) -> Response:
    name = request.path_params["name"]
    kind = _TYPES.get(PurePath(name).suffix)
    if name not in _FILES or not kind:
        raise HTTPException(404)
    return Response(_FILES[name].read_bytes(), media_type=kind)


def _listen(host: str, port: int | None) -> socket.socket:
    """With no port given, the usual one if it is free, so that a spot's address lasts."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except (OSError, TypeError) as error:  # the second is for a name that can't be encoded
        if port is None:
            return _listen(host, 0)
        raise Stud8Error(f"can't listen on {host!r}: {error}") from None


def _origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
