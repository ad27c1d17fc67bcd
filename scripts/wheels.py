"""Builds the sdist and, from it, every wheel that can be built here, and tests each one installed.

It runs in a clone, on x86-64 Debian. Beside a C compiler, Windows needs micromamba and Debian's
wine and wine64; Arm needs gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user; and macOS,
whose wheels can't be run here, needs micromamba. It installs its other tools by itself.
"""

import argparse
import difflib
import json
import os
import shutil
import sys
import tarfile
import tomllib
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from targets import TARGETS, VERSION, Environment, Target, run

ROOT = Path(__file__).resolve().parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
TESTS = ROOT / "tests"
SETTINGS = PYPROJECT["tool"]["cibuildwheel"]
NOT_IN_SDIST = (".github/", ".gitignore")
MADE_FOR_SDIST = ("PKG-INFO", "setup.cfg", "stud8.egg-info/")
TOOLS = [
    "auditwheel",
    "build",
    "patchelf",
    "ziglang~=0.17.1",
    *PYPROJECT["build-system"]["requires"],
]

# The tests that run under each emulator: their files, and a `-k` to choose among them.
ON_EACH_PATH = [path for path in TESTS.rglob("test_*.py") if "cpu_path" in path.read_text("utf-8")]
EMULATED = {
    "windows": (
        ["test_windows.py", "released", "cli/test_files.py", "play/test_saving.py"],
        "test",
    ),
    "linux-arm": (["released", *sorted(ON_EACH_PATH)], "installed.py or released or neon"),
}
# An emulated Python has no compiler, and its types are the same as this system's.
LEFT_OUT = ["a_c_bot", "cython_example", "type_checker", "stubs_are_true"]
LEFT_OUT += ["ctrl_c_stops_it_and"]  # it signals its own process, which on Windows ends it
LEFT_OUT += (ROOT / ".ci/slow.txt").read_text("utf-8").split()
# Every system must give the same answers to these. NumPy's sums differ in their last digits.
COMMANDS = [
    "simulate pro shark tight random --hands=1000 --seed=1",
    "simulate pro tight --hands=3 --seed=1 --save=hands.phhs --force",
    "equity As2s3s (KK)x 4h5h6d --trials=100000 --seed=1",
    "solve 4d5c7hKd QsJs9c9h --pot=24 --range=[8-][8-]* --range=QQ*,JJ* --gap=1%",
    "review hands.phhs --hero=tight",
]


