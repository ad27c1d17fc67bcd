import json
from dataclasses import asdict

import pytest

from stud8 import equity

HANDS = ("As2s3s4d9h", "KdKhQc7c7d")


def as_json(result):
    fields = json.loads(json.dumps(asdict(result)))
    return {name: fields[name] for name in ("hands", "exact", "deals", "seed")}


def test_the_table_has_each_hands_figures_and_a_bar_as_long_as_its_equity(cli):
    title, *lines = cli("equity", *HANDS).stdout.splitlines()
    assert title == "Exact equity, over 671,580 deals"
    share, outcomes = (line.split()[5:] for line in lines if line.startswith("As 2s 3s 4d 9h"))
    assert (share[0], share[1].count("━")) == ("42.68%", 12)
    assert outcomes == ["23.07%", "23.07%", "0.00%", "56.10%", "0.00%", "56.10%", "0.00%"]


def test_a_sampled_table_gives_the_seed_the_error_and_each_range_as_typed(cli):
    output = cli("equity", "As2s3s", "[K,Q]K*", "--trials", "10k", "--seed", 3).stdout
    assert output.startswith("Sampled equity, over 10,000 trials of seed 3")
    row = equity(["As2s3s", "[K,Q]K*"], trials=10_000, seed=3)[1]
    assert ["[K,Q]K*", f"{row.equity:.2%}", f"{row.stderr:.2%}"] in [
        line.split()[:3] for line in output.splitlines()
    ]


@pytest.mark.parametrize("flags", [[], ["--by-street"]], ids=str)
def test_a_small_error_gets_the_decimals_to_show_it(cli, flags):
    output = cli("equity", "As2s3s", "KdKhQc", "--stderr", 0.00009, "--seed", 1, *flags).stdout
    assert " 0.009%" in output


def test_a_narrow_terminal_loses_no_hand_or_figure(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    output = cli("equity", *HANDS).stdout
    assert output.count("As 2s 3s 4d 9h") == 2
    assert "…" not in output


def test_a_terminal_gets_a_progress_bar_that_stays_out_of_the_json(cli, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    result = cli("equity", *HANDS, "--json")
    assert "Dealing" in result.stderr
    assert "100%" in result.stderr
    assert json.loads(result.stdout)["exact"]


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--dead 5c5d --dead 6h", {"dead": "5c 5d 6h"}),
        ("--folded 39", {"folded": 39}),
        ("--community 5c --exact", {"community": "5c"}),
        ("--no-exact --seed 1 --threads 2", {"exact": False, "seed": 1}),
        ("--stderr 0.01 --seed 1", {"stderr": 0.01, "seed": 1}),
    ],
)
def test_json_is_the_result_of_the_function(cli, flags, options):
    printed = json.loads(cli("equity", *HANDS, *flags.split(), "--json").stdout)
    assert printed == as_json(equity(HANDS, **options))


def test_each_street_knows_only_the_cards_dealt_by_then(cli):
    streets = json.loads(cli("equity", *HANDS, "--by-street", "--json").stdout)["streets"]
    assert streets == [
        {"street": street} | as_json(equity([hand[: 2 * street] for hand in HANDS]))
        for street in (3, 4, 5)
    ]
    lines = cli("equity", *HANDS, "--by-street").stdout.splitlines()
    assert lines[2].split() == ["Hand", "Third", "Fourth", "Fifth"]
    assert lines[4].split()[5:] == ["58.35%", "65.06%", "42.68%"]


def test_a_community_card_comes_only_on_seventh_street(cli):
    hands = ("As2s3s4d9h9c", "KdKhQc7c7d8d")
    flags = ("--community", "5c", "--by-street", "--json")
    *_, sixth, seventh = json.loads(cli("equity", *hands, *flags).stdout)["streets"]
    assert (sixth["deals"], seventh["street"], seventh["deals"]) == (40 * 39, 7, 1)


def rows(output):
    return [line.split() for line in output.splitlines()]


