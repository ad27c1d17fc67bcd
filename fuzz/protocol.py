"""Fuzzes both ends of the bots' protocol. From the top of a built checkout, with atheris installed:

    PYTHONPATH=. python fuzz/protocol.py -max_total_time=60 -max_len=80

An input is read as a raw line, and also as changes to the fields of a real message.
"""

import io
import json
import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(["stud8"]):
    from stud8 import Action, Rake, Rules, Stud8Error, simulate
    from stud8.bots import load
    from stud8.bots.remote import protocol
    from stud8.bots.remote.serving import serve

VALUES = [
    *(None, True, -1, 0, 1, 2, 7, 8, 255, 400, 2**31, 2**63, 10**400, 0.5, float("nan"), 1e999),
    *("", "act", "end", "hello", "fold", "call", "raise", "raise_big", "As", "??", "\ud800", "\0"),
    *([], [[]], ["call"] * 400, [1] * 9, "As 2s 3s", {}, {"percent": 100}, {"call": 1}),
]
MESSAGES = [b'{"action": "call"}', b'{"probabilities": {"call": 0.5, "raise": 0.5}}']


def spy(view):
    MESSAGES.append(protocol.write_view(view))
    return Action.CALL


def changed(data):
    """Each change walks down into the message, and replaces or removes what it comes to."""
    choose = atheris.FuzzedDataProvider(data).PickValueInList
    message = json.loads(choose(MESSAGES))
    for _ in range(choose([1, 2, 3])):
        part = message
        while part:
            key = choose(list(part if isinstance(part, dict) else range(len(part))))
            if isinstance(part[key], dict | list) and choose([False, True, True]):
                part = part[key]
            elif choose([True, True, False]):
                part[key] = json.loads(json.dumps(choose(VALUES)))
                break
            else:
                del part[key]
                break
    return json.dumps(message).encode()


def fuzz(data):
    for line in (b"{" + data.replace(b"\n", b""), changed(data)):
        answers = io.BytesIO()
        serve(load("shark"), io.BytesIO(line), answers, 1)
        answer = json.loads(answers.getvalue())
        assert not answer.get("error", "").startswith("the bot failed")
        if "action" in answer:
            view = protocol.read_view(protocol.read_message(line))
            protocol.read_decision(answer, view.legal_actions)
            assert protocol.read_view(protocol.read_message(protocol.write_view(view))) == view
        with suppress(Stud8Error):
            protocol.read_decision(protocol.read_message(line), (Action.CALL, Action.RAISE))


if __name__ == "__main__":
    spy.on_hand_end = spy
    for players in (2, 8):
        simulate([spy, *["call"] * (players - 1)], 2, rules=Rules(rake=Rake(5, 300)), seed=1)
    atheris.Setup(sys.argv, fuzz)
    atheris.Fuzz()
