"""Builds the extension modules. The project's metadata is in pyproject.toml."""

import os
import sys
from itertools import dropwhile
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

# Every .pyx is a module, and so is every file of the rule book that has a .pxd beside it.
# The exception is state.py, which only describes the structs of state.pxd to Python.
RULE_BOOK = [pxd.with_suffix(".py") for pxd in Path("stud8/rules").glob("*.pxd")]
RULE_BOOK.remove(Path("stud8/rules/state.py"))
MODULES = [*Path("stud8").rglob("*.pyx"), *RULE_BOOK]
INLINE_RULES = Path("build/generated/inline_rules")

# The C files of csrc/ that are linked into each module.
C_FILES = {
    "stud8.cards.cpu": ["simd/*.c"],
    "stud8.cards.evaluator": ["evaluation/*.c"],
    "stud8.ranges.sampler": ["equity/holdings.c", "equity/outcomes.c", "equity/sampler.c"],
    "stud8.odds.kernels": ["equity/runouts.c", "equity/sweep.c"],
    "stud8.network.network": ["network/*.c"],
    "stud8.strategy.learner": ["training/*.c"],
    "stud8.solver.kernels": ["solver/*.c"],
}
DATA = ["*.pyi", "py.typed", "*.strategy", "templates/*"]

# A user's CFLAGS replaces Python's own, so the optimisation level is set here, unless it asks for
# one that is meant for debugging.
LEVEL = [] if {"-O0", "-O1", "-Og"} & {*os.environ.get("CFLAGS", "").split()} else ["-O3"]
FLAGS = ["/O2", "/std:c11"] if sys.platform == "win32" else [*LEVEL, "-std=c11", "-g0"]


def inline_form(rules: Path) -> str:
    """A file of the rule book with each `def` line replaced by its C signature from the .pxd.

    Cython inlines nothing from another module, so the dealer loop cimports the rules in this form.
    """
    directives, *python = rules.read_text("utf-8").splitlines()
    lines, signatures, decorator = [directives], {}, ""
    for line in rules.with_suffix(".pxd").read_text("utf-8").splitlines():
        if line.startswith("@"):
            decorator = f"{line}\n"
        elif line.startswith("cdef "):
            signatures[name_in(line)] = f"{decorator}cdef inline {line.removeprefix('cdef ')}:"
            decorator = ""
        else:
            lines.append(line.replace("stud8.rules cimport", f"{INLINE_RULES.name} cimport"))
    for line in dropwhile(lambda line: not line.startswith("def "), python):
        lines.append(signatures[name_in(line)] if line.startswith("def ") else line)
    return "\n".join([*lines, ""])


def name_in(signature: str) -> str:
    return signature.partition("(")[0].split()[-1].lstrip("*")


def extension(source: Path) -> Extension:
    name = ".".join(source.with_suffix("").parts)
    linked = [file for files in C_FILES.get(name, []) for file in Path("csrc").glob(files)]
    return Extension(
        name,
        [source.as_posix(), *sorted(file.as_posix() for file in linked)],
        include_dirs=["csrc", "csrc/include"],
        depends=sorted(header.as_posix() for header in Path("csrc").glob("*/*.h")),
        extra_compile_args=FLAGS,
    )


INLINE_RULES.mkdir(parents=True, exist_ok=True)
for name, text in [("__init__", ""), *((rules.stem, inline_form(rules)) for rules in RULE_BOOK)]:
    file = INLINE_RULES / f"{name}.pxd"
    if not file.exists() or file.read_text("utf-8") != text:  # or its users are built again
        file.write_text(text, "utf-8")

setup(
    packages=[*find_packages(include=["stud8", "stud8.*"]), "stud8.include"],
    package_dir={"stud8.include": "csrc/include"},
    package_data={"": DATA, "stud8.include": ["*.h", "*.pxd"]},
    include_package_data=False,
    options={"build_ext": {"parallel": os.cpu_count()}},
    ext_modules=cythonize(
        [extension(source) for source in sorted(MODULES)],
        build_dir="build",
        include_path=[".", "csrc", "csrc/include", str(INLINE_RULES.parent)],
        compiler_directives={
            "language_level": 3,
            "auto_pickle": False,
            "autotestdict": False,
            "freethreading_compatible": True,
        },
    ),
)
