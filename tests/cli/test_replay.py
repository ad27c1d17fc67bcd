import json
import shutil
import subprocess
import sys
from concurrent.futures import Future

import click
import pytest
from history.samples import FOLDER, PHH, QUIRKS, STARS, TILT, changed

from stud8.cli import _reading_ahead, replay


def json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_replay_narrates_and_counts(cli):
    result = cli("replay", FOLDER / "pokerstars.txt")
    lines = result.stdout.splitlines()
    assert (result.exit_code, lines[0]) == (0, "Hand 1001: $2/$4, ante $0.20")
    assert "  Ann Lee wins $6.77 from the low half of the side pot" in lines
    assert lines[-1] == "2 hands verified, 1 skipped (another game, or cancelled)"


@pytest.mark.parametrize("arguments", [["-"], []])
def test_json_is_one_line_for_each_hand_of_standard_input(cli, arguments):
    cash, chips = json_lines(cli("replay", "--json", *arguments, input=TILT.encode("utf-16")))
    assert cash == {
        **{"id": "2001", "currency": "USD", "pot": 5800, "rake": 200},
        **{"won": {"Cy calls": 2800, "Dee": 2800}, "verified": True},
    }
    assert chips["won"] == {"Dee": 200}


def test_a_false_payout_exits_1_with_the_engines_payout(cli):
    result = cli("replay", "--json", input=changed(TILT, "low pot ($28)", "low pot ($29)"))
    false, true = json_lines(result)
    assert (result.exit_code, false["verified"], true["verified"]) == (1, False, True)
    assert (false["won"]["Dee"], false["line"]) == (2800, 48)
    assert ":48: hand 2001: the payout to Dee is $29 in the file, but $28" in result.stderr


def test_a_cut_off_hand_exits_1_and_has_its_line_of_json(cli):
    result = cli("replay", "--json", input=TILT[:-400])
    assert [(hand["id"], hand["verified"]) for hand in json_lines(result)] == [
        ("2001", True),
        ("2002", False),
    ]
    assert result.exit_code == 1


@pytest.mark.parametrize("content", [None, b"", b"Dear diary", b"variant = 'F7S/8'\nantes = ["])
def test_an_unreadable_file_exits_2_and_the_rest_are_read(cli, tmp_path, content):
    if content is not None:
        (tmp_path / "bad.txt").write_bytes(content)
    result = cli("replay", tmp_path / "bad.txt", FOLDER / "hand.phh")
    assert (result.exit_code, "bad.txt" in result.stderr) == (2, True)
    assert result.stdout.endswith("1 hand verified, 1 file unreadable\n")


def test_the_summary_has_a_row_for_each_player(cli):
    rows = [line.split() for line in cli("replay", "--summary", input=TILT).stdout.splitlines()]
    assert rows[0] == ["Player", "Hands", "Net", "Showdowns", "Scoops"]
    assert ["Cy", "1", "-$6", "0", "0"] in rows
    assert ["Dee", "1", "100", "1", "1"] in rows
    best = json_lines(cli("replay", "--summary", "--json", input=STARS))[0]
    assert (best["player"], best["net"]) == ("b.o.b [x]", 233)


def test_equity_is_added_where_the_cards_are_known(cli):
    story = cli("replay", "--equity", input=PHH).stdout.partition("Equity\n")[2]
    assert story.startswith("  Fourth street: Ann ")
    assert "  Seventh street: Ann 50.0%, Cy 50.0%\n" in story
    (hand,) = json_lines(cli("replay", "--equity", "--json", input=PHH))
    assert hand["equity"]["7"] == {"Ann": 0.5, "Cy": 0.5}


def test_equity_says_where_it_is_the_heros_view(cli):
    assert "  Third street, as Dee saw it: Dee " in cli("replay", "--equity", input=TILT).stdout
    hand = json_lines(cli("replay", "--equity", "--json", input=TILT))[0]
    assert ([*hand["equity"]], hand["equity_seen_by"]) == ([*"34567"], dict.fromkeys("3456", "Dee"))


def test_an_encoding_can_be_named(cli):
    data = TILT.replace("Dee", "Дина").encode("cp1251")
    assert "Дина wins" in cli("replay", "--encoding", "cp1251", input=data).stdout
    result = cli("replay", "--encoding", "klingon", input=data)
    assert (result.exit_code, "unknown encoding" in result.stderr) == (2, True)


