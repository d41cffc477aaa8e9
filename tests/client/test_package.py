"""The packed JavaScript package works in Node, in browsers, with Vite and with TypeScript."""

import gzip
import json
import re
import shutil
import sys

import pytest
from babel.messages.pofile import read_po

from client.tools.tables import templates
from tests.packaging.installs import outside, run
from tests.support.browsers import launched
from tests.support.deployment import Client, Deployment
from tests.support.js_package import TOOLS
from tests.support.nginx_server import NginxServer
from tests.support.processes import PATIENCE, ROOT, Process, free_port

pytestmark = pytest.mark.slow


@pytest.fixture
def installed(project):
    return project / "node_modules/freecell-client"


@pytest.mark.parametrize(
    "part",
    [
        "arguments",
        "changeover",
        "connect",
        "fallback",
        "offline",
        "old-signals",
        "react-native",
        "released",
    ],
)
def test_in_node(project, service, part):
    command = ["node", "--test", f"--test-timeout={PATIENCE * 1000}", f"{part}.test.mjs"]
    report = run(command, project, outside() | {"SERVICE": service.url, "TOOLS": str(TOOLS.parent)})
    assert int(re.search(r"pass (\d+)", report)[1]) > 5


@pytest.mark.parametrize("page", ["guide", "client"])
def test_the_manuals_examples_run(project, service, page):
    examples = re.findall(r"```js\n(.*?)```", (ROOT / f"docs/{page}.md").read_text(), re.DOTALL)
    script = "".join(examples).replace("http://127.0.0.1:8000", service.url)
    assert re.search(
        r"(Move|Put) \w+[♣♦♥♠]", run(["node", "--input-type=module", "-e", script], project)
    )


def test_the_package_is_small_and_connect_alone_loads_no_kernel(installed):
    scripts = {path.name: path.read_bytes() for path in (installed / "dist").glob("*.js")}
    sizes = {name: len(gzip.compress(script)) for name, script in scripts.items()}
    assert sum(sizes.values()) < 66_000
    assert re.findall(rb'from"(.*?)"', scripts["index.js"] + scripts["api.js"]) == [b"./api.js"]
    assert sizes["index.js"] + sizes["api.js"] < 4200
    assert "dependencies" not in json.loads((installed / "package.json").read_bytes())


def test_the_package_passes_the_usual_linters(project):
    [packed] = project.parent.glob("*.tgz")
    assert "All good" in run([TOOLS / "publint", "run", packed, "--strict"], project)
    # The package is an ES module only, so `require` is not expected to load it in older Node.
    types = [TOOLS / "attw", packed, "--ignore-rules", "cjs-resolves-to-esm"]
    assert "No problems found" in run(types, project)


def test_the_packaged_types_match_the_running_service(installed, service, tmp_path):
    (tmp_path / "openapi.json").write_bytes(service.get("/openapi.json").content)
    served = run([TOOLS / "openapi-typescript", "openapi.json"], tmp_path)

    def without_todays_date(types):
        return re.sub(r"\d{4}-\d\d-\d\d", "", types).strip()

    packed = (installed / "dist/schema.d.ts").read_text()
    assert without_todays_date(packed) == without_todays_date(served)


@pytest.mark.parametrize("modules", ["nodenext", "preserve"])
def test_programs_compile_under_strict_typescript(project, modules):
    options = ["--strict", "--noEmit", "--target", "es2022", "--module", modules]
    options.append("--skipDefaultLibCheck")  # TypeScript's own; the package's types are checked.
    assert run([TOOLS / "tsc", *options, "typed.mts", "released.mts"], project) == ""


def test_the_packages_own_translations_are_all_used():
    with (ROOT / "client/locale/ru/LC_MESSAGES/messages.po").open("rb") as source:
        assert {entry.id for entry in read_po(source) if entry.id} < templates()


def site_command(project, how, port):
    """The command that serves the test game, and the URL path of the game's page."""
    if how == "vite dev":
        return [TOOLS / "vite", project, "--host", "127.0.0.1", "--port", port], "/"
    if how == "vite build":
        run([TOOLS / "vite", "build"], project)
    folder, path = (project / "dist", "/") if how == "vite build" else (project, "/no-bundler.html")
    return [sys.executable, "-m", "http.server", port, "-b", "127.0.0.1", "-d", folder], path


@pytest.mark.parametrize(
    ("name", "how"),
    [
        *(("chromium", how) for how in ("no bundler", "vite build", "vite dev")),
        ("firefox", "no bundler"),
    ],
)
def test_in_a_browser_with_the_network_off(project, name, how, tmp_path):
    port = free_port()
    command, path = site_command(project, how, port)
    site, server = (
        Client(f"http://127.0.0.1:{port}"),
        Process(command, tmp_path / "site.log").start(),
    )
    try:
        server.wait_until(lambda: site.answers(path), "the site")
        with launched(name) as browser:
            page = browser.new_page()
            page.goto(site.url + path)
            page.wait_for_function("() => 'play' in window", timeout=PATIENCE * 1000)
            if how != "vite dev":  # Vite's dev client reloads the page if its server stops.
                server.kill()
            page.context.set_offline(True)
            ending, answered_by, text, moves = page.evaluate("play()")
    finally:
        server.kill()
    assert ending == "AbortError"
    assert answered_by == "offline"
    assert re.match("[А-Я]", text)
    assert 20 < moves < 60


REPLACE_TODAY = """async ([api, index]) => {
  const blob = (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  const { connect } = await import(blob(index.replace("./api.js", blob(api))));
  const [player, admin] = [connect("/"), connect("/", { key: "boss" })];
  const date = new Date().toISOString().slice(0, 10);
  await admin.setDaily(date, { deal: 5, replace: true });
  const before = await player.daily();
  await admin.setDaily(date, { deal: 6, replace: true });
  return [before.deal, (await player.daily()).deal, (await player.daily(date)).deal];
}"""


def test_a_browser_behind_nginx_gets_a_replaced_day(installed, tmp_path):
    """A day may be cached until midnight, so the package has to ask the server every time."""
    scripts = [(installed / "dist" / name).read_text() for name in ("api.js", "index.js")]
    with Deployment(tmp_path, "embedded", admin_key="boss") as api, launched("chromium") as browser:
        nginx = NginxServer(tmp_path, api.api.port).start()
        try:
            page = browser.new_page()
            page.goto(f"{nginx.client.url}/healthz")
            # `page.route` would turn the browser's cache off, so the scripts are loaded from blobs.
            days = page.evaluate(REPLACE_TODAY, scripts)
        finally:
            nginx.kill()
    assert days == [5, 6, 6]


def test_make_js_names_what_is_missing(tmp_path):
    for name in ("sh", "npm"):
        (tmp_path / name).symlink_to(shutil.which(name))
    (tmp_path / "id").symlink_to(shutil.which("true"))
    packages = re.search(r"WASM_PACKAGES := (.*)", (ROOT / "Makefile").read_text())[1]
    script = f"! sh scripts/system-packages.sh {packages} 2>&1"
    output = run([shutil.which("sh"), "-c", script], ROOT, {"PATH": str(tmp_path)})
    assert "sudo apt-get install clang lld wasi-libc libclang-rt-dev-wasm32\n" in output