def test_one_hand_alone_shows_what_it_can_make(cli):
    printed = rows(cli("equity", HANDS[0]).stdout)
    assert ["flush", "4.07%"] in printed
    assert ["6-4", "low", "14.99%"] in printed
    made = json.loads(cli("equity", HANDS[0], "--json").stdout)["made"]
    assert made == [asdict(equity(HANDS[:1]).made[0])]


def test_made_adds_a_column_for_each_hand(cli):
    assert ["no", "low", "43.90%", "100.00%"] in rows(cli("equity", *HANDS, "--made").stdout)


def test_the_next_cards_are_a_grid_or_are_named_in_json(cli):
    after = {f"K{suit}": equity([f"{HANDS[0]}K{suit}", HANDS[1]]) for suit in "sc"}
    spade, club = (f"{each[0].equity:.2%}" for each in after.values())
    assert ["K", spade, "-", "-", club] in rows(cli("equity", *HANDS, "--next-card").stdout)
    printed = json.loads(cli("equity", *HANDS, "--next-card", "--json").stdout)
    assert printed["next_card"]["Ks"] == as_json(after["Ks"])


def test_the_ranking_lists_every_starting_hand_or_those_given(cli):
    ranking = json.loads(cli("equity", "--ranking", "--json").stdout)["ranking"]
    assert (len(ranking), ranking[0]["place"], ranking[0]["cards"]) == (1755, 1, ["As", "Ah", "Ad"])
    printed = rows(cli("equity", "--ranking", "2c3cAc", "RRR:**[K+]").stdout)[4:]
    assert [" ".join(row[:3]) for row in printed] == ["As Ah Ad", "Ks Kh Kd", "As 3s 2s"]


def test_a_choice_of_plain_hands_is_a_range_and_is_shown_as_typed(cli):
    result = cli("equity", "As2s3s,As2h3h", "KdKhQc", "--trials", 9)
    assert (result.stderr, rows(result.stdout)[4][0]) == ("", "As2s3s,As2h3h")


@pytest.mark.parametrize(
    "words",
    [
        ["As2s3s4d9h", "vs", "KdKhQc7c7d"],
        ["As2s3s4d9h VS. KdKhQc7c7d"],
        ["As", "2s", "3s", "4d", "9h", "v", "Kd-Kh-Qc", "7c", "7d"],
        ["(As2s)3s", "4d", "9h", "versus", "KdKhQc7c7d"],
    ],
    ids=str,
)
def test_vs_stands_between_hands_however_the_shell_cuts_them(cli, words):
    assert json.loads(cli("equity", *words, "--json").stdout) == as_json(equity(HANDS))


def test_a_hand_with_unseen_cards_may_be_short(cli):
    assert cli("equity", "As2s??", "??", "--trials", 9).exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "at least one hand"),
        ("As 2s 3s KdKhQc", "'As' has 1. Put each hand in quotes, or write \"As ?? ??\""),
        ("A23s KKQ", "write Ax2x3x for suited, or A2[3s] for the spade"),
        ("As2s3s,Ah2h3h KdKhQc --by-street", "needs plain cards"),
        ("As2s3s --by-street", "two or more hands"),
        ("--ranking --dead As", "takes only hands"),
        ("As2s3s AsKdKh", "the card As is in both"),
        ("As2s3s [A-5]*4", "  [A-5]*4\n   ^"),
        ("As2s3s AA* --by-street", "needs plain cards"),
        ("As2s3s KdKhQc 4h5h6d --exact", "deals exactly would take too long"),
        ("As2s3s4d KdKhQc4d --by-street --trials 1e12", "the card 4d is in both"),
        ("As2s3s4d KdKhQc7c 4h5h6d9s --by-street --exact", "would take too long"),
        ("As2s3s KdKhQc --stderr nan", "stderr must be"),
    ],
)
def test_bad_input_exits_with_2_and_its_cause(cli, arguments, message):
    result = cli("equity", *arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
