import subprocess
import sys
from collections import deque
from pathlib import Path
from statistics import mean

import pytest
from pokerkit import HandHistory

from stud8 import simulate
from stud8.history import read, write

POKERSTARS = Path(__file__).parents[1] / "tests/data/histories/pokerstars.txt"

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
    race(work, replaying(ours), "PokerKit", pokerkit, unit="hands", target=10, rounds=7)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
@pytest.mark.parametrize(("format", "hands"), [("PHH", 5000), ("PokerStars", 2000)])
def test_ten_times_the_file_takes_the_same_rate_and_memory(
    race, benchmark, tmp_path, format, hands
):
    """The large file is read once, with the small one twice before it and twice after."""
    if format == "PHH":
        some, count = saved(tmp_path / "some.phhs", ["tight", "random"], 1000).read_bytes(), 1000
    else:
        some, count = POKERSTARS.read_bytes(), 2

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
