"""Fuzzes the reader of style files. From the top of a built checkout, with atheris installed:

    PYTHONPATH=. python fuzz/styles.py -max_total_time=60

A blind mutation would never pass the checksum, so an input's first byte chooses which field of a
sound file the rest replaces, as JSON. A file must be refused with a Stud8Error, or play legally.
"""

import json
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(["stud8.policy.style", "stud8.policy.style_file", "json"]):
    from stud8 import Stud8Error, infer, simulate
    from stud8.policy import style_file
    from stud8.policy.style import style_from

SAMPLE = (Path(__file__).parents[1] / "tests/data/stored/style-1.style").read_bytes()
FIELDS = style_file.decode(SAMPLE, "the sample")


def file_of(choice, data):
    keys = [*FIELDS, style_file.MAGIC, "tilt", "habit", "splice", "whole"]
    key = keys[choice % len(keys)]
    if key == "whole":
        return data
    if key == "splice":
        return SAMPLE[: 3 * data[0]] + data[1:] + SAMPLE[3 * data[0] + len(data) - 1 :]
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        return data
    if key in ("tilt", "habit"):
        key, value = f"{key}s", [value, *FIELDS[f"{key}s"][1:]]
    return style_file.encode({**FIELDS, key: value})


def fuzz(data):
    if len(data) < 2:
        return
    try:
        style = style_from(file_of(data[0], data[1:]), "fuzzed")
    except Stud8Error:
        return
    str(style).encode()
    hands = []
    simulate([style] * (2 + data[1] % 7), 5, seed=data[1], threads=1, on_hand=hands.append)
    infer(hands[0].view(0), 1, style)


if __name__ == "__main__":
    atheris.Setup(sys.argv, fuzz)
    atheris.Fuzz()
