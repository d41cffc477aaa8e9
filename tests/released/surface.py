"""The names that users' programs rely on: exports, commands, flags, settings, routes and fields.

To save them after a change: python -m tests.released.surface > tests/released/surface.txt
"""

import dataclasses
import inspect
import tempfile
import tomllib
import typing
from importlib import import_module
from pathlib import Path

import click

import freecell
from tests.support.in_process import in_process
from tests.support.processes import ROOT
from worker.process.settings import READERS, Settings


def surface():
    return [*_library(), *_commands(), *_settings(), *_http()]


def _line(title, names):
    return f"{title}: {' '.join(sorted(names))}".rstrip()


def _library():
    yield _line("exports", freecell.__all__)


def reachable():
    """What is exported, and every class of ours that those hand out, by name."""
    found = {name: getattr(freecell, name) for name in freecell.__all__}
    waiting = list(found.values())
    while waiting:
        for handed_out in _classes_in(_results(waiting.pop())):
            if handed_out not in found.values():
                found[handed_out.__name__] = handed_out
                waiting.append(handed_out)
    return found


def _results(thing):
    if not inspect.isclass(thing):
        return [typing.get_type_hints(thing).get("return")] if inspect.isfunction(thing) else []
    hints = [hint for name, hint in typing.get_type_hints(thing).items() if name[0] != "_"]
    for value in _attributes(thing).values():
        hints += _results(getattr(value, "fget", None) or getattr(value, "func", value))
    return hints


def _classes_in(hints):
    for hint in hints:
        if typing.get_origin(hint):
            yield from _classes_in(typing.get_args(hint))
        elif inspect.isclass(hint) and _is_ours(hint):
            yield hint


def _is_ours(kind):
    return kind.__module__.startswith("freecell")


def _attributes(kind):
    names = {name for base in kind.__mro__ if _is_ours(base) for name in vars(base)}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    return {name: getattr(kind, name, None) for name in names if name[0] != "_"}


def _commands():
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]
    for name, entry in scripts.items():
        module, function = entry.split(":")
        yield from _command(name, getattr(import_module(module), function))


def _command(path, command):
    options = [option for option in command.params if isinstance(option, click.Option)]
    yield _line(path, (flag for option in options for flag in option.opts + option.secondary_opts))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _command(f"{path} {name}", command.get_command(context, name))


def _settings():
    yield _line("settings", (f"FREECELL_{name.upper()}" for name in READERS))


def _http():
    with (
        tempfile.TemporaryDirectory() as folder,
        in_process(Settings(data_dir=Path(folder)), working=False) as api,
    ):
        document = api.get("/openapi.json").json
    for path, methods in document["paths"].items():
        for method in sorted(methods.keys() - {"parameters"}):
            parameters = methods.get("parameters", []) + methods[method].get("parameters", [])
            yield _line(f"{method.upper()} {path}", {each["name"] for each in parameters})
    for name, schema in sorted(document["components"]["schemas"].items()):
        yield _line(name, schema.get("properties") or schema.get("enum", ()))


if __name__ == "__main__":
    print("\n".join(surface()))
