"""Builds the search kernel and the referee; all other packaging is in pyproject.toml."""

import platform
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# A CFLAGS variable replaces Python's own -O3, and the kernel is many small inline functions.
FLAGS = ["-O3", "-fno-math-errno", "-fno-wrapv", "-finline-limit=3000"]
if platform.machine() == "x86_64":
    # Every x86 processor since 2008 has it; without the flag it is a library call.
    FLAGS.append("-mpopcnt")


def compiled(source: str) -> Extension:
    return Extension(
        source.removesuffix(".pyx").replace("/", "."),
        [source],
        depends=sorted(map(str, Path(source).parent.glob("*.pxd"))),
        extra_compile_args=FLAGS,
    )


SOURCES = ["freecell/kernel/engine.pyx", "freecell/referee/replay.pyx"]
setup(ext_modules=cythonize(list(map(compiled, SOURCES))))
