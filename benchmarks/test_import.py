"""Each round starts a new interpreter, and counts the statement's own time alone."""

import subprocess
import sys

import pytest


def importing(statement):
    code = f"from time import perf_counter as now; t = now(); {statement}; print(now() - t)"
    return lambda: float(subprocess.check_output([sys.executable, "-c", code]))


@pytest.mark.parametrize(
    ("statement", "target"), [("import stud8", 10), ("from stud8 import Hand, Rules", None)]
)
def test_import(race, statement, target):
    ours, peer = importing(statement), "import pokerkit"
    race(
        f"`{statement}`",
        ours,
        f"`{peer}`",
        importing(peer),
        unit="imports",
        target=target,
        self_timed=True,
    )
