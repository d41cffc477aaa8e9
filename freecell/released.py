"""Keeps code working that was written for an earlier release.

Modules that have moved can still be imported by their old names, and `Effort.covers` still exists.
"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Final

from freecell.search.limits import Effort

_IN_GAME: Final = ("cards", "deals", "errors", "history", "moves", "position", "rules")

MOVED: Final = {
    **{f"freecell.{name}": f"freecell.game.{name}" for name in _IN_GAME},
    "freecell.daily": "freecell.coach.daily",
    "freecell.refusals": "freecell.game.illegal_moves",
    "freecell.request": "freecell.wire.games",
    "freecell.scan": "freecell.search.scan",
    "freecell.shapes": "freecell.wire.questions",
    "freecell.solver": "freecell.search.solver",
    "freecell.weights": "freecell.kernel.weights",
}
"""Each old module name, and its name today."""


def moved_module(name: str) -> ModuleType:
    """Import a moved module for attribute access, as in `freecell.cards`."""
    if name not in MOVED:
        raise AttributeError(f"There is no {name}")
    return import_module(name)


class _MovedModuleFinder:
    """An import hook that makes each old module name an alias of the module's new name."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None: ...

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


def _covers(self: Effort, other: Any) -> bool:
    """Whether this effort is at least as high as `other`."""
    return list(Effort).index(self) >= list(Effort).index(other)


# The hook goes first, because a checkout may still have the old, now empty, folders.
sys.meta_path.insert(0, _MovedModuleFinder())
Effort.covers = _covers  # type: ignore[attr-defined]
