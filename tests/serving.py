"""Runs the card room for a test, on loopback and on a thread of its own."""

import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from threading import Thread

from websockets.sync.client import connect

from stud8.web.house import House
from stud8.web.server import Server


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
