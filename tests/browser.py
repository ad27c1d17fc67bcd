"""Drives a headless Chromium or Firefox over WebDriver BiDi. Neither can look up a host's name.

Tests take the fixture `tab`, or `new_tab` for several. A server is reached at 127.0.0.1.
"""

import base64
import json
import os
import re
import shutil
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

from websockets.sync.client import connect

PHONE, DESKTOP = (360, 640), (1280, 800)
TAB, ENTER, SHIFT, ESCAPE = "\ue004", "\ue007", "\ue008", "\ue00c"
LEFT, UP, RIGHT, DOWN = "\ue012", "\ue013", "\ue014", "\ue015"

_PATIENCE = 60  # seconds
_CHROMIUM_FLAGS = [
    "--headless",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--hide-scrollbars",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-first-run",
    "--no-proxy-server",
]
_FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
}
_REPORT_LOADS = """() => addEventListener(
    "securitypolicyviolation", (event) => console.error(`tried to load ${event.blockedURI}`))"""


class RefusedError(Exception):
    """The browser couldn't carry out a command."""


class Browser:
    def __init__(self, socket):
        self._socket, self._sent, self.logged = socket, 0, []

    def send(self, method, **parameters):
        self._sent += 1
        self._socket.send(json.dumps({"id": self._sent, "method": method, "params": parameters}))
        while (reply := json.loads(self._socket.recv(_PATIENCE))).get("id") != self._sent:
            if reply.get("method") == "log.entryAdded":
                self.logged.append(reply["params"])
        if reply["type"] != "success":
            raise RefusedError(f"{method}: {reply['message']}")
        return reply["result"]

    @contextmanager
    def tab(self, *, is_stranger=False):
        """In a window of its own, so that it keeps drawing. A stranger shares no cookies."""
        with ExitStack() as stack:
            user = self.send("browser.createUserContext") if is_stranger else {}
            if user:
                stack.callback(self.send, "browser.removeUserContext", **user)
            context = self.send("browsingContext.create", type="window", **user)["context"]
            stack.callback(self.send, "browsingContext.close", context=context)
            yield Tab(self, context)


