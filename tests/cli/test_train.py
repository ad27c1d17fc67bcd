import pytest

from stud8.strategy import load


@pytest.mark.parametrize(
    ("options", "game"),
    [
        ([], "path, 100, seed=1"),
        (["--players", 6, "--ante", "0.25"], "path, 100, players=[6], rules=Rules(ante=25,"),
    ],
)
def test_train_learns_a_spread_unless_an_option_names_the_game(cli, tmp_path, options, game):
    result = cli("train", tmp_path / "a.strategy", "--hands", 100, "--seed", 1, *options)
    assert (result.exit_code, result.stderr) == (0, "100 of 100 hands\n")
    assert "a.strategy: 100 hands and" in result.stdout
    assert game in load(tmp_path / "a.strategy").runs[-1].command


def test_a_start_that_is_missing_exits_2(cli, tmp_path):
    result = cli("train", tmp_path / "a.strategy", "--start", tmp_path / "missing.strategy")
    assert result.exit_code == 2
    assert "missing.strategy" in result.stderr
