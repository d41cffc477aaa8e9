"""A wheel and an install from git each hold everything, and serve a hint."""

import json
import re
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.packaging.installs import installed_server, new_environment, outside, run
from tests.support.processes import ROOT


@pytest.fixture(scope="module")
def git_environment(clone, tmp_path_factory):
    venv = new_environment(tmp_path_factory.mktemp("git") / "venv")
    run([venv / "bin/pip", "install", f"git+{clone.as_uri()}"], venv.parent)
    return venv


@pytest.fixture(params=["image_environment", "git_environment"])
def venv(request):
    return request.getfixturevalue(request.param)


def test_every_file_of_the_packages_is_installed(venv, clone):
    (site,) = venv.glob("lib/python*/site-packages")
    files = run(["git", "ls-files", "freecell", "worker", "service"], clone).splitlines()
    assert "freecell/__init__.py" in files
    assert [name for name in files if not (site / name).is_file()] == []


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


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = [*project["build-system"]["requires"], *project["project"]["dependencies"]]
    wanted += [
        name for extra in project["project"]["optional-dependencies"].values() for name in extra
    ]
    pins = dict(re.findall(r"(?m)^([\w.-]+)==(\S+)", (ROOT / "requirements/pins.txt").read_text()))
    for requirement in map(Requirement, wanted):
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier, requirement
