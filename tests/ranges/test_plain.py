"""Hands as people type them are read as they meant, or refused with a spelling for each meaning."""

import re

import pytest

from stud8 import Range, Stud8Error, equity

RIVAL = "9c 9d Tc 7c 7d"


def hands(text):
    return dict(Range(text).hands())


def refusal(text):
    with pytest.raises(Stud8Error) as alone:
        Range(text)
    for options in ({}, {"trials": 9}):
        with pytest.raises(Stud8Error) as compared:
            equity([text, RIVAL], **options)
        assert str(compared.value) == str(alone.value)
    return str(alone.value)


@pytest.mark.parametrize(
    ("text", "suited", "spade"),
    [
        ("A23s", "Ax2x3x", "A2[3s]"),
        ("a23S", "Ax2x3x", "A2[3s]"),
        ("A-2-3s", "Ax2x3x", "A2[3s]"),
        ("A23 suited", "Ax2x3x", "A2[3s]"),
        ("(A2)3s", "Ax2x3x", "A2[3s]"),
        ("A2s3", "Ax2x3", "A[2s]3"),
        ("(A2s)3", "Ax2x3", "A[2s]3"),
        ("AKs", "AxKx*", "A[Ks]*"),
        ("Axs5", "Ax*x5", "A*♠5"),
        ("xxxs", "*x*x*x", "***♠"),
        ("KK*, A23s@50", "Ax2x3x", "A2[3s]"),
        ("A23s|9h", "Ax2x3x", "A2[3s]"),
        ("A234s", "As2s3s4s", "A23[4s]"),
        ("$L$L$Ls", "$Lx$Lx$Lx", "$L$L$L♠"),
    ],
)
def test_an_s_that_may_mean_suited_is_refused_with_both_spellings(text, suited, spade):
    assert f"write {suited} for suited, or {spade} for the spade" in refusal(text)
    assert hands(suited) != hands(spade)


def test_the_two_spellings_have_the_two_equities():
    found = [equity([text, "KKQ"], seed=1)[0].equity for text in ("Ax2x3x", "A2[3s]")]
    assert found == pytest.approx([0.565, 0.492], abs=0.002)


@pytest.mark.parametrize("text", ["AA4s", "RR4s", "(xx)Ks", "***s", "$W$W4s", "Ad23s", "As23"])
def test_an_s_that_can_only_be_a_spade_is_one(text):
    assert hands(text) == hands(text.replace("s", "♠"))


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        *((text, "Ax2y3z for three suits") for text in ("A23o", "A23r", "AKo", "A2o3", "Axo5")),
        *((text, "Ax2x3x for three of a suit") for text in ("A23ss", "A23hh", "A23ds", "(A23)s")),
        ("AxKx", "three cards, not 2"),
        *((text, "or in a span") for text in ("2-6**", "A2-6*", "AA*-KK*", "A-2-3-", "A-2-3 4")),
        ("[A-5]-2-3", "write $W"),
        ("A23|2-6", "but found '-'"),
        ("As2s3s4d, KdKhQc5d", "share their later cards"),
    ],
)
def test_the_shorthand_of_other_games_is_refused_with_ours(text, hint):
    assert hint in refusal(text)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("A-2-3", "A23"),
        ("10 \u2013 9 \u2013 8", "T98"),
        ("(A-2) 3", "A23"),
        ("(A-2)-3-4", "A234"),
        ("(A2)-3d-4d-5d-6d-(7)", "A23d4d5d6d7"),
        ("A-2-3|4d-5d", "A23|4d5d"),
        ("A-[2-6]-K", "A[2-6]K"),
        ("A-2-3, K-K-Q@50", "A23, KKQ@50"),
        ("Ax-2x-3x", "Ax2x3x"),
        ("As2s3s, KdKhQc", "As2s3s@100, KdKhQc"),
        ("As2s3s,As2s4s,4h5h6h", "As2s3s@100, As2s4s, 4h5h6h"),
        ("As-2s-3s, Kd Kh Qc,", "As2s3s@100, KdKhQc"),
        ("[As, 2s, 3s], [As, Kh, Qc]", "As2s3s@100, AsKhQc"),
        ("['As2s3s', 'KdKhQc']", "As2s3s@100, KdKhQc"),
        ("As2s3s4d, KdKhQc4d", "As2s3s, KdKhQc|4d"),
        ("[As,Ks][As,Ks]2d", "AsKs2d"),
    ],
)
def test_dashes_stand_between_cards_and_commas_between_hands(text, meaning):
    assert hands(text) == hands(meaning)
    typed, meant = (equity([each, RIVAL], trials=500, seed=1) for each in (text, meaning))
    assert typed[1] == meant[1]


@pytest.mark.parametrize(
    "text",
    [
        "As, 2s, 3s, 4d, 9h, 5c",
        "As2s3s, 4d, 9h5c",
        "As2s, 3s4d9h5c",
        "As2s/3s4d/9h5c",
        "[As,2s] [3s,4d,9h,5c]",
    ],
)
def test_commas_that_cannot_stand_between_hands_stand_between_cards(text):
    assert equity([text, RIVAL]) == equity(["As2s3s4d9h5c", RIVAL])


@pytest.mark.parametrize(
    "text",
    [
        "AsAh, KsKh",
        "As2s3s; KdKhQc",
        "As,2s,3s / Kd,Kh,Qc",
        "As2s3s, KdKhQc, 4h",
        "[As,Ks]2d3d",
        "[9h-Qh]As2s",
    ],
)
def test_cards_that_may_be_a_hand_or_a_range_are_refused_with_both_spellings(text):
    spellings = re.search("write (.*) for one hand, or (.*) for a range", refusal(text))
    assert Range(spellings[1]).combinations == 1 < Range(spellings[2]).combinations


@pytest.mark.parametrize(
    "given", ["As2s3s4d9h vs KdKhQc7c7d", ["As2s3s4d9h", "V.", "Kd Kh Qc 7c 7d"]], ids=str
)
def test_vs_stands_between_hands(given):
    assert equity(given) == equity(["As2s3s4d9h", "KdKhQc7c7d"])


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("As2s3s vs", "a hand on each side"),
        ("As2s3s KdKhQc vs 4h5h6d", "put vs between all the hands"),
        (["A23", "KKQ", "vs", "456"], "put vs between all the hands"),
        (["A23 vs KKQ", Range("456")], "vs goes between hands"),
    ],
)
def test_a_vs_that_leaves_doubt_is_refused(given, message):
    with pytest.raises(Stud8Error, match=message):
        equity(given)
