"""What holds for the text of every site."""

import re

import pytest
from history.samples import SITES, STARS, TILT, changed, failure, records, results, sorted_out

from stud8 import Stud8Error
from stud8.history.sites.amounts import currency_in, number_in

EACH = pytest.mark.parametrize("text", SITES.values(), ids=SITES)
NAMED = {site: text for site, text in SITES.items() if site != "bovada"}


def figures(text):
    return [(r.pot, r.rake, r.hand.payoffs, r.hand.rules) for r in records(text)]


@EACH
@pytest.mark.parametrize("case", [str.upper, str.lower, str.title])
def test_letter_case_changes_nothing(text, case):
    assert figures(case(text)) == figures(text)


@EACH
@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u3000", "\t", " \u200b"], ids=ascii)
def test_the_kind_of_space_changes_nothing(text, space):
    assert results(text.replace(" ", space)) == results(text)


@EACH
def test_doubled_spaces_and_indents_change_nothing(text):
    assert figures(text.replace(" ", "  ").replace("\n", " \n    ")) == figures(text)


@pytest.mark.parametrize(
    ("amount", "number", "currency"),
    [
        ("$1,250.50", 1250.5, "USD"),
        ("1.250,50 €", 1250.5, "EUR"),
        ("1 250,5€", 1250.5, "EUR"),
        ("CHF 1'250.50", 1250.5, "CHF"),
        ("1’250’000", 1_250_000, None),
        ("2.500", 2500, None),
        ("Rs. 1,25,000", 125_000, "INR"),
        ("1.5k", 1500, None),
        ("$5 cad", 5, "CAD"),
        ("R$5", 5, "R$"),
    ],
)
def test_an_amount_is_read_in_any_locale(amount, number, currency):
    assert (number_in(amount), currency_in(amount)) == (number, currency)


@pytest.mark.parametrize("amount", ["0.125", "1,2345", "1,000.000", "1..5", "٣"])
def test_what_is_no_amount_is_refused(amount):
    with pytest.raises(Stud8Error, match="not an amount"):
        number_in(amount)


@pytest.mark.parametrize("site", ["pokerstars", "fulltilt", "winning", "bovada"])
@pytest.mark.parametrize(
    ("form", "marks", "currency"),
    [
        ("{} €", ".,", "EUR"),
        ("Rs. {}", ",.", "INR"),
        ("CHF {}", "'.", "CHF"),
        ("{} zł", " ,", "zł"),
    ],
)
def test_currencies_and_separators_change_nothing(site, form, marks, currency):
    def rewritten(amount):
        return form.format(amount[1].translate(str.maketrans(",.", marks)))

    text = re.sub(r"\$(\d(?:[\d,.]*\d)?)", rewritten, SITES[site].replace(" USD", ""))
    assert (figures(text), records(text)[0].currency) == (figures(SITES[site]), currency)


def test_yen_count_in_wholes_unless_the_hand_has_fractions():
    whole = changed(STARS, "(1000/2000)", "(¥1000/¥2000 JPY)", "Tournament #77, ", "")
    whole = whole.replace("USD", "JPY")
    assert [(r.currency, r.pot, str(r).split()[3]) for r in records(whole)] == [
        ("JPY", 2960, "2/JPY"),
        ("JPY", 400, "1,000/JPY"),
    ]


@pytest.mark.parametrize("text", NAMED.values(), ids=NAMED)
@pytest.mark.parametrize(
    "name",
    [
        *("Seat 1", "Seat 1: x", "Seat 9: x ($5)", "Seat", "(9 in chips)", "a: b", "[As]", "e"),
        *("*** SUMMARY ***", "*** 4th STREET ***", "***", "Dealt to", "Dealt to Cy", "Dealt"),
        *("Total pot $5", "Rake 5", "Board [6h]", "Uncalled bet", "Hand cancelled", "folds"),
        *("PokerStars Hand #9", "Hand #9 -", "#9: Limit", "Stage #1234567", "Poker Hand #9"),
        *("variant = 'NT'", "[2]", "x won ($5)", "x showed [2c]", "X", "5"),
    ],
)
def test_no_name_is_taken_for_a_line_of_the_format(text, name):
    old = "Dee" if text is TILT else "Ann Lee"
    renamed = [
        (*rest, {name if player == old else player: chips for player, chips in won.items()})
        for *rest, won in results(text)
    ]
    assert results(text.replace(old, name)) == renamed


def test_a_site_tells_the_hero_by_his_down_cards():
    assert [record.hero for record in records(STARS + TILT)] == ["Ann Lee"] * 2 + ["Dee"] * 2
    assert records(changed(STARS, "[Tc 2d Js]", "[Js]"))[1].hero is None


def test_an_ante_that_is_neither_played_nor_returned_fails_the_hand():
    text = changed(TILT, "Cy antes $1\n", "Cy antes $1\nidle antes $1\n")
    assert failure(text).cause == "idle antes, but is not dealt in"
    for line in ("Ante of $1 returned to idle", "Uncalled bet of $1 returned to idle"):
        assert results(changed(text, "*** 3RD", f"{line}\n*** 3RD")) == results(TILT)


def test_a_header_whose_game_is_damaged_is_not_taken_for_another_game():
    found, (error,) = sorted_out(changed(STARS, "Hi/Lo Limit", "Hi/L Limit"))
    assert (len(found), error.id) == (1, "1001")


def test_where_cards_speak_a_mucked_winner_fails_the_hand():
    text = changed(STARS, "b.o.b [x]: shows", "b.o.b [x]: mucks", "[x] showed", "[x] mucked")
    assert failure(text).cause == "b.o.b [x] mucks cards that win"
