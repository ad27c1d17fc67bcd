"""Fuzzes the reader of strategy files. From the top of a built checkout, with atheris installed:

    PYTHONPATH=. python fuzz/strategies.py -max_total_time=60

A blind mutation would never pass the checksum, so an input's first byte chooses how much of a sound
file is built round the rest. A file must be refused with a Stud8Error, or play legally.
"""

import hashlib
import sys
import zlib

import atheris

with atheris.instrument_imports(["stud8.network.strategy_file", "json"]):
    from stud8 import Stud8Error, simulate
    from stud8.network.network import WEIGHT_COUNT
    from stud8.network.strategy_file import FORMAT, MAGIC
    from stud8.policy.strategy import from_bytes

HEAD = MAGIC + FORMAT.to_bytes(4, "little")
SIZE = 2 * WEIGHT_COUNT


def sealed(content):
    return content + hashlib.sha256(content).digest()


WRAPPERS = [
    lambda data: data,
    lambda data: sealed(MAGIC + data),
    lambda data: sealed(HEAD + zlib.compress(data)),
    lambda data: sealed(HEAD + zlib.compress(bytes(SIZE) + data, 0)),  # as the notes
    lambda data: sealed(HEAD + zlib.compress((data * (SIZE // len(data) + 1))[:SIZE] + b"[]", 0)),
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
