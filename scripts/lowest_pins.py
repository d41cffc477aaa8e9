"""Prints requirements/pins.txt, with each dependency at the lowest version that is allowed."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
lowest = dict(re.findall(r"([\w-]+)(?:\[\w+\])?>=([\d.]+)", " ".join(project["dependencies"])))
for pin in Path("requirements/pins.txt").read_text("utf-8").splitlines():
    name = pin.partition("==")[0]
    print(f"{name}=={lowest[name]}" if name in lowest else pin)
