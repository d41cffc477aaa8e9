"""The command as a real process: on a terminal, in a pipe, and under Ctrl-C."""

import os
import pty
import re
import shlex
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.support.processes import ROOT

COMMAND = [sys.executable, "-m", "freecell"]


@pytest.fixture
def pipes():
    """Arguments for `subprocess`: captured output, and an environment with nothing personal."""
    kept = {name: os.environ[name] for name in ("PATH", "XDG_CACHE_HOME")}
    environment = kept | {"LC_ALL": "C.UTF-8", "TERM": "xterm"}
    return {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": environment}


def on_terminal(pipes, stream, *arguments):
    """Run the command with `stream` on a terminal. Returns that stream's text, and the other's."""
    ours, theirs = pty.openpty()
    with subprocess.Popen([*COMMAND, *arguments], **pipes | {stream: theirs}) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # Linux ends a terminal's output with an error.
            while chunk := os.read(ours, 4096):
                shown += chunk
        os.close(ours)
        other = b"".join(filter(None, process.communicate()))
    return shown.decode(), other.decode()


def imported_by(pipes, *arguments):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments]
    lines = subprocess.run(command, check=True, text=True, **pipes).stderr.splitlines()
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}


def test_red_cards_are_red_on_a_terminal(pipes):
    shown, _ = on_terminal(pipes, "stdout", "deal", "1")
    assert "\x1b[31mJ♦\x1b[0m" in shown
    assert " J♣ " in shown


def test_the_progress_bar_stays_out_of_the_rows(pipes):
    shown, rows = on_terminal(pipes, "stderr", "scan", "1", "40", "--jobs", "2")
    assert "/40" in shown
    assert [line.split(",")[0] for line in rows.splitlines()] == ["deal", *map(str, range(1, 41))]


def test_commands_import_only_what_they_use(pipes):
    server = {"flask", "celery", "redis", "marshmallow"}
    assert imported_by(pipes, "hint", "1") & {*server, "rich"} == {"rich"}
    assert not imported_by(pipes, "scan", "1", "2") & {*server, "rich", "babel"}
    assert not imported_by(pipes, "hint", "1", "--json") & {*server, "rich", "babel"}


def test_a_closed_pipe_ends_a_scan_quietly(pipes):
    with subprocess.Popen([*COMMAND, "scan", "1", "9999999"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.wait(60) == 141
        assert process.stderr.read() == b""


def test_ctrl_c_ends_a_scan_quietly(pipes):
    with subprocess.Popen(
        [*COMMAND, "scan", "1", "9999999", "--jobs", "1"],
        # A test run in the background ignores SIGINT, and the child would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
        **pipes,
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1] == b""
        assert process.returncode == 130


ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def test_a_terminal_that_cannot_show_suit_signs_still_works(pipes):
    shown, _ = on_terminal(pipes | {"env": pipes["env"] | ASCII_LOCALE}, "stdout", "hint", "1")
    assert "Then a win in" in shown
    assert shown.isascii()


@pytest.mark.parametrize("locale", [ASCII_LOCALE, {"PYTHONIOENCODING": "cp1251"}])
@pytest.mark.parametrize("arguments", ["hint 1", "hint 1 --json", "hint 0", "rescue 1"])
def test_a_pipe_gets_utf_8_whatever_the_locale(pipes, locale, arguments):
    command = [*COMMAND, *arguments.split(), "--lang", "ru"]
    usual = subprocess.run(command, check=False, **pipes)
    other = subprocess.run(command, check=False, **pipes | {"env": pipes["env"] | locale})

    def beyond_ascii(done):
        return re.findall(r"[^\x00-\x7f]", (done.stdout + done.stderr).decode())

    assert beyond_ascii(other) == beyond_ascii(usual) != []


@pytest.mark.parametrize(
    "example", re.findall(r"(?m)^\$ (.*)", (ROOT / "docs/cli.md").read_text("utf-8"))
)
def test_the_manuals_example_runs(pipes, example):
    command = example.replace("freecell ", shlex.join(COMMAND) + " ")
    done = subprocess.run(command, shell=True, check=False, **pipes)
    assert done.stderr == b""
    assert done.returncode == 0
    assert done.stdout
