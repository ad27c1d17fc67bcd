"""What must hold for any text given as a range. The property test and the fuzzer both check it."""

import pickle
from math import isclose, sqrt

from stud8 import Range, Stud8Error, equity
from stud8.limits import MAX_RANGE_DEPTH, MAX_RANGE_TEXT

COMPLETE = "8c 6d 5h 3c 2d Jh Jd"
ROUNDING = 1e-9


def check_hands(texts):
    """Returns how many of the texts are ranges. Only a `Stud8Error` may refuse one."""
    ranges = [parsed for text in texts if (parsed := unless_refused(Range, text))]
    for parsed in ranges:
        check_range(parsed)
    if result := unless_refused(equity, [*texts, "?? ?? ??"], trials=100, seed=1, threads=1):
        check_figures(result)
    return len(ranges)


def unless_refused(function, *arguments, **options):
    try:
        return function(*arguments, **options)
    except Stud8Error as error:
        if not all(line.isprintable() for line in str(error).split("\n")):
            raise AssertionError(f"the message {str(error)!r} has a control character") from None
        return None


def combinations(text):
    parsed = unless_refused(Range, text)
    return parsed.combinations if parsed else 0


def check_range(parsed):
    copy = pickle.loads(pickle.dumps(parsed))
    assert copy == parsed
    assert copy.combinations == parsed.combinations > 0

    # Low and high door cards divide a range in two.
    text = str(parsed)
    third, bar, later = text.partition("|")
    may_be_plain = "*" not in text and "$" not in text and "@" not in text
    can_grow = text.count("(") < MAX_RANGE_DEPTH and len(text) < MAX_RANGE_TEXT - 10
    if text.isascii() and can_grow and not may_be_plain:
        halves = (combinations(f"({third}){operator}**$L{bar}{later}") for operator in ":!")
        assert sum(halves) == parsed.combinations

    if parsed.combinations <= 6:
        check_sampling_against_a_count([parsed, COMPLETE])


def check_sampling_against_a_count(hands):
    exact = unless_refused(equity, hands, exact=True, threads=1)
    sampled = unless_refused(equity, hands, trials=20_000, seed=1, threads=1)
    assert (exact is None) == (sampled is None)
    if exact:
        check_figures(exact)
        largest_stderr = 0.5 / sqrt(sampled.deals)
        assert abs(exact[0].equity - sampled[0].equity) < 6 * largest_stderr


def check_figures(result):
    assert isclose(sum(row.equity for row in result), 1)
    for row in result:
        high, low = row.high_win + row.high_tie, row.low_win + row.low_tie
        assert 0 <= row.scoop <= min(row.equity, row.high_win) + ROUNDING
        assert row.equity <= high + low / 2 + ROUNDING
        assert low <= row.makes_low + ROUNDING
        assert row.quartered <= high + low - row.scoop + ROUNDING
