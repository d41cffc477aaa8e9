"""Builds the search kernel; all other packaging is in pyproject.toml."""

import platform
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# A CFLAGS variable replaces Python's own -O3, and the kernel is many small inline functions.
FLAGS = ["-O3", "-fno-math-errno", "-fno-wrapv", "-finline-limit=3000"]
if platform.machine() == "x86_64":
    # Every x86 processor since 2008 has it; without the flag it is a library call.
    FLAGS.append("-mpopcnt")

kernel = Extension(
    "freecell.kernel.engine",
    ["freecell/kernel/engine.pyx"],
    depends=sorted(map(str, Path("freecell/kernel").glob("*.pxd"))),
    extra_compile_args=FLAGS,
)
setup(ext_modules=cythonize([kernel]))
