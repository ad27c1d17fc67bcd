"""The routes of Study. The guard keeps all of them for the host."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from stud8.errors import Stud8Error
from stud8.web.channel import Channel, Message
from stud8.web.house import House
from stud8.web.study_reviews import Reviews
from stud8.web.study_spots import Sheet, StaleError, answers, pasted

# A report is one file, whose own policy allows nothing from the network.
_REPORT_POLICY = {"Content-Security-Policy": "frame-ancestors 'self'"}


def routes(house: House) -> list[BaseRoute]:
    study = _Study(house)
    return [
        WebSocketRoute("/study/socket", study.serve),
        Route("/study/upload", study.upload, methods=["POST"]),
        Route("/study/report", study.report),
    ]


class _Study:
    def __init__(self, house: House) -> None:
        self._house, self._reviews = house, house.closing.enter_context(closing(Reviews()))
        self._thinker = ThreadPoolExecutor(1, "stud8-study")
        house.closing.callback(self._thinker.shutdown, wait=False, cancel_futures=True)

    async def upload(self, request: Request) -> Response:
        try:
            self._reviews.take(await request.body(), is_first="first" in request.query_params)
        except Stud8Error as error:
            raise HTTPException(413, str(error)) from None
        return Response(status_code=204)

    async def report(self, request: Request) -> Response:
        if not (page := self._reviews.page):
            raise HTTPException(404, "No review is open.")
        return FileResponse(page, headers=_REPORT_POLICY)

    async def serve(self, socket: WebSocket) -> None:
        """A new question cancels the work on the last."""
        channel = await Channel.accept(socket)
        telling, answering = asyncio.create_task(self._tell_of_reviews(channel)), None
        try:
            async for message in channel:
                if message["type"] == "review":
                    await self._review(message, channel)
                    continue
                if answering:
                    answering.cancel()
                answering = asyncio.create_task(self._answer(message, channel))
        finally:
            for task in filter(None, (telling, answering)):
                task.cancel()

    async def _tell_of_reviews(self, channel: Channel) -> None:
        told = None
        while True:
            styles = [*self._styles()]
            now = {"type": "reviews", **self._reviews.status, "styles": styles}
            if (now := now | {"has_histories": bool(self._house.histories)}) != told:
                await channel.send(told := now)
            await asyncio.sleep(0.1)

    async def _review(self, message: Message, channel: Channel) -> None:
        sources: dict[str, Callable[[], Any]] = {
            "histories": lambda: list(self._house.histories),
            "sitting": self._house.saved_hands,
            "uploads": self._reviews.uploads,
        }
        try:
            if (source := message.take("source", str)) not in sources:
                raise Stud8Error(f"a review is of {' or '.join(sources)}")
            self._reviews.start(source, sources[source](), message.take("hero", str))
        except Stud8Error as error:
            await channel.send({"type": "refusal", "text": str(error), "asked": None})

    def _styles(self) -> dict[str, Any]:
        """By label. A browser can choose among these, and name nothing else."""
        return {**self._reviews.styles, **self._house.bots}

    async def _answer(self, message: Message, channel: Channel) -> None:
        stale, asked = Event(), dict[str, int | None](asked=None)
        try:
            asked["asked"] = message.take("asked", int)
            styles = self._styles()
            sheet = (await asyncio.to_thread(self._sheet, message)).among(styles)
            await channel.send({"type": "spot", **await asyncio.to_thread(sheet.fields), **asked})
            parts: Iterator[dict[str, Any]] = answers(sheet, styles, stale)
            loop = asyncio.get_running_loop()
            while part := await loop.run_in_executor(self._thinker, _next_of, parts):
                await channel.send(part | asked)
        except Stud8Error as error:
            await channel.send({"type": "refusal", "text": str(error), **asked})
        finally:
            stale.set()

    def _sheet(self, message: Message) -> Sheet:
        match message["type"]:
            case "spot":
                return Sheet.read(message)
            case "paste":
                return pasted(message.take("text", str), message.take("styles", list))
            case "hand":
                return self._reviews.sheet(message.take("key", str), message.take("move", int))
        raise Stud8Error("Study takes a spot, a paste, a hand or a review")


def _next_of(parts: Iterator[dict[str, Any]]) -> dict[str, Any] | None:
    try:
        return next(parts, None)
    except StaleError:
        return None
