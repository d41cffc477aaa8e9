"""The Docker image's environment and an install from git are complete, and serve a hint.

Every test that needs one of these two builds is in this file, so that pytest-xdist runs them in
one process and each is built once.
"""

import json
import re
import shlex
import subprocess
import sys
import tomllib
from contextlib import ExitStack
from functools import partial

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import freecell
from tests.packaging.installs import (
    build_like_the_image,
    compose_services,
    installed_server,
    outside,
    process_in,
    quick_build_variables,
    run,
)
from tests.support.deployment import Client
from tests.support.processes import ROOT, free_port, program

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A new git repository with the current working tree, except for the ignored files."""
    folder = tmp_path_factory.mktemp("clone")
    git = [program("git", "git"), "-c", "user.name=Tests", "-c", "user.email=tests@example.invalid"]
    run([*git, "init"], folder)
    run([*git, "--git-dir", folder / ".git", "--work-tree", ROOT, "add", "--all"], ROOT)
    run([*git, "commit", "--no-gpg-sign", "--no-verify", "--message", "Working tree"], folder)
    run([*git, "checkout", "."], folder)
    return folder


@pytest.fixture(scope="module")
def image_environment(clone, tmp_path_factory):
    return build_like_the_image(clone, tmp_path_factory.mktemp("image"))


@pytest.fixture(scope="module")
def git_environment(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("git")
    run([sys.executable, "-m", "venv", "--without-pip", "venv"], folder)
    install = [sys.executable, "-m", "pip", "--python", "venv", "install", f"git+{clone.as_uri()}"]
    run(install, folder, outside() | quick_build_variables(folder))
    return folder / "venv"


@pytest.fixture(params=["image_environment", "git_environment"])
def venv(request):
    return request.getfixturevalue(request.param)


def test_every_file_of_the_packages_is_installed(venv, clone):
    (site,) = venv.glob("lib/python*/site-packages")
    files = run(["git", "ls-files", "freecell", "worker", "service"], clone).splitlines()
    assert "freecell/__init__.py" in files
    assert [name for name in files if not (site / name).is_file()] == []


def test_the_wheel_fits_every_python_from_3_11_and_has_no_generated_c(venv):
    (site,) = venv.glob("lib/python*/site-packages")
    (wheel,) = site.glob("freecell_service-*/WHEEL")
    assert "Tag: cp311-abi3-" in wheel.read_text()
    built = sorted(path.name for path in site.glob("freecell/**/*") if path.suffix in {".c", ".so"})
    assert built == ["engine.abi3.so", "replay.abi3.so"]


def test_a_strictly_typed_program_sees_every_export(git_environment, tmp_path):
    (tmp_path / "program.py").write_text(
        f"from freecell import {', '.join(freecell.__all__)}\n"
        "from service import create_app\n"
        "reveal_type(create_app)\n"
        "reveal_type(Coach().hint(deal(1)).moves_left)\n"
    )
    mypy = [sys.executable, "-m", "mypy", "--python-executable", git_environment / "bin/python"]
    report = run([*mypy, "--strict", "program.py"], tmp_path)
    assert 'flask.app.Flask"' in report
    assert 'int | None"' in report


def test_the_command_gives_a_hint(venv, tmp_path):
    command = [venv / "bin/freecell", "hint", 617, "--lang", "ru", "--json"]
    assert re.search("[а-я]", json.loads(run(command, tmp_path, outside(venv)))["move"]["text"])


def test_the_server_gives_a_hint_and_its_pages(venv, tmp_path):
    server, client = installed_server(venv, tmp_path)
    try:
        server.start().wait_until(lambda: client.answers("/readyz"), "the server to start")
        hint = client.post("/v1/hint", {"deal": 617, "lang": "ru", "wait": 25}).json()
        assert hint["verdict"] == "solvable"
        assert re.search("[а-я]", hint["move"]["text"])
        assert [path for path in ("/", "/docs", "/openapi.json") if not client.get(path).ok] == []
    finally:
        server.kill()


def test_the_compose_commands_pass_their_health_checks_and_serve_a_hint(
    image_environment, tmp_path
):
    program("redis-server", "redis-server")
    redis_port, api_port = free_port(), free_port()

    def on_loopback(text):
        text = re.sub(r"\$\{\w+:-(.*?)\}", r"\1", text).replace("0.0.0.0", "127.0.0.1")
        text = re.sub(r"\b8000\b", str(api_port), text)
        return text.replace("redis:6379", f"127.0.0.1:{redis_port}")

    def passes(check, variables):
        done = subprocess.run(check, cwd=tmp_path, env=variables, capture_output=True, check=False)
        return done.returncode == 0

    with ExitStack() as running:
        started = []
        for name in ("redis", "api", "interactive-worker", "batch-worker"):
            service = compose_services()[name]
            command, (_, *check) = service["command"], service["healthcheck"]["test"]
            if name == "redis":
                command = [*shlex.split(command), "--bind", "127.0.0.1", "--port", str(redis_port)]
                check[1:1] = ["-p", str(redis_port)]
            env_file = {"port": free_port(), "days_ahead": 1, "stock_size": 0}
            variables = outside(image_environment, **env_file) | {
                key: on_loopback(text) for key, text in service.get("environment", {}).items()
            }
            process = process_in(tmp_path, name, map(on_loopback, command), variables).start()
            running.callback(process.kill)
            process.wait_until(partial(passes, list(map(on_loopback, check)), variables), name)
            started.append(process)

        client = Client(f"http://127.0.0.1:{api_port}")
        process.wait_until(lambda: client.answers("/readyz"), "the workers")
        assert client.post("/v1/hint", {"deal": 617, "wait": 25}).json()["verdict"] == "solvable"
        process.wait_until(lambda: client.get("/v1/daily").status_code == 200, "the daily deal")
        assert all(process.running for process in started)


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = [*project["build-system"]["requires"], *project["project"]["dependencies"]]
    wanted += [
        name for extra in project["project"]["optional-dependencies"].values() for name in extra
    ]
    pins = dict(re.findall(r"(?m)^([\w.-]+)==(\S+)", (ROOT / "requirements/pins.txt").read_text()))
    for requirement in map(Requirement, wanted):
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier, requirement
