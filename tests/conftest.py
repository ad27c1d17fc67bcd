import os
import signal
from contextlib import ExitStack
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from stud8.cards import cpu
from stud8.cli import main

# A shell starts a background job with Ctrl-C ignored, which the tests' children would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def entropy(request):
    """What has no seed draws from a stream of the test's own, so that no test passes by luck on one
    day and fails on the next. STUD8_TEST_SEED chooses other streams. `undo()` brings the system's.
    """
    stream = Random(f"{os.environ.get('STUD8_TEST_SEED')} {request.node.name}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("stud8.seeds.os", SimpleNamespace(urandom=stream.randbytes))
        patch.setattr("stud8.table.shuffling.randbits", stream.getrandbits)
        patch.setattr("numpy.random.bit_generator.randbits", stream.getrandbits)
        yield patch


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
def cli(monkeypatch):
    """Runs the `stud8` program in this process. An error that would print a traceback is raised."""
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: False)  # draws as on Unix

    def run(*arguments, input=None):
        return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)

    return run


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(request):
    """Runs a test in each browser, which is started once for all of them."""
    from browser import launch, program  # a wheel's tests run without what it imports

    if not program(request.param):
        pytest.skip(f"needs {request.param}")
    with launch(request.param) as launched:
        yield launched


@pytest.fixture(scope="session")
def _kept_tab(browser):
    with browser.tab() as opened:
        yield opened


@pytest.fixture
def tab(_kept_tab):
    """A tab to `open` a page in. An error on the page fails the test."""
    yield _kept_tab
    errors = _kept_tab.errors()
    _kept_tab.open("about:blank")
    assert errors == []


@pytest.fixture
def new_tab(browser):
    """Opens another tab at each call, as another person would: it shares no cookies or storage."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(browser.tab(is_stranger=True))
