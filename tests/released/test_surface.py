"""What a release offered, every later one offers. The saved files never change."""

import subprocess
import sys
from pathlib import Path

import pytest

import freecell
from tests.released.surface import reachable, surface
from tests.support.processes import ROOT

RELEASES = sorted(Path(__file__).parent.glob("*.txt"))

# Each module that the manual or the deployment files of 1.0.0 name, and what they say is in it.
MODULES = {
    "freecell.__main__": [],
    "freecell.cli": ["main"],
    "freecell.coach": ["Coach"],
    "freecell.deals": ["deal"],
    "freecell.kernel.bridge": ["write_rules"],
    "freecell.refusals": ["run_too_long"],
    "freecell.request": ["read_game"],
    "freecell.rules": ["Game", "Rules"],
    "freecell.shapes": ["Kind"],
    "freecell.solver": ["solve"],
    "freecell.weights": ["load"],
    "service.main": ["main"],
    "service.routes.searches": ["routes"],
    "service.schemas": [],
    "worker.adapters": [],
    "worker.bootstrap": ["connect"],
    "worker.main": ["main"],
    "worker.ports": ["Store"],
    "worker.runner": ["Runner"],
}


@pytest.mark.parametrize("saved", RELEASES, ids=lambda path: path.stem)
def test_nothing_released_is_gone(saved):
    assert sorted(set(saved.read_text(encoding="utf-8").splitlines()) - set(surface())) == []


def test_the_modules_that_a_release_named_still_import():
    script = "\n".join(
        [f"import {module}" for module in MODULES]
        + [f"from {module} import {name}" for module, names in MODULES.items() for name in names]
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_the_library_exports_every_type_that_it_hands_out():
    assert sorted(reachable().keys() - set(freecell.__all__)) == []
