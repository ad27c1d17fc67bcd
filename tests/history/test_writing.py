import os
import random
import signal
import subprocess
import sys
import tomllib
from collections import deque
from dataclasses import replace
from datetime import time

import pytest
from history.samples import (
    FOLDER,
    PHH,
    SITES,
    STARS,
    TILT,
    changed,
    essence,
    failure,
    records,
    sorted_out,
)
from support import call_down, dealt, play, played_out, random_hand

from stud8 import Action, Hand, Rake, Rules, Stud8Error
from stud8.cards.text import format_cards
from stud8.engine.internal import recorded_hand
from stud8.history import Record, read, write
from stud8.history.writing import as_phh

HAND = call_down(Hand(Rules(), [800, 800], seed=1))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "hands.phhs"


def saved_and_read(path, hands):
    assert write(path, iter(hands)) == len(hands)
    return list(read(path, on_error=pytest.fail))


def test_10_000_random_hands_under_random_rules_are_unchanged(path):
    rng = random.Random(1)
    hands = [played_out(random_hand(rng), rng) for _ in range(10_000)]
    for number, (hand, record) in enumerate(zip(hands, saved_and_read(path, hands), strict=True)):
        for name in ("rules", "starting_stacks", "cards", "community", "actions", "stacks"):
            assert getattr(record.hand, name) == getattr(hand, name)
        assert number % 20 or record.hand.events == hand.events


