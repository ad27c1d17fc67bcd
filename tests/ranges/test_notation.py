import pickle
from itertools import combinations, permutations
from math import comb

import numpy as np
import pytest

from stud8 import Card, Range, Stud8Error
from stud8.cards.text import DECK, mask_of
from stud8.limits import MAX_CARD_TEXT, MAX_RANGE_DEPTH, MAX_RANGE_TEXT

NAMES = {repr(card): mask_of([card]) for card in DECK}
WHEEL, LOW = "A2345", "A2345678"


def ranks(*cards):
    return len({card[0] for card in cards})


def suits(*cards):
    return len({card[1] for card in cards})


# Each gives the weight of the hole cards a and b, in one order, under the door card d.
MEANINGS = {
    "As*Kd": lambda a, b, d: a == "As" and d == "Kd",
    "A2$L": lambda a, b, d: a[0] + b[0] == "A2" and d[0] in LOW,
    "$B$M$Z": lambda a, b, d: a[0] in "AKQJ" and b[0] in "T987" and d[0] in "65432",
    "$N$Ws*h": lambda a, b, d: a[0] in "KQJT9" and b[0] in WHEEL and b[1] + d[1] == "sh",
    "[A,K]s[5-2][9-A]": lambda a, b, d: a in ("As", "Ks") and b[0] in "2345" and d[0] in "9TJQKA",
    "[AsK][2h-4h,$M]*": lambda a, b, d: (
        (a == "As" or a[0] == "K") and (b in "2h 3h 4h" or b[0] in "T987")
    ),
    "RRO": lambda a, b, d: a[0] == b[0] != d[0],
    "R*R": lambda a, b, d: a[0] == d[0],
    "RxOxNy": lambda a, b, d: ranks(a, b, d) == 3 and a[1] == b[1] != d[1],
    "*w*z*s": lambda a, b, d: suits(a, b) == 2 and d[1] == "s",
    "{$L$L$L}": lambda a, b, d: ranks(a, b, d) == 3 and {a[0], b[0], d[0]} <= set(LOW),
    "A{$W$W}": lambda a, b, d: a[0] == "A" and ranks(b, d) == 2 and {b[0], d[0]} <= set(WHEEL),
    "AA*, KK*:***s": lambda a, b, d: a[0] + b[0] == "AA" or (a[0] + b[0] == "KK" and d[1] == "s"),
    "(AA*, KK*):***s": lambda a, b, d: a[0] + b[0] in ("AA", "KK") and d[1] == "s",
    "**K!RR*!A**": lambda a, b, d: d[0] == "K" and ranks(a, b) == 2 and "A" not in a + b,
    "AA*@50, **K@25": lambda a, b, d: 0.5 if a[0] + b[0] == "AA" else (d[0] == "K") / 4,
    "(**K@50:A**@50)@50": lambda a, b, d: (a[0] + d[0] == "AK") / 8,
    "**K!AA*@75": lambda a, b, d: (d[0] == "K") * (0.25 if a[0] + b[0] == "AA" else 1),
}


@pytest.mark.parametrize("text", MEANINGS)
def test_a_range_holds_the_hands_that_its_text_describes(text):
    parsed, meaning, count = Range(text), MEANINGS[text], 0
    for door in NAMES:
        weights = {
            NAMES[a] | NAMES[b]: weight
            for a, b in combinations(NAMES.keys() - {door}, 2)
            if (weight := max(meaning(a, b, door), meaning(b, a, door)))
        }
        held = parsed._third_street.holes_under(Card(door))
        found = {mask_of(holes): parsed.weight([*holes, door]) for holes in held}
        assert found == weights
        assert [*held.values()] == pytest.approx(np.divide([*found.values()], sum(found.values())))
        count += len(weights)
    assert parsed.combinations == count


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("***", comb(52, 2) * 50),
        ("AA*", 6 * 50),
        ("$W$W4d|9h5c", comb(18, 2)),
        ("$W$W4d | 9h | 5c", comb(18, 2)),
        ("AA4d, 234d|9h", 6 + 16),
        ("AsAh4d|A*", 2 * 48),
        ("AAA|A", 12),
        (
            "As2s3s@100|$W$L4",
            sum(
                1
                for cards in permutations(NAMES.keys() - {"As", "2s", "3s"}, 3)
                if cards[0][0] in WHEEL and cards[1][0] in LOW and cards[2][0] == "4"
            ),
        ),
        ("aa*, 10♠10♥\ufe0f* @ 12.5%", 300 + 50),
        ("\uff21\uff21\uff0a\n", 300),
        ("AA*, KK*@0", 300),
    ],
)
def test_a_range_counts_its_combinations(text, count):
    assert Range(text).combinations == count


@pytest.mark.parametrize(
    ("text", "count"),
    [("As, 2s, 3s", 1), ("[As 2s 3s]", 1), ("?? ?? Kd 7c", comb(50, 2))],
)
def test_a_plain_list_of_cards_is_one_hand(text, count):
    assert Range(text).combinations == Range(text + " " * MAX_CARD_TEXT).combinations == count


