import re
import socket
from pathlib import Path

import pytest

pytest.importorskip("uvicorn")

from serving import dial, fetch, hear, serving

from stud8.web import limits
from stud8.web.guard import Visitor


@pytest.fixture(scope="module")
def server():
    with serving() as running:
        yield running


def test_the_pages_and_the_reports_modules_are_served(server):
    for path in "/", "/study", "/static/link.js", "/static/cards.js", "/static/felt.css":
        response = fetch(server, path, "")
        assert response.status == 200
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
        assert server.visitors.host.token.encode() not in response.body


@pytest.mark.parametrize("name", ["../guard.py", "..%2Fguard.py", "report.html", "none.js", ""])
def test_no_other_file_is_served(server, name):
    assert fetch(server, f"/static/{name}").status == 404


def test_anything_else_is_for_the_host_alone(server):
    server.visitors.guests.append(guest := Visitor())
    tokens = "", "%C3%A9", server.visitors.host.token[:-1], guest.token, None
    assert [fetch(server, "/study/none", each).status for each in tokens] == [403] * 4 + [404]


@pytest.mark.parametrize(
    "header", [("Host", "other.test"), ("Origin", "http://127.0.0.1:1"), ("Origin", "null")]
)
def test_another_site_is_refused_even_with_the_token(server, header):
    assert fetch(server, "/", headers=[header]).status == 403


def test_an_upload_past_the_limit_is_refused_unread(server):
    too_long = {"Content-Length": str(limits.MAX_UPLOAD + 1)}
    assert fetch(server, "/study/none", method="POST", headers=too_long).status == 413
    unmeasured = {"Transfer-Encoding": "chunked"}
    assert fetch(server, "/study/none", method="POST", headers=unmeasured).status == 411


def test_a_connection_past_the_limit_is_closed(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 1)
    with serving() as server, dial(server, "/table") as first:
        with socket.create_connection(("127.0.0.1", server.port), 30) as second:
            assert second.recv(1) == b""
        assert hear(first)["type"] == "state"


def test_a_ticket_is_changed_for_the_token_once(server):
    path = server.link_for_once("/study").removeprefix(server.origin)
    places = [fetch(server, path, "").headers["Location"] for _ in range(2)]
    assert places == [f"/study?token={server.visitors.host.token}", None]


def test_the_manual_states_every_limit_in_order():
    page = (Path(__file__).parents[2] / "docs/web.md").read_text("utf-8")
    stated = [int(x.replace(",", "")) for x in re.findall(r"\| ([\d,]+) \|$", page, re.M)]
    assert stated == [value for name, value in vars(limits).items() if name.isupper()]
