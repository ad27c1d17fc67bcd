"""The core's real clock, by which a rate is turned into cycles. A virtual machine hides it."""

import ctypes
import subprocess
import sys
import timeit

import pytest

SQUARINGS, LATENCY = 50_000_000, 3  # cycles, on every recent x86-64
CHAIN = "unsigned long chain(unsigned long x, long n) { while (n--) x *= x; return x; }"


@pytest.mark.skipif(sys.platform != "linux", reason="builds a shared library with cc")
def test_clock(benchmark, capsys, tmp_path):
    command = ["cc", "-O2", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / "chain.so"]
    subprocess.run(command, input=CHAIN, text=True, check=True)
    chain = ctypes.CDLL(tmp_path / "chain.so").chain
    seconds = benchmark.pedantic(timeit.repeat, [lambda: chain(3, SQUARINGS)], {"number": 1})
    with capsys.disabled():
        print(f"\nThe clock: {SQUARINGS * LATENCY / min(seconds) / 1e9:.2f} GHz")
