"""Builds the extension modules. The project's metadata is in pyproject.toml."""

import gc
import os
from itertools import dropwhile
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

# Every .pyx is a module, and so is every file of the rule book that has a .pxd beside it.
# The exception is state.py, which only describes the structs of state.pxd to Python.
RULE_BOOK = [pxd.with_suffix(".py") for pxd in Path("stud8/rules").glob("*.pxd")]
RULE_BOOK.remove(Path("stud8/rules/state.py"))
MODULES = [*Path("stud8").rglob("*.pyx"), *RULE_BOOK]
GENERATED = Path("build/cython")
INLINE_RULES = GENERATED / "inline_rules"
SHARED = "stud8._cython"  # Cython's own support code, which each module would otherwise repeat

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

# These spend their time in Python or in other modules, and compile in half the time at -O1.
# Anything less than -O3 costs the others 5 to 20% more instructions.
GLUE = {
    SHARED,
    "stud8.engine.internal",
    "stud8.policy.native_bot",
    "stud8.policy.policy",
    "stud8.ranges.down_cards",
    "stud8.ranges.third_streets",
    "stud8.solver.tree",
    "stud8.strategy.arena",
    "stud8.strategy.duel",
    "stud8.table.boards",
    "stud8.table.tracker",
}
GCC_FLAGS = [
    "-std=c11",
    "-g0",
    "-ffp-contract=off",  # or Clang rounds differently on each CPU
    # What runs once, at import, isn't optimised. Clang and GCC each ignore the other's word.
    "-DCYTHON_SMALL_CODE=__attribute__((cold,noinline,optnone,optimize(0)))",
    "-Wno-attributes",
]
# A user's CFLAGS replaces Python's own, so the level is set here, unless it is one for debugging.
IS_DEBUGGING = bool({"-O0", "-O1", "-Og"} & {*os.environ.get("CFLAGS", "").split()})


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
        depends=["setup.py", *sorted(header.as_posix() for header in Path("csrc").glob("*/*.h"))],
    )


def write_inline_rules() -> None:
    INLINE_RULES.mkdir(parents=True, exist_ok=True)
    for name, text in [("__init__", ""), *((file.stem, inline_form(file)) for file in RULE_BOOK)]:
        file = INLINE_RULES / f"{name}.pxd"
        if not file.exists() or file.read_text("utf-8") != text:  # or its users are built again
            file.write_text(text, "utf-8")


def translated(extensions: list[Extension]) -> list[Extension]:
    write_inline_rules()
    gc.set_threshold(200_000)  # Cython would spend a third of its time looking for garbage
    return cythonize(
        extensions,
        nthreads=min(os.cpu_count() or 1, 8),
        build_dir=str(GENERATED),
        include_path=[".", "csrc", "csrc/include", str(GENERATED)],
        shared_utility_qualified_name=SHARED,
        compiler_directives={
            "language_level": 3,
            "auto_pickle": False,
            "autotestdict": False,
            "emit_code_comments": False,
            "freethreading_compatible": True,
        },
    )


class Build(build_ext):
    def run(self) -> None:
        """Cython runs only now, and not each time that pip asks about the project."""
        for module, in_c in zip(self.extensions, translated(self.extensions), strict=True):
            module.sources, module.include_dirs = in_c.sources, in_c.include_dirs
        super().run()

    def build_extension(self, module: Extension) -> None:
        level = [] if IS_DEBUGGING else ["-O1" if module.name in GLUE else "-O3"]
        is_msvc = self.compiler.compiler_type == "msvc"
        module.extra_compile_args = ["/O2", "/std:c11"] if is_msvc else [*level, *GCC_FLAGS]
        super().build_extension(module)


if __name__ == "__main__":  # and not one of Cython's worker processes
    setup(
        packages=[*find_packages(include=["stud8", "stud8.*"]), "stud8.include"],
        package_dir={"stud8.include": "csrc/include"},
        package_data={"": DATA, "stud8.include": ["*.h", "*.pxd"]},
        include_package_data=False,
        cmdclass={"build_ext": Build},
        options={"build_ext": {"parallel": os.cpu_count()}},
        ext_modules=[Extension(SHARED, []), *map(extension, sorted(MODULES))],
    )
