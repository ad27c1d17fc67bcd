import random
import tomllib
from collections import deque

import pytest
from history.samples import (
    PHH,
    TILT,
    changed,
    essence,
    failure,
    line_with,
    read_soundly,
    records,
    results,
    sorted_out,
)
from support import played_out, random_hand

from stud8 import Action, Hand, Rules
from stud8.cards.text import format_cards
from stud8.engine.internal import recorded_hand
from stud8.history import HistoryError, Record, read
from stud8.history.toml import statement
from stud8.history.writing import as_phh

NO_RESULT = changed(PHH, "finishing_stacks = [201, 148, 301]\n", "")
TABLES = "".join(f"[{key}]\n{changed(PHH, 'hand = 7', '')}\n" for key in (1, 2, 3))


def phh(actions, stacks=(200, 200), more=""):
    return (
        f"variant = 'F7S/8'\nantes = {[2] * len(stacks)}\nbring_in = 3\nsmall_bet = 10\n"
        f"big_bet = 20\nstarting_stacks = {list(stacks)}\nactions = {actions.split(', ')}\n{more}"
    )


def test_a_hand_is_played_through_the_engine():
    (record,) = records(PHH)
    assert (record.id, record.pot, record.won) == ("7", 86, {"Ann": 43, "Cy": 43})
    assert record.hand.cards[1] == (None, None, None)


def test_a_table_without_a_hand_number_goes_by_its_key():
    assert [record.id for record in records(TABLES)] == ["1", "2", "3"]


def test_files_may_be_joined_end_to_end():
    assert len(records(PHH * 3 + TABLES * 2)) == 9


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# A made-up", "Hands from Friday\n\n# A made-up"),
        ("'p1 pb',", "'', '# a comment', '  p1   pb # posts',"),
        ("p1 sm As2s3d4c7hJcQs", "p1 sm -"),
        ("p1 sm As2s3d4c7hJcQs", "p1 sm Qs As 2s 3d 4c 7h Jc"),
        ("d dh p2 ??????", "d dh p2 A??s??"),
        ("'d dh p1 As2s3d'", "'d dh p1 As', 'd dh p1 2s3d'"),
        ("p3 cbr 10'", "p3 cbr 10.0'"),
        ("big_bet = 20", "big_bet = 2e1"),
        (
            "hand = 7",
            "hand = '7'\nwinnings = [43, 0, 43]\nmood = 'calm'\n_cap = 'hat'\n_rake = 0.05",
        ),
        ("301]", "301]\n[_notes]\ntext = 'none'"),
    ],
)
def test_another_spelling_changes_nothing(old, new):
    assert essence(*records(changed(PHH, old, new))) == essence(*records(PHH))


@pytest.mark.parametrize(
    ("old", "new", "currency", "pot"),
    [
        ("hand = 7", "currency = 'EUR'", "EUR", 8600),
        ("hand = 7", "currency_symbol = '$'", "USD", 8600),
        ("[2, 2, 2]", "[0.5, 0.5, 0.5]", "", 8150),
    ],
)
def test_a_currency_or_a_fraction_makes_the_amounts_cents(old, new, currency, pot):
    (record,) = records(changed(NO_RESULT, old, new))
    assert (record.currency, record.pot) == (currency, pot)


def test_the_hero_is_the_only_player_whose_down_cards_are_dealt_in_the_open():
    both_known, shown_later = records(PHH + changed(PHH, "d dh p3 KdQhKh", "d dh p3 ????Kh"))
    assert (both_known.hero, shown_later.hero) == (None, "Ann")
    assert shown_later.hand.events == both_known.hand.events


def test_an_unknown_stack_is_deep_enough_and_has_no_result_to_check():
    (record,) = records(changed(PHH, "[200, ", "[inf, ", "[201, ", "[inf, "))
    assert record.hand.payoffs == (1, -2, 1)


def test_missing_or_repeated_names_are_made_distinct():
    text = changed(PHH, "['Ann', 'Bo', 'Cy']", "['Ann', '', 'Ann']")
    assert records(text)[0].names == ("Ann", "p2", "Ann (2)")


def test_the_recorded_bring_in_stands_only_if_an_unknown_door_card_could_explain_it():
    assert records(phh("d dh p1 AsKs2c, d dh p2 ??????, p2 pb"))[0].hand.bets == (0, 3)
    assert "p1 is to act" in failure(phh("d dh p1 ????2c, d dh p2 ????9d, p2 pb")).cause


