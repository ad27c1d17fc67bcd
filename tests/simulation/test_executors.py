import json
import os
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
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
    )
    return file


def test_a_process_pool_gives_the_local_result_and_the_local_error(own_bots):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        for bots, duplicate in [(BOTS, False), ([f"{own_bots}:mixer", "tight"], True)]:
            options = {"seed": 1, "duplicate": duplicate}
            assert simulate(bots, 5001, executor=pool, **options) == simulate(bots, 5001, **options)
        with pytest.raises(BotError, match="broken' failed in hand 0 of seed 1"):
            simulate([f"{own_bots}:broken", "call"], 5000, seed=1, executor=pool)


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
