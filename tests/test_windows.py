"""What goes wrong only on Windows. scripts/wheels.py runs these under Wine."""

import ctypes
import json
import os
import shutil
import stat
import subprocess
import sys
import sysconfig
import time
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

import pytest
from support import DATA, dealt

import stud8
from stud8 import history
from stud8.bots import load
from stud8.files import replacing

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")

STUD8 = [sys.executable, "-m", "stud8"]
HANDS = DATA / "histories/pokerstars.txt"
VIEW = dealt("As 2s 3s", "Kd Kh Qc").view(0)
NEXT_CARD = "equity", "As2s3s4d5d6d", "KdKhQcQdJcJd", "--next-card"
READ, WRITE, DELETE = 0x80000000, 0x40000000, 0x10000

# It leaves a child behind, which holds a file open for as long as it lives.
LAUNCHER = """
import subprocess, sys
stay = "import time; file = open('held', 'w'); print(flush=True); time.sleep(60)"
subprocess.Popen([sys.executable, "-c", stay], stdin=-3, stdout=-1, stderr=-3).stdout.readline()
for number, line in enumerate(sys.stdin):
    print('{"action": "call"}' if number else '{"version": 1}', flush=True)
"""

# It runs in a console of its own, which has no window, and runs a command there.
CONSOLE = """
import ctypes, json, msvcrt, os, pathlib, signal, subprocess, sys, time
system, (awaited, *command) = ctypes.windll.kernel32, sys.argv[1:]
system.SetConsoleCtrlHandler(None, False)
signal.signal(signal.SIGINT, lambda *_: None)
system.SetConsoleOutputCP(437)
screen = os.open("CONOUT$", os.O_RDWR)
process = subprocess.Popen(command, stdin=-3, stdout=screen, stderr=screen)
while awaited and not [*pathlib.Path().glob(awaited)] and process.poll() is None:
    time.sleep(0.05)
if awaited:
    system.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
try:
    status = process.wait(30)
finally:
    process.kill()
text, handle = ctypes.create_unicode_buffer(9000), msvcrt.get_osfhandle(screen)
system.ReadConsoleOutputCharacterW(handle, text, 8999, 0, ctypes.byref(ctypes.c_ulong()))
print(json.dumps([status, text.value]))
"""


@pytest.fixture(autouse=True)
def _in_an_awkward_folder(tmp_path, monkeypatch):
    (folder := tmp_path / "мои руки 手").mkdir()
    monkeypatch.chdir(folder)


def run(*arguments, status=0, encoding="cp1252"):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    done = subprocess.run([*STUD8, *arguments], capture_output=True, env=environment)
    output = (done.stdout + done.stderr).decode(encoding)
    assert done.returncode == status, output
    return output


def on_a_console(*arguments, interrupt_at=""):
    """The exit status and the screen. Ctrl-C comes once a file matches `interrupt_at`."""
    command = [sys.executable, "-c", CONSOLE, interrupt_at, *STUD8, *arguments]
    return json.loads(subprocess.check_output(command, creationflags=subprocess.CREATE_NO_WINDOW))


