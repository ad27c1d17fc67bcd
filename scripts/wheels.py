"""Builds the sdist and, from it, a manylinux wheel for each Python, and tests each one installed.

It runs on Linux, in a clone, and needs a C compiler. It installs its other tools by itself.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tarfile
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["cibuildwheel"]
NOT_IN_SDIST = (".github/", ".gitignore")
MADE_FOR_SDIST = ("PKG-INFO", "setup.cfg", "stud8.egg-info/")


def run(*command: str | Path, cwd: Path, **variables: str) -> None:
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    if subprocess.run(command, cwd=cwd, env=inherited | variables).returncode:
        sys.exit(f"failed: {shlex.join(map(str, command))}")


def new_environment(python: str, folder: Path) -> Path:
    """Makes a virtual environment, and returns the folder of its programs."""
    run(python, "-m", "venv", folder, cwd=ROOT)
    return folder / "bin"


def build_sdist(tools: Path, work: Path) -> Path:
    run(tools / "pyproject-build", "-qq", "--sdist", "--outdir", work, ROOT, cwd=work)
    (sdist,) = work.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        held = {member.name.partition("/")[2] for member in archive if member.isfile()}
    tracked = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines()
    wanted = {name for name in tracked if not name.startswith(NOT_IN_SDIST)}
    if odd := wanted ^ {name for name in held if not name.startswith(MADE_FOR_SDIST)}:
        sys.exit(f"in only one of git and the sdist (see MANIFEST.in): {', '.join(sorted(odd))}")
    return sdist


def build_wheel(programs: Path, sdist: Path, tools: Path, work: Path) -> Path:
    # Some Pythons' own link command would write their folder into every module's search path.
    link = f"{os.environ.get('CC', 'cc')} -shared"
    options = "--quiet", "--no-deps", "--no-cache-dir"
    run(programs / "pip", "wheel", *options, sdist, cwd=work, LDSHARED=link)
    (plain,) = work.glob("*.whl")
    path = os.pathsep.join([str(tools), os.environ["PATH"]])  # for patchelf
    run(tools / "auditwheel", "repair", "--strip", plain, cwd=work, PATH=path)
    (repaired,) = work.glob("wheelhouse/*.whl")
    return repaired


def test(programs: Path, work: Path) -> None:
    """Tests the stud8 of an environment as cibuildwheel does."""
    run(programs / "pip", "install", "--quiet", *SETTINGS["test-requires"], cwd=work)
    program, *arguments = (word.format(project=ROOT) for word in SETTINGS["test-command"].split())
    run(programs / program, *arguments, cwd=work)


def make_wheel(python: str, sdist: Path, tools: Path, work: Path) -> Path:
    programs = new_environment(python, work / "venv")
    wheel = build_wheel(programs, sdist, tools, work)
    options = "--quiet", "--only-binary=:all:"
    run(programs / "pip", "install", *options, wheel, cwd=work, PATH=str(programs))
    test(programs, work)
    return wheel


def try_git_url(python: str, work: Path) -> None:
    programs = new_environment(python, work / "venv")
    run(programs / "pip", "install", "--quiet", "--no-cache-dir", f"git+{ROOT.as_uri()}", cwd=work)
    test(programs, work)


def found(python: str) -> str:
    if not (path := shutil.which(python)):
        raise argparse.ArgumentTypeError(f"there is no program {python!r}")
    return os.path.abspath(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "pythons", nargs="*", type=found, default=[sys.executable], help="default: this one"
    )
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="default: dist")
    parser.add_argument(
        "--git", action="store_true", help="instead, install the last commit by URL and test that"
    )
    options = parser.parse_args()
    if options.git:
        for python in options.pythons:
            with TemporaryDirectory() as work:
                try_git_url(python, Path(work))
        return

    options.out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as shared:
        tools = new_environment(sys.executable, Path(shared, "tools"))
        run(tools / "pip", "install", "--quiet", "auditwheel", "build", "patchelf", cwd=ROOT)
        sdist = build_sdist(tools, Path(shared))
        for python in options.pythons:
            with TemporaryDirectory() as work:
                wheel = make_wheel(python, sdist, tools, Path(work))
                print("made", shutil.copy(wheel, options.out), flush=True)
        print("made", shutil.copy(sdist, options.out))


if __name__ == "__main__":
    main()
