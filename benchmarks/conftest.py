"""Times stud8 and a peer, in alternating rounds, and prints the ratios as a table.

Nothing here fails for being slow: a row that misses its target is marked in the table.
"""

import subprocess
import sys
from dataclasses import dataclass
from operator import truediv
from pathlib import Path
from statistics import median
from time import perf_counter

import pytest

ROWS = pytest.StashKey[list]()


@dataclass(frozen=True)
class Row:
    work: str
    unit: str
    rate: float
    peer: str
    peer_rate: float
    ratio: float
    target: float | None

    def markdown(self):
        target = "" if self.target is None else f"{self.target:,g}x"
        target += " (missed)" if self.target and self.ratio < self.target else ""
        digits = 0 if self.ratio >= 100 else 1 if self.ratio >= 3 else 2
        ratio = f"{self.ratio:,.{digits}f}x" if self.ratio >= 0.1 else f"{self.ratio:.2g}x"
        rates = (f"{rounded(rate)} {self.unit}/s" for rate in (self.rate, self.peer_rate))
        cells = (self.work, next(rates), self.peer, next(rates), ratio)
        return f"| {' | '.join(cells)} | {target} |"


def rounded(rate):
    for size, prefix in ((1e9, " G"), (1e6, " M"), (1e3, " k")):
        if rate >= size:
            return f"{rate / size:.3g}{prefix}"
    return f"{rate:.3g}"


@pytest.fixture
def race(benchmark, request):
    """`ours` and `theirs` each do one round of work, and return how many `unit`s they did.

    With `self_timed`, each does one unit and returns the seconds that it took.
    """

    def run(work, ours, peer, theirs, *, unit, target=None, rounds=11, self_timed=False):
        rates = {ours: [], theirs: []}

        def timed(side):
            start = perf_counter()
            answer = side()
            rates[side].append(1 / answer if self_timed else answer / (perf_counter() - start))

        benchmark.pedantic(
            lambda: timed(ours), setup=lambda: timed(theirs), rounds=rounds, warmup_rounds=1
        )
        # Neighbouring rounds meet the same load, so the ratio is taken round by round.
        ratio = median(map(truediv, rates[ours], rates[theirs]))
        row = Row(work, unit, median(rates[ours]), peer, median(rates[theirs]), ratio, target)
        benchmark.extra_info.update(vars(row))
        request.config.stash.setdefault(ROWS, []).append(row)

    return run


@pytest.fixture
def peak_megabytes():
    """Of a process that runs some code. A small one starts it, as a child inherits the peak."""
    starter = (
        "import resource, subprocess, sys; subprocess.run([sys.executable, *sys.argv[1:]], "
        "check=True); print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )

    def measure(code):
        command = [sys.executable, "-c", starter, "-c", code]
        peak = int(subprocess.check_output(command, cwd=Path(__file__).parent))
        return peak * (1 if sys.platform == "darwin" else 1024) / 1e6

    return measure


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter, config):
    terminalreporter.section("against the peers")
    terminalreporter.line("| Work | stud8 | Peer | Peer's rate | Ratio | Target |")
    terminalreporter.line("| --- | ---: | --- | ---: | ---: | ---: |")
    for row in config.stash.get(ROWS, []):
        terminalreporter.line(row.markdown())
