"""Compiles the kernel and the referee to WebAssembly, from the same sources as for Python."""

import re
import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Final

from client.tools.programs import CLIENT, ROOT, run

SOURCES: Final = CLIENT / "wasm"
STACK_BYTES: Final = 2**20
FIRST_BYTES: Final = 2 * 2**20
"""The kernel's initial memory. JavaScript creates the memory object, so it can set a maximum."""

_FLAGS: Final = [
    *("--target=wasm32-wasi", "-D_WASI_EMULATED_SIGNAL", "-DNDEBUG", "-w", "-nostartfiles"),
    *("-mbulk-memory", "-mnontrapping-fptoint", "-msign-ext", "-fno-math-errno"),
    "-Wl,--no-entry,--gc-sections,--strip-all,--compress-relocations,--stack-first",
]
_OWN_FLAGS: Final = {
    "kernel": [
        *("-O2", "-fno-unroll-loops"),  # -Oz would save 4 KB, but searches would take 40% longer.
        *("-mllvm", "-inline-threshold=75", "-mllvm", "-inlinehint-threshold=75"),  # Saves 6 KB.
        f"-Wl,--import-memory,--initial-memory={FIRST_BYTES},-z,stack-size={STACK_BYTES}",
    ],
    "referee": ["-Oz"],
}


def compile_wasm(name: str) -> bytes:
    """Compile client/wasm/`name`.pyx into a module that exports its `cdef public` functions."""
    source = SOURCES / f"{name}.pyx"
    exports = re.findall(r"^cdef public \S+ (\w+)", source.read_text("utf-8"), re.MULTILINE)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        headers = _python_headers_for_wasm(folder)
        run(sys.executable, "-m", "cython", "-I", ROOT, source, "-o", folder / "module.c")
        linked = [f"-Wl,--export={export}" for export in exports]
        flags = [*_FLAGS, *_OWN_FLAGS[name], *linked, f"-I{headers}"]
        run("clang", *flags, "module.c", "-o", "module.wasm", folder=folder)
        return (folder / "module.wasm").read_bytes()


def _python_headers_for_wasm(folder: Path) -> Path:
    """Copy Python's C headers into `folder`, adjusted for wasm32, and return their path.

    Cython's output includes these headers, although the exported functions use no Python objects.
    """
    headers = Path(shutil.copytree(sysconfig.get_path("include"), folder / "include"))
    shutil.copy(SOURCES / "pyconfig.h", headers)
    (headers / "sys").mkdir(exist_ok=True)
    # budget.pxd includes this header. An empty one turns off its request for huge pages.
    (headers / "sys/mman.h").touch()
    return headers
