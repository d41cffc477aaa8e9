"""The OpenAPI document's examples work, and marshmallow's schemas describe requests in full."""

import json
import tomllib

import pytest
from marshmallow import ValidationError, fields

from service.schemas import requests
from service.schemas.fields import Either
from tests.support.contract import assert_fits_exactly
from tests.support.processes import ROOT


def operations(document):
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            if method != "parameters":
                parameters = methods.get("parameters", []) + operation.get("parameters", [])
                yield method, path, operation, parameters


def real_days(api):
    days = [day for day in api.store.dailies.all_days() if day[1] != "example"]
    return [(api.store.dailies.get(*day), list(api.store.results.of_day(*day))) for day in days]


@pytest.mark.parametrize("order", [list, reversed])
def test_every_example_gets_a_documented_answer_and_changes_no_real_day(make_api, order):
    api = make_api(admin_key="boss", days_ahead=3, stock_size=0, daily_pattern=("easy",) * 7)
    document = api.get("/openapi.json").json
    job_id = api.post("/v1/hint", {"deal": 2, "wait": 0}).json["id"]
    api.run_chores()
    before, used = real_days(api), 0
    for method, path, operation, parameters in order(list(operations(document))):
        examples = {
            place: {
                parameter["name"]: parameter["example"]
                for parameter in parameters
                if "example" in parameter and parameter["in"] == place
            }
            for place in ("path", "query")
        }
        if ("{day}" in path and method != "get") or path.endswith("/stats"):
            assert examples["query"]["track"] == "example"
        body = operation.get("requestBody", {}).get("content", {}).get("application/json")
        used += bool(body)
        response = api.app.test_client().open(
            path.format(job_id=job_id, **examples["path"]),
            method=method,
            query_string=examples["query"],
            json=body and body["example"],
            headers={"Authorization": "Bearer boss"},
        )
        if path == "/readyz":  # It is a 503 here, as the test's workers send no heartbeat.
            continue
        assert response.status_code == 200, (path, response.text)
        if described := operation["responses"]["200"]["content"].get("application/json"):
            name = described["schema"]["$ref"].rpartition("/")[2]
            assert_fits_exactly(document, name, response.json)
            assert response.json.get("valid", True)
            assert response.json.get("verdict", "solvable") == "solvable"
    assert used == json.dumps(document).count('"example": {') == 10
    assert real_days(api) == before
    assert len(before) >= 3


def test_the_examples_of_days_work_on_a_service_that_has_just_started(make_api):
    api = make_api(daily_pattern=("easy",) * 7)
    path = api.get("/openapi.json").json["paths"]["/v1/daily/{day}"]
    assert api.get(f"/v1/daily/{path['parameters'][0]['example']}").status_code == 200


def all_fields(field):
    """Yield `field` and every field that is nested in it."""
    yield field
    match field:
        case fields.Nested():
            inner = field.schema.fields.values()
        case fields.List():
            inner = [field.inner]
        case _:
            inner = getattr(field, "forms", [])
    for each in inner:
        yield from all_fields(each)


def test_marshmallow_describes_a_request_down_to_its_cards():
    kinds = {type(field) for field in all_fields(fields.Nested(requests.VERIFY))}
    assert {Either, fields.Nested, fields.Enum} < kinds
    assert not kinds & {fields.Raw, fields.Dict, fields.Field}


def test_marshmallow_accepts_the_parts_of_an_answer_and_rejects_wrong_ones(api):
    hint = api.post("/v1/hint", {"deal": 617}).json
    sent = {"position": hint["position"], "rules": hint["rules"], "history": [hint["move"], "1b"]}
    assert requests.GAME().load(sent)["history"][0]["to"] == hint["move"]["to"]
    for wrong in (
        {"rules": {"cells": 9}},
        {"rules": {"takeback": True}},
        {"history": [hint["move"] | {"to": {"type": "cell", "suit": "H"}}]},
        {"position": hint["position"] | {"cells": ["1S"]}},
    ):
        with pytest.raises(ValidationError):
            requests.GAME().load(sent | wrong)


def test_it_has_the_projects_version(api):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert api.get("/openapi.json").json["info"]["version"] == project["version"]
