"""The set-up scripts name any missing tool, and a skipped test never goes unnoticed."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.processes import ROOT

pytestmark = pytest.mark.slow


def attempt(command, folder, **variables):
    """Run `command`, and return its exit code and all of its output."""
    done = subprocess.run(
        command, cwd=folder, env=os.environ | variables, capture_output=True, text=True, check=False
    )
    return done.returncode, done.stdout + done.stderr


def write_script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return str(path)


@pytest.mark.parametrize(
    ("probe", "reply", "message"),
    [
        ("*sys.exit*", "exit 1", "Python 3.11 or newer is missing"),
        ("*ensurepip*", "exit 1", "venv module is missing"),
        ("*CC*", "echo no-such-compiler", "sudo apt-get install build-essential"),
        ("*include*", "echo /no-such-folder", "Python.h is missing"),
    ],
)
def test_a_missing_tool_is_named(probe, reply, message, tmp_path):
    """A fake Python runs `reply` for the `-c` code that matches `probe`, and is otherwise real."""
    python = f'case "$2" in {probe}) {reply} ;; *) exec "{sys.executable}" "$@" ;; esac'
    command = ["sh", ROOT / "scripts/environment.sh", "venv"]
    code, output = attempt(
        command, tmp_path, PYTHON=write_script(tmp_path / "python", python), CC=""
    )
    assert code == 1
    assert (tmp_path / "venv").exists() is False
    assert message in output


@pytest.mark.parametrize("user_id", [0, 1000])
def test_only_root_installs_system_packages(user_id, tmp_path):
    write_script(tmp_path / "id", f"echo {user_id}")
    write_script(tmp_path / "wrk", "")
    write_script(tmp_path / "apt-get", f'[ "$1" = update ] || {shutil.which("cp")} wrk "$4"')
    command = [shutil.which("sh"), ROOT / "scripts/system-packages.sh", "wrk", "nginx"]
    code, output = attempt(command, tmp_path, PATH=str(tmp_path))
    assert (code == 0) == (tmp_path / "nginx").exists() == (user_id == 0)
    assert ("sudo apt-get install nginx\n" in output) == (user_id != 0)


@pytest.mark.parametrize(
    "skip", ["def test_it(): pytest.skip('no x')", "pytest.skip('no x', allow_module_level=True)"]
)
def test_a_skip_fails_in_ci_and_is_announced_elsewhere(skip, tmp_path, monkeypatch):
    shutil.copy(ROOT / "tests/conftest.py", tmp_path)
    (tmp_path / "test_skips.py").write_text(f"import pytest\n{skip}\n")
    (tmp_path / "test_passes.py").write_text("def test_it(): pass\n")
    command = [sys.executable, "-m", "pytest"]
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")  # Plugins take seconds to import.
    code, output = attempt(command, tmp_path, CI="true")
    assert code != 0
    assert "In CI a skip is a failure: no x" in output
    code, output = attempt(command, tmp_path, CI="")
    assert code == 0
    assert "TESTS WERE SKIPPED" in output
    assert "test_skips.py: no x" in output
