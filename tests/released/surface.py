"""The public surface, as lines of text. A release saves its own:

python -m tests.released.surface > tests/released/VERSION.txt
"""

import dataclasses
import inspect
import tempfile
import tomllib
import typing
from enum import Enum
from importlib import import_module
from pathlib import Path

import click

import freecell
from tests.support.in_process import in_process
from tests.support.processes import ROOT
from worker.process.settings import READERS, Settings


def surface():
    return sorted({*_library(), *_commands(), *_settings(), *_http()})


def _library():
    yield from (f"export {name}" for name in freecell.__all__)
    for name, thing in reachable().items():
        if not inspect.isclass(thing):
            yield from _signature(name, thing)
            continue
        yield from (f"class {name} is {base.__name__}" for base in _public_bases(thing))
        if issubclass(thing, Enum):
            yield from (f"member {name}.{member.name} = {member.value!r}" for member in thing)
        elif name in freecell.__all__:
            yield from _signature(name, thing)
        if issubclass(thing, tuple):  # It can be unpacked, so it cannot even grow.
            yield f"tuple {name}({', '.join(thing._fields)})"
        for attribute, value in _attributes(thing).items():
            yield f"attribute {name}.{attribute}"
            if inspect.isroutine(value):
                yield from _signature(f"{name}.{attribute}", value)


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


def _public_bases(kind):
    known = {*freecell.__all__, "ValueError", "str", "tuple"}
    return [base for base in kind.__mro__[1:] if base.__name__ in known]


def _attributes(kind):
    names = {name for base in kind.__mro__ if _is_ours(base) for name in vars(base)}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    return {name: getattr(kind, name, None) for name in names if name[0] != "_"}


def _signature(name, function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return
    public = [each for each in parameters if each.name[0] != "_" and each.name != "self"]
    required = [each.name for each in public if each.default is each.empty]
    yield f"call {name} needs ({', '.join(required)})"
    for place, each in enumerate(public):
        where = "by name" if each.kind is each.KEYWORD_ONLY else f"at {place}"
        default = "" if each.default is each.empty else f" = {_plain(each.default)}"
        yield f"call {name} takes {each.name} {where}{default}"


def _plain(value):
    return value.key if isinstance(value, freecell.Rules) else repr(value)


def _commands():
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]
    for name, entry in scripts.items():
        yield f"script {name} = {entry}"
        module, function = entry.split(":")
        yield from _command(name, getattr(import_module(module), function))


def _command(path, command):
    context = click.Context(command)
    yield f"command {path} needs {[each.name for each in command.params if each.required]}"
    for each in command.params:
        for flag in (*each.opts, *each.secondary_opts) if isinstance(each, click.Option) else ():
            given = isinstance(each.default, str | int | float) and each.default is not False
            yield f"flag {path} {flag}" + (f" = {each.default}" if given else "")
            yield from (
                f"flag {path} {flag} {choice}" for choice in getattr(each.type, "choices", ())
            )
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            yield from _command(f"{path} {name}", command.get_command(context, name))


def _settings():
    return (f"setting FREECELL_{name.upper()}" for name in READERS)


def _http():
    with (
        tempfile.TemporaryDirectory() as folder,
        in_process(Settings(data_dir=Path(folder)), working=False) as api,
    ):
        document = api.get("/openapi.json").json
        yield from (f"url {rule.rule}" for rule in api.app.url_map.iter_rules())
    schemas = document["components"]["schemas"]
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            if method != "parameters":
                route = f"{method.upper()} {path}"
                yield from _operation(route, operation, methods.get("parameters", []), schemas)
    for name in schemas:
        yield from _shape(name, schemas[name], schemas)


def _operation(route, operation, shared_parameters, schemas):
    yield f"route {route} is {operation['operationId']} in {operation['tags']}"
    for each in (*shared_parameters, *operation.get("parameters", [])):
        yield from _shape(f"{route} {each['in']} {each['name']}", each["schema"], schemas)
    bodies = {"body": operation.get("requestBody", {})} | operation["responses"]
    for name, body in bodies.items():
        for media, content in body.get("content", {}).items():
            yield from _shape(f"{route} {name} {media}", content.get("schema", {}), schemas)


def _shape(name, schema, schemas):
    """An object goes by its name. Anything else is looked into, wherever it is declared."""
    if "$ref" in schema:
        target = schema["$ref"].rpartition("/")[2]
        if "properties" in schemas[target] or "oneOf" in schemas[target]:
            yield f"json {name}: {target}"
            return
        schema = schemas[target]
    for form in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        looked_into = "oneOf" in schema and "$ref" in form
        form = schemas[form["$ref"].rpartition("/")[2]] if looked_into else form  # noqa: PLW2901
        yield from _shape(name, form, schemas)
    kinds = schema.get("type", [])
    yield from (f"json {name}: {kind}" for kind in ([kinds] if isinstance(kinds, str) else kinds))
    yield from (f"json {name} = {value}" for value in schema.get("enum", ()) if value is not None)
    for field, described in schema.get("properties", {}).items():
        yield from _shape(f"{name}.{field}", described, schemas)
    if "items" in schema:
        yield from _shape(f"{name}[]", schema["items"], schemas)


if __name__ == "__main__":
    print("\n".join(surface()))
