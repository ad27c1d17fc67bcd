import sys

import pytest

from stud8 import Rake, Rules, View, simulate
from stud8.bots import action_values

SIX = ["tight"] * 6
VIEW = View(Rules(), [8000] * 3, seat=0, cards=["As 2s 8s", "?? ?? 3d", "?? ?? Kh"], actions=[1, 2])


def simulating(threads=1, **options):
    return lambda: simulate(SIX, 100_000 * threads, seed=1, threads=threads, **options).hands


@pytest.mark.parametrize(("threads", "where"), [(1, "one thread"), (2, "two threads")])
def test_rows(race, threads, where):
    ours, theirs = simulating(threads, on_rows=lambda rows: None), simulating(threads)
    work = f"`simulate` with `on_rows`, six `tight`, {where}"
    race(work, ours, "without rows", theirs, unit="hands", target=0.7)


def test_rake(race):
    ours = simulating(rules=Rules(rake=Rake(5, 300, 4)))
    race("`simulate` with rake, six `tight`", ours, "without rake", simulating(), unit="hands")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no getrusage")
def test_memory_for_rows_does_not_grow_from_a_million_hands_to_ten(
    benchmark, capsys, peak_megabytes
):
    def peak(hands):
        options = "seed=1, threads=2, on_rows=lambda rows: None"
        return peak_megabytes(f"import stud8; stud8.simulate({SIX}, {hands}, {options})")

    short, long = peak(10**6), benchmark.pedantic(peak, [10**7], rounds=1)
    with capsys.disabled():
        print(f"\nPeak with on_rows: {short:.0f} MB for 10^6 hands, {long:.0f} MB for 10^7")
    assert long < short + 30  # a batch is 3 MB, and up to eight may be under way


def test_inference(race):
    def valuing(count, infer):
        return lambda: action_values(VIEW, rollouts=count, seed=1, infer=infer, threads=1).rollouts

    work = "`action_values` with `infer`, three `tight` on third street"
    race(work, valuing(10_000, True), "without", valuing(20_000, False), unit="rollouts")