@contextmanager
def held_open(name, access, sharing):
    import _winapi

    handle = _winapi.CreateFile(name, access, sharing, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


def assert_let_go(name):
    """Windows deletes no file that a process has open."""
    deadline = time.monotonic() + 10
    while True:
        try:
            return os.remove(name)
        except PermissionError:
            assert time.monotonic() < deadline, "a process was left behind"
            time.sleep(0.05)


def test_a_range_is_not_taken_for_the_names_of_files_or_variables(monkeypatch):
    Path("KKQ").touch()
    monkeypatch.setenv("L", "9")
    ranges = ["$L$L$L", "KK*", "[K]KQ"]
    found = json.loads(run("equity", *ranges, "--trials=1000", "--seed=1", "--json"))["hands"]
    expected = stud8.equity(ranges, trials=1000, seed=1)
    assert [row["equity"] for row in found] == [row.equity for row in expected]


def test_wildcards_still_name_histories():
    count = len([*history.read(HANDS)])
    for name in "[1].txt", "1.txt":
        shutil.copy(HANDS, name)
    assert run("replay", "*.txt") == run("replay", "1.txt", "[1].txt")
    assert f"{count} hands verified" in run("replay", "[1].txt")
    assert "*.log" in run("replay", "*.log", status=2)


def test_cmd_passes_on_the_quoting_of_the_manual():
    program = Path(sysconfig.get_path("scripts"), "stud8.exe")
    line = f'"{program}" equity "Ks Kd Qh 7c 7d" "[5-][5-]4d|9h5c" --trials 1000 --json'
    assert json.loads(subprocess.check_output(line, shell=True))["hands"][1]["equity"] > 0


def test_an_output_is_kept_if_its_target_is_open_in_another_program():
    Path("hands.phhs").write_text("old")
    with open("hands.phhs"):
        options = "--hands=5", "--save=hands.phhs", "--force"
        assert "hands-2.phhs" in run("simulate", "call", "call", *options, status=2)
    assert sorted(os.listdir()) == ["hands-2.phhs", "hands.phhs"]
    assert Path("hands.phhs").read_text() == "old"
    assert len([*history.read("hands-2.phhs")]) == 5


def test_a_failure_leaves_no_draft_of_a_read_only_file():
    (path := Path("page.html")).touch()
    path.chmod(stat.S_IREAD)
    with pytest.raises(ZeroDivisionError), replacing(path):
        raise ZeroDivisionError
    assert os.listdir() == ["page.html"]


def test_more_processes_than_windows_can_wait_on_give_the_same_result():
    match = "simulate", "tight", "call", "--hands=2", "--seed=1", "--json"
    assert run(*match, "--processes=62") == run(*match)


@pytest.mark.parametrize("arguments", [["--help"], ["replay", HANDS], NEXT_CARD])
def test_a_closed_pipe_ends_a_command_in_silence(arguments):
    with subprocess.Popen([*STUD8, *arguments], stdout=PIPE, stderr=PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_bot_may_be_a_cmd_file_on_the_path_or_in_quotes(tmp_path, monkeypatch):
    (folder := tmp_path / "my bots").mkdir()
    (folder / "served.cmd").write_text(f'@"{sys.executable}" -m stud8 serve %1\n')
    (folder / "served").write_text("#!/bin/sh\n")  # npm installs both
    monkeypatch.setenv("PATH", str(folder), prepend=";")
    for name in "served", f'"{folder}\\served"', f"'{folder}\\served.cmd'":
        with load(f"exec:{name} call") as bot:
            assert bot(VIEW) == stud8.Action.CALL


def test_what_a_bot_started_ends_with_the_run():
    Path("launcher.py").write_text(LAUNCHER)
    with load(f'exec:"{sys.executable}" launcher.py'), pytest.raises(PermissionError):
        os.remove("held")
    assert_let_go("held")


def test_what_a_bot_started_ends_even_if_the_table_is_killed():
    Path("launcher.py").write_text(LAUNCHER)
    code = "import os, sys, stud8.bots; bot = stud8.bots.load(sys.argv[1]); os.kill(os.getpid(), 9)"
    # A virtual environment's python.exe is a launcher, which would end them by itself.
    python, packages = sys._base_executable, str(Path(stud8.__file__).parents[1])
    command = [python, "-c", code, f'exec:"{python}" launcher.py']
    assert subprocess.call(command, env=os.environ | {"PYTHONPATH": packages}) == 9
    assert_let_go("held")


def test_a_silent_bot_is_given_up_on(monkeypatch):
    monkeypatch.setenv("STUD8_BOT_TIMEOUT", "0.5")
    with pytest.raises(stud8.BotError, match="no answer in 0.5 s"):
        load(f'exec:"{sys.executable}" -c "import time; time.sleep(60)"')


def test_a_line_too_many_is_noticed():
    Path("talker.py").write_text(
        """import os, time; input(); print('{"version": 1}', flush=True)\n"""
        "while not os.path.exists('heard'): time.sleep(0.05)\n"
        "print('oops', flush=True); open('said', 'w'); input()"
    )
    with load(f'exec:"{sys.executable}" talker.py') as bot:
        Path("heard").touch()
        while not os.path.exists("said"):
            time.sleep(0.05)
        with pytest.raises(stud8.BotError, match="more lines"):
            bot(VIEW)


@pytest.mark.parametrize("encoding", ["cp1252", "cp932"])
def test_a_pipe_that_is_not_utf_8_gets_plain_cards_and_bars(encoding):
    table = run(*NEXT_CARD, encoding=encoding)
    assert "s h d c" in " ".join(table.replace("|", " ").split())
    assert "\\" not in table + run("chart", "2c", "Kd", encoding=encoding)


def test_a_console_shows_suits_whatever_its_code_page():
    status, screen = on_a_console(*NEXT_CARD)
    assert status == 0
    assert "♠ ♥ ♦ ♣" in " ".join(screen.split())


@pytest.mark.parametrize(("option", "players"), [("--save=hands.phhs", 1), ("--processes=2", 2)])
def test_ctrl_c_stops_a_run_and_leaves_nothing(option, players):
    """It comes once every process is playing."""
    Path("started").mkdir()
    Path("bot.py").write_text(
        "import os\n"
        "def bot(view):\n"
        "    open(f'started/{os.getpid()}', 'w').close()\n"
        f"    if len(os.listdir('started')) == {players}: open('playing', 'w').close()\n"
        "    return 1"
    )
    match = "simulate", "bot.py:bot", "call", "--hands=1000000", option
    status, screen = on_a_console(*match, interrupt_at="playing")
    assert (status, "Interrupted." in screen, "Traceback" in screen) == (130, True, False), screen
    assert {*os.listdir()} - {"__pycache__"} == {"bot.py", "playing", "started"}


def test_paths_may_have_spaces_and_any_alphabet():
    hands, page = (os.path.abspath(name) for name in ("игра 一.phhs", "отчёт 一.html"))
    run("simulate", "tight", "call", "--hands=2", "--seed=1", "--save", hands)
    run("review", os.getcwd(), "--hero=tight", "-o", page)
    assert "<svg" in Path(page).read_text("utf-8")


@pytest.mark.parametrize("access", [WRITE, READ | WRITE | DELETE])
def test_a_history_is_read_while_the_client_holds_it_open(access):
    shutil.copy(HANDS, "hands.txt")
    with held_open("hands.txt", access, sharing=1):
        assert len([*history.read("hands.txt")]) == len([*history.read(HANDS)])


def test_the_client_may_move_a_history_that_is_being_read():
    Path("hands.txt").write_bytes((HANDS.read_bytes() + b"\n\n") * 3)
    hands = history.read("hands.txt")
    os.rename("hands.txt", "archived.txt")
    assert len([*hands]) == 3 * len([*history.read(HANDS)])


def test_a_history_that_the_client_keeps_to_itself_is_reported_as_such():
    shutil.copy(HANDS, "hands.txt")
    with held_open("hands.txt", WRITE, sharing=0):
        assert f"hands.txt: {ctypes.FormatError(32)}" in run("replay", "hands.txt", status=2)
