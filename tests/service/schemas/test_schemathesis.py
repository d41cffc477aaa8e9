"""Generated requests, valid or not, never get a 500, and each answer fits the OpenAPI document."""

import subprocess
import sys

import pytest

from tests.support.deployment import Deployment
from tests.support.processes import environment

pytestmark = pytest.mark.slow

CHECKS = "not_a_server_error,content_type_conformance,response_schema_conformance"

# A `best` search uses its whole time limit, and waiting for it would prove nothing more.
HOOKS = """
import schemathesis

@schemathesis.hook
def before_call(context, case, kwargs):
    body = case.body
    if isinstance(body, dict) and body.get("effort") == "best":
        body["time_limit"] = 0.01
"""


def test_generated_requests_get_documented_answers(tmp_path):
    (tmp_path / "hooks.py").write_text(HOOKS)
    with Deployment(tmp_path, "embedded", admin_key="boss") as service:
        command = [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{service.url}/openapi.json"),
            *("--checks", CHECKS, "--phases", "examples,coverage,fuzzing"),
            *("--seed", "1", "--max-examples", "20", "--generation-database", "none"),
            *("--suppress-health-check", "all", "--request-timeout", "60"),
            *("--header", "Authorization: Bearer boss", "--no-color"),
        ]
        env = environment() | {"SCHEMATHESIS_HOOKS": "hooks", "NO_PROXY": "127.0.0.1"}
        run = subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=900, check=False
        )
        assert run.returncode == 0, run.stdout + run.stderr
        log = service.api.log()
    assert sum(line.get("status") == 200 for line in log) > 100
    assert [line for line in log if line["level"] == "error"] == []
