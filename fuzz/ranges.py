"""Fuzzes the range parser and `equity`. From the top of a built checkout, with atheris installed:

    PYTHONPATH=.:tests python fuzz/ranges.py -max_total_time=60 -max_len=60 -len_control=0

An input is hands separated by semicolons. tests/range_laws.py has what must hold for them.
"""

import sys

import atheris

# The one left out loops over every hand of a range, which is slow and tells the fuzzer nothing.
with atheris.instrument_imports(["stud8"], exclude=["stud8.ranges.range"]):
    from range_laws import check_hands

# A byte above ASCII stands for a token, so that a blind mutation often keeps a range readable.
TOKENS = [
    *("AA*", "$L$L$L", "{$W$W$W}", "RRO", "*x*x*y", "AsKd4h", "KK4d", "[2-6]", "[A,K]s", "??"),
    *(",AA*", ",2c3c4c", ":**$L", "!RR*", "(AA*,KK*)", "@50", "@0.0001", ":AA*@0.0001" * 20),
    *("(A2)3", "(xx)K", "x", "[T+]", "[8-]", "20%", "5-10%", "(7)", "A-2-3", "A23s", " vs "),
    *("|9h", "|$L$L", "|9h5cQdQh", ";$W$W*", ";***", ";As2s3s", " " * 500, "(" * 10, ")" * 10),
    *("10", "♠", "♡", "\ufe0f", "\u200b", "\u2013", "\u00a0", "\uff21", "\uff5c", "⑩", "\ud800"),
]


def fuzz(data):
    text = "".join(chr(byte) if byte < 128 else TOKENS[byte % len(TOKENS)] for byte in data)
    check_hands(text.split(";")[:8])


if __name__ == "__main__":
    atheris.Setup(sys.argv, fuzz)
    atheris.Fuzz()
