"""The systems that scripts/wheels.py builds for from x86-64 Linux, and how it runs their Pythons.

Each gets the version of Python that runs this script.
"""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

VERSION = "{}.{}".format(*sys.version_info)
TAG = VERSION.replace(".", "")


def run(*command: str | Path, cwd: Path, capture: bool = False, **variables: str) -> str:
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        command,
        cwd=cwd,
        env=inherited | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    if not capture or done.returncode:
        print(done.stdout, end="", flush=True)
    if done.returncode:
        sys.exit(f"failed: {shlex.join(map(str, command))}")
    return done.stdout


@dataclass
class Environment:
    """A virtual environment, which may be another system's."""

    python: list[str | Path]
    packages: Path
    platforms: list[str]  # the tags of the wheels that it takes, if it is not this system's
    drive: str = ""  # where its Python sees this system's files


@dataclass
class Target:
    folder: Path
    tools: Path
    needs = ()  # programs

    def fetch(self) -> None:
        """Puts the system's Python into `folder`."""
        raise NotImplementedError

    def build_variables(self) -> dict[str, str]:
        """What makes setuptools compile for the system, and name the files for it."""
        raise NotImplementedError

    @contextmanager
    def environment(self, folder: Path) -> Iterator[Environment | None]:
        """None, if nothing here can run the system's programs."""
        yield None

    def _from_conda_forge(self, platform: str, *options: str) -> None:
        place = "--prefix", self.folder, "--platform", platform, "--channel", "conda-forge"
        command = "micromamba", "create", "--quiet", "--yes", "--override-channels"
        run(*command, *place, *options, f"python={VERSION}", cwd=self.tools)

    def _zig(self, target: str) -> str:
        (zig,) = self.tools.parent.glob("lib/*/site-packages/ziglang/zig")
        return shlex.join([str(zig), "cc", "-target", target, "-fno-sanitize=undefined"])


def _variables(
    platform: str, suffix: str, compiler: str, headers: list[Path], *link: str | Path
) -> dict[str, str]:
    return {
        "_PYTHON_HOST_PLATFORM": platform,
        "SETUPTOOLS_EXT_SUFFIX": suffix,
        "CC": compiler,
        "CFLAGS": shlex.join(["-DNDEBUG", "-fwrapv", *(f"-I{folder}" for folder in headers)]),
        "LDSHARED": f"{compiler} -shared -s {shlex.join(map(str, link))}",
    }


class Windows(Target):
    """Clang builds against the system's own C runtime, and Wine runs the result."""

    needs = ("micromamba", "wine", "wineserver")

    def fetch(self) -> None:
        self._from_conda_forge("win-64")

    def build_variables(self) -> dict[str, str]:
        compiler = f"{self._zig('x86_64-windows-gnu')} -DMS_WIN64"
        library = self.folder / f"libs/python{TAG}.lib"
        suffix = f".cp{TAG}-win_amd64.pyd"
        aside = f"-Wl,--out-implib,{self.folder / 'unused.lib'}"  # or it goes into the wheel
        return _variables("win-amd64", suffix, compiler, [self.folder / "include"], library, aside)

    @contextmanager
    def environment(self, folder: Path) -> Iterator[Environment]:
        # NumPy needs more of the C runtime than Wine's has, so it gets Microsoft's, from Python.
        overrides = "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=d"
        prefix = f"WINEPREFIX={self.folder}-prefix"
        wine = ["env", prefix, "WINEDEBUG=-all", f"WINEDLLOVERRIDES={overrides}", "wine"]
        try:
            run(*wine, "winecfg", "-v", "win10", cwd=self.folder, capture=True)
            venv = "-m", "venv", "--clear", "--without-pip", f"Z:{folder}"
            run(*wine, self.folder / "python.exe", *venv, cwd=self.folder)
            python = [*wine, folder / "Scripts/python.exe"]
            yield Environment(python, folder / "Lib/site-packages", ["win_amd64"], "Z:")
        finally:
            subprocess.run(["env", prefix, "wineserver", "--kill"])


class ArmLinux(Target):
    """GCC builds against Debian's arm64 Python, and qemu runs that."""

    needs = ("apt-get", "dpkg-deb", "aarch64-linux-gnu-gcc", "qemu-aarch64")

    def fetch(self) -> None:
        """apt gets a state of its own, so that the system's is left alone."""
        apt = self.folder / "apt"
        for part in "lists", "archives":
            (apt / part / "partial").mkdir(parents=True, exist_ok=True)
        (apt / "status").touch()
        settings = ["APT::Architecture=arm64", "APT::Architectures=arm64", f"Dir::State={apt}"]
        settings += [f"Dir::State::status={apt}/status", f"Dir::Cache={apt}"]
        get = ["apt-get", "-qq", *(f"-o{setting}" for setting in settings)]
        wanted = f"python{VERSION}", f"libpython{VERSION}-dev", "libstdc++6"
        run(*get, "update", cwd=apt)
        run(*get, "install", "--download-only", "--no-install-recommends", *wanted, cwd=apt)
        for package in apt.glob("archives/*.deb"):
            run("dpkg-deb", "--extract", package, self.folder, cwd=apt)
        library = self.folder / f"usr/lib/python{VERSION}"
        run(sys.executable, "-m", "compileall", "-qq", library, cwd=apt)  # sooner than emulated

    def build_variables(self) -> dict[str, str]:
        headers, compiler = self.folder / "usr/include", "aarch64-linux-gnu-gcc"
        suffix, own = f".cpython-{TAG}-aarch64-linux-gnu.so", headers / f"python{VERSION}"
        return _variables("linux-aarch64", suffix, f"{compiler} -idirafter {headers}", [own])

    @contextmanager
    def environment(self, folder: Path) -> Iterator[Environment]:
        """Its `python` is a script that starts qemu, so that Python can start itself again."""
        shutil.rmtree(folder, ignore_errors=True)
        (python := folder / "bin/python").parent.mkdir(parents=True)
        real = self.folder / f"usr/bin/python{VERSION}"
        qemu = shutil.which("qemu-aarch64"), "-cpu", "cortex-a72", "-L", self.folder, "-0", python
        python.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, [*qemu, real]))} "$@"\n')
        python.chmod(0o755)
        (folder / "pyvenv.cfg").write_text(
            f"home = {real.parent}\ninclude-system-site-packages = false\n"
        )
        platforms = [f"manylinux{glibc}_aarch64" for glibc in ("2014", "_2_17", "_2_27", "_2_28")]
        yield Environment([python], folder / f"lib/python{VERSION}/site-packages", platforms)


class ArmMac(Target):
    needs = ("micromamba",)
    conda, clang, machine = "osx-arm64", "aarch64", "arm64"

    def fetch(self) -> None:
        self._from_conda_forge(self.conda, "--no-deps")

    def build_variables(self) -> dict[str, str]:
        platform, suffix = f"macosx-11.0-{self.machine}", f".cpython-{TAG}-darwin.so"
        compiler = self._zig(f"{self.clang}-macos.11.0")
        headers = [self.folder / f"include/python{VERSION}"]
        return _variables(platform, suffix, compiler, headers, "-undefined", "dynamic_lookup")


class IntelMac(ArmMac):
    conda, clang, machine = "osx-64", "x86_64", "x86_64"


TARGETS = {"windows": Windows, "linux-arm": ArmLinux, "macos-arm": ArmMac, "macos-intel": IntelMac}
