import datetime
import random
import re
from dataclasses import replace

import pytest
from history.samples import (
    STARS,
    TILT,
    changed,
    essence,
    failure,
    line_with,
    records,
    results,
    site_text,
    sorted_out,
)
from support import played_out, random_hand

from stud8 import Rules
from stud8.cards.text import format_cards
from stud8.engine.internal import recorded_hand
from stud8.history import read

BOTH = pytest.mark.parametrize("text", [STARS, TILT], ids=["PokerStars", "Full Tilt"])


def test_pokerstars_hands_give_the_engines_results_in_cents_or_chips():
    assert results(STARS) == [
        ("1001", 2960, 100, {"Ann Lee": 1429, "b.o.b [x]": 753, "Ann": 678}),
        ("1003", 400, 0, {"Zoë": 400}),
    ]
    assert [record.currency for record in records(STARS)] == ["USD", None]


def test_full_tilt_hands_give_the_engines_results_in_cents_or_chips():
    assert results(TILT) == [
        ("2001", 5800, 200, {"Cy calls": 2800, "Dee": 2800}),
        ("2002", 200, 0, {"Dee": 200}),
    ]


def test_the_ante_and_the_bring_in_come_from_the_play():
    rules = Rules(ante=20, bring_in=60, short_all_in="next_level", open_fold=True)
    assert records(STARS)[0].hand.rules == rules


def test_each_pot_pays_its_own_share_of_the_rake():
    assert [pot.rake for pot in records(STARS)[0].hand.pots] == [55, 45]


def test_those_who_sit_out_play_only_if_they_are_dealt_in():
    cash, tournament = records(STARS)
    assert (cash.names, tournament.names) == (
        ("Ann Lee", "b.o.b [x]", "Ann"),
        ("Zoë", "Ann Lee"),
    )


def test_the_first_seat_is_the_first_to_be_dealt_a_card():
    record = records(TILT)[0]
    assert (record.names, record.details["seats"]) == (("Dee", "Cy", "Cy calls"), [5, 1, 3])


def test_sorted_down_cards_keep_their_order_only_where_it_was_seen():
    ordinary, all_in = records(TILT)
    assert format_cards(ordinary.hand.cards[0]) == "Ah 2h 6d Kd 4s 7c Js"
    assert format_cards(all_in.hand.cards[1]) == "9s 2c 5d Jh 7s Kh Ac"
    assert (ordinary.unordered, all_in.unordered, records(STARS)[0].unordered) == ((2,), (), ())


def test_cards_that_nobody_saw_stay_unknown():
    assert format_cards(records(TILT)[0].hand.cards[1]) == "?? ?? 6c Kc 9d"


def test_the_table_and_the_time_are_kept():
    assert records(TILT)[1].details == {
        "time_zone": "America/New_York",
        "venue": "Full Tilt Poker",
        "event": "Tournament #88",
        "table": "1",
        "seats": [2, 6],
        **{"year": 2010, "month": 6, "day": 1},
        **{"time": datetime.time(19), "time_zone_abbreviation": "ET"},
    }


