"""Runs the C core's checks on each CPU path, here and under emulation, and requires one output.
It also compiles the core for Windows and macOS, and as MSVC reads it. Any warning is an error.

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
from importlib.metadata import distribution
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
# In its Microsoft mode Clang defines _MSC_VER, and not __GNUC__. Microsoft's headers aren't here,
# so each of these stands for the little of one that the core may use.
AS_MSVC = ["x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc"]
HEADERS = {
    "assert.h": "#define assert(holds) ((void)(holds))\n#define static_assert _Static_assert",
    "malloc.h": "",
    "math.h": "#define INFINITY __builtin_inff()\ndouble exp(double), log(double), sqrt(double);"
    "float expf(float), logf(float), sqrtf(float), fabsf(float);"
    "float fmaxf(float, float), fminf(float, float);",
    "setjmp.h": "typedef int jmp_buf[64];",
    "stdlib.h": "void *malloc(size_t), *calloc(size_t, size_t), free(void *); int abs(int);",
    "string.h": "void *memcpy(void *, const void *, size_t), *memset(void *, int, size_t);"
    "void *memmove(void *, const void *, size_t); int memcmp(const void *, const void *, size_t);",
}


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


def compile_as_msvc(target: str, work: Path) -> str:
    (headers := work / target).mkdir()
    for name, text in HEADERS.items():
        (headers / name).write_text(f"#include <stddef.h>\n{text}\n")
    clang = sys.executable, "-m", "ziglang", "clang", f"--target={target}", "-ffreestanding"
    own = Path(distribution("ziglang").locate_file("ziglang/lib/include"))
    options = "-nostdinc", "-isystem", own, "-isystem", headers, "-Wno-language-extension-token"
    for source in CORE:
        output(*clang, *FLAGS, *options, "-c", source, "-o", work / f"{target}.o")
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
        as_msvc = pool.map(lambda target: compile_as_msvc(target, work), AS_MSVC)

        expected = runs["this CPU"].result()["plain"].splitlines()
        for cpu, run in runs.items():
            for path, text in run.result().items():
                if changes := list(difflib.unified_diff(expected, text.splitlines(), lineterm="")):
                    sys.exit("\n".join([f"{cpu}, {path}: not as this CPU's plain path", *changes]))
                print(f"{cpu}, {path}: the same {len(expected)} checksums")
        print(*compiled, *as_msvc, sep="\n")


if __name__ == "__main__":
    main()