@pytest.mark.parametrize("options", [[], ["--summary"], ["--equity"]])
def test_a_name_is_plain_text_on_the_terminal(cli, options):
    text = changed(PHH, "'Ann'", '"[bold]A\\u001b[2J"')
    assert "[bold]A\\x1b[2J" in cli("replay", *options, input=text).stdout


def test_a_closed_pipe_is_no_error(tmp_path):
    (tmp_path / "many.phhs").write_text(PHH * 500)
    command = [sys.executable, "-m", "stud8", "replay", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_real_hands_verify_and_a_falsified_one_exits_1(cli, histories):
    result = cli("replay", "--json", histories)
    assert (result.exit_code, [hand["verified"] for hand in json_lines(result)]) == (0, [True] * 31)
    text = (histories / "phh/wsop-2023-43-5-48.phh").read_text()
    assert cli("replay", input=changed(text, "4537500", "4537501")).exit_code == 1


def test_a_closed_standard_input_is_bad_usage(monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(click.UsageError, match="name a file"):
        replay.command.main([], standalone_mode=False)


def test_id_chooses_hands_and_passes_over_the_faults_of_others(cli):
    text = changed(TILT, "Rake $2", "Rake $3") + STARS
    result = cli("replay", "--json", "--id", "#2002", "--id", 1001, input=text)
    assert (result.exit_code, [hand["id"] for hand in json_lines(result)]) == (0, ["2002", "1001"])
    assert result.stderr.startswith("2 hands verified")
    assert cli("replay", "--id", 2001, input=text).exit_code == 1
    result = cli("replay", "--id", 9, input=text)
    assert (result.exit_code, "has the id '9'" in result.stderr) == (2, True)


def test_the_summary_counts_a_hand_once_and_names_the_kind_of_money(cli):
    once, twice = (cli("replay", "--summary", input=STARS * n).stdout for n in (1, 2))
    assert once.splitlines()[:-1] == twice.splitlines()[:-1]
    assert "$" not in once.partition("Net in tournament chips")[2] != ""


def test_a_simulations_dollars_are_play_money(cli, tmp_path):
    cli("simulate", "call", "call", "--hands", 2, "--save", tmp_path / "run.phhs")
    assert {r["money"] for r in json_lines(cli("replay", tmp_path, "--summary", "--json"))} == {
        "play money"
    }


def test_json_gives_the_scale_of_amounts_finer_than_a_cent(cli):
    text = changed(PHH, "[200, ", "[200.001, ", "[201, ", "[201.001, ")
    (hand,) = json_lines(cli("replay", "--json", input=text))
    assert (hand["pot"], hand["scale"]) == (86_000, 1000)


def test_a_guessed_encoding_is_said_once(cli):
    files = [QUIRKS / "russian-names-cp1251.txt"] * 2
    (said,) = cli("replay", *files).stderr.splitlines()
    assert ("Windows-1251" in said, "--encoding" in said) == (True, True)
    assert not cli("replay", *files, "--encoding", "cp1251").stderr


@pytest.mark.parametrize("as_folder", [True, False])
def test_files_read_on_other_cores_give_what_one_core_does(cli, monkeypatch, tmp_path, as_folder):
    shutil.copytree(QUIRKS, tmp_path, dirs_exist_ok=True)
    shutil.copytree(FOLDER, tmp_path, dirs_exist_ok=True)
    (tmp_path / "x-false.txt").write_text(changed(TILT, "low pot ($28)", "low pot ($29)"))
    (tmp_path / "x-russian.txt").write_bytes(TILT.replace("Dee", "Дмитрий").encode("cp1251"))
    (tmp_path / "x-notes.txt").write_text("Buy milk")
    (tmp_path / "x-broken.phh").write_text("variant = [")
    files = [tmp_path] if as_folder else sorted(tmp_path.iterdir())
    alone = cli("replay", *files)

    taken, note = [], Future.result
    monkeypatch.setattr(Future, "result", lambda future: taken.append(1) or note(future))
    monkeypatch.setattr(_reading_ahead, "_WORTH_WORKERS", 0)
    monkeypatch.setattr(_reading_ahead, "thread_count", lambda threads: 2)
    together = cli("replay", *files)
    assert len(taken) > 10
    assert (together.exit_code, together.output) == (alone.exit_code, alone.output)
    assert "1251" in alone.stderr
