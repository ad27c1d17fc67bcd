import os
import signal
from pathlib import Path

import pytest
from click.testing import CliRunner

from stud8.cards import cpu
from stud8.cli import main

# A shell starts a background job with Ctrl-C ignored, which the tests' children would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(params=cpu.paths())
def cpu_path(request):
    """Runs a test once on each vector path that this CPU has."""
    usual = cpu.path()
    cpu.use_path(request.param)
    yield request.param
    cpu.use_path(usual)


@pytest.fixture
def histories():
    """A folder of real hand histories. They are other people's, so they lie outside the project."""
    shared = Path(os.environ.get("STUD8_SHARED") or Path(__file__).resolve().parents[2] / "shared")
    if not shared.is_dir() and not os.environ.get("STUD8_SHARED"):
        pytest.skip("the real hand histories are not beside this checkout")
    assert (shared / "histories").is_dir(), f"{shared} has no histories"
    return shared / "histories"


@pytest.fixture
def cli():
    """Runs the `stud8` program in this process. An error that would print a traceback is raised."""

    def run(*arguments, input=None):
        return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)

    return run
