"""Real money, play money and tournament chips are kept apart."""

import re
from dataclasses import replace

import pytest
from history.samples import PHH, SITES, STARS, TILT, changed, read_soundly, records

from stud8.history import rows
from stud8.history.totals import totals

CASH, _, TOURNAMENT = (f"PokerStars{hand}" for hand in STARS.split("PokerStars")[1:])
PLAY = changed(TOURNAMENT, "#1003: Tournament #77, $5+$0.50 USD", "#1004:", "- Level XI ", "")


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        *(
            (SITES[site], ["real money", "tournament chips"])
            for site in SITES
            if site != "kingsclub"
        ),
        (SITES["kingsclub"], ["real money"] * 2),
        (PLAY, ["play money"]),
        (PHH, ["chips"]),
        (f"{PHH}event = 'WSOP'", ["tournament chips"]),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_hand_says_what_it_was_played_for_and_keeps_that_when_saved(text, kinds):
    assert [record.money for record in read_soundly(text)[0]] == kinds


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (changed(CASH, "8-max", "8-max (Play Money)"), "play money"),
        (changed(TILT, " - $5/$10", " (play chip) - $5/$10"), "play money"),
        (changed(SITES["winamax"], "(real money)", "(play money)"), "play money"),
        (changed(TOURNAMENT, "(1000/2000)", "($1000/$2000)"), "tournament chips"),
    ],
    ids=["PokerStars", "Full Tilt", "Winamax", "a tournament"],
)
def test_chips_are_no_dollars_even_where_the_site_prints_them_so(text, kind):
    record = read_soundly(text)[0][0]
    assert (record.money, {"$", "€"} & set(str(record))) == (kind, set())


def test_kinds_of_money_are_never_added_together():
    hands = records(TOURNAMENT + PLAY)
    hers = [(t.money, t.hands, t.net) for t in totals(hands) if t.player == "Zoë"]
    assert hers == [("play money", 1, 200), ("tournament chips", 1, 200)]
    assert list(rows(hands)["money"]) == ["tournament chips"] * 2 + ["play money"] * 2


def test_the_dollars_of_the_practice_table_are_play_money():
    (real,) = records(CASH)
    practice = replace(real, id="0123456789ab-1", details={})
    assert {(t.money, t.hands) for t in totals([real, practice])} == {
        ("real money", 1),
        ("play money", 1),
    }


def test_cents_and_finer_amounts_add_up():
    cents = f"{PHH}currency = 'USD'\n"
    finer = changed(cents, "[200, ", "[200.001, ", "[201, ", "[201.001, ")
    for text in cents + finer, finer + cents:
        (bo,) = (total for total in totals(records(text)) if total.player == "Bo")
        assert (bo.hands, bo.net) == (2, -4000)


def test_bovadas_hero_is_one_player_in_any_seat():
    cash = SITES["bovada"].partition("Bovada Hand #6002")[0]
    hands = records(cash + cash.replace("Seat+2", "Seat+1").replace("#6001", "#7001"))
    assert [(t.hands, t.net) for t in totals(hands) if t.player == "[ME]"] == [
        (2, 2 * hands[0].hand.payoffs[0])
    ]


@pytest.mark.parametrize(("word", "currency"), [("for", ""), ("eur", "EUR"), ("BTC", "BTC")])
def test_a_word_after_the_stakes_is_a_currency_only_if_it_is_a_code(word, currency):
    text = re.sub(r"(?m)^#.* - [\d.,]+/[\d.,]+", rf"\g<0> {word}", SITES["kingsclub"])
    assert text != SITES["kingsclub"]
    assert {record.currency for record in read_soundly(text)[0]} == {currency}