def test_a_history_may_stop_in_mid_hand():
    (record,) = records(
        phh("d dh p1 ????2c, d dh p2 ????9d, p1 pb", more="finishing_stacks = [195, 198]")
    )
    assert (record.hand.actor, record.won) == (1, {})


def test_a_raise_may_be_trimmed_to_what_can_be_called():
    text = phh("d dh p1 ????2c, d dh p2 ????9d, p1 cbr 7, p2 f", stacks=(200, 9))
    assert records(text)[0].hand.actions == (Action.RAISE, Action.FOLD)
    assert "makes it 8, but the rules make it 10" in failure(changed(text, "cbr 7", "cbr 8")).cause


def test_all_in_players_may_show_early_and_again_at_the_end():
    streets = zip(["3c", "4c", "5c", "Kh"], ["9h", "Jd", "Qd", "2d"], strict=True)
    deals = ", ".join(f"d dh p1 {one}, d dh p2 {two}" for one, two in streets)
    start = "d dh p1 ????2c, d dh p2 ????9d, p1 cbr 8, p2 cc, p1 sm AcAd2c, p2 sm TsTh9d"
    (record,) = records(phh(f"{start}, {deals}, p1 sm AcAd2c3c4c5cKh, p2 sm -", stacks=(10, 10)))
    assert (format_cards(record.hand.cards[1]), record.won) == ("Ts Th 9d 9h Jd Qd 2d", {"p1": 20})


def test_a_short_ante_may_be_listed_as_paid_and_is_reversed_heads_up():
    text = phh("d dh p1 ????2c, d dh p2 ????9d", (200, 1), "ante_trimming_status = true")
    assert records(changed(text, "[2, 2]", "[1, 2]"))[0].pot == 2
    assert "antes differ" in failure(changed(text, "[2, 2]", "[2, 1]")).cause
    assert "needs ante_trimming_status" in failure(changed(text, "true", "false")).cause


def test_another_game_is_skipped():
    assert len(records(changed(TABLES, "F7S/8", "FR"))) == 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            "[201, 148, 301]",
            "[202, 148, 300]",
            "finishing stack of Ann is 202 in the file, but 201",
        ),
        ("hand = 7", "winnings = [86, 0, 0]", "payout to Ann is 86 in the file, but 43"),
        ("p1 cbr 20", "p1 cbr 10", "Ann makes it 10, but the rules make it 20"),
        ("'p3 cbr 10', 'p1 cc'", "'p1 cbr 10', 'p3 cc'", "Ann acts out of turn: Cy is to act"),
        ("'p1 pb'", "'p1 cc' ", "Ann must bring in"),
        ("'p3 cbr 10', 'p1 cc'", "'p3 pb', 'p1 cc'", "no bring-in is due"),
        ("'p1 sm As2s3d4c7hJcQs'", "'p1 cbr 40'", "the betting is over"),
        ("sm As2s3d4c7hJcQs", "sm As2s3d4c6hJcQs", "but was dealt"),
        ("'p2 f'", "'p4 f'", "the players are p1 to p3"),
        ("'p2 f'", "'p2 sd'", "no such action"),
        ("d dh p1 4c", "d dh p1 4x", "unknown card '4x'"),
        ("p1 cbr 20", "p1 cbr 20.5", "20.5 is not a whole number of chips"),
        ("bring_in = 3", "bring_in = 0.000000001", "not a whole number of 0.00000001"),
        ("bring_in = 3", "bring_in = nan", "must be a number"),
        ("bring_in = 3", "bring_in = -3", "must be a number from 0"),
        ("bring_in = 3", "bring_in = 1e999999999", "must be a number from 0"),
        ("[2, 2, 2]", "[2, 2]", "3 players, but 2 antes"),
        ("['Ann', 'Bo', 'Cy']", "['Ann', 2, 'Cy']", "must be 3 names"),
        ("hand = 7", "_stud8 = 4", "format 4, and this release reads up to format 3: upgrade"),
    ],
)
def test_a_false_hand_fails_with_the_line_and_the_reason(old, new, cause):
    text = changed(PHH, old, new)
    error = failure(text)
    assert cause in error.cause
    assert error.line == line_with(text, new)
    assert error.id == "7" or old == "hand = 7"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("d dh p2 ??????", "d dh p2 As????", "As appears twice"),
        ("'d dh p1 4c',", "'d dh p1 4c', 'd dh p2 Tc',", "Bo is dealt 4 cards, but is due 3"),
        ("'p1 sm", "'d db Tc', 'p1 sm", "none is due"),
        ("hand = 7", "_stud8 = 1\n_rake = [87]", "the rake, 87, is more than the pot"),
        ("finishing_stacks = [201, 148, 301]", "_stud8 = 1\n_rake = [1, 1]", "the side pot"),
        ("small_bet = 10\n", "", "lacks the field small_bet"),
        ("'p3 cc', 'p1 cc',\n  'p1 sm", "'p1 sm", "Cy has yet to act on seventh street"),
    ],
)
def test_an_impossible_hand_fails_with_the_reason(old, new, cause):
    assert cause in failure(changed(PHH, old, new)).cause


