"""The one rule for the files that commands write."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from stud8 import history, play_hand
from stud8.files import replacing
from stud8.strategy import load

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, signals or limits")

SIMULATE, EXPLOIT = "simulate call call --hands 5", "exploit call --hands 50"
TRAIN = "train --hands 50 --players 2 --threads 1"
LONG_TRAIN = "train --hands 1b --players 2 --threads 1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    history.write("log.phhs", [play_hand(["call", "call"], 0, seed=1)])
    load().save("x.strategy")
    Path("mine.py").write_text("def bot(view): return 1")


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.fixture
def refusal(cli):
    def run(command, *more):
        before, result = contents(), cli(*command.split(), *more)
        assert (result.exit_code, result.stdout, contents()) == (2, "", before)
        return result.stderr

    return run


def start(command, **options):
    arguments = [sys.executable, "-m", "stud8", *command.split()]
    return subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, **options)


@pytest.mark.parametrize(
    "command",
    [
        "exploit x.strategy --hands 50 --save ./x.strategy",
        f"{EXPLOIT} --start x.strategy --save x.strategy",
        f"{TRAIN} x.strategy --start ./x.strategy",
        f"{SIMULATE} x.strategy --save x.strategy",
        f"{SIMULATE} mine.py:bot --save mine.py",
        f"{SIMULATE} mine:bot --save mine.py",
    ],
)
def test_not_even_force_replaces_an_input(refusal, command):
    assert "is among the input" in refusal(command, "--force")


def test_the_files_of_a_program_are_inputs(refusal):
    assert "is among the input" in refusal(
        f"{SIMULATE} --force --save mine.py", "exec:py 'mine.py'"
    )


@posix
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_to_an_input_is_that_input(refusal, link):
    link("mine.py", "rows.csv")
    assert "is among the input" in refusal(f"{SIMULATE} mine.py:bot --rows rows.csv")


@posix
@pytest.mark.parametrize("other", ["./a.csv", "here/a.csv", "link.phhs"])
def test_two_outputs_cannot_share_a_file_by_two_paths(refusal, other):
    os.symlink(".", "here")
    os.symlink("a.csv", "link.phhs")
    assert "a file each" in refusal(f"{SIMULATE} --rows a.csv --save {other}")


@pytest.mark.parametrize(
    "command",
    [f"{SIMULATE} --save log.phhs", f"{EXPLOIT} --save x.strategy", f"{TRAIN} x.strategy"],
)
def test_hands_and_strategies_are_replaced_only_with_force(cli, refusal, command):
    name = command.split()[-1]
    before = contents()[name]
    assert f"{name} exists" in refusal(command)
    assert cli(*command.split(), "--force").exit_code == 0
    assert contents()[name] != before


@pytest.mark.parametrize("work", ["log.phhs", "x.strategy"])
def test_work_under_the_name_of_a_page_or_of_rows_is_still_work(refusal, work):
    for name in "a.html", "a.csv":
        Path(name).write_bytes(contents()[work])
    assert "--force" in refusal("chart 2c Kd -o a.html")
    assert "--force" in refusal(f"{SIMULATE} --rows a.csv")


@pytest.mark.parametrize(
    "command", ["chart 2c Kd -o a.html", f"{SIMULATE} --rows a.csv", f"{SIMULATE} --rows a.parquet"]
)
def test_a_page_and_rows_are_made_again_without_force(cli, command):
    if "--rows" in command:
        pytest.importorskip("pyarrow")
    assert [cli(*command.split()).exit_code for _ in range(2)] == [0, 0]


@posix
@pytest.mark.parametrize("work", ["mine.py", "x.strategy"])
def test_play_adds_its_hands_to_no_bot(refusal, work):
    os.symlink(work, "link.phhs")
    assert "can't save" in refusal("play mine.py:bot x.strategy --save link.phhs")


@posix
@pytest.mark.parametrize("command", [f"{EXPLOIT} --save new", f"{SIMULATE} --save new"])
def test_work_is_saved_even_if_the_pipe_is_closed(command):
    reader, writer = os.pipe()
    os.close(reader)
    with start(command, stdout=writer) as program:
        os.close(writer)
        assert (program.wait(60), Path("new").exists()) == (141, True)


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_checkpoints_training_and_spares_the_older_strategy(name):
    before, number = contents(), getattr(signal, name)
    with start(
        f"{LONG_TRAIN} x.strategy --force", preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as program:
        program.stderr.readline()
        program.send_signal(number)
        assert "resumes" in program.communicate(timeout=60)[1]
    after = contents()
    assert after.pop("x.strategy.checkpoint")
    assert (program.returncode, after) == (128 + number, before)


def test_resuming_needs_no_flag(cli, monkeypatch):
    def interrupt(done, total):
        raise KeyboardInterrupt

    command = f"{TRAIN} x.strategy --hands 20k --stack 2.40".split()
    with monkeypatch.context() as patch:
        patch.setattr("stud8.cli.train._logger", lambda: interrupt)
        assert cli(*command, "--force").exit_code == 130
    assert load("x.strategy").runs == load().runs
    assert cli(*command).exit_code == 0
    assert load("x.strategy").runs[-1].hands == 20_000


@posix
@pytest.mark.parametrize(
    "command",
    [
        f"{SIMULATE} --save new.phhs",
        "simulate call call --hands 20k --rows new.csv",
        "simulate call call --hands 20k --rows new.parquet",
        f"{EXPLOIT} --save new.strategy",
        f"{TRAIN} new.strategy",
        "chart 2c Kd -o new.html",
    ],
)
def test_a_failed_write_names_its_file_and_leaves_nothing(command):
    import resource

    if "--rows" in command:
        pytest.importorskip("pyarrow")
    before = contents()
    with start(
        command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))
    ) as program:
        errors = program.communicate(timeout=60)[1]
    assert errors.endswith(f"File too large: '{command.split()[-1]}'\n")
    assert (program.returncode, contents()) == (2, before)


def test_a_finished_output_is_kept_if_it_cannot_take_its_place(tmp_path):
    def write(path):
        with replacing(path) as file:
            file.write(b"new")
            path.mkdir()

    (tmp_path / "page-2.html").write_bytes(b"older")
    with pytest.raises(OSError, match="kept as .*page-3.html"):
        write(tmp_path / "page.html")
    assert [(tmp_path / f"page-{n}.html").read_bytes() for n in (2, 3)] == [b"older", b"new"]