def test_unknown_cards_rake_and_unfinished_hands_are_unchanged(path):
    rng, hands = random.Random(2), []
    for _ in range(400):
        full = played_out(random_hand(rng), rng)
        hidden = rng.sample(range(full.players), rng.randint(0, full.players))
        cards = [[None, *own[1:]] if seat in hidden else own for seat, own in enumerate(full.cards)]
        hand = recorded_hand(
            full.rules,
            full.starting_stacks,
            cards,
            community=full.community,
            rake=[pot.amount // 9 for pot in full.pots],
            mucked=hidden[1:],
        )
        for action in full.actions[: rng.choice([3, None, None])]:
            hand.act(action)
        hands.append(hand)
    assert [record.hand.events for record in saved_and_read(path, hands)] == [
        h.events for h in hands
    ]


def test_imported_hands_are_unchanged(path):
    unnamed = changed(PHH, "[200, 150, 300]", "[inf, 150.5, inf]", "148", "148.5")
    imported = [*records(STARS), *records(TILT), *records(PHH), *records(unnamed)]
    assert list(map(essence, saved_and_read(path, imported))) == list(map(essence, imported))
    assert "starting_stacks = [inf, 150.50, inf]" in path.read_text("utf-8")


def test_real_hands_are_unchanged(path, histories):
    real = list(read(histories))
    assert list(map(essence, saved_and_read(path, real))) == list(map(essence, real))


@pytest.mark.parametrize("letter", "rR")
def test_a_big_bet_that_equals_the_small_one_keeps_its_action(path, letter):
    hand = play(
        dealt("As 2s 3s 3d", "Kd Kh Qc 9d", big_bet=10, open_pair_big_bet=True), f"cc {letter}"
    )
    (record,) = saved_and_read(path, [hand])
    assert (record.hand.actions, record.hand.legal_actions) == (hand.actions, hand.legal_actions)


def test_cards_shown_by_choice_stay_shown(path):
    hand = play(dealt("As 2s 3s", "Kd Kh Qc"), "rf")
    hand.show(1)
    assert saved_and_read(path, [hand])[0].hand.events == hand.events


@pytest.mark.parametrize(
    "name",
    ["a\"b'c\\", "[bold]x", "\x1b[2J\x00\x7f", "x\r\n[2]\nvariant = 'NT'", "€ 太郎 \u2028", " "],
)
def test_a_name_stays_text(path, name):
    record = Record(HAND, names=[name, "Bo"], id=name, currency=name, details={"event": name})
    assert essence(*saved_and_read(path, [record])) == essence(record)
    assert tomllib.loads(path.read_text("utf-8"))["1"]["players"] == [name, "Bo"]


def test_pokerkit_replays_deep_stacks_to_the_same_chips(path):
    """At these stakes every share is whole, so no odd chip can differ."""
    pokerkit = pytest.importorskip("pokerkit")
    rng, rules = random.Random(3), Rules(ante=120, bring_in=240, small_bet=600, big_bet=1200)
    hands = [
        played_out(Hand(rules, [60_000] * rng.randint(2, 6), seed=seed), rng) for seed in range(150)
    ]
    write(path, [Record(hand, currency=rng.choice([None, "USD"])) for hand in hands])
    with path.open("rb") as file:
        for hand, history in zip(hands, pokerkit.HandHistory.load_all(file), strict=True):
            (state,) = deque(history, maxlen=1)
            scale = 100 if history.currency else 1
            assert tuple(scale * stack for stack in state.stacks) == hand.stacks


def test_a_file_of_format_1_always_opens():
    """Users have such files. Never write this one again: a new format gets a file of its own."""
    raked, hidden, switched = read(FOLDER / "format-1.phhs", on_error=pytest.fail)
    assert (raked.id, raked.currency, raked.details["seats"]) == ("1001", "USD", [2, 4, 7])
    assert raked.won == {"Ann Lee": 1429, "b.o.b [x]": 753, "Ann": 678}
    assert [pot.rake for pot in raked.hand.pots] == [55, 45]
    assert (format_cards(hidden.hand.cards[1]), hidden.unordered) == ("?? ?? 6c Kc 9d", (2,))
    assert hidden.hand.rules == Rules(
        ante=100, bring_in=150, small_bet=500, big_bet=1000, open_fold=True
    )
    assert switched.hand.rules == Rules(
        **{"ante": 2, "bring_in": 5, "small_bet": 10, "big_bet": 10, "cap": 2},
        **{"open_pair_big_bet": True, "first_to_show": "best_board", "short_all_in": "next_level"},
    )
    assert (switched.hand.actions[8], str(switched.hand.community)) == (Action.RAISE_BIG, "4d")
    assert (switched.currency, switched.won) == (None, {"p5": 68, "p3": 68})


def test_a_file_of_format_2_always_opens():
    raked, mucked, odd, yen, cents = read(FOLDER / "format-2.phhs", on_error=pytest.fail)
    assert (raked.hand.rules.rake, raked.rake) == (Rake(4.5, cap=300, from_street=4), 8)
    assert (raked.hero, mucked.won, odd.won) == ("Zoë", {"p2": 8}, {"p1": 400, "p2": 500})
    assert (yen.pot, yen.extras) == (2, {"time_limit": 30, "_rake": "none"})
    assert (cents.currency, cents.pot) == ("", 200)


def test_a_file_of_format_3_always_opens():
    fine, local, play = read(FOLDER / "format-3.phhs", on_error=pytest.fail)
    assert (fine.currency, fine.scale, fine.won) == ("BTC", 1000, {"p2": 10})
    assert (fine.names, local.details["time"], local.hero) == (("Ann", "p2"), time(9), "Ann Lee")
    assert (play.money, play.details["time_zone"]) == ("play money", "America/New_York")


@pytest.mark.filterwarnings("ignore:The field .time_zone_abbreviation")
@pytest.mark.parametrize("version", "123")
def test_every_format_is_saved_again_unchanged_and_as_pokerkit_reads_it(path, version):
    old = list(read(FOLDER / f"format-{version}.phhs"))
    assert list(map(essence, saved_and_read(path, old))) == list(map(essence, old))
    with path.open("rb") as file:
        loaded = list(pytest.importorskip("pokerkit").HandHistory.load_all(file))
    assert [len(history.players) for history in loaded] == [len(r.names) for r in old]


def test_older_formats_keep_their_long_symbols_and_their_own_use_of_newer_names():
    (record,) = records(f"_stud8 = 2\ncurrency_symbol = 'BTC'\n_decimals = 5\n{PHH}")
    assert (record.currency, record.scale, record.extras) == ("BTC", 100, {"_decimals": 5})


def saved_fields(record):
    return tomllib.loads(as_phh(record))


def test_an_unknown_players_name_is_empty():
    assert saved_fields(Record(HAND))["players"] == ["", ""]
    (record,) = records(changed(PHH, "'Bo'", "''"))
    assert saved_fields(record)["players"] == ["Ann", "", "Cy"]
    assert Record(HAND, names=["", ""]).names == ("p1", "p2")


def test_seats_has_an_entry_for_each_player():
    with pytest.raises(Stud8Error, match="a number for each of 2 players"):
        Record(HAND, details={"seats": [1, 2, 3]})
    fields = saved_fields(*records(f"{PHH}seats = [4]"))
    assert ("seats" in fields, fields["_displaced"]) == (False, {"seats": [4]})


def test_a_symbol_of_several_characters_is_not_written_as_one():
    fields = saved_fields(*records(f"{PHH}currency = 'BRL'\ncurrency_symbol = 'R$'"))
    assert ("currency_symbol" in fields, fields["currency"]) == (False, "BRL")


def test_a_time_is_written_with_its_zone_or_else_not_as_utc():
    stars, bovada = (saved_fields(records(SITES[site])[0]) for site in ("pokerstars", "bovada"))
    assert (stars["time"], stars["time_zone"]) == (time(21, 5, 9), "America/New_York")
    assert ("time" in bovada, bovada["_local_time"]) == (False, time(21, 5, 9))
    utc = saved_fields(*records(f"{PHH}time = 09:00:00"))
    assert (utc["time"], "time_zone" in utc) == (time(9), False)


def test_yen_that_were_saved_in_format_1_stay_in_hundredths(path):
    old = records((FOLDER / "format-1.phhs").read_text().replace("USD", "JPY"))
    assert [(record.currency, record.pot) for record in old[:2]] == [("JPY", 2960), ("JPY", 5800)]
    assert list(map(essence, saved_and_read(path, old))) == list(map(essence, old))


@pytest.mark.parametrize("currency", [None, "USD", "JPY", ""])
@pytest.mark.parametrize("rake", [Rake(0), Rake(5), Rake(2.5, cap=3, from_street=5)])
def test_a_rake_rule_is_kept(path, rake, currency):
    rng = random.Random(1)
    hands = [Hand(Rules(rake=rake), [900, 500, 5000], seed=seed) for seed in range(9)]
    hands[1:] = [played_out(hand, rng) for hand in hands[1:]]
    saved = saved_and_read(path, [Record(hand, currency=currency) for hand in hands])
    assert [(r.hand.rules, r.hand.events) for r in saved] == [(h.rules, h.events) for h in hands]


@pytest.mark.parametrize("rule", ["{percent = 'x'}", "{percent = 5, more = 1}", "{percent = 101}"])
def test_a_damaged_rake_rule_fails_its_hand(rule):
    assert "percent" in failure(f"_stud8 = 2\n_rake_rule = {rule}\n{PHH}").cause


@pytest.mark.parametrize(
    ("currency", "fields", "ante"),
    [
        ("eur", {"currency": "EUR"}, 0.4),
        ("JPY", {"currency": "JPY"}, 40),
        ("₮", {"currency_symbol": "₮"}, 0.4),
        ("BTC", {"_currency": "BTC"}, 0.4),
        ("", {}, 0.4),
    ],
)
def test_only_an_iso_code_is_written_as_the_currency(path, currency, fields, ante):
    record = Record(HAND, id=1, currency=currency)
    assert essence(*saved_and_read(path, [record])) == essence(record)
    table = tomllib.loads(path.read_text("utf-8"))["1"]
    assert {name: table[name] for name in table if "currency" in name} == fields
    assert table["antes"][0] == ante


def test_a_converted_hand_keeps_its_other_fields(path):
    others = (
        "currency = 'CAD'\ncurrency_symbol = '$'\ntime_limit = 30\ntime_banks = [1.5, 2, 3]\n"
        "mood = 'calm'\n'_a b' = 2020-01-02\n_tree = {a = [{b = \"\\n[2]\"}], c = {}}\n"
    )
    (record,) = records(f"{PHH}{others}_cap = 'hat'\nyear = 'last'")
    assert [saved.extras for saved in saved_and_read(path, [record] * 2)] == [record.extras] * 2
    table = tomllib.loads(path.read_text())["2"]
    assert table | tomllib.loads(others) == table
    assert table["_displaced"] == {"_cap": "hat", "year": "last"}


@pytest.mark.parametrize("hero", [None, "Ann Lee", "Zoë"])
def test_the_hero_is_kept_whoever_has_known_cards(path, hero):
    assert saved_and_read(path, [replace(records(STARS)[1], hero=hero)])[0].hero == hero


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_sigterm_leaves_the_old_file_and_no_draft(path):
    path.write_text("old")
    code = (
        "import os, sys, stud8.history\n"
        "stud8.history.write(sys.argv[1], map(os.kill, [os.getpid()], [15]))"
    )
    assert subprocess.run([sys.executable, "-c", code, path]).returncode == -signal.SIGTERM
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], "old")


