"""Fuzzes what a browser sends to the card room and to Study. From a built checkout, with atheris:

    PYTHONPATH=. python fuzz/messages.py -max_total_time=60 -max_len=400 -len_control=0

An input is a run of sound messages, of which some have a field changed. The handlers are called in
this process. Each may only refuse, no chip may go missing, and a spot's text must read back.
"""

import asyncio
import json
import sys
from contextlib import suppress
from threading import Event
from types import SimpleNamespace

import atheris

with atheris.instrument_imports(["stud8.web", "stud8.play", "stud8.table"]):
    from stud8 import Stud8Error
    from stud8.play import room
    from stud8.table.questions import read_question
    from stud8.web import study, study_spots
    from stud8.web.channel import Channel, Message
    from stud8.web.guard import Visitor, Visitors
    from stud8.web.house import House
    from stud8.web.table import TableSocket, _Tab

VALUES = [
    *(None, True, False, -1, 0, 1, 2, 3, 7, 8, 2**31, 2**63, 10**400, 0.5, float("nan"), 1e999),
    *("", " ", "Ann", "ann", "call", "tight", "exec:true", "As", "??", "\ud800", "\0", "x" * 300),
    *("0", "0.01", "3", "1e9", "9" * 20, "0.01/0.02", "4/2", "1000000/2000000", "open-pair"),
    *("as on the command line", "KK*", "A**", "AsAd", "--stack 0.4", "--stack 1 --stack 3"),
    *("--rules open-pair", "--rake 100", "--ante 0 --open-fold", "--stakes 10000000/20000000"),
    *([], [[]], [[]] * 8, [[0, 1]] * 400, [1] * 9, ["raise"] * 7, ["call"] * 8, {}, {"a": 1}),
]
OPEN = {"type": "open", "name": "Ann", "seat": 0, "stakes": "2/4", "rules": "full-tilt"}
OPEN |= {"chips": "9", "bots": ["raise"]}
PASTES = [
    "(As3d)5s Qh 2c Kd --action 'bring in, complete' --range 2=QQ*",
    "(A2)3-4 K-K --action 'bring in, call / bet' --rules open-pair --stack 9",
    "2-3-4-5 [AhKh]QJT9(8) --action c / x x / x x / x x /",
    "2 3 4 5 6 7 8 (A2)9 --action bring in, c, c, c, c, c, c",
]


class Browser(Channel):
    def __init__(self, visitor):
        super().__init__(SimpleNamespace(scope={"visitor": visitor}, send_text=self._hear))
        self.heard = {}

    async def _hear(self, text):
        message = json.loads(text)
        self.heard[message["type"]] = message


def changed(message, source):
    """A change walks down into the message, and replaces or removes what it comes to."""
    choose, message = source.PickValueInList, json.loads(json.dumps(message))
    part = message if choose([False, False, True]) else None
    while part and (keys := [*part][1:] if part is message else [*range(len(part))]):
        key, how = choose(keys), choose(["enter", "enter", "replace", "replace", "type", "remove"])
        if how == "enter" and isinstance(part[key], list):
            part = part[key]
            continue
        if how == "remove":
            del part[key]
        elif how == "type" and isinstance(part[key], str):
            at = source.ConsumeIntInRange(0, len(part[key]))
            part[key] = part[key][:at] + source.ConsumeUnicode(3) + part[key][at:]
        else:
            part[key] = choose(VALUES)
        break
    return Message(json.loads(json.dumps(message)))


