"""Builds the extension modules. The project's metadata is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

# Every .pyx is a module, and so is every file of the rule book that has a .pxd beside it.
# The exception is state.py, which only describes the structs of state.pxd to Python.
RULE_BOOK = [pxd.with_suffix(".py") for pxd in Path("stud8/rules").glob("*.pxd")]
MODULES = [*Path("stud8").rglob("*.pyx"), *(py for py in RULE_BOOK if py.stem != "state")]

C_SOURCES = {
    "stud8.cards.cpu": ["cpu.c", *sorted(path.name for path in Path("csrc").glob("kernels_*.c"))],
    "stud8.cards.evaluator": ["batch.c"],
    "stud8.odds.kernels": ["holdings.c", "outcomes.c", "runouts.c", "sampler.c", "sweep.c"],
}

# A user's CFLAGS replaces Python's own, so the optimisation level is set here.
FLAGS = ["/O2", "/std:c11"] if sys.platform == "win32" else ["-O3", "-std=c11", "-g0"]


def extension(source: Path) -> Extension:
    name = ".".join(source.with_suffix("").parts)
    return Extension(
        name,
        [source.as_posix(), *(f"csrc/{file}" for file in C_SOURCES.get(name, []))],
        include_dirs=["csrc"],
        depends=sorted(header.as_posix() for header in Path("csrc").glob("*.h")),
        extra_compile_args=FLAGS,
    )


setup(
    packages=[*find_packages(include=["stud8", "stud8.*"]), "stud8.include"],
    package_dir={"stud8.include": "csrc"},
    package_data={"": ["*.pyi", "py.typed"], "stud8.include": ["stud8*.h", "libstud8.pxd"]},
    include_package_data=False,
    options={"build_ext": {"parallel": os.cpu_count()}},
    ext_modules=cythonize(
        [extension(source) for source in sorted(MODULES)],
        build_dir="build",
        include_path=[".", "csrc"],
        compiler_directives={
            "language_level": 3,
            "auto_pickle": False,
            "autotestdict": False,
            "freethreading_compatible": True,
        },
    ),
)
