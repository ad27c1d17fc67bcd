import json
import os
import sys

import pytest
from history.samples import FOLDER, STARS, TILT, changed, essence, records

from stud8 import Stud8Error, play_hand
from stud8.cli import convert
from stud8.history import read


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out.phhs").write_text("old")
    return tmp_path / "out.phhs"


def test_convert_writes_every_hand_of_every_file(cli, out):
    result = cli("convert", FOLDER / "pokerstars.txt", "-", "-o", out, "--force", input=TILT)
    assert (result.exit_code, result.stdout.startswith("4 hands written to ")) == (0, True)
    assert list(map(essence, read(out))) == list(map(essence, records(STARS + TILT)))


def test_a_failed_hand_is_left_out_and_exits_1(cli, out):
    result = cli("convert", "-o", out, "--force", input=changed(TILT, "Rake $2", "Rake $3"))
    assert (result.exit_code, [record.id for record in read(out)]) == (1, ["2002"])


@pytest.mark.parametrize(
    ("files", "text", "exit_code"),
    [
        (["-", "missing.txt"], TILT, 2),
        ([], TILT[:900], 1),
        ([], TILT.replace("Stud H/L", "Razz"), 2),
    ],
    ids=["an unreadable file", "no hand that verifies", "only other games"],
)
def test_nothing_is_written_after(cli, out, files, text, exit_code):
    result = cli("convert", *files, "-o", out, "--force", input=text)
    assert (result.exit_code, out.read_text()) == (exit_code, "old")
    assert list(out.parent.iterdir()) == [out]


def test_the_input_is_never_overwritten(cli, out):
    out.write_text(TILT)
    for source in (out, out.parent):
        result = cli("convert", source, "-o", out, "--force")
        assert (result.exit_code, out.read_text()) == (2, TILT)


@pytest.mark.parametrize("files", [[], ["-"]])
def test_standard_input_is_never_overwritten(monkeypatch, out, files):
    out.write_text(TILT)
    with out.open() as file:
        monkeypatch.setattr(sys, "stdin", file)
        with pytest.raises(Stud8Error, match="is among the input"):
            convert.command.main([*files, "-o", str(out)], standalone_mode=False)
    assert out.read_text() == TILT


@pytest.mark.parametrize("options", [["--force"], ["--force", "--duplicate"]])
def test_simulate_saves_each_hand_with_the_bots_in_their_seats(cli, out, options):
    bots = ["tight", "random", "tight"]
    result = cli("simulate", *bots, "--hands", 90, "--seed", 1, "--save", out, "--json", *options)
    summary = map(json.loads, cli("replay", out, "--summary", "--json").stdout.splitlines())
    saved = {row["player"]: (row["net"], row["showdowns"], row["scoops"]) for row in summary}
    for name, bot in zip(
        ["tight", "random", "tight (2)"], json.loads(result.stdout)["bots"], strict=True
    ):
        counts = (round(90 * bot[rate]) for rate in ("showdown_rate", "scoop_rate"))
        assert saved[name] == (bot["net"], *counts)
    record = list(read(out))[7]
    again = play_hand(bots, int(record.id), seed=1, duplicate="--duplicate" in options)
    assert record.hand.events == again.events


@pytest.mark.parametrize("options", [["--processes", 2], ["--hands", "1e9"], ["no-such-bot"]])
def test_a_simulation_that_cannot_be_saved_leaves_the_old_file(cli, out, options):
    result = cli("simulate", "call", "call", "--save", out, "--force", *options)
    assert (result.exit_code, out.read_text(), list(out.parent.iterdir())) == (2, "old", [out])


@pytest.mark.parametrize("name", ["-", ""])
def test_the_output_is_a_file(cli, name):
    result = cli("convert", "-o", name, input=TILT)
    assert (result.exit_code, "needs the name of a file" in result.stderr) == (2, True)


@pytest.mark.parametrize("command", [("convert", "-o"), ("simulate", "call", "call", "--save")])
def test_a_file_that_is_not_phh_is_never_replaced(cli, tmp_path, command):
    (path := tmp_path / "hands.txt").write_text(STARS, "utf-8")
    result = cli(*command, path, input=TILT)
    assert (result.exit_code, path.read_text("utf-8")) == (2, STARS)
    assert "exists" in result.stderr


def test_an_archive_is_replaced_only_with_force(cli, out):
    out.write_text(STARS, "utf-8")
    result = cli("convert", "-o", out, input=TILT)
    assert (result.exit_code, "--force" in result.stderr, out.read_text("utf-8")) == (
        2,
        True,
        STARS,
    )
    assert cli("convert", "-o", out, "--force", input=TILT).exit_code == 0
    assert [record.id for record in read(out)] == ["2001", "2002"]


@pytest.mark.skipif(os.name != "posix", reason="needs links")
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_output_that_is_linked_to_an_input_is_refused_even_with_force(cli, out, link):
    out.write_text(TILT)
    (folder := out.parent / "in").mkdir()
    link(out, folder / "hands.txt")
    for source in folder, folder / "hands.txt":
        result = cli("convert", source, "-o", out, "--force")
        assert ("among the input" in result.stderr, out.read_text()) == (True, TILT)


def test_a_new_output_may_lie_in_the_input_folder_and_copies_are_written_once(cli, tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(TILT)
    result = cli("convert", tmp_path, "-o", tmp_path / "all.phhs")
    assert result.stdout == f"2 hands written to {tmp_path / 'all.phhs'}, 2 repeated\n"
    assert len(list(read(tmp_path / "all.phhs"))) == 2