@pytest.mark.parametrize("damage", ["bring_in = = 3", "x = " + "[" * 5000, "a." * 5000 + "a = 1"])
def test_a_table_that_is_no_toml_spares_the_others(damage):
    first, rest = TABLES.split("[2]")
    found, (error,) = sorted_out(f"{first}[2]{changed(rest, 'bring_in = 3', damage)}")
    assert ([record.id for record in found], error.id) == (["1", "3"], "2")


def test_a_single_hand_that_is_no_toml_is_an_unreadable_file():
    with pytest.raises(HistoryError, match=":5: the hand is not valid TOML"):
        sorted_out(changed(PHH, "bring_in = 3", "bring_in = three"))


@pytest.mark.parametrize(
    "field",
    [
        '_note = """\n[2]\nvariant = \'NT\'\nactions = []\n"""',
        "_note = '''\nvariant = 'NT'\n[x]\n'''",
        "_rows = [\n  [2]\n  ,\n  ['a']\n]",
        f"_source = '''\n{TILT}'''",
    ],
    ids=["a hand in a string", "a variant in a string", "arrays", "a site's text"],
)
@pytest.mark.parametrize("before", ["variant =", "finishing_stacks"])
@pytest.mark.parametrize("text", [PHH, TABLES], ids=["one hand", "tables"])
def test_strings_and_arrays_may_hold_anything(text, before, field):
    found = records(text.replace(before, f"{field}\n{before}"))
    assert list(map(essence, found)) == list(map(essence, records(text)))
    assert [record.extras for record in found] == [tomllib.loads(field)] * len(found)


def test_a_hand_may_be_any_kind_of_table():
    fields = [statement(*field) for field in tomllib.loads(NO_RESULT).items()]
    inline = "".join(f"{key} = {{{', '.join(fields)}}}\n" for key in "ab")
    dotted = "".join(f"{key}.{field}\n" for key in "ab" for field in fields)
    inner = "".join(f"[{key}]\n{PHH}[{key}._x]\nvariant = 'NT'\n" for key in "ab")
    for text in (inline, dotted, inner, f"[[hands]]\n{PHH}" * 2):
        assert results(text) == results(PHH) * 2
    assert records(inner)[1].extras == {"_x": {"variant": "NT"}}


def test_a_string_that_is_never_closed_costs_one_hand():
    found, (error,) = sorted_out(changed(TABLES, "bring_in = 3", '_note = """'))
    assert ([record.id for record in found], error.id) == (["2", "3"], "1")


@pytest.mark.parametrize(
    ("result", "rake", "won"),
    [
        ("finishing_stacks = [199, 148, 299]", 4, [41, 41]),
        ("winnings = [41, 0, 42]", 3, [41, 42]),
        ("winnings = [42, 0, 41]", 3, [42, 41]),
        ("winnings = [41.5, 0, 41.5]", 300, [4150, 4150]),
        ("winnings = [41.125, 0, 41.125]", 375, [4113, 4112]),
    ],
)
def test_a_shortfall_is_rake_and_the_files_odd_chip_stands(result, rake, won):
    (record,), _ = read_soundly(NO_RESULT + result)
    assert (record.rake, [record.won["Ann"], record.won["Cy"]]) == (rake, won)


