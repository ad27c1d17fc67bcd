import json
import os
import signal
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

from stud8 import BotError, simulate

BOTS = ["tight", "random", "call"]
LOCALLY = {
    "host": "127.0.0.1",
    "dashboard_address": None,
    "worker_dashboard_address": "127.0.0.1:0",
}


@pytest.fixture
def own_bots(tmp_path):
    file = tmp_path / "own.py"
    file.write_text(
        "def mixer(view): return {a: 1 / len(view.legal_actions) for a in view.legal_actions}\n"
        "def broken(view): return 9\n"
        "def quitter(view): raise SystemExit(0)\n"
        "class Odd(Exception):\n"
        "    def __reduce__(self): raise TypeError('no pickles')\n"
        "def odd(view): raise Odd('very')\n"
    )
    return file


def assert_errors_and_rows_arrive_whole(executor, own_bots):
    for name, cause in [
        ("broken", "9 is no action"),
        ("quitter", "sys.exit"),
        ("odd", "Odd: very"),
    ]:
        bot = f"{own_bots}:{name}"
        with pytest.raises(BotError, match=cause) as caught:
            simulate([bot, "call"], 50, seed=7, executor=executor)
        assert (caught.value.bot, caught.value.seed, caught.value.number) == (bot, 7, 0)
    assert f'{own_bots}", line 6' in caught.value.__notes__[0]
    here, there = (simulate(BOTS, 500, seed=1, rows=True, executor=e) for e in (None, executor))
    assert all((here.rows[name] == there.rows[name]).all() for name in here.rows)


def test_a_process_pool_gives_the_local_result_and_the_local_error(own_bots):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        for bots, duplicate in [(BOTS, False), ([f"{own_bots}:mixer", "tight"], True)]:
            options = {"seed": 1, "duplicate": duplicate}
            assert simulate(bots, 5001, executor=pool, **options) == simulate(bots, 5001, **options)
        assert_errors_and_rows_arrive_whole(pool, own_bots)


def test_on_a_thread_pool_a_bots_own_exception_is_kept(own_bots):
    with ThreadPoolExecutor(1) as pool, pytest.raises(BotError) as caught:
        simulate([f"{own_bots}:quitter", "call"], 50, executor=pool)
    assert isinstance(caught.value.__cause__, SystemExit)


def test_only_a_bounded_number_of_chunks_is_out_at_a_time():
    log = []

    class Counting(ThreadPoolExecutor):
        def submit(self, *job):
            log.append((log[-1] if log else 0) + 1)
            return super().submit(*job)

    with Counting(2) as pool:
        simulate(BOTS, 10**6, executor=pool, threads=3, progress=lambda *_: log.append(log[-1] - 1))
    assert max(log) == 6
    assert len(log) > 20


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **LOCALLY) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def test_a_dask_cluster_gives_the_local_result(client):
    bots = ["tight", lambda view: view.legal_actions[-1]]
    remote = simulate(bots, 5000, seed=1, executor=client.get_executor())
    assert remote == simulate(bots, 5000, seed=1)


def test_a_dask_cluster_gives_the_local_errors_and_rows(client, own_bots):
    assert_errors_and_rows_arrive_whole(client.get_executor(), own_bots)


def test_dask_plays_an_edited_bot_though_it_still_holds_the_old_chunks(client, tmp_path):
    file, held = tmp_path / "mine.py", []

    class Holding(Executor):
        """As the scheduler does for a while after Ctrl-C."""

        def submit(self, *call):
            held.append(client.submit(*call))
            return client.get_executor().submit(*call)

    for place in (0, -1):
        file.write_text(f"def bot(view): return view.legal_actions[{place}]")
        there = simulate([f"{file}:bot", "call"], 40, seed=1, executor=Holding())
        assert there == simulate([f"{file}:bot", "call"], 40, seed=1)


def test_the_command_uses_a_dask_cluster(client, cli):
    command = ["simulate", *BOTS, "--hands", "20k", "--seed", 1, "--json"]
    remote = cli(*command, "--scheduler", client.scheduler.address)
    assert json.loads(remote.stdout) == json.loads(cli(*command).stdout)


def test_a_dask_worker_killed_in_mid_run_changes_nothing(client):
    victims = [next(iter(client.run(os.getpid).values()))]

    def kill_one(done, total):
        if victims and total // 10 < done < total:
            os.kill(victims.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))

    remote = simulate(BOTS, 2 * 10**6, seed=1, executor=client.get_executor(), progress=kill_one)
    assert not victims
    assert remote == simulate(BOTS, 2 * 10**6, seed=1)
