"""Winning, Winamax, KingsClub and Bovada."""

import datetime
import re

import pytest
from history.samples import QUIRKS, SITES, changed, failure, line_with, records, results, sorted_out

from stud8 import Action, Rules
from stud8.cards.text import format_cards
from stud8.history import read
from stud8.history.times import moment_of

WINNING, WINAMAX, KINGS, BOVADA = (SITES[s] for s in ("winning", "winamax", "kingsclub", "bovada"))


def test_winning_counts_the_jackpots_fee_as_rake_and_names_a_lone_winner_in_the_summary():
    assert results(WINNING) == [
        ("3001", 2960, 100, {"Ann Lee": 1429, "Bo": 743, "Cy": 688}),
        ("3002", 2400, 0, {"Zoë": 2400}),
    ]
    assert [record.currency for record in records(WINNING)] == ["USD", None]


def test_winnings_seats_give_the_order_and_not_its_deals():
    assert records(WINNING)[0].names == ("Ann Lee", "Bo", "Cy")


def test_winamax_pays_an_uncalled_bet_as_if_it_were_won():
    assert results(WINAMAX) == [
        ("40-1-1650000000", 155, 7, {"Ann Lee": 98, "Bo": 50}),
        ("40-2-1650000060", 2400, 0, {"Zoë": 2400}),
    ]
    assert [pot.rake for pot in records(WINAMAX)[0].hand.pots] == [5, 2]


def test_older_winamax_overlooks_the_bring_in():
    older = changed(WINAMAX, "700 to 1000", "1000 to 1000", "1000 to 2000", "700 to 1700")
    assert results(older) == results(WINAMAX)


def test_kingsclub_counts_cents_and_its_odd_chip_stands():
    assert results(KINGS)[0] == ("5001", 206075, 500, {"Cy": 102787, "Ann Lee": 102788})
    assert format_cards(records(KINGS)[0].hand.cards[0]) == "As 2s 3d 4c 7h Jc Qs"


def test_kingsclubs_late_headings_and_unprinted_last_card():
    record = records(KINGS)[1]
    assert (record.won, record.hand.street, record.hand.cards[0][6]) == ({"Zoë": 84000}, 7, None)


def test_bovadas_stakes_and_unstated_rake_come_from_the_play():
    cash, chips = records(BOVADA)
    assert (cash.rake, cash.won) == (100, {"Seat+2": 1429, "Seat+4": 753, "Seat+7": 678})
    assert cash.hand.rules == Rules(ante=20, bring_in=60, open_fold=True)
    assert (chips.hand.rules.small_bet, chips.hand.actions[3]) == (1000, Action.RAISE_BIG)


def test_where_nobody_bets_bovadas_small_bet_is_five_antes():
    lines = BOVADA[BOVADA.index("Bovada Hand #6002") :].split("\n")
    ending = "Seat+3 [ME] : Folds\nSeat+1 : Hand Result 400\n*** SUMMARY ***\nTotal Pot(400)"
    (record,) = records("\n".join([*lines[:10], ending, "Seat 1: 400", "Seat 3: Folded"]))
    assert (record.hand.rules.bring_in, record.hand.rules.small_bet) == (300, 1000)


@pytest.mark.parametrize(
    ("site", "hero", "details"),
    [
        ("winning", "Ann Lee", {"table": "4", "event": "Tournament #77", "year": 2023}),
        ("winamax", "Ann Lee", {"event": "Tournament #77", "month": 4, "day": 15}),
        ("kingsclub", "Ann Lee", {"table": "Made Up", "year": 2021, "time": datetime.time(9)}),
        ("bovada", "Seat+3", {"table": "4", "event": "Tournament #77", "seats": [1, 3]}),
    ],
)
def test_the_hero_and_the_details_are_kept(site, hero, details):
    record = records(SITES[site])[1]
    assert (record.hero, {name: record.details[name] for name in details}) == (hero, details)


def short(value):
    return "" if "\n\n" in value else value


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (WINNING, "H/L (Fixed Limit) - $2.00/$4.00, Ante $0.20", "H/L(Fixed Limit) - $2/$4"),
        (WINNING, " | Rake $0.80 | JP Fee $0.20", ""),
        (WINNING, "Rake $0.80 | JP Fee $0.20", "Rake $1.00"),
        (WINNING, "Zoë raises 1700.00 to 2000.00", "Zoë caps 1700.00"),
        (WINNING, "Cy checks", "Cy: bets nothing\nidle has left\nCy checks"),
        (
            WINAMAX,
            "0.98€ from side pot 1",
            "0.48€ from side pot 1\nAnn Lee collected 0.50€ from side pot 2",
        ),
        (KINGS, "Rake 5\n", ""),
        (KINGS, "wins hi pot", "wins main pot"),
        (BOVADA, "Bovada Hand", "Ignition Hand"),
        (BOVADA, "Bovada Hand", "Bodog.eu Hand"),
        (BOVADA, "Seat+2 [ME]: $50 in chips", "Seat 2: Seat+2 [ME] ($50 in chips)"),
        (BOVADA, "Total Pot($29.60)", "Total Pot($29.60) | Rake ($1) "),
        (BOVADA, "Raises 1,000", "Raises 1,000 to 1,000"),
        (BOVADA, "All-in $1", "All-in(raise) $1 to $1"),
    ],
    ids=short,
)
def test_another_wording_changes_nothing(text, old, new):
    assert results(changed(text, old, new)) == results(text)


