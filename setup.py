"""Builds the extension modules. The project's metadata is in pyproject.toml."""

import os
import re
import sys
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
    "stud8.cards.cpu": ["vector/*.c"],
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
LEVEL = [] if re.search(r"-O[01g]\b", os.environ.get("CFLAGS", "")) else ["-O3"]
FLAGS = ["/O2", "/std:c11"] if sys.platform == "win32" else [*LEVEL, "-std=c11", "-g0"]


def write_inline(rules: Path, folder: Path) -> None:
    """Puts the bodies of a file of the rule book under the C signatures of its .pxd.

    Cython inlines nothing from another module, so the dealer loop cimports the rules in this form.
    """
    python, header = (file.read_text("utf-8") for file in (rules, rules.with_suffix(".pxd")))
    declaration = re.compile(r"^(@.*\n)?cdef (.*?(\w+)\(.*)", re.MULTILINE)
    signatures = {
        name: f"{at}cdef inline {rest}:" for at, rest, name in declaration.findall(header)
    }
    directives, _, _ = python.partition("\n")
    cimports = declaration.sub("", header).replace("stud8.rules cimport", f"{folder.name} cimport")
    bodies = re.sub(
        r"\ndef (\w+).*", lambda line: f"\n{signatures[line[1]]}", python[python.index("\ndef ") :]
    )
    for name, text in ("__init__", ""), (rules.stem, f"{directives}\n{cimports}{bodies}"):
        file = folder / f"{name}.pxd"
        if not file.exists() or file.read_text("utf-8") != text:  # or its users are built again
            file.write_text(text, "utf-8")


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
for rules in RULE_BOOK:
    write_inline(rules, INLINE_RULES)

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