def wishes(table, guest, source):
    choose, now = source.PickValueInList, table.room
    turn, hand = {"turn": now.turn if now else 0}, now and now.table.hand
    when = {"hand": hand.number, "street": hand.street} if hand else {"hand": 1, "street": 3}
    is_on = {"is_on": choose([False, True])}
    return [
        *({"type": "act", "action": action, **turn} for action in range(4)),
        *({"type": kind, **turn} for kind in ("ready", "show")),
        *({"type": kind} for kind in ("rebuy", "leave", "hands", "hint", "close")),
        *({"type": kind, "number": 1} for kind in ("look_back", "download")),
        {"type": "sit", "name": choose(["Bob", "Cy"]), "seat": choose([1, 2, 4]), "chips": "5"},
        {"type": "check_or_fold", **when, **is_on},
        {"type": "sit_out", **is_on},
        {"type": "unseat", "name": choose(["raise", "Bob"])},
        {"type": "invite", "known": 2},
        {"type": "withdraw", "token": guest.token},
        OPEN,
    ]


def awaited(browsers):
    """What would move the game on. Blind choices would seldom finish a hand."""
    for browser in browsers:
        if not (table := browser.heard["state"]["table"]):
            yield browsers[0], OPEN
            continue
        you, hand, turn = table["you"], table["hand"], {"turn": table["turn"]}
        for offer in you.get("offers", ()):
            yield browser, {"type": "act", "action": offer["action"], **turn}
        if you.get("is_broke"):
            yield browser, {"type": "rebuy"}
        elif you.get("is_ready") is False and (not hand or hand["is_over"]):
            yield browser, {"type": "ready", **turn}


async def play(source):
    house, visitors = House(pace=room.Pace(0, 600, 600), seed=1), Visitors()
    visitors.guests += Visitor(), Visitor()
    table = TableSocket(house, visitors, None)
    browsers = [*map(Browser, (visitors.host, visitors.host, *visitors.guests))]
    table._tabs.update(map(_Tab, browsers))
    async with house.closing:
        browser, message = browsers[0], OPEN
        while source.remaining_bytes():
            with suppress(Stud8Error):
                await table._obey(browser, changed(message, source))
            await asyncio.gather(*table._asking.values())
            for _ in range(source.PickValueInList([20, 20, 1, 0])):
                await asyncio.sleep(0)
            if table._running and table._running.done():
                table._running.result()
            for each in browsers[1:]:
                await each.send(table._state(each.visitor))
            if table.room and (hand := table.room.table.hand) and hand.is_over:
                assert sum(hand.payoffs) == 0
            due = [*awaited(browsers[1:])]
            if due and source.PickValueInList([True, True, False]):
                browser, message = source.PickValueInList(due)
            else:
                browser = source.PickValueInList(browsers)
                message = source.PickValueInList(wishes(table, browsers[-1].visitor, source))


async def build(source):
    choose, house, browser = source.PickValueInList, House(), Browser(Visitor())
    pages = study._Study(house)
    async with house.closing:
        message = {"type": "paste", "text": choose(PASTES), "styles": ["", "tight"]}
        while source.remaining_bytes():
            await pages._answer(changed(message | {"asked": 1}, source), browser)
            if not (spot := browser.heard.get("spot")):
                return
            if spot["text"]:
                read_question(spot["text"])
            message = {"type": "spot", **spot["state"]}
            if spot["offers"] and choose([True, True, False]):
                moves = [*message["moves"], [spot["actor"], choose(spot["offers"])[0]]]
                message |= {"moves": moves, "at": len(moves)}
            elif choose([False, False, True]):
                message = {"type": "hand", "key": "1", "move": 0}
        if (spot := browser.heard.get("spot")) and len(spot["log"]) % 4 == 0:
            with suppress(Stud8Error):
                sheet = study_spots.Sheet.read(Message(spot["state"]))
                await browser.send(next(study_spots.answers(sheet, house.bots, Event()), spot))


async def at_once(work, *arguments):
    return work(*arguments)


def fuzz(data):
    source = atheris.FuzzedDataProvider(data)
    asyncio.run(source.PickValueInList([play, build])(source))


if __name__ == "__main__":
    asyncio.to_thread = at_once  # so that an input always takes the same course
    # Advice is slow. So no hand is graded, and only some inputs' last spot is answered.
    room.graded, study.answers = lambda *_: [], lambda *_: iter(())
    atheris.Setup(sys.argv, fuzz)
    atheris.Fuzz()
