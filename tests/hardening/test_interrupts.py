"""Each call here would run for seconds or for years. Ctrl-C, or a closed pipe, ends it."""

import signal
import subprocess
import sys
import threading

import numpy as np
import pytest

import stud8

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these use POSIX signals")

FOREVER = 10**12
VIEW = stud8.View(stud8.Rules(), [8000] * 2, seat=0, cards=["As 2s 3s", "?? ?? Kd"])
LONG_CALLS = {
    "simulate": lambda: stud8.simulate(["tight", "random"], FOREVER, threads=1),
    "simulate on threads": lambda: stud8.simulate(["tight", "random"], FOREVER, threads=3),
    "simulate in Python": lambda: stud8.simulate([lambda view: 1, "call"], FOREVER),
    "simulate with shark": lambda: stud8.simulate(["shark"] * 8, FOREVER, threads=2),
    "sampled equity": lambda: stud8.equity(["As2s3s", "$L$L6c"], trials=10**11, threads=2),
    "exact equity": lambda: stud8.equity(["As2s3s4d", "KdKhQc7c", "9c9dTc2h5h"], exact=True),
    "action_values": lambda: stud8.bots.action_values(VIEW, rollouts=10**9),
    "evaluate_many": lambda: stud8.evaluate_many(
        np.broadcast_to(np.arange(7), (2**28, 7)), threads=2
    ),
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_stops_a_long_call_and_leaves_no_thread(name):
    threads = threading.active_count()
    usual = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    try:
        with pytest.raises(KeyboardInterrupt):
            LONG_CALLS[name]()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)
    assert threading.active_count() <= threads


def start(*arguments, **streams):
    command = [sys.executable, "-m", "stud8", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **streams)


@pytest.mark.parametrize("options", [[], ["--processes", 2]])
def test_ctrl_c_stops_the_command_without_a_traceback(tmp_path, options):
    (tmp_path / "loud.py").write_text(
        "import functools\n"
        "greet = functools.cache(lambda: print('playing', flush=True))\n"
        "def bot(view):\n"
        "    return greet() or 1\n"
    )
    bot = f"{tmp_path / 'loud.py'}:bot"
    with start("simulate", bot, "call", "--hands", FOREVER, *options) as program:
        program.stdout.readline()
        program.send_signal(signal.SIGINT)
        assert program.communicate()[1].strip() == b"Interrupted."
    assert program.returncode == 130


@pytest.mark.parametrize(
    "command",
    ["eval As Kd", "eval --json As", "simulate call call --hands 10", "equity As2s3s KdKhQc"],
)
def test_a_closed_pipe_ends_a_command_quietly_and_is_no_failed_check(command):
    with start(*command.split()) as program:
        program.stdout.close()
        assert program.stderr.read() == b""
    assert program.returncode == 141
