"""Runs the C core's checks on each CPU path, here and under emulation, and requires one output.
It also compiles the core for Windows and macOS. Any warning is an error.

It runs on x86-64 Linux, and needs `pip install ziglang` and these Debian packages:
gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
"""

import argparse
import difflib
import os
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
CORE = sorted(ROOT.glob("csrc/*/*.c"))
CHECKS = sorted(ROOT.glob("tests/c/*.c"))

# MSVC has no arrays of variable length, and none of the extensions that -Wpedantic reports.
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wvla", "-Werror"]
FLAGS = ["-std=c11", f"-I{ROOT / 'csrc'}", f"-I{ROOT / 'csrc/include'}", *WARNINGS]

COMPILERS = {"x86-64": "gcc", "Arm": "aarch64-linux-gnu-gcc"}
# Each CPU's architecture, its emulator, and the paths that the core must find on it.
EMULATED = {
    "x86-64 without AVX": ("x86-64", "qemu-x86_64 -cpu qemu64", ["sse2", "plain"]),
    "x86-64 without AVX2": ("x86-64", "qemu-x86_64 -cpu max,-avx2", ["sse2", "plain"]),
    "x86-64 without AVX-512": (
        "x86-64",
        "qemu-x86_64 -cpu max,-avx512f",
        ["avx2", "sse2", "plain"],
    ),
    "Arm": ("Arm", "qemu-aarch64 -cpu cortex-a53", ["neon", "plain"]),
}
ONLY_COMPILED = ["x86_64-windows-gnu", "aarch64-windows-gnu", "x86_64-macos", "aarch64-macos"]


def output(*command: str | Path) -> str:
    if not shutil.which(command[0]):
        sys.exit(f"{command[0]} is not installed: see --help")
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"failed with status {done.returncode}: {shlex.join(map(str, command))}")
    return done.stdout


def build(compiler: str, program: Path) -> None:
    output(compiler, *FLAGS, "-O3", "-static", *CORE, *CHECKS, "-o", program, "-lm")


def run_each_path(command: list[str | Path], wanted: list[str] | None = None) -> dict[str, str]:
    paths = output(*command).split()
    if wanted and paths != wanted:
        sys.exit(f"{shlex.join(map(str, command))} found the paths {paths}, not {wanted}")
    return {path: output(*command, path) for path in paths}


def compile_for(target: str, work: Path) -> str:
    zig = sys.executable, "-m", "ziglang", "cc", "-target", target
    for source in CORE:
        output(*zig, *FLAGS, "-Wshorten-64-to-32", "-O1", "-c", source, "-o", work / f"{target}.o")
    return f"{target}: compiled"


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        work = Path(folder)
        list(pool.map(build, COMPILERS.values(), [work / name for name in COMPILERS]))
        runs = {"this CPU": pool.submit(run_each_path, [work / "x86-64"])}
        for cpu, (architecture, emulator, paths) in EMULATED.items():
            runs[cpu] = pool.submit(run_each_path, [*emulator.split(), work / architecture], paths)
        compiled = pool.map(lambda target: compile_for(target, work), ONLY_COMPILED)

        expected = runs["this CPU"].result()["plain"].splitlines()
        for cpu, run in runs.items():
            for path, text in run.result().items():
                if changes := list(difflib.unified_diff(expected, text.splitlines(), lineterm="")):
                    sys.exit("\n".join([f"{cpu}, {path}: not as this CPU's plain path", *changes]))
                print(f"{cpu}, {path}: the same {len(expected)} checksums")
        print(*compiled, sep="\n")


if __name__ == "__main__":
    main()
