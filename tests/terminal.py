"""A real terminal for the tests of `stud8 play`."""

import os
import re
import select
import subprocess
import sys
import time
from pathlib import Path

import pytest

import stud8


class Terminal:
    """`stud8 play` in a pseudo-terminal of its own, where Ctrl-C is a signal."""

    def __init__(self, *arguments):
        pty = pytest.importorskip("pty")
        self.keyboard, tty = pty.openpty()
        start = "import os, stud8.cli; os.login_tty(os.dup(0)); stud8.cli.main()"
        path = str(Path(stud8.__file__).parents[1])
        env = os.environ | {"TERM": "xterm-256color", "PYTHONUTF8": "1", "PYTHONPATH": path}
        command = [sys.executable, "-c", start, "play", *map(str, arguments)]
        self.process = subprocess.Popen(command, stdin=tty, stdout=tty, stderr=tty, env=env)
        os.close(tty)
        self.raw = b""

    def send(self, keys, until=b"> "):
        """Types, and returns what appears up to the next prompt or the end, without its colours."""
        os.write(self.keyboard, keys.encode())
        new, deadline = b"", time.monotonic() + 60
        while until not in new:
            assert time.monotonic() < deadline, f"stuck after {new[-2000:]!r}"
            if not select.select([self.keyboard], [], [], 1)[0]:
                continue
            try:
                chunk = os.read(self.keyboard, 65536)
            except OSError:  # how Linux says that the other end is closed
                chunk = b""
            if not chunk:
                break
            new += chunk
        self.raw += new
        return re.sub(r"\x1b\[[\d;]*m", "", new.decode())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)
