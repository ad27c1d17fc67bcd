import json
import shlex
import subprocess
import sys

import pytest

from stud8 import simulate
from stud8.bots import load
from stud8.bots.remote.protocol import write_view

HANDS = 200
ECHO = """
import json, sys
for line in sys.stdin.buffer:
    sys.stdout.buffer.write(json.dumps(json.loads(line)).encode() + b"\\n")
    sys.stdout.buffer.flush()
"""


def messages_to_tight(rivals):
    tight, messages = load("tight"), []

    def spy(view):
        messages.append(json.loads(write_view(view)))
        return tight(view)

    simulate([spy, *rivals], HANDS, seed=1)
    return messages


@pytest.mark.parametrize(
    ("players", "short", "target"), [(2, False, 0.34), (6, False, 0.34), (2, True, None)]
)
def test_protocol(race, players, short, target):
    """Ours is a whole match. The peer only sends its messages to Python, which sends them back."""
    rivals = ["tight"] * (players - 1)
    messages = messages_to_tight(rivals)
    messages = [{"action": "call"}] * len(messages) if short else messages
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        load(f"exec:{shlex.quote(sys.executable)} -m stud8 serve tight") as bot,
        subprocess.Popen([sys.executable, "-c", ECHO], **pipes) as echo,
    ):

        def ours():
            simulate([bot, *rivals], HANDS, seed=1)
            return len(messages)

        def theirs():
            for message in messages:
                echo.stdin.write(json.dumps(message).encode() + b"\n")
                echo.stdin.flush()
                json.loads(echo.stdout.readline())
            return len(messages)

        work = f"`exec:stud8 serve tight`, {players} players"
        peer = f"{'One-field' if short else 'The same'} JSON lines echoed over a pipe"
        race(work, ours, peer, theirs, unit="messages", target=target, rounds=7)
