"""Compiles the search kernel and the referee. All other packaging is in pyproject.toml."""

import platform
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# Setting CFLAGS replaces Python's own -O3, so it is repeated here. The limits on inlining are
# raised because the kernel is made of many small functions.
FLAGS = ["-O3", "-fno-math-errno", "-fno-wrapv", "-finline-limit=3000"]
FLAGS += ["--param=inline-unit-growth=400", "--param=large-function-growth=1000"]
if platform.machine() == "x86_64":
    # x86 processors have had POPCNT since 2008. Without this flag, counting bits is a library call.
    FLAGS.append("-mpopcnt")


def compiled(source: str) -> Extension:
    """The module uses Python 3.11's stable ABI, so one wheel serves that and all later versions."""
    return Extension(
        source.removesuffix(".pyx").replace("/", "."),
        [source],
        depends=sorted(map(str, Path(source).parent.glob("*.pxd"))),
        extra_compile_args=FLAGS,
        define_macros=[("Py_LIMITED_API", "0x030B0000")],
        py_limited_api=True,
    )


SOURCES = ["freecell/kernel/engine.pyx", "freecell/referee/replay.pyx"]
setup(
    # The generated C goes outside the packages, so that no wheel carries it.
    ext_modules=cythonize(list(map(compiled, SOURCES)), build_dir="build"),
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
