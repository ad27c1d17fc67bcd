import subprocess
import sys
from collections import deque
from statistics import mean

import pytest
from pokerkit import HandHistory

from stud8 import simulate
from stud8.history import read, write

# In a process of its own: the CPU seconds and the peak memory that reading a file adds.
MEASURE = """
import sys, time
from stud8.history import read

def usage():
    peak = open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]
    return time.process_time(), int(peak)

before = usage()
print(sum(1 for _ in read(sys.argv[1])), *(b - a for a, b in zip(before, usage())))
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
def test_time_and_memory_grow_no_faster_than_the_file(race, benchmark, tmp_path):
    """The large file is read once, with the small one five times before it and five after."""
    thousand = saved(tmp_path / "some.phhs", ["tight", "random"], 1000).read_bytes()

    def measure(hands):
        (path := tmp_path / "many.phhs").write_bytes(thousand * (hands // 1000))
        output = subprocess.check_output([sys.executable, "-c", MEASURE, path])
        count, seconds, kilobytes = map(float, output.split())
        assert count == hands
        return seconds / hands, kilobytes / hands

    runs = [measure(hands) for hands in [10_000] * 5 + [100_000] + [10_000] * 5]
    large_time, large_memory = runs.pop(5)
    small_time, small_memory = map(mean, zip(*runs, strict=True))
    growth = large_memory / small_memory
    work = f"PHH replay, 100,000 hands ({large_memory:.1f} kB a hand, {growth:.2f}x as much)"
    benchmark.extra_info["memory_per_hand_ratio"] = growth
    ours, theirs = (lambda: large_time), (lambda: small_time)
    race(work, ours, "10,000 hands", theirs, unit="hands", target=0.9, rounds=1, self_timed=True)
    assert growth < 1.1
