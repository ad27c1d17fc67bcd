"""Chooses the vector kernels: the fastest that this CPU runs, or those named in STUD8_CPU."""

import os

from stud8.errors import Stud8Error


cdef extern from "simd/kernels.h" nogil:
    const kernel_table *cpu_path(int index)


cdef const kernel_table *chosen = cpu_path(0)


cdef const kernel_table *kernels() noexcept nogil:
    return chosen


def paths():
    """The names of the paths that this CPU can run, fastest first."""
    names = []
    while cpu_path(len(names)):
        names.append(cpu_path(len(names)).name.decode())
    return tuple(names)


def path():
    """The name of the path in use."""
    return chosen.name.decode()


def use_path(name):
    global chosen
    if name not in paths():
        raise Stud8Error(f"no CPU path {name!r} here: STUD8_CPU can be {', '.join(paths())}")
    chosen = cpu_path(paths().index(name))


use_path(os.environ.get("STUD8_CPU") or path())