@pytest.mark.parametrize("stars", [True, False], ids=["PokerStars", "Full Tilt"])
def test_random_hands_come_back_with_their_actions_and_their_pots(stars):
    rng, seen = random.Random(1), set()
    for _ in range(600):
        dealt = random_hand(rng)
        short_all_in = "next_level" if stars else "half_bet"
        rules = replace(dealt.rules, cap=4, open_pair_big_bet=False, short_all_in=short_all_in)
        played = played_out(type(dealt)(rules, dealt.starting_stacks, seed=dealt.seed), rng)
        rake = [rng.randint(0, pot.amount // 10) for pot in played.pots]
        hand = recorded_hand(
            rules, played.starting_stacks, played.cards, community=played.community, rake=rake
        )
        for action in played.actions:
            hand.act(action)
        (record,) = records(site_text(hand, stars=stars))
        assert (record.hand.actions, record.hand.pots) == (hand.actions, hand.pots)
        seen |= {event.kind for event in hand.events if event.all_in or event.kind == "community"}
    assert seen >= {"ante", "bring_in", "complete", "raise", "community"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("PokerStars Hand #1001:  7", "PokerStars Game #1001: 7"),
        ("PokerStars Hand #1001:", "POKERSTARS GAME #1001:"),
        ("PokerStars Hand #1001:", "PokerStars Zoom Hand #1001:"),
        ("PokerStars Hand #1001:", "PokerStars Home Game Hand #1001: {Club (1/2)}"),
        ("7 Card Stud Hi/Lo Limit ($2/$4 USD)", "8-Game (7 Card Stud Hi/Lo Limit, $2 / $4 USD)"),
        ("($2/$4 USD)", "($2.00/$4.00)"),
        ("(1000/2000)", "(1,000/2,000)"),
        ("(1000/2000)", "(1K/2K)"),
        ("(12000 in chips)", "(12,000 in chips, $2.50 bounty)"),
        ("is sitting out\nAnn", "out of hand (moved from another table)\nAnn"),
        ("brings in for $0.60", "brings-in low $0.60"),
        ("brings in for $0.60", "brings-in low for $0.60"),
        ("Ann: calls $2", "Ann: calls $2 (disconnect)"),
        ("PokerStars Hand #1001:", "Full Tilt Hand #1001:"),
        ("PokerStars Hand #1003:", "*********** # 3 **************\nPokerStars Game #1003:"),
        ("Zoë: bets 1000", "Zoë: brings in for 1000"),
        ("raises $1.40 to $2", "completes it to $2"),
        ("Uncalled bet (1000) returned to Zoë\n", ""),
        ("Ann Lee: folds\nUncalled bet (1", "Ann Lee: folds [Tc 2d]\nUncalled bet (1"),
        ("Ann: checks", 'Ann said, "Ann: folds"\nAnn: checks \nAnn has timed out'),
        ("Ann: checks", 'Ann said, "PokerStars Hand #9: wow"\nAnn: checks'),
        ("Ann: checks", 'x [observer] said, "*** SUMMARY ***"\nAnn: checks'),
        ("Ann: checks", "Ann: checks\nEve joins the table at seat #1\nidle: sits out"),
        ("Zoë: doesn't", "Zoë wins the tournament and receives $9\nZoë: doesn't"),
    ],
)
def test_another_wording_of_pokerstars_changes_nothing(old, new):
    assert results(changed(STARS, old, new)) == results(STARS)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Full Tilt Poker Game", "FullTiltPoker Game"),
        ("$5/$10 Ante $1 - Limit Stud H/L", "FL Stud H/L - $5/$10 Ante $1"),
        ("(88), Table 1", "(88), Match 1"),
        ("Made Up (6 max)", "Razz - 1/2 - Table"),
        ("Dee checks", "Dee: folds\nCy calls: checks\nEve (Observer): Dee folds\nDee checks"),
        ("Dee checks", "Dee checks\nidle stands up\nEve sits down\nEve adds $100"),
        ("Dee wins the low", "Dee shows 7,6,4,2,A\nDee wins a bounty\nDee ties for the low"),
        ("Seat 1: Cy folded on 5th St.", "Seat 1: Eve is sitting out"),
    ],
)
def test_another_wording_of_full_tilt_changes_nothing(old, new):
    assert results(changed(TILT, old, new)) == results(TILT)


@BOTH
@pytest.mark.parametrize(
    ("pattern", "written"),
    [(r"\$", "€"), (r"\$(\d+)\.(\d\d)|\$([\d,]+)", lambda m: f"{m[3] or f'{m[1]},{m[2]}'}€")],
)
def test_euros_are_cents_too(text, pattern, written):
    text_in_euros = re.sub(pattern, written, text.replace(" USD", ""))
    assert results(text_in_euros) == results(text)
    assert records(text_in_euros)[0].currency == "EUR"


