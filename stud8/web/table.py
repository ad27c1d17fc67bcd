"""The socket of Play. It passes each browser's wishes to the room, and sends back its own scene."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field

from starlette.websockets import WebSocket

from stud8.errors import Stud8Error
from stud8.history import Record
from stud8.history.writing import as_phh
from stud8.play.room import Person, Room
from stud8.play.saving import HandLog
from stud8.play.scenes import Data, hands_played, hint, looking_back, scene
from stud8.play.sitting import Sitting, seat_players
from stud8.policy.loading import loaded
from stud8.review.replays import replay
from stud8.rules.config import Action
from stud8.table.amounts import read_amount
from stud8.web import limits
from stud8.web.channel import Channel, Message
from stud8.web.guard import Visitor, Visitors
from stud8.web.house import House
from stud8.web.lobby import choices, chosen_table, name_in


@dataclass(eq=False)
class _Tab:
    channel: Channel
    is_behind: asyncio.Event = field(default_factory=asyncio.Event)


class TableSocket:
    """There is one table at a time. Invitations outlast it."""

    def __init__(self, house: House, visitors: Visitors, public_origin: str | None) -> None:
        self.room: Room | None = None
        self._house, self._visitors, self._public_origin = house, visitors, public_origin
        self._tabs: set[_Tab] = set()
        self._people: dict[Visitor, Person] = {}
        self._asking: dict[Visitor, asyncio.Task[None]] = {}
        self._running: asyncio.Task[None] | None = None
        self._bots, self._changing = ExitStack(), asyncio.Lock()
        self._logs: list[HandLog] = []  # one for each table so far
        house.saved_hands = self._saved_hands
        house.closing.push_async_callback(self._close)

    async def serve(self, socket: WebSocket) -> None:
        tab = _Tab(await Channel.accept(socket))
        writer = asyncio.create_task(self._keep_up(tab))
        self._tabs.add(tab)
        self._take_attendance()
        try:
            async for message in tab.channel:
                try:
                    await self._obey(tab.channel, message)
                except Stud8Error as error:
                    await tab.channel.send({"type": "refusal", "text": str(error)})
        finally:
            writer.cancel()
            self._tabs.remove(tab)
            self._take_attendance()

    def save(self) -> None:
        """Tries once more whatever couldn't be written."""
        for log in self._logs:
            log.save()

    def _saved_hands(self) -> list[Record]:
        own = ([each for each in log.records if each.hero] for log in reversed(self._logs))
        return next(filter(None, own), [])

    def _person(self, visitor: Visitor) -> Person:
        return self._people.setdefault(visitor, Person())

    def _take_attendance(self) -> None:
        here = {self._person(tab.channel.visitor) for tab in self._tabs}
        for person in self._people.values():
            person.is_here = person in here
        (self.room.changed if self.room else self._tell)()

    def _tell(self) -> None:
        for tab in self._tabs:
            tab.is_behind.set()

    async def _keep_up(self, tab: _Tab) -> None:
        """Only the latest state is sent, so a slow browser holds nobody up and has no queue."""
        while await tab.is_behind.wait():
            tab.is_behind.clear()
            if (visitor := tab.channel.visitor) not in (
                self._visitors.host,
                *self._visitors.guests,
            ):
                return await tab.channel.close("The invitation is withdrawn.")
            await tab.channel.send(self._state(visitor))

    def _state(self, visitor: Visitor) -> Data:
        room, house = self.room, self._house
        state: Data = {"type": "state", "table": room and scene(room, self._person(visitor))}
        state["are_deals_fixed"] = house.seed is not None
        if visitor.is_host:
            state["host"] = {
                "choices": None if room else choices(house),
                "origin": self._public_origin,
                "invitations": [
                    {"token": guest.token, "name": self._person(guest).name}
                    for guest in self._visitors.guests
                ],
                "file": house.save,
                "trouble": room and room.trouble,
            }
        return state

    async def _obey(self, channel: Channel, message: Message) -> None:
        room, visitor = self.room, channel.visitor
        if not (visitor.is_host or visitor in self._visitors.guests):
            raise Stud8Error("the invitation is withdrawn")
        person = self._person(visitor)
        match message["type"]:
            case "open" | "close" | "invite" | "withdraw" | "unseat" if not visitor.is_host:
                raise Stud8Error("only the host can do that")
            case "open":
                await self._open(message)
            case "close":
                await self._close()
            case "invite":
                self._invite(message.take("known", int))
            case "withdraw":
                self._withdraw(message.take("token", str))
            case _ if room is None:
                raise Stud8Error("no table is open")
            case "hint" | "hands" | "look_back" | "download":
                self._answer(channel, _question(room, person, message))
            case _:
                _grant(room, person, message)

    def _answer(self, channel: Channel, work: Callable[[], Data]) -> None:
        """Off the event loop, and one question at a time for each visitor."""

        async def answer() -> None:
            try:
                reply = await asyncio.to_thread(work)
            finally:
                del self._asking[channel.visitor]
            await channel.send(reply)

        if channel.visitor in self._asking:
            raise Stud8Error("wait for the last answer")
        self._asking[channel.visitor] = asyncio.create_task(answer())

    async def _open(self, message: Message) -> None:
        async with self._changing:
            if self.room:
                return
            house, log = self._house, HandLog()
            rules, name, seat, labels, chips = chosen_table(house, message)
            table, names = seat_players(rules, name, seat, labels, chips, house.seed)
            if house.save is not None:
                await asyncio.to_thread(log.save_to, house.save)
            loading = loaded([house.bots[label] for label in labels])
            bots = await asyncio.to_thread(self._bots.enter_context, loading)
            sitting = Sitting(table, name, dict(zip(names, bots, strict=True)), log)
            self._people.clear()
            self._logs.append(log)
            self.room = Room(sitting, self._person(self._visitors.host), house.pace, self._tell)
            self._running = asyncio.create_task(self.room.run())
            self._running.add_done_callback(lambda run: run.cancelled() or run.result())  # logs it
            self._take_attendance()

    async def _close(self) -> None:
        async with self._changing:
            self.room = None
            self._people.clear()
            self._tell()
            if running := self._running:
                self._running = None
                running.cancel()
                await asyncio.wait([running])
            await asyncio.to_thread(self._bots.close)

    def _invite(self, known: int) -> None:
        """A doubled click knows of too few invitations."""
        guests = self._visitors.guests
        if known == len(guests):
            if known == limits.MAX_GUESTS:
                raise Stud8Error(f"there are {known} invitations already, so withdraw one")
            guests.append(Visitor())
            self._tell()

    def _withdraw(self, token: str) -> None:
        if (guest := self._visitors.holding(token)) and not guest.is_host:
            self._visitors.guests.remove(guest)
            if self.room and (name := self._person(guest).name):
                self.room.leave(name)
            self._tell()


