"""How long an action takes to reach the other seats, while a review runs on every core.

The server is this file, run as a program. A review on one of its threads is the worst case, since
that shares the GIL with the table.
"""

import multiprocessing
import os
import subprocess
import sys
import threading
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import quantiles
from time import perf_counter, sleep
from types import SimpleNamespace

import pytest

from stud8.review import review

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from serving import QUICK, Seat, deal, next_turn, serving
from sessions import session

ACTIONS = 100  # in a round
TARGET = 0.1  # seconds


def delays(people, count):
    found = []
    while len(found) < count:
        if not people[0].table["hand"] or not (actor := next_turn(people)):
            deal(people)
            continue
        sleep(0.06)  # which keeps within the limit on messages
        turn, start = actor.table["turn"], perf_counter()
        actor.choose("act", action=1)
        for each in people:
            each.until(lambda table, turn=turn: table["turn"] > turn)
        found.append(perf_counter() - start)
    return found


@pytest.fixture(params=["thread", "process"])
def place(request):
    return request.param


@pytest.fixture
def people(place, tmp_path):
    """Three of them and three of pro, with each hand saved."""
    command = [sys.executable, __file__, place, tmp_path / "hands.phhs"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process, ExitStack() as stack:
        port, token = process.stdout.readline().split()

        def enter(token):
            return stack.enter_context(closing(Seat(SimpleNamespace(port=port), token)))

        people = [host := enter(token)]
        host.open("pro", "pro", "pro", chips="100k")
        for name, seat in ("Bob", 1), ("Cy", 3):
            people.append(enter(host.invite()))
            people[-1].sit(name, seat, "100k")
        yield people
    assert process.returncode == 0, "the review stopped early"


def test_an_action_reaches_the_other_seats(race, people, place):
    def ours():
        return quantiles(delays(people, ACTIONS), n=20)[-1]

    work = f"An action reaching all seats, 95th percentile, with a review in a {place}"
    peer = f"One in {1000 * TARGET:.0f} ms"
    race(work, ours, peer, lambda: TARGET, unit="actions", target=1, rounds=3, self_timed=True)


def review_forever(has_begun):
    records = session(["tight", "pro", "shark", "pro", "tight", "pro"], 300)
    while True:
        has_begun.set()
        review(records)


if __name__ == "__main__":
    spawning = multiprocessing.get_context("spawn")
    kind = threading.Thread if sys.argv[1] == "thread" else spawning.Process
    worker = kind(target=review_forever, args=[has_begun := spawning.Event()], daemon=True)
    worker.start()
    assert has_begun.wait(60)
    with serving(pace=QUICK, seed=1, save=sys.argv[2]) as server:
        print(server.port, server.visitors.host.token, flush=True)
        sys.stdin.read()  # until the benchmark ends
    assert worker.is_alive()
    if kind is threading.Thread:
        os._exit(0)  # nothing can stop a thread