def test_the_game_is_not_taken_from_the_name_of_a_club_or_a_tournament():
    club = changed(STARS, "#1002: ", "#1002: {7 Card Stud Hi/Lo Limit}")
    razz = changed(TILT, "Sit & Go", "Limit Stud H/L", "150 - Limit Stud H/L", "150 - Limit Razz")
    assert (len(records(club)), len(records(razz))) == (2, 1)


def test_a_cancelled_hand_is_skipped():
    text = TILT[: TILT.index("Dee shows [Td")] + "Hand #2002 has been canceled\n"
    assert [record.id for record in records(text)] == ["2001"]


@pytest.mark.parametrize(
    ("text", "old", "new", "cause"),
    [
        (STARS, "Ann collected $6.78", "Ann collected $6.79", "Ann is $6.79 in the file, but"),
        (STARS, "won ($7.53)", "won ($7.54)", "payout to b.o.b [x] is $7.54"),
        (STARS, "Total pot $29.60", "Total pot $29.70", "total pot is $29.70"),
        (STARS, "Main pot $15.05", "Main pot $15.60", "main pot after rake is $15.60"),
        (STARS, "Ann: posts the ante $0.20", "Ann: posts the ante $0.30", "ante of Ann is $0.30"),
        (STARS, "Ann Lee: calls $1.40", "Ann Lee: calls $2.40", "puts in $2.40, but owes $1.40"),
        (STARS, "Ann Lee: calls $1.40", "Ann Lee: checks ", "checks, but owes $1.40"),
        (STARS, "raises $3 to $4", "raises $4 to $5", "makes it $5, but the rules make it $4"),
        (STARS, "raises $3 to $4", "raises $2 to $4", "but the price was $1"),
        (STARS, "Ann: bets $4", "Ann: bets $4 and is all-in", "said to be all-in"),
        (STARS, "Ann: bets $4", "Ann: bets four", "can't read 'Ann: bets four'"),
        (STARS, "Ann: checks\nAnn Lee:", "Ann Lee: checks\nAnn:", "out of turn: Ann is to act"),
        (STARS, "Ann Lee: brings in for $0.60", "Ann Lee: calls $0.60", "must bring in"),
        (STARS, "Zoë: bets 1000", "Zoë: folds", "may not fold: the bring-in"),
        (STARS, "Ann: checks", "idle: checks", "idle is not dealt in"),
        (STARS, "bet (1000)", "bet (900)", "uncalled bet of Zoë is 900"),
        (STARS, "Ann [9c 9d] [Qd]", "Ann [9c 9s] [Qd]", "the up cards of Ann were 9c 9d"),
        (STARS, "[9h 2c 9c 9d", "[9h 2c 9s 9d", "but was dealt"),
        (STARS, "Dealt to Ann [9c]", "Dealt to Ann [9x]", "unknown card '9x'"),
        (STARS, "Dealt to Ann [9c]", "Dealt to Eve [9c]", "a player who has a seat"),
        (STARS, "*** 5th STREET", "*** 7th STREET", "out of order"),
        (TILT, "Cy calls wins the high", "Cy calls wins the low", "for the high is $0"),
        (TILT, "Cy brings in for $1.50", "Dee brings in for $1.50", "Cy is to act"),
        (TILT, "Dealt to Cy calls [Qs 3s Qh] [8h]", "Dealt to Cy [8h]", "Cy has folded"),
    ],
    ids=lambda value: "" if "\n\n" in value else value,
)
def test_a_false_line_fails_its_hand_alone_with_the_line_and_the_reason(text, old, new, cause):
    text = changed(text, old, new)
    found, (error,) = sorted_out(text)
    assert (len(found), error.line) == (1, line_with(text, new))
    assert cause in error.cause


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Rake $1", "Rake $0.90", "payout to"),
        ("Rake $1", "Rake $100", "the rake, $100, is more than the pot"),
        ("Ann collected $6.78 from side pot\n", "", "in the file"),
        ("Ann: posts the ante $0.20\n", "", "the ante of Ann is $0"),
        ("Ann Lee: calls $4\n*** SHOW", "*** SHOW", "Ann Lee has yet to act on seventh street"),
        ("Dealt to Ann Lee [Tc 2d Js]", "Dealt to Ann Lee [Tc 4h Js]", "4h appears twice"),
        ("($2/$4 USD)", "($4/$2 USD)", "impossible stakes"),
        ("($2/$4 USD)", "", "no stakes"),
    ],
)
def test_lines_that_disagree_fail_the_hand(old, new, cause):
    assert cause in failure(changed(STARS, old, new)).cause


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Dealt to Cy [6c Kc] [9d]\n", "", "an up card of Cy is missing"),
        ("2010/06/01\n", "2010/06/01 (partial)\n", "the site recorded only part of this hand"),
    ],
)
def test_a_hand_with_a_gap_says_so(old, new, cause):
    assert failure(changed(TILT, old, new)).cause == cause


