"""Drives a headless Chromium over the WebDriver protocol. It opens only local files."""

import base64
import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection

PHONE, DESKTOP = (390, 844), (1280, 800)
IS_INSTALLED = bool(shutil.which("chromium") and shutil.which("chromedriver"))
_FLAGS = [
    "--headless",
    "--no-sandbox",  # which refuses to run as root
    "--disable-dev-shm-usage",
    "--disable-gpu",
    "--hide-scrollbars",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]


class Browser:
    def __init__(self, port):
        self.connection, self.session = HTTPConnection("127.0.0.1", port, timeout=120), "/session"
        options = {"binary": shutil.which("chromium"), "args": _FLAGS}
        wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "SEVERE"}}
        self.session += "/" + self.send("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def send(self, path, method="POST", **body):
        self.connection.request(method, self.session + path, json.dumps(body))
        response = self.connection.getresponse()
        value = json.load(response)["value"]
        assert response.status == 200, value["message"]
        return value

    def devtools(self, command, **parameters):
        return self.send("/goog/cdp/execute", cmd=command, params=parameters)

    def open(self, page, size=DESKTOP, *, scale=1):
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": scale}
        self.devtools("Emulation.setDeviceMetricsOverride", **metrics, mobile=size[0] < 500)
        self.send("/url", url="about:blank")
        self.send("/url", url=page.resolve().as_uri())

    def run(self, expression, *arguments):
        return self.send("/execute/sync", script=f"return {expression}", args=arguments)

    def texts(self, selector):
        found = "[...document.querySelectorAll(arguments[0])]"
        return self.run(f"{found}.map((node) => node.textContent.trim())", selector)

    def click(self, selector):
        (node,) = self.send("/element", using="css selector", value=selector).values()
        self.run("document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", selector)
        self.send(f"/element/{node}/click")
        self.settle()

    def press(self, key):
        strokes = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self.send("/actions", actions=[{"type": "key", "id": "keys", "actions": strokes}])
        self.settle()

    def settle(self):
        """Lets the events that are queued, such as a change of address, take their course."""
        self.run("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def errors(self):
        """Since the last call: exceptions, and anything that the page tried to load."""
        return [entry["message"] for entry in self.send("/se/log", type="browser")]

    def picture(self, height=None):
        """A PNG of the window, or of so much of the page from its top."""
        clip = {"x": 0, "y": 0, "width": self.run("innerWidth"), "height": height, "scale": 1}
        options = {"clip": clip, "captureBeyondViewport": True} if height else {}
        return base64.b64decode(self.devtools("Page.captureScreenshot", **options)["data"])


@contextmanager
def chromium():
    unsanitized = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
    command = ["chromedriver", "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=unsanitized) as driver:
        try:
            ports = (re.search(r"successfully on port (\d+)", line) for line in driver.stdout)
            browser = Browser(int(next(filter(None, ports))[1]))
            try:
                yield browser
            finally:
                browser.send("", "DELETE")
                browser.connection.close()
        finally:
            driver.terminate()
