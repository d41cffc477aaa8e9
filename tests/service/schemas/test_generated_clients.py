"""Clients that are generated from the OpenAPI document work without changes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.deployment import Deployment
from tests.support.processes import program

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("api"), "embedded", daily_pattern="easy," * 7) as api:
        yield api


@pytest.fixture
def run(server, tmp_path):
    """A function that runs a command in a copy of clients/ that also holds openapi.json."""
    folder = shutil.copytree(Path(__file__).with_name("clients"), tmp_path / "clients")
    (folder / "openapi.json").write_bytes(server.get("/openapi.json").content)
    path = (
        f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"  # The generator runs ruff.
    )
    direct = ",".join(filter(None, [os.environ.get("NO_PROXY"), "127.0.0.1"]))
    variables = os.environ | {"PATH": path, "NO_PROXY": direct, "no_proxy": direct}

    def run_there(*command):
        done = subprocess.run(
            command, cwd=folder, env=variables, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run_there


def test_typescript(run, server):
    run(program("npm", "npm"), "install", "--prefer-offline", "--no-audit", "--no-fund")
    run("node_modules/.bin/openapi-typescript", "openapi.json", "--output", "api.d.ts")
    options = ["--strict", "--skipDefaultLibCheck", "--module", "nodenext", "--target", "es2022"]
    run("node_modules/.bin/tsc", *options, "play.mts")
    diamonds, moves = map(int, run("node", "play.mjs", server.url).split())
    assert diamonds == 13
    assert moves > 20


def test_python(run, server):
    options = ["--path=openapi.json", "--output-path=generated", "--meta=none", "--fail-on-warning"]
    assert "warning" not in run("openapi-python-client", "generate", *options).lower()
    assert run(sys.executable, "play.py", server.url) == "13 True Rescue invalid_deal\n"
