import os
import pickle
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import dealt

from stud8 import Action, BotError, Rake, Rules, Stud8Error, simulate
from stud8.bots import load
from stud8.bots.remote import child
from stud8.policy.loading import loaded

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the programs are shell scripts")

SERVE = f"exec:{shlex.quote(sys.executable)} -m stud8 serve"
VIEW = dealt("As 2s 3s", "Kd Kh Qc").view(0)
HELLO = """read line; echo '{"version": 1}'"""
CALLS = """while read line; do echo '{"action": "call"}'; done"""
CALLS_ONCE = """while read line; do echo '{"action": "'${next:-call}'"}'; next=raise; done"""


@pytest.fixture
def script(tmp_path):
    """Names a bot that is a shell script, with a child. Neither may outlive the test."""
    pids = tmp_path / "pids"

    def name(*lines):
        start = f"sleep 60 >/dev/null & echo $$ $! >>{shlex.quote(str(pids))}"
        return shlex.join(["exec:sh", "-c", "\n".join([start, *lines])])

    yield name
    deadline = time.monotonic() + 10
    for pid in pids.read_text().split():
        while is_running(pid):
            assert time.monotonic() < deadline, f"process {pid} was left behind"
            time.sleep(0.01)


def is_running(pid):
    if os.path.isdir("/proc/self"):  # where an orphan may stay a zombie
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
        except OSError:
            return False
    return subprocess.run(["ps", "-p", pid], capture_output=True).returncode == 0


def answering(line):
    return f"while read line; do printf '%s\\n' {shlex.quote(line)}; done"


def nets(bot, hands=150, **options):
    result = simulate([bot, "random", "call"], hands, seed=1, **options)
    return [each.net for each in result], result.decisions


def test_a_served_bot_gets_exactly_its_own_results():
    table = {"rules": Rules.named("open-pair", rake=Rake(5, 300)), "stacks": [900, 3000, 20_000]}
    with load(f"{SERVE} tight") as bot:
        assert nets(bot) == nets("tight")
        assert nets(bot, duplicate=True, **table) == nets("tight", duplicate=True, **table)


@pytest.mark.skipif(not shutil.which("node"), reason="it needs Node.js")
def test_the_javascript_example_beats_a_caller():
    example = Path(__file__).parents[3] / "examples/node_bot.js"
    name = shlex.join(["exec:node", str(example)])
    mine = simulate([name, "call"], 600, seed=1, duplicate=True)[0]
    assert mine.big_bets_per_100 > mine.ci95


def test_probabilities_are_drawn_from_as_a_python_bots_are(script):
    def twin(view):
        return {Action.CALL: 0.75, Action.RAISE: 0.25} if 2 in view.legal_actions else Action.CALL

    mix = """*'"raise"]}') echo '{"probabilities": {"call": 0.75, "raise": 0.25}}';;"""
    rest = """*) echo '{"action": "call"}';;"""
    name = script(HELLO, f"while read line; do case $line in {mix} {rest} esac; done")
    assert nets(name, 15) == nets(twin, 15)


def test_a_program_that_asks_hears_each_hand_end_and_has_time_to_finish(script, tmp_path):
    log = tmp_path / "log"
    name = script(
        """read line; echo '{"version": 1, "hand_end": true}'""",
        """while read line; do case $line in *'"end"'*) n=$((n + 1));; esac""",
        """echo '{"action": "call"}'; done""",
        f"sleep 0.1; echo $n >{shlex.quote(str(log))}",
    )
    simulate([name, "random"], 20)
    assert log.read_text() == "20\n"


@pytest.mark.parametrize(
    ("play", "cause"),
    [
        ("exit 0", "exited with status 0"),
        ("read line; exit 3", "exited with status 3"),
        ("kill -9 $$", "ended by signal 9"),
        (answering("thinking..."), r"'thinking\.\.\.' is not one JSON object"),
        (answering('"call"'), "not one JSON object"),
        (answering('{"action": "call"}\n{"action": "call"}'), "on one line"),
        (answering("{}"), 'neither an "action" nor'),
        (answering('{"action": "shove"}'), "'shove' is no action"),
        (answering('{"action": "raise_big"}'), r"'raise_big' is illegal \(legal: "),
        (answering('{"probabilities": {"call": 0.5}}'), "add up to 0.5"),
        (answering('{"probabilities": {"call": NaN}}'), "from 0 to 1"),
        (answering('{"error": "no weights"}'), "reported an error: 'no weights'"),
        ("read line; cat /dev/zero", "at most 65,536 bytes"),
    ],
)
def test_a_program_that_dies_or_talks_nonsense_stops_the_run(script, play, cause):
    name = script(HELLO, play)
    with pytest.raises(BotError, match=f"hand 0 of seed 7: .*{cause}") as caught:
        simulate([name, "call"], 10, seed=7)
    assert (caught.value.bot, caught.value.seed, caught.value.number) == (name, 7, 0)


