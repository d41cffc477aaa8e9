"""The Dockerfile and the compose file, checked with no Docker engine."""

import json
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import yaml

from tests.packaging.installs import IMAGE_ENVIRONMENT, dockerfile_stages, outside, process_in, run
from tests.support.deployment import Client
from tests.support.processes import ROOT, free_port, program

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def test_hadolint_finds_nothing():
    assert run([Path(sys.executable).with_name("hadolint"), "Dockerfile"], ROOT) == ""


def test_the_image_runs_the_built_environment_and_not_as_root():
    final = dict(dockerfile_stages()[-1])
    assert final["COPY"].split() == ["--from=build", IMAGE_ENVIRONMENT, IMAGE_ENVIRONMENT]
    assert f"PATH={IMAGE_ENVIRONMENT}/bin:" in final["ENV"]
    assert int(final["USER"]) > 0
    assert json.loads(final["CMD"]) == SERVICES["api"]["command"]


def test_only_nginx_is_published_and_it_leads_to_the_api():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["nginx"]
    (published,), (mounted, _) = SERVICES["nginx"]["ports"], SERVICES["nginx"]["volumes"]
    configuration = (ROOT / mounted.split(":")[0]).read_text()
    assert re.search(rf"listen {published.rpartition(':')[2]}\b", configuration)
    assert f"api:{dict(dockerfile_stages()[-1])['EXPOSE']}" in configuration


def test_every_service_is_watched_and_restarted():
    for service in SERVICES.values():
        assert service["healthcheck"]["test"][0] == "CMD"
        assert service["restart"] == "unless-stopped"


def test_the_compose_commands_pass_their_health_checks_and_serve_a_hint(
    image_environment, tmp_path
):
    program("redis-server", "redis-server")
    redis_port, api_port = free_port(), free_port()

    def on_loopback(text):
        text = re.sub(r"\$\{\w+:-(.*?)\}", r"\1", text).replace("0.0.0.0", "127.0.0.1")
        return text.replace("redis:6379", f"127.0.0.1:{redis_port}").replace(
            ":8000", f":{api_port}"
        )

    def passes(check, variables):
        done = subprocess.run(check, cwd=tmp_path, env=variables, capture_output=True, check=False)
        return done.returncode == 0

    with ExitStack() as running:
        started = []
        for name in ("redis", "api", "interactive-worker", "batch-worker"):
            service = SERVICES[name]
            command, (_, *check) = service["command"], service["healthcheck"]["test"]
            if name == "redis":
                command = [*shlex.split(command), "--bind", "127.0.0.1", "--port", str(redis_port)]
                check[1:1] = ["-p", str(redis_port)]
            variables = outside(image_environment, port=api_port, days_ahead=1, stock_size=0) | {
                key: on_loopback(text) for key, text in service.get("environment", {}).items()
            }
            process = process_in(tmp_path, name, map(on_loopback, command), variables).start()
            running.callback(process.kill)
            process.wait_until(partial(passes, list(map(on_loopback, check)), variables), name)
            started.append(process)

        client = Client(f"http://127.0.0.1:{api_port}")
        process.wait_until(lambda: client.answers("/readyz"), "the workers")
        assert client.post("/v1/hint", {"deal": 617, "wait": 25}).json()["verdict"] == "solvable"
        process.wait_until(lambda: client.get("/v1/daily").status_code == 200, "the daily deal")
        assert all(process.running for process in started)


def test_no_setting_of_the_compose_file_overrides_the_env_file():
    for name, text in SERVICES["api"]["environment"].items():
        assert text.startswith(f"${{{name}:-")


def test_nginx_has_connections_for_its_limit_and_finds_a_restarted_api():
    site, main = ((ROOT / it.split(":")[0]).read_text() for it in SERVICES["nginx"]["volumes"])
    [limit], [connections] = (
        re.findall(r"^ *(?:limit_conn \w+|worker_connections) (\d+)", it, re.MULTILINE)
        for it in (site, main)
    )
    assert int(connections) > 2 * int(limit)
    assert site.count("server api:8000 resolve") == site.count("server api:")
    assert "resolver 127.0.0.11" in main
