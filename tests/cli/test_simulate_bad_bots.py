"""The command as a real process, with bots that hang or print and clusters that fail."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these use POSIX signals")

BOTS = """
import atexit, ctypes, os, time

def hung(view):
    print("stuck", flush=True)
    time.sleep(600)

def stubborn(view):
    while True:
        try:
            print("stuck", flush=True)
            time.sleep(600)
        except BaseException:
            pass

class Loud:
    def __init__(self):
        print("loaded")
        atexit.register(print, "ended")

    def __call__(self, view):
        print("Python")
        os.write(1, b"raw ")
        ctypes.CDLL(None).printf(b"C ")
        return 1

def fatal(view):
    os._exit(0)
"""


@pytest.fixture
def start(tmp_path):
    """Every worker holds the command's pipes, so `communicate` returns only once all are gone."""
    (tmp_path / "mine.py").write_text(BOTS)

    @contextmanager
    def started(arguments):
        command = [sys.executable, "-m", "stud8", "simulate", *arguments.split()]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes) as program:
            try:
                yield program
            except BaseException:
                with suppress(ProcessLookupError):
                    os.killpg(program.pid, signal.SIGKILL)
                raise

    return started


@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_signal_ends_a_hung_bot_in_a_worker_too(start, name, status):
    with start("mine.py:hung call --processes 1") as program:
        assert program.stdout.readline() == "stuck\n"
        program.send_signal(getattr(signal, name))
        errors = program.communicate(timeout=60)[1]
    assert program.returncode == status
    assert "Traceback" not in errors


def test_ctrl_c_ends_a_bot_that_will_not_hear_it(start):
    with start("mine.py:stubborn call") as program:
        program.stdout.readline()
        program.send_signal(signal.SIGINT)
        assert "would not stop" in program.communicate(timeout=60)[1]
    assert program.returncode == 130


def test_sigterm_leaves_no_part_of_a_file(start, tmp_path):
    with start("mine.py:hung call --save hands.phhs") as program:
        program.stdout.readline()
        program.terminate()
        program.communicate(timeout=60)
    assert {path.name for path in tmp_path.iterdir()} <= {"mine.py", "__pycache__"}


@pytest.mark.parametrize("options", ["", "--processes 1"])
def test_whatever_a_bot_prints_stays_out_of_the_json(start, options):
    with start(f"mine.py:Loud call --hands 2 --json {options}") as program:
        output, errors = program.communicate(timeout=60)
    assert json.loads(output)["hands"] == 2
    assert all(word in errors for word in ("loaded", "Python", "raw", "C ", "ended"))


def test_a_worker_that_dies_is_an_error(cli, tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    result = cli("simulate", f"{tmp_path / 'mine.py'}:fatal", "call", "--processes", 1)
    assert (result.exit_code, result.stderr) == (2, "Error: a worker process died\n")


def test_a_scheduler_with_no_workers_is_mentioned_and_a_lost_one_is_an_error(start):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp://"}
    with (
        distributed.LocalCluster(n_workers=0, processes=False, **local) as cluster,
        start(f"call call --scheduler {cluster.scheduler_address}") as program,
    ):
        assert "has no workers" in program.stderr.readline()
        cluster.close()
        errors = program.communicate(timeout=60)[1]
    assert program.returncode == 2
    assert errors.startswith("Error: lost the Dask scheduler")
    assert errors.count("\n") == 1
