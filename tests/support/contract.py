"""Checks on what every answer of the service has in common."""

import json

import jsonschema_rs


def problem(response, status, code):
    """The body of a refusal that is in good order."""
    body = json.loads(response.text)
    assert response.status_code == status
    assert body.get("status") == status
    assert body.get("code") == code
    assert response.headers["Content-Type"] == "application/problem+json"
    assert body["title"]
    assert body["detail"]
    if status in {429, 503}:
        assert int(response.headers["Retry-After"]) >= 1
    return body


def assert_fits_exactly(document, schema_name, body):
    """`body` fits the OpenAPI `document`, and has no field that the document leaves out."""
    schemas = {
        name: schema | {"additionalProperties": name == "Problem" or "properties" not in schema}
        for name, schema in document["components"]["schemas"].items()
    }
    root = {"$ref": f"#/components/schemas/{schema_name}", "components": {"schemas": schemas}}
    jsonschema_rs.validate(root, body)