@pytest.mark.parametrize(
    ("has_poll", "play"),
    [
        (True, "trap '' TERM; sleep 60"),
        (True, """read line; printf '{"action": "call"}'; sleep 60"""),
        (True, "read line; while true; do echo; sleep 0.05; done"),
        (False, "sleep 60"),
    ],
)
def test_a_silent_program_is_given_only_so_long(script, monkeypatch, has_poll, play):
    monkeypatch.setattr(child, "_HAS_POLL", has_poll)
    monkeypatch.setenv("STUD8_BOT_TIMEOUT", "0.4")
    with pytest.raises(BotError, match=r"no answer in 0\.4 s"):
        simulate([script(HELLO, play), "call"], 10)


CALL = """echo '{"action": "call"}'"""


def test_a_line_that_comes_unasked_is_not_taken_for_the_next_answer(script, tmp_path):
    done = tmp_path / "done"
    name = script(HELLO, f"read line; {CALL}; sleep 0.2; {CALL}; touch '{done}'", CALLS)
    with load(name) as bot:
        assert bot(VIEW) == Action.CALL
        while not done.exists():
            time.sleep(0.01)
        with pytest.raises(BotError, match="more lines than it was sent"):
            bot(VIEW)


@pytest.mark.parametrize("has_poll", [True, False])
def test_a_slow_program_that_is_one_answer_behind_gives_no_result(script, monkeypatch, has_poll):
    """Its extra line comes after the next message, so no line is ever found waiting."""
    monkeypatch.setattr(child, "_HAS_POLL", has_poll)
    slow = f"while read line; do sleep 0.03; {CALL}; done"
    name = script(HELLO, f"read line; {CALL}; sleep 0.03; {CALL}", slow)
    with pytest.raises(BotError, match="more lines than it was sent") as caught:
        simulate([name, "call"], 2, seed=1)
    assert caught.value.bot == name


def test_a_slow_program_that_stays_open_is_found_to_be_behind(script):
    slow = f"while read line; do sleep 0.1; {CALL}; done"
    name = script(HELLO, f"read line; sleep 0.1; {CALL}; sleep 0.1; {CALL}", slow)
    with load(name) as bot, pytest.raises(BotError, match="more lines than it was sent"):
        simulate([bot, "call"], 1, seed=1)


@pytest.mark.parametrize("farewell", ["bye", '{"hands": 3}'])
def test_a_farewell_is_no_extra_answer(script, farewell):
    assert nets(script(HELLO, CALLS, f"echo '{farewell}'"), 3) == nets("call", 3)


def test_a_program_that_cannot_start_takes_the_earlier_ones_with_it(script):
    with pytest.raises(BotError, match="""failed to start: .*hello with its "version""") as caught:
        loaded([script(HELLO, CALLS), mute := script(CALLS)]).__enter__()
    assert caught.value.bot == mute


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("exec: ", "needs a command"),
        ("exec:no-such-program", "can't be run: .*no-such-program"),
        ("exec:node 'bot.js", "No closing quotation"),
        ("exec:echo $HOME; true", r"'\$HOME; true' is not one JSON"),
    ],
)
def test_a_command_is_run_without_a_shell_or_says_why_not(name, cause):
    with pytest.raises(Stud8Error, match=cause):
        load(name)


@pytest.mark.parametrize("seconds", ["soon", "0", "nan"])
def test_a_time_limit_is_a_number_of_seconds(monkeypatch, seconds):
    monkeypatch.setenv("STUD8_BOT_TIMEOUT", seconds)
    with pytest.raises(Stud8Error, match="STUD8_BOT_TIMEOUT must be"):
        load("exec:true")


def test_a_run_leaves_running_a_program_that_it_did_not_start(script):
    bot = load(script(HELLO, CALLS_ONCE))
    with loaded([bot]):
        assert bot(VIEW) == Action.CALL
    assert bot(VIEW) == Action.RAISE
    assert pickle.loads(pickle.dumps(bot))(VIEW) == Action.CALL
    bot.close()
    assert bot(VIEW) == Action.CALL  # and this one ends when the bot is dropped


@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_hung_program_ends_with_its_table_however_that_ends(script, ending):
    name = script(HELLO, "read line; echo hung >&2; sleep 60")
    code = "import stud8, sys; stud8.simulate([sys.argv[1], 'call'])"
    with subprocess.Popen([sys.executable, "-c", code, name], stderr=subprocess.PIPE) as table:
        assert table.stderr.readline() == b"hung\n"
        table.send_signal(getattr(signal, ending))
        assert table.wait(5) == -getattr(signal, ending)


def test_a_program_that_does_not_read_cannot_block_the_table(script):
    deaf = child.Child(script("sleep 60").removeprefix("exec:"), 0.3)
    with pytest.raises(Stud8Error, match="doesn't read"):
        deaf.exchange(b"x" * 2**21)
    deaf.kill()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_fork_starts_its_own_program_and_leaves_its_parents(script):
    with load(script(HELLO, CALLS_ONCE)) as bot:
        assert bot(VIEW) == Action.CALL
        if not (pid := os.fork()):
            try:
                os._exit(bot(VIEW))
            finally:
                os._exit(9)
        assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == Action.CALL
        assert bot(VIEW) == Action.RAISE
