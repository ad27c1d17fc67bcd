"""Fuzzes the reader of strategy files. From the top of a built checkout, with atheris installed:

    PYTHONPATH=. python fuzz/strategies.py -max_total_time=60

A blind mutation would never pass the checksum, so an input's first byte chooses how much of a sound
file is built round the rest. A file must be refused with a Stud8Error, or play legally.
"""

import hashlib
import struct
import sys
import zlib

import atheris

with atheris.instrument_imports(["stud8.network.strategy_file", "json"]):
    from stud8 import Stud8Error, simulate
    from stud8.network.strategy_file import FORMAT, MAGIC, Shape
    from stud8.policy.strategy import from_bytes

HEAD = MAGIC + FORMAT.to_bytes(4, "little")


def sealed(content):
    return content + hashlib.sha256(content).digest()


def shaped(data, body):
    """Four bytes choose a shape, which may be past this build's, and `body` takes its size."""
    features, wide, narrow, stacks = data.ljust(4, b"\0")[:4]
    shape = Shape(32 * features, wide, narrow // 4, stacks // 16)
    return sealed(HEAD + struct.pack("<4I", *shape) + zlib.compress(body(shape.size()), 0))


WRAPPERS = [
    lambda data: data,
    lambda data: sealed(MAGIC + data),
    lambda data: shaped(data, lambda size: data[4:]),
    lambda data: shaped(data, lambda size: bytes(size) + data[4:]),  # as the notes
    lambda data: shaped(data, lambda size: (data * (size // len(data) + 1))[:size] + b"[]"),
]


def fuzz(data):
    if len(data) < 2:
        return
    try:
        strategy = from_bytes(WRAPPERS[data[0] % len(WRAPPERS)](data[1:]), "fuzzed")
    except Stud8Error:
        return
    repr(strategy)
    simulate([strategy] * (2 + data[1] % 7), 20, seed=data[1], threads=1)


if __name__ == "__main__":
    atheris.Setup(sys.argv, fuzz)
    atheris.Fuzz()