class Tab:
    def __init__(self, browser, context):
        self._browser, self._context = browser, context

    def send(self, method, **parameters):
        return self._browser.send(method, context=self._context, **parameters)

    def open(self, page, size=DESKTOP, *, at=""):
        """Loads a path or an address afresh. `at` is such as "#hands"."""
        address = page.resolve().as_uri() if isinstance(page, Path) else page
        self.send("browsingContext.navigate", url="about:blank", wait="complete")
        self.send("browsingContext.activate")
        self.send("browsingContext.setViewport", viewport={"width": size[0], "height": size[1]})
        self.send("browsingContext.navigate", url=address + at, wait="complete")
        self.settle()

    def reload(self):
        self.send("browsingContext.reload", wait="complete")
        self.settle()

    def go(self, entries):
        """Back is -1, and Forward 1."""
        self.send("browsingContext.traverseHistory", delta=entries)
        self.settle()

    def run(self, expression, *arguments):
        """The value of some JavaScript, awaited. It and the `arguments` pass as JSON."""
        reply = self._browser.send(
            "script.callFunction",
            functionDeclaration=f"""async () => JSON.stringify(await (function () {{
                return {expression} }})(...{json.dumps(arguments)}) ?? null)""",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def wait(self, expression, *arguments):
        """Until some JavaScript is true, though the page may give way to another meanwhile."""
        deadline = time.monotonic() + _PATIENCE / 4
        while time.monotonic() < deadline:
            with suppress(RefusedError):
                if self.run(expression, *arguments):
                    return
            time.sleep(0.02)
        assert self.run(expression, *arguments), f"never true: {expression}"

    def each(self, selector, expression):
        """An expression's value for each `node` that matches."""
        found = "[...document.querySelectorAll(arguments[0])]"
        return self.run(f"{found}.map((node) => {expression})", selector)

    def texts(self, selector):
        return self.each(selector, r"node.textContent.trim().replace(/\s+/g, ' ')")

    def is_in_sight(self, selector):
        """Whether the first match is on the screen from top to bottom, with nothing over it."""
        return self.run(
            """((node, box = node.getBoundingClientRect()) => [box.top + 2, box.bottom - 2].every(
                (y) => node.contains(document.elementFromPoint(box.x + box.width / 2, y))
            ))(document.querySelector(arguments[0]))""",
            selector,
        )

    def click(self, selector, held=0):
        """The button is `held` down for so many milliseconds."""
        if not self.is_in_sight(selector):
            self.run(
                "document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", selector
            )
            assert self.is_in_sight(selector), f"{selector} is hidden or covered"
        box = self.run("document.querySelector(arguments[0]).getBoundingClientRect()", selector)
        middle = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        presses = [down, *[{"type": "pause", "duration": held}] * bool(held), up]
        self._perform("pointer", [{"type": "pointerMove", **middle}, *presses])

    def press(self, keys, *, holding=""):
        """Each character is a key."""
        strokes = [("keyDown", key) for key in holding]
        strokes += [(kind, key) for key in keys for kind in ("keyDown", "keyUp")]
        strokes += [("keyUp", key) for key in holding]
        self._perform("key", [{"type": kind, "value": key} for kind, key in strokes])

    def _perform(self, device, actions):
        self.send(
            "input.performActions", actions=[{"type": device, "id": device, "actions": actions}]
        )
        self.settle()

    def settle(self):
        """Lets the events that are queued, such as a change of address, take their course."""
        self.wait("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 0, true)))")

    def errors(self):
        """Since the last call: exceptions, and in Chromium any load that was blocked."""
        self.run("0")
        logged = self._browser.logged
        own = [entry for entry in logged if entry["source"].get("context") == self._context]
        logged[:] = [entry for entry in logged if entry not in own]
        return [entry["text"] for entry in own if entry["level"] == "error"]

    def picture(self, height=None):
        """A PNG of the window, or of so much of the page from its top."""
        clip = {"type": "box", "x": 0, "y": 0, "width": self.run("innerWidth"), "height": height}
        options = {"clip": clip, "origin": "document"} if height else {}
        return base64.b64decode(self.send("browsingContext.captureScreenshot", **options)["data"])


def program(name):
    """The path of "chromium" or "firefox", if it is installed with all that drives it."""
    if name == "firefox":
        return shutil.which("firefox-esr") or shutil.which("firefox")
    return shutil.which("chromedriver") and shutil.which("chromium")


@contextmanager
def launch(name):
    with {"chromium": _chromium, "firefox": _firefox}[name]() as browser:
        browser.send("session.subscribe", events=["log.entryAdded"])
        if name == "chromium":  # Firefox logs errors of its own for such a script
            browser.send("script.addPreloadScript", functionDeclaration=_REPORT_LOADS)
        yield browser


@contextmanager
def _chromium():
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # for whom its sandbox won't start
    options = {"binary": program("chromium"), "args": _CHROMIUM_FLAGS + ["--no-sandbox"] * is_root}
    wanted = {"alwaysMatch": {"goog:chromeOptions": options, "webSocketUrl": True}}
    with (
        _serving(["chromedriver", "--port=0"], r"successfully on port (\d+)") as port,
        closing(HTTPConnection("127.0.0.1", port, timeout=_PATIENCE)) as driver,
    ):
        driver.request("POST", "/session", json.dumps({"capabilities": wanted}))
        session = json.load(driver.getresponse())["value"]
        assert "sessionId" in session, session["message"]
        path = f"/session/{session['sessionId']}"
        try:
            with _connected(port, path) as socket:
                yield Browser(socket)
        finally:
            driver.request("DELETE", path)
            driver.getresponse().read()


@contextmanager
def _firefox():
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in _FIREFOX_PREFERENCES.items())
        Path(profile, "user.js").write_text("".join(lines))
        options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
        with (
            _serving([program("firefox"), *options], r"listening on ws://\S+:(\d+)") as port,
            _connected(port, "/session") as socket,
        ):
            browser = Browser(socket)
            browser.send("session.new", capabilities={})
            yield browser


def _connected(port, path):
    return connect(f"ws://127.0.0.1:{port}{path}", proxy=None, max_size=None, ping_interval=None)


@contextmanager
def _serving(command, announcement):
    """Runs a program, and gives the port that it announces."""
    unsanitized = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
    with TemporaryDirectory() as folder, (log := Path(folder, "log")).open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, env=unsanitized)
        try:
            deadline = time.monotonic() + _PATIENCE
            while not (found := re.search(announcement + r"\D", said := log.read_text())):
                assert process.poll() is None, f"{command[0]} ended: {said}"
                assert time.monotonic() < deadline, f"{command[0]} didn't start: {said}"
                time.sleep(0.05)
            yield int(found[1])
        finally:
            process.terminate()
            process.wait()
