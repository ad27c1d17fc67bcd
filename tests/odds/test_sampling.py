import _thread
import threading
from math import sqrt
from statistics import fmean, stdev
from time import monotonic

import pytest

from stud8 import Card, equity
from stud8.cards import cpu
from stud8.odds import sampling
from stud8.ranges.sampler import POT

FIGURES = ("scoop", "high_win", "high_tie", "low_win", "low_tie", "makes_low", "quartered")
EIGHT = [[Card(card) for card in range(seat, 45, 8)][:6] for seat in range(8)]
TABLES = {
    "third street": (["As2s3s", "4h5h6d"], {}),
    "unequal hands": (["As2d3c6h8s4c", "Ah2c4d5s", "KsKdKh9cTc2h3h"], {"dead": "5c 5d 7s"}),
    "unseen cards": (["Ac2c3c4d9h9d", "?? ?? 4h 5h 6d Kc"], {}),
    "community to come": (EIGHT, {}),
    "community given": (["As2s3s4d", "Ah2h3h4c"], {"community": "5d"}),
    "ranges": (["As2s7s4d9h9dKs", "$W$W4h, 66*@30|9c5cTdJd", "[K,Q]sKd[5,6]|2d2h8h$L"], {}),
}


@pytest.mark.parametrize("table", TABLES)
def test_every_sampled_figure_is_near_the_exact_one(table):
    hands, options = TABLES[table]
    truth = equity(hands, exact=True, **options)
    sample = equity(hands, trials=2_000_000, seed=1, **options)
    assert (sample.exact, sample.deals, sample.seed) == (False, 2_000_000, 1)
    for true, row in zip(truth, sample, strict=True):
        assert abs(row.equity - true.equity) < 4.5 * row.stderr
        for name in FIGURES:
            chance = getattr(true, name)
            error = sqrt(chance * (1 - chance) / sample.deals)
            assert abs(getattr(row, name) - chance) <= 4.5 * error + 1e-12, name


@pytest.mark.parametrize("options", [{"trials": 100}, {"trials": 5000}, {"stderr": 0.004}], ids=str)
def test_over_many_seeds_the_errors_are_as_large_as_stderr_says(options):
    hands = ["As2s3s4d9h", "KdKhQc7c7d"]
    truth = equity(hands)[0].equity
    rows = [equity(hands, seed=seed, **options)[0] for seed in range(1000)]
    errors = [(row.equity - truth) / row.stderr for row in rows]
    assert abs(fmean(errors)) < 0.15
    assert 0.92 < stdev(errors) < 1.08
    assert 0.925 < fmean(abs(error) < 1.96 for error in errors) < 0.975


def test_trials_that_all_agree_still_have_an_error():
    assert equity(["AsKsQsJsTs", "2c2d9h9cKh"], trials=500)[0].stderr == 1 / 500


@pytest.mark.parametrize("options", [{"trials": 20_001}, {"stderr": 0.003}], ids=str)
@pytest.mark.parametrize("hands", [["As2s3s", "KdKhQc"], ["$L$L$L"] * 8], ids=["cards", "ranges"])
def test_a_seed_gives_one_answer_on_any_threads_and_cpu_path(hands, options, cpu_path, monkeypatch):
    monkeypatch.setattr(sampling, "_SHARED_WORK", 0)
    found = [equity(hands, seed=7, threads=threads, **options) for threads in (1, 3)]
    cpu.use_path(cpu.paths()[0])
    monkeypatch.setattr(sampling, "_JOB_WORK", 50_000)
    assert found == [equity(hands, seed=7, threads=2, **options)] * 2
    assert equity(hands, seed=8, **options)[0] != found[0][0]


@pytest.mark.parametrize(
    ("hands", "dead", "shares"),
    [
        (["As2s3s", "KdKhQc"], "", [9855720, 6944280]),
        (["As2s3s", "$L$L6c, AA*@30|$L", "?? ?? Kd"], "5h5d", [7072380, 6318900, 3408720]),
        (["{$L$L$L}"] * 8, "", [2094120, 2149140, 2112600, 2003820]),
    ],
    ids=["cards", "ranges", "crowded"],
)
def test_a_seed_gives_this_answer_on_every_machine(hands, dead, shares, cpu_path):
    """A change of method may change these numbers. A change of CPU, compiler or system may not."""
    result = equity(hands, dead=dead, trials=10_000, seed=1)
    assert [round(row.equity * POT * result.deals) for row in result][:4] == shares


def test_a_run_without_a_seed_reports_the_one_that_repeats_it():
    first, second = (equity(["As2s3s", "KdKhQc"], exact=False) for _ in range(2))
    assert first.deals == 1_000_000
    assert first.seed != second.seed
    assert equity(["As2s3s", "KdKhQc"], exact=False, seed=first.seed) == first


def test_sampling_stops_at_the_target_error_or_the_trials_whichever_is_first():
    hands = ["As2s3s", "KdKhQc", "4h5h6d"]
    assert 0.0009 < max(row.stderr for row in equity(hands, stderr=0.001, seed=1)) <= 0.001
    assert equity(hands, stderr=0.001, trials=5000).deals == 5000
    assert equity(hands, stderr=0.1, trials=10**9).deals < 5000


def test_progress_rises_to_the_total():
    calls = []
    equity(["As2s3s", "KdKhQc"], trials=5_000_000, progress=lambda *call: calls.append(call))
    assert len(calls) > 3
    assert calls == sorted(calls)
    assert calls[-1] == (5_000_000, 5_000_000)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("hands", "options"),
    [
        (["As2s3s", "KdKhQc"], {"trials": 10**12}),
        (["As2s3s4d", "KdKhQc7c", "4h5h6d9s9h"], {"exact": True}),
    ],
    ids=["sampled", "exact"],
)
def test_ctrl_c_ends_a_long_run_and_its_threads(hands, options, threads):
    timer, start = threading.Timer(0.1, _thread.interrupt_main), monotonic()
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        equity(hands, threads=threads, **options)
    assert monotonic() - start < 10
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("stud8")]
