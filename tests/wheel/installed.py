"""The checks of an installed wheel. They fail on a checkout, so pytest runs them only by name.

scripts/wheels.py and cibuildwheel both run the `test-command` of pyproject.toml, which names them.
"""

import doctest
import importlib.metadata
import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import stud8

PROJECT = Path(__file__).parents[2]
SCRIPTS = sysconfig.get_path("scripts")
SUFFIX = sysconfig.get_config_var("EXT_SUFFIX")
FILES = {file.as_posix() for file in importlib.metadata.files("stud8") if file.parts[0] == "stud8"}


def sources(folder, *patterns):
    paths = (path for pattern in patterns for path in (PROJECT / folder).rglob(pattern))
    return {path.relative_to(PROJECT / folder).as_posix() for path in paths}


def modules(suffix):
    return {file.removesuffix(suffix).replace("/", ".") for file in FILES if file.endswith(suffix)}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*command, status=0, **environment):
    """A command's output. Its PATH has only this environment's programs, and so no compiler."""
    environment = {**os.environ, "PATH": SCRIPTS, **environment}
    done = subprocess.run(command, env=environment, capture_output=True, errors="replace")
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def python(*arguments, **environment):
    return run(sys.executable, *arguments, **environment)


def program(*arguments, **environment):
    return run(shutil.which("stud8", path=SCRIPTS), *arguments, **environment)


def nets(*arguments, hands=5000, **environment):
    options = f"--hands={hands}", "--seed=1", "--json"
    output = program("simulate", *arguments, *options, **environment)
    return [bot["net"] for bot in json.loads(output)["bots"]]


def test_the_package_is_an_installed_one_with_no_cython_beside_it():
    assert Path(stud8.__file__).parents[1].samefile(sysconfig.get_path("platlib"))
    assert importlib.metadata.version("stud8") == stud8.__version__
    assert importlib.util.find_spec("Cython") is None


def test_the_wheel_has_the_modules_their_types_and_the_public_headers_and_nothing_more():
    rule_book = {f"rules/{name}" for name in ("betting", "dealing", "pots", "showdown", "streets")}
    compiled = {"_cython", *rule_book}
    compiled |= {name.removesuffix(".pyx") for name in sources("stud8", "*.pyx")}
    expected = {name + SUFFIX for name in compiled} | sources("stud8", "*.py", "*.pyi", "py.typed")
    expected |= sources("stud8", "*.strategy", "templates/*")
    expected |= {f"include/{name}" for name in sources("csrc/include", "*.h", "*.pxd")}
    assert {file for file in FILES if "__pycache__" not in file} == {f"stud8/{x}" for x in expected}


def test_the_program_runs_by_name_and_as_a_module():
    assert program("--version") == python("-m", "stud8", "--version")
    assert "an ace-high flush" in program("eval", "Kh 8h 5c 4h 3h 2s Ah")


def test_a_simulation_is_the_same_on_threads_and_on_processes():
    bots = ["tight", "random", "call"]
    expected = [bot.net for bot in stud8.simulate(bots, 5000, seed=1, threads=1)]
    assert sum(expected) == 0 < expected[0]
    assert nets(*bots, "--threads=2") == nets(*bots, "--processes=2") == expected


def test_saved_hands_are_read_back():
    played = []
    stud8.simulate(["tight", "random"], 50, seed=1, on_hand=played.append)
    program("simulate", "tight", "random", "--hands=50", "--seed=1", "--save=hands.phhs")
    read = [record.hand for record in stud8.history.read("hands.phhs")]
    assert [hand.payoffs for hand in read] == [hand.payoffs for hand in played]


def test_pro_plays_and_its_hands_become_a_page():
    pro, caller = nets("pro", "call")
    assert pro == -caller > 0
    program("simulate", "pro", "tight", "--hands=5", "--seed=1", "--save=pro.phhs")
    program("review", "pro.phhs", "--hero=pro", "-o", "report.html")
    assert "<svg" in Path("report.html").read_text(encoding="utf-8")


def test_a_spot_is_solved():
    ranges = "--range=[8-][8-]*", "--range=QQ*, JJ*"
    solved = program("solve", "4d 5c 7h Kd", "Qs Js 9c 9h", "--pot=24", *ranges, "--json")
    assert 0 < json.loads(solved)["gap"] <= 0.001


def test_the_readmes_examples_print_what_it_says():
    readme = (PROJECT / "README.md").read_text("utf-8")
    text = "\n".join(re.findall(r"^```pycon\n(.*?)^```", readme, re.M | re.S))
    examples = doctest.DocTestParser().get_doctest(text, {}, "README.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert failed == 0 < tried


def test_the_other_commands_run():
    hands = str(PROJECT / "tests/data/histories/pokerstars.txt")
    program("convert", hands, "-o", "hands.phhs")
    assert "hands verified" in program("replay", "hands.phhs", "--summary")
    assert "%" in program("chart", "2c", "Kd", "9h")
    program("train", "new.strategy", "--hands=2000", "--seed=1")
    assert sum(nets("new.strategy", f"exec:'{sys.executable}' -m stud8 serve call", hands=20)) == 0


def test_a_type_checker_sees_the_types_of_compiled_and_lazy_names():
    Path("user.py").write_text(
        "from typing import assert_type\n"
        "import stud8\n"
        "hand = stud8.Hand(stud8.Rules(), [900, 900])\n"
        "assert_type(hand.view(0).legal_actions, tuple[stud8.Action, ...])\n"
        "assert_type(stud8.simulate(['tight', 'call'], 10), stud8.SimulationResult)\n"
        "hand.act('fold')  # type: ignore[arg-type]\n"  # --strict fails if there is no such error
    )
    python("-m", "mypy", "--strict", "user.py")


def test_every_compiled_module_has_types_and_the_stubs_are_true():
    assert modules(SUFFIX) - modules(".py") == modules(".pyi") | {"stud8._cython"}
    Path("mypy.ini").write_text("[mypy]\nfollow_imports = silent\n")
    options = "--mypy-config-file=mypy.ini", f"--allowlist={PROJECT / '.ci/stubtest.txt'}"
    assert "Success" in python("-m", "mypy.stubtest", *options, *modules(".pyi"))


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python has a GIL")
def test_no_module_turns_the_gil_back_on():
    code = f"import sys, {', '.join(modules(SUFFIX))}; print(sys._is_gil_enabled())"
    assert python("-E", "-c", code) == "False\n"


def test_the_cython_example_builds_against_the_wheel_and_plays(tmp_path):
    """Only the build sees the compiler, and the folder that Cython is installed in."""
    python("-m", "pip", "install", "--target=tools", "Cython", "setuptools")
    shutil.copytree(PROJECT / "examples/cython_bot", tmp_path, dirs_exist_ok=True)
    python("setup.py", "build_ext", "--inplace", PYTHONPATH="tools", PATH=os.environ["PATH"])
    made_hands, caller = nets("made_hands:bot", "call", PYTHONWARNINGS="error::RuntimeWarning")
    assert made_hands == -caller > 0