def _grant(room: Room, person: Person, message: Message) -> None:
    match message["type"]:
        case "act":
            if (action := message.take("action", int)) not in range(len(Action)):
                raise Stud8Error("there is no such action")
            room.act(person, message.take("turn", int), Action(action))
        case "check_or_fold":
            when = message.take("hand", int), message.take("street", int)
            room.check_or_fold(person, when if message.take("is_on", bool) else None)
        case "ready":
            room.ready(person, message.take("turn", int))
        case "show":
            room.show(person, message.take("turn", int))
        case "sit_out":
            room.sit_out(person, message.take("is_on", bool))
        case "rebuy":
            room.rebuy(person)
        case "sit":
            if person.name not in room.table.players:
                chips = read_amount(message.take("chips", str))
                room.sit(person, name_in(message), message.take("seat", int), chips)
        case "leave":
            room.leave(person.name or "")
        case "unseat":
            room.leave(message.take("name", str))
        case _:
            raise Stud8Error("there is no such message")


def _question(room: Room, person: Person, message: Message) -> Callable[[], Data]:
    """Takes what it needs from the room now, and leaves the slow part to be called."""
    kind = message["type"]
    if kind == "hands":
        hands = hands_played(room, person)
        return lambda: {"type": kind, "hands": hands}
    if kind == "hint":
        if not room.is_coached(person) or room.sitting.to_act != person.name:
            raise Stud8Error("hints are for your own turn, alone against bots")
        view, styles = room.sitting.seen.view, room.sitting.styles
        reply = {"type": kind, "turn": room.turn}
        return lambda: reply | {"advice": hint(view, styles)}
    number = message.take("number", int)
    if not (played := looking_back(room, person, number)):
        raise Stud8Error("you have finished no such hand")
    if kind == "download":
        return lambda: {"type": kind, "number": number, "text": as_phh(played.record)}
    return lambda: {"type": kind, "number": number, "hand": replay(played)}
