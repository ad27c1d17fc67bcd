from Cython.Build import cythonize
from setuptools import Extension, setup

import stud8

include = [stud8.get_include()]
extension = Extension("made_hands", ["made_hands.pyx"], include_dirs=include)
setup(ext_modules=cythonize(extension, include_path=include, build_dir="build"))
