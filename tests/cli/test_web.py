import re
import signal
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from stud8 import history


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_without_the_extra_it_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "starlette", None)
    result = cli("web")
    assert result.exit_code == 2
    assert 'pip install "stud8[web]"' in result.output


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--bot nobody", "unknown bot"),
        ("--save hands.txt", ".phhs"),
        ("--save a.phhs --no-save", "not both"),
        ("--seed -1", "seed"),
        ("missing.txt", "does not exist"),
    ],
)
def test_bad_options_fail_before_it_listens(cli, options, words):
    pytest.importorskip("uvicorn")
    result = cli("web", "--no-browser", *options.split())
    assert result.exit_code == 2
    assert words in result.output


@pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")
@pytest.mark.parametrize(("ending", "status"), [("SIGINT", 0), ("SIGTERM", 0), ("SIGKILL", -9)])
def test_no_ending_loses_a_finished_hand(tmp_path, ending, status):
    pytest.importorskip("uvicorn")
    from serving import Seat, act, deal, next_turn

    (tmp_path / "mine.py").write_text("def bot(view):\n    return view.legal_actions[-1]\n")
    command = [
        sys.executable,
        "-m",
        "stud8",
        "web",
        "--no-browser",
        "--port=0",
        "--bot=mine.py:bot",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        try:
            said = "".join(process.stdout.readline() for _ in range(3))
            port, token = re.search(r"http://127\.0\.0\.1:(\d+)/\?token=(\S{32})", said).groups()
            with closing(ann := Seat(SimpleNamespace(port=int(port)), token)):
                ann.open(*ann.state["host"]["choices"]["opponents"])
                deal([ann])
                while next_turn([ann]):
                    act([ann], ann, ann.you["offers"][0]["action"])
                process.send_signal(getattr(signal, ending))
                _, errors = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, errors) == (status, "")
    assert [record.names for record in history.read("stud8-hands.phhs")] == [("Ann", "bot")]
