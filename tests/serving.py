"""Runs the card room for a test, on loopback and on a thread of its own."""

import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from threading import Thread

from websockets.sync.client import connect

from stud8.play.room import Pace
from stud8.web.house import House
from stud8.web.server import Server

QUICK = Pace(bot=0, clock=600, next_hand=600)
SETTING = {"name": "Ann", "seat": 0, "stakes": "2/4", "rules": "full-tilt", "chips": "", "bots": []}


@contextmanager
def serving(**settings):
    """A `Server`, for a `House` with these settings. A browser opens its `link`."""
    server = Server(House(**settings), port=0)
    thread = Thread(target=server.serve_forever)
    thread.start()
    try:
        yield server
    finally:
        server.should_exit = True
        thread.join()


def fetch(server, path, token=None, *, method="GET", body=None, headers=()):
    """The response, with its `body` read. The token is the host's unless another is given."""
    token = server.visitors.host.token if token is None else token
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        address = f"{path}{'&' if '?' in path else '?'}token={token}"
        connection.request(method, address, body, dict(headers))
        response = connection.getresponse()
        response.body = response.read()
        return response


def dial(server, path, token=None, **options):
    token = server.visitors.host.token if token is None else token
    address = f"ws://127.0.0.1:{server.port}{path}?token={token}"
    return connect(address, proxy=None, max_size=None, max_queue=None, **options)


def say(socket, kind, **fields):
    socket.send(json.dumps({"type": kind, **fields}))


def hear(socket):
    return json.loads(socket.recv(30))


class Seat:
    """Someone on the socket of Play. `heard` is every message that he has been sent, as it came."""

    def __init__(self, server, token=None):
        self.server, self.token, self.heard = server, token, []
        self.connect()

    def connect(self):
        self.socket = dial(self.server, "/table", self.token).__enter__()
        self.hear()

    def close(self):
        self.socket.close()

    @property
    def table(self):
        return self.state["table"]

    @property
    def you(self):
        return self.table["you"]

    def say(self, kind, **fields):
        say(self.socket, kind, **fields)

    def hear(self):
        self.heard.append(self.socket.recv(30))
        message = json.loads(self.heard[-1])
        if message["type"] == "state":
            self.state = message
        return message

    def ask(self, kind, **fields):
        """The answer, or the refusal."""
        self.say(kind, **fields)
        while (message := self.hear())["type"] == "state":
            pass
        return message

    def until(self, holds):
        """Listens until something holds of the table."""
        while not (self.table and holds(self.table)):
            assert (message := self.hear())["type"] != "refusal", message
        return self.table

    def choose(self, kind, **fields):
        self.say(kind, turn=self.table["turn"], **fields)

    def open(self, *bots, **changes):
        self.say("open", **SETTING | {"bots": bots} | changes)
        self.until(lambda table: True)

    def invite(self):
        """A new guest's token."""
        self.say("invite", known=(known := len(self.state["host"]["invitations"])))
        while len(self.state["host"]["invitations"]) == known:
            self.hear()
        return self.state["host"]["invitations"][-1]["token"]

    def sit(self, name, seat, chips="200"):
        self.say("sit", name=name, seat=seat, chips=chips)
        self.until(lambda table: table["you"]["seat"] == seat)


def next_turn(people):
    """Whichever of them is next to act, or None at the end of the hand. All hear of it."""

    def is_for_people(table):
        hand = table["hand"]
        return hand["is_over"] or hand["actor"] in [each.you["seat"] for each in people]

    turn = people[0].until(is_for_people)["turn"]
    for each in people:
        each.until(lambda table: table["turn"] >= turn)
    return next((each for each in people if "offers" in each.you), None)


def hear_change(people):
    turn = people[0].table["turn"]
    people[0].until(lambda table: table["turn"] > turn)


def deal(people):
    for each in people:
        each.choose("ready")
    hear_change(people)


def act(people, actor, action=1):
    actor.choose("act", action=action)
    hear_change(people)


def call_down(people):
    while actor := next_turn(people):
        act(people, actor)
