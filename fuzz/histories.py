"""Fuzzes the history reader. From the project's root, with atheris installed:

    mkdir -p build/corpus
    PYTHONPATH=tests python fuzz/histories.py build/corpus tests/data/histor* -max_total_time=120

Those folders have a file of every format. To fuzz one format, start from a folder with only that.

Only a Stud8Error may escape, and a hand that verifies must survive writing and reading back.
"""

import random
import re
import sys

import atheris

with atheris.instrument_imports(include=["stud8"]):
    from history.samples import read_soundly

WORDS = [b"??", b"inf", b"0", b"1", b"0.5", b"-", b"true", b"As", b"p8", b"sm", b"db", b"mucks"]
WORDS += [b"X", b"'''", b"[", b"\xc2\xa0", b"\xd0", b"JPY", b"All-in", b"caps", b"side pot", b"2"]


def check(data):
    read_soundly(data)


def mutate(data, max_size, seed):
    """Changed bytes seldom get past the parsers, so most changes move lines, actions or words."""
    rng = random.Random(seed)
    if not data or rng.random() < 0.3:
        return atheris.Mutate(data, max_size)
    parts = re.split(rng.choice([rb"(?<=\n)", rb"(?<=',)|(?<=\n)", rb"\b"]), data)
    start = rng.randrange(len(parts))
    new = rng.choice([b"", rng.choice(parts), rng.choice(parts), rng.choice(WORDS)])
    parts[start : start + rng.choice([0, 1, 1, 1, 2, 8])] = [new]
    return b"".join(parts)[:max_size]


if __name__ == "__main__":
    atheris.Setup(sys.argv, check, custom_mutator=mutate)
    atheris.Fuzz()
