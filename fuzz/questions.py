"""Fuzzes the text that `stud8 advise` takes. From the top of a built checkout, with atheris:

    PYTHONPATH=.:tests python fuzz/questions.py -max_total_time=60 -max_len=40 -len_control=0

The first byte chooses a sound question, and the rest is written into it at the place that the
second names. tests/question_laws.py has what must hold.
"""

import sys

import atheris

with atheris.instrument_imports(["stud8"], exclude=["stud8.ranges.range"]):
    from question_laws import check_question

STARTS = [
    "",
    "(A7)3 3 K --action bring in, call",
    "'(A7)3-8-J' Q K-9-9 T 6-4-2 --action 'bring in, f, r, f, c, c / b, c, c / b, r'",
    "xxKsKd, A2/5 6 --action open c b --rules open-pair --stack 9",
    "2-3-4-5 [AhKh]QJT9(8) --action c / x x / x x / x x / --range 1=A**",
]
# A byte above ASCII stands for a token, so that a blind mutation often keeps a question readable.
TOKENS = [
    *("(A2)3", "xx-Q", " 3 ", " K-9 ", "10", "A7/", "??", "(xx)", "(4)", " vs ", "♠", "\ufe0f"),
    *(" fold", " call", " check", " bet", " raise", " open", " bring in", " raise big", " / "),
    *(" --action ", " --stack ", " --stakes ", " --ante ", " --bring-in ", " --cap ", " --seed "),
    *(" --range ", " --rake ", " --rake-cap ", " --open-fold", " --short-all-in next-level"),
    *("2=", "KK*", "0.40", "1k", "1/2", "9" * 20, "\u2014", "\u2019", "\u017f", "\u212a", "\ud800"),
]


def fuzz(data):
    choice, place = data[:2].ljust(2)
    start = STARTS[choice % len(STARTS)]
    text = "".join(chr(byte) if byte < 128 else TOKENS[byte % len(TOKENS)] for byte in data[2:])
    check_question(start[:place] + text + start[place:])


if __name__ == "__main__":
    atheris.Setup(sys.argv, fuzz)
    atheris.Fuzz()
