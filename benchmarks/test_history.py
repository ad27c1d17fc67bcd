import os
import subprocess
import sys
from collections import deque
from statistics import mean

import pytest
from pokerkit import HandHistory
from pokerstars import history

from stud8 import simulate
from stud8.history import read, write

# The `stud8` command of another install, such as the last release, to compare with.
OTHER = os.environ.get("STUD8_OTHER")

# In a process of its own: the CPU seconds that reading a file takes, and the peak memory.
MEASURE = """
import sys, time
from stud8.history import read

hands = read(sys.argv[1])
next(hands)  # which pays for what is loaded on first use
start = time.process_time()
count = 1 + sum(1 for _ in hands)
peak = open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]
print(count, time.process_time() - start, peak)
"""


def saved(path, bots, count):
    hands = []
    simulate(bots, count, seed=1, on_hand=hands.append)
    write(path, hands)
    return path


def replaying(path):
    return lambda: sum(1 for _ in read(path))


@pytest.mark.parametrize("bots", [["tight", "call"], ["tight"] * 4 + ["random", "call"]], ids=len)
def test_replay(race, tmp_path, bots):
    ours, theirs = (saved(tmp_path / f"{count}.phhs", bots, count) for count in (400, 40))

    def pokerkit():
        with theirs.open("rb") as file:
            return len([deque(history, maxlen=1) for history in HandHistory.load_all(file)])

    work = f"PHH replay, {len(bots)} players"
    race(work, replaying(ours), "PokerKit", pokerkit, unit="hands", target=30, rounds=7)


@pytest.fixture(scope="module")
def sessions(tmp_path_factory):
    """20,000 hands in a folder of 100 files, and the same in one file."""
    folder, whole = tmp_path_factory.mktemp("sessions"), tmp_path_factory.mktemp("one") / "all.txt"
    texts = [history(200, seed) for seed in range(1, 101)]
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text)
    whole.write_text("\n\n".join(texts))
    return folder, whole


def summing_up(path, command=(sys.executable, "-m", "stud8")):
    def run():
        printed = subprocess.check_output([*command, "replay", "--summary", path], text=True)
        assert printed.endswith("20,000 hands verified\n")
        return 20_000

    return run


def test_a_folder_on_every_core(race, sessions):
    work = "`stud8 replay --summary`, a folder of PokerStars hands"
    ours, theirs = map(summing_up, sessions)
    race(work, ours, "the same in one file", theirs, unit="hands", rounds=1)


@pytest.mark.skipif(not OTHER, reason="STUD8_OTHER names no other install")
def test_against_another_release(race, sessions):
    work = "`stud8 replay --summary`, a folder of PokerStars hands"
    ours, theirs = summing_up(sessions[0]), summing_up(sessions[0], [OTHER])
    race(work, ours, "the last release", theirs, unit="hands", target=3, rounds=1)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
@pytest.mark.parametrize(("format", "hands"), [("PHH", 5000), ("PokerStars", 2000)])
def test_ten_times_the_file_takes_the_same_rate_and_memory(
    race, benchmark, tmp_path, format, hands
):
    """The large file is read once, with the small one twice before it and twice after."""
    if format == "PHH":
        some, count = saved(tmp_path / "some.phhs", ["tight", "random"], 1000).read_bytes(), 1000
    else:
        some, count = history(1000).encode(), 1000

    def measure(hands):
        (path := tmp_path / "many").write_bytes(some * (hands // count))
        output = subprocess.check_output([sys.executable, "-c", MEASURE, path])
        found, seconds, kilobytes = map(float, output.split())
        assert found == hands
        return seconds / hands, kilobytes

    runs = [measure(times * hands) for times in (1, 1, 10, 1, 1)]
    large_time, large_memory = runs.pop(2)
    small_time, small_memory = map(mean, zip(*runs, strict=True))
    growth = large_memory / small_memory
    memory = f"{large_memory / 1024:.0f} MB at the peak, {growth:.2f}x as much"
    benchmark.extra_info["peak_memory_ratio"] = growth
    race(
        f"{format} replay, {10 * hands:,} hands ({memory})",
        lambda: large_time,
        f"{hands:,} hands",
        lambda: small_time,
        unit="hands",
        target=0.9,
        rounds=1,
        self_timed=True,
    )
    assert growth < 1.1