@BOTH
def test_a_hand_cut_off_at_any_line_is_reported_and_the_next_is_read(text):
    first, _, rest = text.partition("\n\n\n")
    lines = first.split("\n")
    for count in range(1, len(lines)):
        found, (error,) = sorted_out("\n".join([*lines[:count], rest]))
        assert "cut off" in error.cause
        assert (error.line, error.id, len(found)) == (count, records(text)[0].id, 1)


def test_a_hand_that_lost_its_header_is_reported():
    at_the_top, further_down = STARS[200:], changed(STARS, "PokerStars Hand #1003", "")
    for text, sound in ((at_the_top, "1003"), (further_down, "1001")):
        (record,), (error,) = sorted_out(text)
        assert (record.id, error.cause) == (sound, "the start of this hand is missing")


def test_files_of_both_sites_may_be_joined_end_to_end():
    joined = f"{STARS.rstrip()}{TILT}\ufeff{STARS}"
    expected = [*records(STARS), *records(TILT), *records(STARS)]
    assert list(map(essence, records(joined))) == list(map(essence, expected))


def test_all_19_real_hands_verify(histories):
    readers = [read(histories / site, on_error=pytest.fail) for site in ("pokerstars", "fulltilt")]
    assert [(len(list(reader)), reader.skipped) for reader in readers] == [(12, 3), (7, 3)]


def test_a_real_community_card_is_everyones_seventh(histories):
    """The hand is of Stud high, and plays the same once its only low is spoiled."""
    text = (histories / "pokerstars/stud-high-community-card.txt").read_text()
    (record,) = records(changed(text, "Stud Limit", "Stud Hi/Lo Limit", "5s Ah", "5s Qd"))
    assert (str(record.hand.community), record.won) == ("6h", {"Player3": 54})


def test_changing_any_real_amount_or_turn_fails_the_hand(histories):
    deed = re.compile(r" (folds|checks|calls|bets|raises|completes|brings|collected|wins|antes)\b")
    tried = 0
    for path in ("pokerstars/cash-2009.txt", "fulltilt/cash-2008.txt"):
        for hand in (histories / path).read_text().strip().split("\n\n\n\n"):
            lines = hand.split("\n")
            for row in filter(lambda row: deed.search(lines[row]), range(len(lines) - 1)):
                line, after = lines[row : row + 2]
                forgeries = [[line.replace("$", "$1"), after]] if "$" in line else []
                if deed.search(after) and not re.search("collected|wins|antes", line + after):
                    forgeries.append([after, line])
                for forgery in forgeries:
                    assert failure("\n".join([*lines[:row], *forgery, *lines[row + 2 :]])).cause
                    tried += 1
    assert tried > 100
