"""The build's folders, and a helper that runs its external programs."""

import shutil
import subprocess
from pathlib import Path
from typing import Final

import click

CLIENT: Final = Path(__file__).parents[1]
ROOT: Final = CLIENT.parent
GENERATED: Final = CLIENT / "generated"


def run(program: str, *arguments: object, folder: Path = CLIENT) -> str:
    """Run `program` and return its output. A copy in node_modules is preferred to one on PATH."""
    path = shutil.which(program, path=CLIENT / "node_modules/.bin") or shutil.which(program)
    if path is None:
        raise click.ClickException(f"{program} is missing. `make js` says how to install it")
    command = [path, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        raise click.ClickException(f"{program} failed:\n{done.stdout}{done.stderr}")
    return done.stdout