@pytest.mark.parametrize(
    ("text", "old", "new", "cause"),
    [
        (WINNING, "raises 1700.00", "raises 1600.00", "that Zoë adds don't make the total"),
        (WINNING, "Total pot $28.60", "Total pot $29.60", "total pot after rake is $29.60"),
        (WINNING, "won $6.88", "won $6.89", "payout to Cy is $6.89"),
        (WINAMAX, "Total pot 3400", "Total pot 2400", "total pot after rake is 2,400"),
        (WINAMAX, "raises 700", "raises 600", "but the price was"),
        (KINGS, "Cy calls 400", "Cy calls 300", "puts in 100, but owes 200"),
        (KINGS, "Bo (500.25)", "Bo (501.25)", "finishing stack of Bo"),
        (BOVADA, "Seat+7 : Bets $4", "Seat+7 : Bets all", "can't read"),
        (BOVADA, "Total Pot($29.60)", "Total Pot($28.60)", "total pot is $28.60"),
    ],
    ids=short,
)
def test_a_false_line_fails_its_hand_alone(text, old, new, cause):
    found, (error,) = sorted_out(text := changed(text, old, new))
    assert (len(found), error.line) == (1, line_with(text, new))
    assert cause in error.cause


def test_more_than_an_odd_chip_is_not_excused():
    moved = changed(KINGS, ".63) +", ".64) +", ".62) +", ".61) +", ".87)", ".86)", ".88)", ".89)")
    assert "by the rules" in failure(moved).cause


@pytest.mark.parametrize(
    ("site", "skipped", "expected"),
    [
        ("winning", 1, [(906, 10, [448, 448])]),
        ("winamax", 6, [(62, 4, [58]), (12, 1, [11])]),
        ("kingsclub", 2, [(98012, 500, [97512])]),
        ("bovada", 4, [(485, 20, [233, 232])]),
    ],
)
def test_the_real_hands_verify(histories, site, skipped, expected):
    reader = read(histories / site, on_error=pytest.fail)
    assert [(record.pot, record.rake, [*record.won.values()]) for record in reader] == expected
    assert reader.skipped == skipped


@pytest.mark.parametrize(
    ("path", "game", "split", "pots"),
    [
        ("winning/stud-high-2019.txt", "7Stud", "7Stud H/L", [37]),
        ("winamax/stud-high-short-all-in-2016.txt", "Stud", "Stud Hi/Lo", [7280]),
        ("bovada/stud-high-tournament-2012.txt", "7CARD", "7CARD HiLo", [97, 154, 184, 152]),
    ],
)
def test_real_hands_of_stud_high_with_no_low_play_the_same(histories, path, game, split, pots):
    text = (histories / path).read_text("utf-8").replace(game, split)
    assert [record.pot for record in records(text)] == pots


def quirk(name):
    return (QUIRKS / f"{name}.txt").read_text("utf-8")


def test_kingsclub_may_name_a_pot_after_its_amount():
    text = quirk("kingsclub-split-pot")
    named = changed(
        text, "Bob wins (16.50) from", "Bob wins (10) from side pot 1\nBob wins (6.50) from main"
    )
    assert results(named) == results(text)


@pytest.mark.parametrize(
    ("total", "is_true"), [("3.72k", 1), ("3.7k", 1), ("3.74k", 0), ("3720", 0)]
)
def test_winamaxs_rounded_total_is_checked_to_its_last_digit(total, is_true):
    assert len(sorted_out(changed(quirk("winamax-rounded-total"), "3.72k", total))[0]) == is_true


def test_both_of_winamaxs_lines_for_a_win_are_checked():
    assert (
        "payout to Bob"
        in failure(changed(quirk("winamax-win-in-two-lines"), "won 1.65", "won 1.6")).cause
    )


@pytest.mark.parametrize("why", ["(auth-disconnect)", " (timeout)", "(disconnect)"])
def test_bovada_may_say_why_a_player_folds(why):
    text = quirk("bovada-double-bet")
    assert results(changed(text, ": Folds", f": Folds{why}")) == results(text)


def test_a_double_bet_is_not_taken_for_bovadas_small_bet():
    text = quirk("bovada-double-bet")
    text = text[: text.index("Seat+1 : Calls $1")] + text[text.index("Seat+1 : Folds") :]
    (record,) = records(text.replace("$2.", "$0."))
    assert (record.hand.rules.small_bet, record.hand.actions[2]) == (50, Action.RAISE_BIG)


def test_a_sites_unstated_shortfall_of_over_a_fifth_fails():
    text = changed(quirk("bovada-double-bet"), " | Rake ($0.05)", "", "result $2.65", "result $2")
    assert "$0.70 of the pot of $2.70 is paid to nobody" in failure(text).cause


def test_full_tilts_date_may_be_in_words():
    (record,) = records(quirk("fulltilt-date-in-words"))
    assert moment_of(record.details).isoformat() == "2011-03-04T19:13:00-05:00"


def test_a_win_that_only_full_tilts_summary_states_is_checked():
    text = changed(quirk("fulltilt-win-only-in-summary"), "collected ($1.80)", "collected ($1.90)")
    assert "payout to Bob is $1.90" in failure(text).cause


@pytest.mark.parametrize(("high", "low"), [("10", "10.05"), ("10.10", "9.95"), ("10.04", "10.01")])
def test_pokerstars_five_cent_chips_follow_the_rules_too(high, low):
    payouts = {"$10.05": f"${high}", "$10": f"${low}"}
    text = re.sub(
        r"\$10(\.05)?\b", lambda paid: payouts[paid[0]], quirk("split-in-five-cent-chips")
    )
    assert "by the rules" in failure(text).cause
