import json
import sys

import pytest

from stud8 import Rake, Rules, simulate


@pytest.fixture
def report(cli):
    def run(*options):
        arguments = ("tight", "call", "--hands", 100, "--seed", 1, "--json", *options)
        return json.loads(cli("simulate", *arguments).stdout)

    return run


def test_the_table_has_a_row_for_each_bot_and_fits_80_columns(cli):
    lines = cli("simulate", "tight", "random", "call", "--hands", "10_000", "--seed", 1).stdout
    rate = simulate(["tight", "random", "call"], 10_000, seed=1)[1].big_bets_per_100
    assert lines.startswith("10,000 hands of $2/$4, seed 1\n")
    assert any(line.startswith("random") and f"{rate:+.2f}" in line for line in lines.split("\n"))
    assert max(map(len, lines.split("\n"))) <= 80


def test_the_options_reach_the_engine(report):
    options = "--rules open-pair --stakes 1/3 --ante .1 --cap 5 --open-fold --stack 5 --stack 90"
    rules = Rules.named("open-pair", 100, big_bet=300, ante=10, cap=5, open_fold=True)
    result = simulate(
        ["tight", "call"], 100, rules=rules, stacks=[500, 9000], seed=1, duplicate=True
    )
    printed = report(*options.split(), "--duplicate")
    assert Rules(**printed["rules"]) == rules
    assert [bot["net"] for bot in printed["bots"]] == [bot.net for bot in result]


@pytest.mark.parametrize(
    ("stakes", "cents"),
    [
        ("0.29/0.58", 29),
        ("$2 / $4", 200),
        ("1,000/2,000", 100_000),
        ("2€/4€", 200),
        ("1.5k/3k", 150_000),
    ],
)
def test_money_is_held_in_cents(report, stakes, cents):
    assert report("--stakes", stakes)["rules"]["small_bet"] == cents


@pytest.mark.parametrize("hands", ["2000", "2_000", "2,000", "2e3", "2k", "0.002M"])
def test_a_count_is_read_as_people_type_it(report, hands):
    assert report("--hands", hands)["hands"] == 2000


def test_one_hand_is_still_valid_json(report):
    assert report("--hands", 1)["bots"][0]["ci95"] is None


def test_processes_play_a_bot_from_a_file_to_the_same_result(report, tmp_path):
    (tmp_path / "mine.py").write_text("def bot(view): return view.legal_actions[-1]")
    mine = f"{tmp_path / 'mine.py'}:bot"
    assert report(mine, "--processes", 2) == report(mine)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("tight", "2 to 8 bots"),
        ("tight loose", "unknown bot 'loose'"),
        ("tight math:sqrt --seed 3", "bot 'math:sqrt' failed in hand 0 of seed 3"),
        ("tight call --stakes 4/2", "impossible stakes"),
        ("tight call --stakes 2", "small and the big bet"),
        ("tight call --stakes 0.001/0.002", "whole cents"),
        ("tight call --stakes 0,50/1", "whole cents"),
        ("tight call --hands 1.5", "whole number"),
        ("tight call --hands 250.000", "whole number"),
        ("tight call --stack 1.500", "whole cents"),
        ("tight call --hands 0", "hands must be"),
        ("tight call --stack 99999999999999999", "stack must be"),
        ("tight call --rake 101", "from 0 to 100"),
        ("tight call --rake nan", "not a percentage"),
        ("tight call --rake 4,5", "not a percentage"),
        ("tight call --rake-cap 3", "need --rake"),
        ("tight call --rake 5 --rake-from-street 8", "--rake-from-street"),
        ("tight call --rows rows.xlsx", ".parquet or .csv"),
        ("tight call --rows a.csv --save a.csv", "a file each"),
    ],
)
def test_bad_input_exits_2_with_the_cause(cli, arguments, cause):
    result = cli("simulate", *arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_switch_may_be_spelt_with_a_hyphen_or_an_underscore(report):
    for word in ("next-level", "next_level"):
        assert report("--short-all-in", word)["rules"]["short_all_in"] == "next_level"


def test_the_heading_shows_how_the_stacks_were_read(cli):
    printed = cli("simulate", "call", "call", "--hands", 1, "--stack", "100,200").stdout
    assert printed.startswith("1 hand of $2/$4, stacks of $100,200, seed ")


def test_impossible_stakes_say_that_their_amounts_are_cents(cli):
    assert "400 and 200 (in cents)" in cli("simulate", "call", "call", "--stakes", "4/2").stderr


def test_a_bots_exception_is_placed_in_its_own_file(cli, tmp_path):
    source = "import json\ndef think(): json.loads('?')\ndef bot(view): think()"
    (path := tmp_path / "mine.py").write_text(source)
    assert cli("simulate", f"{path}:bot", "call").stderr.endswith(f"(at {path}:2)\n")


@pytest.mark.parametrize("percent", ["4.5", "4.5%", " 4.50 %"])
def test_the_rake_options_reach_the_engine(report, percent):
    printed = report("--rake", percent, "--rake-cap", "$0.30", "--rake-from-street", 4)
    assert Rake(**printed["rules"]["rake"]) == Rake(4.5, 30, 4)
    assert -sum(b["net"] for b in printed["bots"]) == sum(b["rake"] for b in printed["bots"]) > 0


def test_the_table_says_how_the_rake_was_read_and_what_it_cost(cli):
    options = ("--hands", "10k", "--seed", 1, "--rake", 5, "--rake-cap", 3)
    lines = cli("simulate", "tight", "random", *options).stdout.split("\n")
    bot = simulate(["tight", "random"], 10_000, seed=1, rules=Rules(rake=Rake(5, 300)))[0]
    assert lines[0] == "10,000 hands of $2/$4, rake 5% up to $3, seed 1"
    assert lines[4].split()[4:6] == [f"{bot.std_per_100:.1f}", f"{bot.rake / 40_000:.2f}"]


@pytest.mark.parametrize("name", ["rows.parquet", "rows.CSV"])
def test_rows_go_to_a_file_as_simulate_gives_them(report, tmp_path, monkeypatch, name):
    pytest.importorskip("pyarrow")
    pandas = pytest.importorskip("pandas")
    monkeypatch.setattr("stud8.simulation.row_files._GROUP", 70)
    assert report("--rows", tmp_path / name) == report()
    is_csv = name.endswith("CSV")
    saved = (pandas.read_csv if is_csv else pandas.read_parquet)(tmp_path / name)
    rows = pandas.DataFrame(simulate(["tight", "call"], 100, seed=1, rows=True).rows)
    pandas.testing.assert_frame_equal(saved, rows, check_dtype=not is_csv)


def test_a_run_that_fails_leaves_an_older_file_of_rows_alone(cli, tmp_path):
    pytest.importorskip("pyarrow")
    (path := tmp_path / "rows.parquet").write_text("older")
    assert cli("simulate", "call", "math:sqrt", "--rows", path).exit_code == 2
    assert [file.read_text() for file in tmp_path.iterdir()] == ["older"]


def test_rows_without_pyarrow_name_the_extra(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "stud8[rows]" in cli("simulate", "call", "call", "--rows", tmp_path / "a.csv").stderr