def fresh(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def new_environment(python: str, folder: Path) -> Environment:
    run(python, "-m", "venv", folder, cwd=ROOT)
    (packages,) = folder.glob("lib/*/site-packages")
    return Environment([folder / "bin/python"], packages, [])


def pip(environment: Environment, *arguments: str | Path, **variables: str) -> None:
    options = "--quiet", "--disable-pip-version-check"
    run(
        *environment.python,
        "-m",
        "pip",
        *options,
        *arguments,
        cwd=environment.packages,
        **variables,
    )


def build_sdist(tools: Path, work: Path) -> Path:
    """It is also unpacked, beside itself."""
    run(tools / "pyproject-build", "-qq", "--sdist", "--outdir", work, ROOT, cwd=work)
    (sdist,) = work.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        held = {member.name.partition("/")[2] for member in archive if member.isfile()}
    tracked = run("git", "ls-files", cwd=ROOT, capture=True).splitlines()
    wanted = {name for name in tracked if not name.startswith(NOT_IN_SDIST)}
    if odd := wanted ^ {name for name in held if not name.startswith(MADE_FOR_SDIST)}:
        sys.exit(f"in only one of git and the sdist (see MANIFEST.in): {', '.join(sorted(odd))}")
    shutil.unpack_archive(sdist, work)
    return sdist


def rounded(number: str) -> str:
    return f"{float(number):z.6f}"


def in_order(fields: dict) -> dict:
    """A solution lists its kinds by value, so the last digits may swap two that are worth alike."""
    if "kinds" in fields:
        fields["kinds"] = sorted(fields["kinds"], key=str)
    return fields


def answers(python: list[str | Path], folder: Path, **variables: str) -> list[str]:
    lines = []
    for command in COMMANDS:
        words = *python, "-m", "stud8", *command.split(), "--json"
        output = run(*words, cwd=folder, capture=True, **variables).splitlines()
        found = [
            json.loads(line, parse_float=rounded, object_hook=in_order)
            for line in output
            if line.startswith("{")
        ]
        if not found:
            sys.exit(f"no answer from: stud8 {command}")
        lines += json.dumps({command: found}, indent=1).splitlines()
    return lines


def test(environment: Environment, folder: Path, *arguments: str) -> None:
    """With no arguments, it tests as cibuildwheel does."""
    usual = [word.format(project=ROOT) for word in SETTINGS["test-command"].split()[1:]]
    run(*environment.python, "-m", "pytest", *(arguments or usual), cwd=folder)


@dataclass
class Workshop:
    """Every wheel is built in one copy of the source, so that Cython runs once."""

    folder: Path
    tools: Environment
    source: Path
    expected: list[str] | None = None  # the answers on this system

    def build(self, builder: Environment, *options: str, **variables: str) -> Path:
        out, programs = fresh(self.folder / "wheel"), self.folder / "tools/bin"
        pip(builder, "wheel", "--no-deps", f"--wheel-dir={out}", *options, self.source, **variables)
        (wheel,) = out.glob("*.whl")
        if "-linux_" in wheel.name:
            path = os.pathsep.join([str(programs), os.environ["PATH"]])  # for patchelf
            run(programs / "auditwheel", "repair", wheel, cwd=out, capture=True, PATH=path)
            (wheel,) = out.glob("wheelhouse/*.whl")
        return wheel

    def make_native(self, python: str) -> Path:
        environment = new_environment(python, fresh(self.folder / "linux-venv"))
        # Some Pythons' own link command would write their folder into every module's search path.
        wheel = self.build(environment, LDSHARED=f"{os.environ.get('CC', 'cc')} -shared -s")
        pip(environment, "install", "--only-binary=:all:", wheel, *SETTINGS["test-requires"])
        test(environment, elsewhere := fresh(self.folder / "elsewhere"))
        self.expected = self.expected or answers(environment.python, elsewhere)
        return wheel

    def make_foreign(self, name: str, target: Target, all_tests: bool) -> Path:
        if not (fetched := target.folder / "fetched").exists():
            shutil.rmtree(target.folder, ignore_errors=True)
            target.fetch()
            fetched.touch()
        wheel = self.build(self.tools, "--no-build-isolation", **target.build_variables())
        self.check(name, target, wheel, all_tests)
        return wheel

    def check(self, name: str, target: Target, wheel: Path, all_tests: bool) -> None:
        with target.environment(self.folder / f"{name}-venv") as environment:
            if environment is None:
                print(f"{name}: built, and not run")
                return
            self.install(environment, wheel, all_tests)
            self.compare(name, environment, elsewhere := fresh(self.folder / "elsewhere"))
            files, chosen = (["."], "test") if all_tests else EMULATED[name]
            tests = [
                f"{environment.drive}{TESTS / each}" for each in ("wheel/installed.py", *files)
            ]
            quick = f"({chosen}) and not ({' or '.join(LEFT_OUT)})"
            test(environment, elsewhere, "-q", "-p", "no:cacheprovider", "-k", quick, *tests)

    def install(self, environment: Environment, wheel: Path, all_tests: bool) -> None:
        """This system's pip fetches the dependencies, and the other's own installs the wheel."""
        wanted = [*PYPROJECT["project"]["dependencies"], "pip", "colorama", "tzdata"]
        wanted += [each for each in SETTINGS["test-requires"] if each != "mypy"]
        wanted += ["gymnasium", "pandas", "pettingzoo", "pyarrow", "websockets"] * all_tests
        options = [f"--platform={platform}" for platform in environment.platforms]
        options += [f"--python-version={VERSION}", f"--target={environment.packages}"]
        pip(self.tools, "install", "--only-binary=:all:", *options, *wanted)
        pip(
            environment,
            "install",
            "--no-index",
            "--no-warn-script-location",
            f"{environment.drive}{wheel}",
        )

    def compare(self, name: str, environment: Environment, folder: Path) -> None:
        """If no Linux wheel has been made, the standard is the clone's own build."""
        self.expected = self.expected or answers([sys.executable], folder, PYTHONPATH=str(ROOT))
        found = answers(environment.python, folder)
        if changes := [*difflib.unified_diff(self.expected, found, "linux", name, lineterm="")]:
            sys.exit("\n".join(changes[:40]))
        print(f"{name}: the same {len(found):,} lines of answers as on Linux", flush=True)


def try_git_url(python: str, work: Path) -> None:
    environment = new_environment(python, fresh(work / "linux-venv"))
    url = f"git+{ROOT.as_uri()}"
    pip(environment, "install", "--no-cache-dir", url, *SETTINGS["test-requires"])
    test(environment, fresh(work / "elsewhere"))


def found(python: str) -> str:
    if not (path := shutil.which(python)):
        raise argparse.ArgumentTypeError(f"there is no program {python!r}")
    return os.path.abspath(path)


def make_all(options: argparse.Namespace, work: Path) -> None:
    programs = work / "tools/bin"
    targets = {
        name: TARGETS[name](work / name, programs) for name in options.only if name in TARGETS
    }
    for name, target in targets.items():
        if missing := [program for program in target.needs if not shutil.which(program)]:
            sys.exit(f"{name} needs {', '.join(missing)}: see --help")
    pip(tools := new_environment(sys.executable, work / "tools"), "install", *TOOLS)
    sdist = build_sdist(programs, fresh(work / "sdist"))
    workshop = Workshop(work, tools, sdist.with_name(sdist.name.removesuffix(".tar.gz")))
    options.out.mkdir(parents=True, exist_ok=True)
    for python in options.pythons if "linux" in options.only else ():
        print("made", shutil.copy(workshop.make_native(python), options.out), flush=True)
    for name, target in targets.items():
        wheel = workshop.make_foreign(name, target, options.all_tests)
        print("made", shutil.copy(wheel, options.out), flush=True)
    print("made", shutil.copy(sdist, options.out))


def main() -> None:
    parser, systems = argparse.ArgumentParser(description=__doc__), ["linux", *TARGETS]
    add = parser.add_argument
    add("pythons", nargs="*", type=found, default=[sys.executable], help="for Linux on x86-64")
    add("--only", nargs="+", choices=systems, default=systems, help="default: all")
    add("--all-tests", action="store_true", help="under Wine and qemu, which takes long")
    add("--out", type=Path, default=ROOT / "dist", help="default: dist")
    add("--work", type=Path, help="a folder to work in and keep, outside the clone")
    add("--git", action="store_true", help="instead, install the last commit by URL and test that")
    options = parser.parse_args()
    with nullcontext(options.work) if options.work else TemporaryDirectory() as folder:
        work = Path(folder).resolve()
        for python in options.pythons if options.git else ():
            try_git_url(python, work)
        if not options.git:
            make_all(options, work)


if __name__ == "__main__":
    main()