def test_signals_are_left_as_they_were(path):
    before = signal.getsignal(signal.SIGTERM)
    write(path, [HAND])
    assert signal.getsignal(signal.SIGTERM) == before


def test_every_saved_hand_carries_the_format_and_a_later_one_is_refused(path):
    write(path, [HAND, HAND])
    text = path.read_text()
    assert [table["_stud8"] for table in tomllib.loads(text).values()] == [3, 3]
    assert "upgrade stud8" in failure(changed(text, "_stud8 = 3", "_stud8 = 4")).cause


def test_a_saved_hand_that_is_cut_off_anywhere_is_reported(path):
    write(path, records(STARS)[:1])
    text = path.read_text("utf-8").rstrip()
    for length in range(len("[1]"), len(text), 7):
        found, errors = sorted_out(f"{text}\n{text[:length]}")
        assert (len(found), len(errors)) == (1, 1)


def test_a_phh_file_is_one_hand_with_no_table(tmp_path):
    write(tmp_path / "one.phh", [HAND])
    assert tomllib.loads((tmp_path / "one.phh").read_text())["variant"] == "F7S/8"
    for hands in ([], [HAND, HAND]):
        with pytest.raises(Stud8Error, match="exactly one hand"):
            write(tmp_path / "one.phh", hands)


def test_no_hands_are_read_back_as_none(path):
    assert saved_and_read(path, []) == []


def interrupted():
    yield HAND
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("hands", "error"),
    [(interrupted(), KeyboardInterrupt), ([HAND, "hand"], TypeError)],
)
def test_a_failure_leaves_the_old_file_and_nothing_else(path, hands, error):
    path.write_text("old")
    with pytest.raises(error):
        write(path, hands)
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], "old")


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_a_link_and_a_files_mode_survive(path):
    path.touch(0o600)
    (link := path.with_name("link.phhs")).symlink_to(path)
    write(link, [HAND])
    assert (link.is_symlink(), path.stat().st_mode & 0o777, len(list(read(path)))) == (
        True,
        0o600,
        1,
    )


def test_a_path_that_cannot_be_a_file_is_refused_by_its_name(tmp_path):
    with pytest.raises(Stud8Error, match="not a regular file"):
        write(tmp_path, [HAND])
    with pytest.raises(FileNotFoundError, match="hands.phhs"):
        write(tmp_path / "nowhere/hands.phhs", [HAND])
