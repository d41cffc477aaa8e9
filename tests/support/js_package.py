"""Builds the JavaScript package and installs it outside the checkout, as its users would."""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager

from tests.packaging.installs import run
from tests.support.processes import ROOT, program

TOOLS = ROOT / "client/node_modules/.bin"
SERVER_ONLY = {"reason", "reason_card", "reason_text", "later_move"}


def install_package(folder):
    """Copy tests/client/project to `folder`/project, install the package there, and return it."""
    npm = program("npm", "npm")
    program("clang", "clang")
    program("wasm-ld", "lld wasi-libc libclang-rt-dev-wasm32")
    if not TOOLS.exists():
        run([npm, "ci", "--ignore-scripts"], ROOT / "client")
    packed = run([sys.executable, "-m", "client.tools", "--into", folder], ROOT).strip()
    project = shutil.copytree(ROOT / "tests/client/project", folder / "project")
    run([npm, "install", "--offline", "--no-audit", "--no-fund", packed], project)
    return project


@contextmanager
def offline_coach(project):
    """Run the offline coach in Node, and yield a function `ask(method, *arguments)`.

    It returns the method's answer, or the `problem` of the `ApiError` that the method threw.
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(["node", "relay.mjs"], cwd=project, **pipes) as node:

        def ask(method, *arguments):
            print(json.dumps([method, *arguments]), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield ask


def comparable(answer):
    """`answer` without the server-only fields and the search statistics, which vary by run."""
    if isinstance(answer, list):
        return list(map(comparable, answer))
    if not isinstance(answer, dict):
        return answer
    left_out = {"search", *SERVER_ONLY}
    return {name: comparable(value) for name, value in answer.items() if name not in left_out}
