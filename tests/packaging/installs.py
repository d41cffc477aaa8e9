"""Installs the project outside the checkout, as its users would."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import yaml

from tests.support.deployment import Client
from tests.support.processes import ROOT, Process, environment, free_port

IMAGE_ENVIRONMENT = "/opt/freecell"


def outside(venv=None, **settings):
    """Environment variables with which Python cannot import from the checkout."""
    variables = environment(**settings)
    variables.pop("PYTHONPATH", None)
    if venv:
        variables["PATH"] = f"{venv / 'bin'}{os.pathsep}{variables['PATH']}"
    return variables


def run(command, folder, variables=None):
    """Run `command` in `folder`, assert that it succeeds, and return its standard output."""
    done = subprocess.run(
        list(map(str, command)),
        cwd=folder,
        env=variables or outside(),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def quick_build_variables(folder):
    """Environment variables that make pip skip C optimisation and byte-compiling.

    Both are slow, and neither affects what is packaged. setup.py puts its -O3 after CFLAGS, so
    only a wrapper around the compiler can override it.
    """
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC")
    wrapper = folder / "cc"
    wrapper.write_text(f'#!/bin/sh\nexec {compiler} "$@" -O0 -g0\n')
    wrapper.chmod(0o755)
    return {"CC": str(wrapper), "PIP_COMPILE": "false"}


def compose_services():
    return yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def dockerfile_stages():
    """A list of the Dockerfile's stages. Each is a list of (instruction, arguments) pairs."""
    stages = []
    for line in (ROOT / "Dockerfile").read_text().replace("\\\n", " ").splitlines():
        name, _, text = line.partition(" ")
        if name == "FROM":
            stages.append([])
        if name and name != "#":
            stages[-1].append((name, text))
    return stages


def build_like_the_image(context, folder):
    """Run the Dockerfile's build stage without Docker, and return the image's environment."""
    builder, work, result = folder / "builder", folder / "src", folder / "opt"
    run([sys.executable, "-m", "venv", builder], folder)
    variables = outside(builder) | quick_build_variables(folder)
    work.mkdir()
    for name, text in dockerfile_stages()[0]:
        if name == "COPY":
            *sources, target = shlex.split(text)
            for source in sources:
                copy = shutil.copytree if (context / source).is_dir() else shutil.copy
                copy(context / source, work / target)
        elif name == "RUN":
            run(["sh", "-c", text.replace(IMAGE_ENVIRONMENT, str(result))], work, variables)
    shutil.rmtree(work)
    return result


def installed_server(venv, folder):
    """`freecell-server` from `venv`, not yet started, and a client for it."""
    port = free_port()
    variables = outside(venv, days_ahead=0, stock_size=0, processes=1)
    command = ["freecell-server", "--port", port, "--data-dir", folder / "data"]
    return process_in(folder, "api", command, variables), Client(f"http://127.0.0.1:{port}")


def process_in(folder, name, command, variables):
    """A `Process`, not yet started, whose working directory is `folder` and not the checkout."""
    in_folder = ["sh", "-c", 'cd "$0" && exec "$@"', folder, *command]
    return Process(in_folder, Path(folder, f"{name}.log"), variables)
