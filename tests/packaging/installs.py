"""Installs the project as its users do, away from the checkout."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.deployment import Client
from tests.support.processes import ROOT, Process, environment, free_port

IMAGE_ENVIRONMENT = "/opt/freecell"


def outside(venv=None, **settings):
    """Variables under which nothing finds the checkout."""
    variables = environment(**settings)
    variables.pop("PYTHONPATH", None)
    if venv:
        variables["PATH"] = f"{venv / 'bin'}{os.pathsep}{variables['PATH']}"
    return variables


def run(command, folder, variables=None):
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


def new_environment(path):
    run([sys.executable, "-m", "venv", path], path.parent)
    return path


def dockerfile_stages():
    """Each stage's instructions, as (name, text)."""
    stages = []
    for line in (ROOT / "Dockerfile").read_text().replace("\\\n", " ").splitlines():
        name, _, text = line.partition(" ")
        if name == "FROM":
            stages.append([])
        if name and name != "#":
            stages[-1].append((name, text))
    return stages


def build_like_the_image(context, folder):
    """Follow the Dockerfile's build stage. Gives the environment that the image would hold."""
    builder, work, result = new_environment(folder / "builder"), folder / "src", folder / "opt"
    work.mkdir()
    for name, text in dockerfile_stages()[0]:
        if name == "COPY":
            *sources, target = shlex.split(text)
            for source in sources:
                copy = shutil.copytree if (context / source).is_dir() else shutil.copy
                copy(context / source, work / target)
        elif name == "RUN":
            run(["sh", "-c", text.replace(IMAGE_ENVIRONMENT, str(result))], work, outside(builder))
    shutil.rmtree(work)
    return result


def installed_server(venv, folder):
    """`freecell-server` from `venv`, not yet started, and a client for it."""
    port = free_port()
    variables = outside(venv, days_ahead=0, stock_size=0, processes=1)
    command = ["freecell-server", "--port", port, "--data-dir", folder / "data"]
    return process_in(folder, "api", command, variables), Client(f"http://127.0.0.1:{port}")


def process_in(folder, name, command, variables):
    in_folder = ["sh", "-c", 'cd "$0" && exec "$@"', folder, *command]
    return Process(in_folder, Path(folder, f"{name}.log"), variables)
