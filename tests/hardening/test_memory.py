"""Small forms of the checks in scripts/soak.py."""

import runpy
import tracemalloc
from pathlib import Path

import pytest

from stud8 import simulate

pytest.importorskip("resource")  # by which the soak measures memory
SOAK = runpy.run_path(Path(__file__).parents[2] / "scripts" / "soak.py")


def test_memory_does_not_grow_with_the_number_of_hands():
    def peak(hands):
        tracemalloc.start()
        try:
            simulate(["call", "call"], hands, seed=1, threads=2)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1_000_000) < peak(20_000) + 50_000


def test_mixed_tables_conserve_every_chip():
    assert SOAK["play_mixed_tables"](100_000, seed=1) >= 100_000


def test_calls_from_python_leak_nothing():
    assert SOAK["bytes_leaked_by"](30_000) < 8_000
