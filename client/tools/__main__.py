"""Builds the JavaScript package, and packs it into dist/ with `npm pack`."""

import gzip
import json
import shutil
import tempfile
from base64 import b64encode
from importlib.metadata import version
from pathlib import Path
from typing import Final

import click

from client.tools.programs import CLIENT, GENERATED, ROOT, run
from client.tools.tables import tables
from client.tools.wasm import compile_wasm
from freecell.wire import Json
from service.app import build_app
from worker.bootstrap import connect
from worker.process.settings import Settings

BUNDLING: Final = ("--bundle", "--minify", "--charset=utf8", "--target=es2023")
DIST: Final = CLIENT / "dist"


@click.command()
@click.option("--types-only", is_flag=True, help="Generate only the types. Needs no clang.")
@click.option("--into", type=Path, default=ROOT / "dist", help="The folder for the packed file.")
def main(types_only: bool, into: Path) -> None:
    document = _openapi_document()
    (GENERATED / "openapi.json").write_text(json.dumps(document), "utf-8")
    run("openapi-typescript", GENERATED / "openapi.json", "--output", GENERATED / "schema.d.ts")
    if types_only:
        return
    _write_module("tables", tables(document))
    _write_module("programs", _programs())
    _bundle()
    click.echo(_pack(into.resolve()))


def _openapi_document() -> Json:
    with tempfile.TemporaryDirectory() as folder, connect(Settings(data_dir=Path(folder))) as idle:
        app = build_app(idle.settings, lambda: idle)
        document: Json = app.test_client().get("/openapi.json").get_json()
    return document


def _programs() -> Json:
    """The two WebAssembly modules (gzipped, in base64) and the source of the search thread.

    They are embedded in the script, so that it needs no fetch, no extra file and no bundler set-up.
    """
    packed = {
        name.upper(): b64encode(gzip.compress(compile_wasm(name), mtime=0)).decode()
        for name in ("kernel", "referee")
    }
    return packed | {"THREAD": run("esbuild", "src/offline/thread/main.js", *BUNDLING)}


def _write_module(name: str, constants: Json) -> None:
    """Write a JavaScript module into client/generated/ that exports each of `constants`."""
    lines = (f"export const {key} = {json.dumps(value)};\n" for key, value in constants.items())
    (GENERATED / f"{name}.js").write_text("".join(lines), "utf-8")


def _bundle() -> None:
    """Bundle the package's scripts and type declarations into client/dist/."""
    shutil.rmtree(DIST, ignore_errors=True)
    entries = ("index=src/connect.js", "offline=src/offline/coach.js")
    shared = ("--splitting", "--chunk-names=api", "--format=esm")
    run("esbuild", *entries, *BUNDLING, *shared, f"--outdir={DIST}")
    shutil.copy(GENERATED / "schema.d.ts", DIST)
    for types in (CLIENT / "types").iterdir():
        text = types.read_text("utf-8").replace("../generated/schema.js", "./schema.js")
        (DIST / types.name).write_text(text, "utf-8")


def _pack(into: Path) -> Path:
    """Pack a copy of the package that has the version in pyproject.toml, and return the file."""
    manifest = json.loads((CLIENT / "package.json").read_bytes())
    manifest["version"] = version("freecell-service")
    into.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "package.json").write_text(json.dumps(manifest, indent=2), "utf-8")
        shutil.copy(CLIENT / "README.md", folder)
        shutil.copytree(DIST, Path(folder, "dist"))
        return into / run("npm", "pack", folder, "--silent", "--pack-destination", into).strip()


if __name__ == "__main__":
    main()
