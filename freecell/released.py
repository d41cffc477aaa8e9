"""Keeps programs working that use what an earlier release had and this one has moved."""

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


def moved_module(name: str) -> ModuleType:
    if name not in MOVED:
        raise AttributeError(f"There is no {name}")
    return import_module(name)


class _Finder:
    """Imports a module under its old name."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None: ...

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


def _covers(self: Effort, other: Any) -> bool:
    return list(Effort).index(self) >= list(Effort).index(other)


sys.meta_path.insert(0, _Finder())  # First: a checkout may still have the old, emptied folders.
Effort.covers = _covers  # type: ignore[attr-defined]