@pytest.mark.parametrize(
    ("text", "before", "message"),
    [
        ("[A-5][A-5]4", "[", r"write \$W if the ace is low"),
        ("(KKQ)J", "(KK", "parentheses hold the two hole cards"),
        ("(K)KQ", "(K", "expected another down card"),
        ("(xx)K7f", "(xx)K7", "expected a suit or a card but found 'f'"),
        ("A2*4!A225", "A2*4!", "only third streets can be taken away"),
        ("RROR", "", "for third street only"),
        ("A2345678", "", "at most four cards"),
        ("A234|5678", "A234|", "at most four cards"),
        ("AA*, 101%", "AA*, ", "a share up to 100%"),
        ("20-10%", "", "a share up to 100%"),
        ("**[A-8]", "**[", r"write \$L"),
        ("AA", "", r"three cards, not 2 \(write \* for any"),
        ("KK*, AAKK", "KK*, ", "share their later cards"),
        ("Kd Kh Qc 7c 7f", "Kd Kh Qc 7c 7", "expected a suit or a card but found 'f'"),
        ("AA*,", "AA*,", "expected a card but found the end"),
        ("A1*", "A", "a card but found '1'"),
        ("$Q**", "$", r"a class is one of \$L \$W"),
        ("ss*", "", "a suit goes after a rank"),
        ("(AA*", "(AA*", r"expected '\)'"),
        ("AA*)", "AA*", r"but found '\)'"),
        ("{$L$L$L", "{$L$L$L", "expected a card or '}'"),
        ("**[A,K", "**[A,K", "expected a rank or ']'"),
        ("**[]", "**[", "expected a rank"),
        ("**[2s-5h]", "**[", "different suits"),
        ("AA*@101", "AA*@", "a weight is a percentage"),
        ("AA*@", "AA*@", "a weight is a percentage"),
        ("AA*|", "AA*|", "expected a card"),
        ("AA*|Kd, KK*|Ad", "AA*|Kd", "the later cards end a range"),
        ("(AA*|Kd)", "(AA*", "outside all parentheses"),
        ("RR*|R", "RR*|", "for third street only"),
        ("AA*|23456", "AA*|", "at most four cards"),
        ("(" * (MAX_RANGE_DEPTH + 1) + "AA*", "(" * MAX_RANGE_DEPTH, "at most 20 deep"),
    ],
)
def test_a_syntax_error_points_at_its_place(text, before, message):
    with pytest.raises(Stud8Error, match=message) as caught:
        Range(text)
    assert str(caught.value).splitlines()[1:] == [f"  {text}", f"  {' ' * len(before)}^"]


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("(A2)3", "A23"),
        ("(3 4) 6", "346"),
        ("(xx)K", "**K"),
        ("(A x) Kd", "A*Kd"),
        ("Axx", "A**"),
        ("AAx", "AA*"),
        ("(Ax2x)3x", "Ay2y3y"),
        ("A23x", "A23"),
        ("(A2)3x", "A23|*"),
        ("A2x3s4s", "A2*|3s4s"),
        ("Ax2x3x4", "Ay2y3y|4"),
        ("([A,K]A)2, ((QQ)2:**2s)", "[A,K]A2, QQ2s"),
        ("{($W$W)4}", "{$W$W4}"),
        ("[T+][Qs+]2", "[T-A][Q-A]♠2"),
        ("[8-][4-,K]5", "$L[A,2-4,K]5"),
        ("A233", "A23|3"),
        ("(As2s)3s4d5d6d(7)", "As2s3s@100|4d5d6d7"),
        ("A239, (A4)59|Kd", "A23, A45|9Kd"),
        ("A2*9!AA*!A229:*x*x*x$Nh", "A2*!A22:*x*x*x|9h"),
    ],
)
def test_the_notation_of_books_and_forums_is_understood(text, meaning):
    assert dict(Range(text).hands()) == dict(Range(meaning).hands())


def test_an_error_in_a_long_range_shows_only_the_text_near_it():
    with pytest.raises(Stud8Error, match="at character 404") as caught:
        Range("AA*," * 100 + "KK*\x1b" + ",QQ*" * 100)
    _, line, caret = str(caught.value).splitlines()
    assert len(line) < 80
    assert line[: len(caret)].endswith("KK* ")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AA*:KK*", "no hand fits"),
        ("{AA*}", "no hand fits"),
        ("AAA|AA", "no hand fits"),
        (" ", "empty"),
        ("As As 2s", "As appears twice$"),
        ("As2s3s KdKhQc 4h5h6h", "at most seven cards"),
        ("AA*," * (MAX_RANGE_TEXT // 4) + "KK*", "at most 10,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_range_that_holds_nothing_or_is_too_long_is_refused(text, message):
    with pytest.raises(Stud8Error, match=message):
        Range(text)


def test_a_range_prints_compares_and_pickles_as_its_text():
    parsed = Range(" AA*,\n KK*@50 ")
    assert (str(parsed), repr(parsed)) == ("AA*, KK*@50", "Range('AA*, KK*@50')")
    assert {pickle.loads(pickle.dumps(parsed))} == {parsed} != {Range("AA*")}
    with pytest.raises(TypeError, match="a range is text"):
        Range(["AA*"])
