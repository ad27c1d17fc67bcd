import os
import shutil
import signal
import subprocess
import sys

import pytest

from stud8 import Rake, Rules, Stud8Error, simulate
from stud8.strategy import load, train, training
from stud8.strategy.learner import HANDS_IN_JOB

# Everyone is all-in after a bet or two, so the hands are short.
QUICK = {"hands": 2 * HANDS_IN_JOB + 100, "players": 2, "stacks": 240, "threads": 1}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    path = tmp_path_factory.mktemp("whole") / "a.strategy"
    train(path, **QUICK, seed=1)
    return path


def interrupt(done, total):
    raise KeyboardInterrupt


@pytest.fixture(scope="module")
def interrupted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("interrupted")
    with pytest.raises(KeyboardInterrupt):
        train(folder / "a.strategy", **QUICK, seed=1, progress=interrupt)
    return folder


@pytest.fixture
def stopped(interrupted, tmp_path):
    shutil.copytree(interrupted, tmp_path, dirs_exist_ok=True)
    return tmp_path / "a.strategy"


def test_a_short_run_learns(tmp_path):
    def against_call(hands):
        path = tmp_path / "a.strategy"
        learned = train(path, hands, players=2, rules=Rules(), seed=1, threads=1)
        return simulate([learned, "call"], 10_000, seed=2, duplicate=True)[0].big_bets_per_100

    assert against_call(1) < 0
    assert against_call(40_000) > 15


def test_an_interrupted_run_resumes_to_the_same_strategy(whole, stopped):
    assert load(stopped).runs[-1].hands == HANDS_IN_JOB
    reports = []
    train(stopped, **QUICK, progress=lambda *report: reports.append(report))
    assert reports == [(2 * HANDS_IN_JOB, QUICK["hands"]), (QUICK["hands"], QUICK["hands"])]
    assert stopped.read_bytes() == whole.read_bytes()
    assert [path.name for path in stopped.parent.iterdir()] == ["a.strategy"]


def test_a_killed_run_resumes_from_its_last_checkpoint(whole, tmp_path, monkeypatch):
    def die(done, total):
        if done > HANDS_IN_JOB:
            raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(training, "CHECKPOINT_SECONDS", 0)
        train(tmp_path / "a.strategy", **QUICK, seed=1, progress=die)
    assert load(tmp_path / "a.strategy").runs[-1].hands == HANDS_IN_JOB
    train(tmp_path / "a.strategy", **QUICK, seed=1)
    assert (tmp_path / "a.strategy").read_bytes() == whole.read_bytes()


def test_an_older_file_is_left_alone_until_the_run_has_finished(whole, tmp_path):
    load().save(path := tmp_path / "a.strategy")
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            train(path, **QUICK, seed=1, progress=interrupt)
        assert load(path).runs == load().runs
    train(path, **QUICK)
    assert path.read_bytes() == whole.read_bytes()


def test_a_resumed_run_goes_on_writing_the_strategy_so_far_whatever_stops_it(stopped):
    with pytest.raises(ZeroDivisionError):
        train(stopped, **QUICK, progress=lambda done, total: done / 0)
    assert load(stopped).runs[-1].hands == 2 * HANDS_IN_JOB


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_sigterm_writes_a_checkpoint_before_it_ends_the_process(interrupted, tmp_path):
    code = (
        "import signal, stud8.strategy\n"
        "stop = lambda *_: signal.raise_signal(signal.SIGTERM)\n"
        f"stud8.strategy.train('a.strategy', **{QUICK}, seed=1, progress=stop)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path).returncode == -signal.SIGTERM
    assert sorted(os.listdir(tmp_path)) == ["a.strategy", "a.strategy.checkpoint"]
    assert (tmp_path / "a.strategy").read_bytes() == (interrupted / "a.strategy").read_bytes()


def test_another_runs_checkpoint_is_refused_and_kept(stopped):
    with pytest.raises(Stud8Error, match=r"is from another run, .*players=\[2\].*seed=1"):
        train(stopped, **QUICK, seed=2)
    assert stopped.with_name("a.strategy.checkpoint").exists()


@pytest.mark.parametrize(
    "damage", [lambda data: data[:9999], lambda data: data[:999] + data[1000:]]
)
def test_a_damaged_checkpoint_is_refused_by_name(stopped, damage):
    checkpoint = stopped.with_name("a.strategy.checkpoint")
    checkpoint.write_bytes(damage(checkpoint.read_bytes()))
    with pytest.raises(Stud8Error, match="a.strategy.checkpoint is damaged"):
        train(stopped, **QUICK)


def test_a_run_from_pro_keeps_its_record_and_the_tables_that_it_leaves_alone(tmp_path):
    rules = Rules(rake=Rake(5))
    learned = train(tmp_path / "a.strategy", 500, players=[6, 3], rules=rules, start="pro", seed=1)
    *earlier, run = learned.runs
    assert tuple(earlier) == load().runs
    assert f"path, 500, players=[3, 6], rules={rules!r}, start='pro', seed=1)" in run.command
    assert (run.seed, run.hands) == (1, 500)
    assert run.decisions > 2 * 500

    def net(bot, players):
        return simulate([bot] + ["tight"] * (players - 1), 2000, seed=1)[0].net

    assert net(learned, 2) == net("pro", 2)
    assert net(learned, 6) != net("pro", 6)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"hands": 0}, Stud8Error, "hands must be from 1"),
        ({"players": 9}, Stud8Error, "players must be from 2 to 8"),
        ({"players": []}, Stud8Error, "no size of table"),
        ({"rules": "full-tilt"}, TypeError, "rules must be a Rules"),
        ({"stacks": 0}, Stud8Error, "stacks must be from 1"),
        ({"start": 3}, TypeError, "start must be a Strategy"),
        ({"progress": True}, TypeError, "progress must be callable"),
    ],
)
def test_a_bad_argument_is_named_and_nothing_is_written(tmp_path, options, error, cause):
    with pytest.raises(error, match=cause):
        train(tmp_path / "a.strategy", **options)
    assert list(tmp_path.iterdir()) == []


def test_a_path_that_will_not_do_is_refused_at_once(tmp_path):
    (tmp_path / "bot.py").write_text("precious")
    with pytest.raises(Stud8Error, match="only a strategy file is replaced"):
        train(tmp_path / "bot.py")
    with pytest.raises(Stud8Error, match="is no folder"):
        train(tmp_path / "missing" / "a.strategy")
    assert (tmp_path / "bot.py").read_text() == "precious"