def test_a_shortfall_of_over_a_fifth_is_no_rake():
    text = phh("d dh p1 ????2c, d dh p2 ????9d, p1 pb, p2 cbr 10, p1 f")  # a pot of 10
    assert records(f"{text}winnings = [0, 8]")[0].rake == 2
    for result in ("winnings = [0, 7]", "winnings = [0, 0]", "finishing_stacks = [195, 202]"):
        error = failure(text + result)
        assert ("over a fifth" in error.cause, error.line) == (True, 8)
    assert records(f"{text}winnings = [0, 5]\n_stud8 = 1\n_rake = [5]")[0].rake == 5


@pytest.mark.parametrize(("currency", "pot"), [("currency = 'USD'", "$0.085"), ("", "0.085")])
def test_amounts_may_be_finer_than_a_cent(currency, pot):
    text = phh("d dh p1 ????2c, d dh p2 ????9d, p1 pb, p2 cbr 0.1, p1 f", (2, 2.0001), currency)
    text = changed(
        text, "[2, 2]", "[0.005, 0.005]", "= 3", "= 0.0375", "= 10", "= 0.1", "= 20", "= 0.2"
    )
    (record,), _ = read_soundly(f"{text}\nwinnings = [0, 0.085]")
    assert (record.scale, record.won, f"wins {pot} " in str(record)) == (10_000, {"p2": 850}, True)
    assert tomllib.loads(as_phh(record))["starting_stacks"] == [2, 2.0001]


@pytest.mark.parametrize("winnings", [[40, 0, 42], [44, 0, 43], [41, 1, 41], [0, 0, 80]])
def test_other_payouts_are_false(winnings):
    assert "by the rules" in failure(f"{NO_RESULT}winnings = {winnings}").cause


def as_another_programs(hand):
    return "\n".join(line for line in as_phh(Record(hand)).split("\n") if line[:1] != "_")


def test_side_pots_may_each_have_paid_rake_under_any_house_rules():
    rng, side_pots = random.Random(1), 0
    for _ in range(300):
        full = played_out(random_hand(rng), rng)
        rake = [pot.amount // 20 for pot in full.pots]
        table = full.rules, full.starting_stacks, full.cards
        hand = recorded_hand(*table, community=full.community, actions=full.actions, rake=rake)
        (record,) = records(as_another_programs(hand))
        assert (record.hand.payoffs, record.rake) == (hand.payoffs, sum(rake))
        side_pots += any(rake[1:])
    assert side_pots > 50


def test_the_cap_follows_the_play_as_far_as_the_engine_can():
    def raised(times):
        raises = (f"p{n % 2 + 1} cbr {10 * n + 10}" for n in range(times))
        return phh(f"d dh p1 ????2c, d dh p2 ????9d, {', '.join(raises)}")

    assert [records(raised(times))[0].hand.rules.cap for times in (2, 5, 8)] == [4, 5, 8]
    assert "capped" in failure(raised(9)).cause
    assert "capped" in failure(raised(5) + "_stud8 = 1").cause


def test_a_muck_forfeits_but_the_last_to_hold_cards_wins():
    ann, cy = "'p1 sm As2s3d4c7hJcQs'", "'p3 sm KdQhKh9d5c8d9h'"
    (record,), _ = read_soundly(changed(NO_RESULT, ann, "'p1 sm'"))
    assert record.won == {"Cy": 86}
    (record,), _ = read_soundly(changed(NO_RESULT, ann, "'p3 sm'", cy, "'p1 sm'"))
    assert record.won == {"Ann": 86}


def test_yen_are_divided_in_wholes():
    (record,) = records(changed(NO_RESULT, "[2, 2, 2]", "[1, 1, 1]") + "currency = 'jpy'")
    assert (record.currency, record.won) == ("JPY", {"Ann": 41, "Cy": 42})


def test_what_pokerkit_writes_of_deep_stacks_verifies():
    pokerkit = pytest.importorskip("pokerkit")
    rng, rules = random.Random(1), Rules(ante=1, bring_in=3, small_bet=7, big_bet=14)
    for seed in range(25):
        hand = played_out(Hand(rules, [999] * rng.randint(3, 6), seed=seed), rng)
        history = pokerkit.HandHistory.loads(as_another_programs(hand))
        history.finishing_stacks, history.winnings = deque(history, maxlen=1)[0].stacks, None
        assert list(records(history.dumps())[0].hand.stacks) == history.finishing_stacks


def test_the_seven_real_hands_verify(histories):
    found = read(histories / "phh", on_error=pytest.fail)
    assert [record.id for record in found] == [str(number) for number in range(48, 55)]
