"""Static checks of the Dockerfile and the compose file. test_installs.py runs their commands."""

import json
import re
import sys
from pathlib import Path

import pytest

from tests.packaging.installs import IMAGE_ENVIRONMENT, compose_services, dockerfile_stages, run
from tests.support.processes import ROOT
from worker.jobs.policy import REQUEST_THREADS
from worker.process.settings import Settings

pytestmark = pytest.mark.slow

SERVICES = compose_services()


def test_hadolint_finds_nothing():
    assert run([Path(sys.executable).with_name("hadolint"), "Dockerfile"], ROOT) == ""


def test_the_image_runs_the_built_environment_and_not_as_root():
    final = dict(dockerfile_stages()[-1])
    assert final["COPY"].split() == ["--from=build", IMAGE_ENVIRONMENT, IMAGE_ENVIRONMENT]
    assert f"PATH={IMAGE_ENVIRONMENT}/bin:" in final["ENV"]
    assert int(final["USER"]) > 0
    assert f"FREECELL_DATA_DIR={final['VOLUME']}" in final["ENV"]
    assert [*json.loads(final["CMD"]), "--port", final["EXPOSE"]] == SERVICES["api"]["command"]


def test_only_nginx_is_published_and_it_proxies_to_the_api():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["nginx"]
    (published,), (mounted, _) = SERVICES["nginx"]["ports"], SERVICES["nginx"]["volumes"]
    configuration = (ROOT / mounted.split(":")[0]).read_text()
    assert re.search(rf"listen {published.rpartition(':')[2]}\b", configuration)
    assert f"api:{dict(dockerfile_stages()[-1])['EXPOSE']}" in configuration


def test_every_service_has_a_health_check_is_restarted_and_rotates_its_log():
    for service in SERVICES.values():
        assert service["healthcheck"]["test"][0] == "CMD"
        assert service["restart"] == "unless-stopped"
        assert service["logging"]["options"].keys() == {"max-size", "max-file"}


def test_no_setting_of_the_compose_file_overrides_the_env_file():
    for name, text in SERVICES["api"]["environment"].items():
        assert text.startswith(f"${{{name}:-")


def test_nginx_refuses_one_address_before_an_api_process_has_to():
    [limit] = re.findall(r"limit_conn \w+ (\d+)", (ROOT / "deploy/nginx.conf").read_text())
    assert int(limit) <= Settings().threads * REQUEST_THREADS


def test_nginx_allows_enough_connections_and_finds_a_restarted_api():
    site, main = (
        (ROOT / volume.split(":")[0]).read_text() for volume in SERVICES["nginx"]["volumes"]
    )
    [limit], [connections] = (
        re.findall(r"(?:max_conns=|worker_connections )(\d+)", config) for config in (site, main)
    )
    assert int(connections) > 2 * int(limit)
    assert site.count("server api:8000 resolve") == site.count("server api:")
    assert "resolver 127.0.0.11" in main
