"""Sets up flask-smorest, so that one declaration both validates a route and documents it."""

from collections.abc import Callable, Mapping, Sequence
from importlib.metadata import version
from typing import Any, Final, TypeVar

import flask_smorest
import orjson
from flask import Flask, Response
from marshmallow import Schema

from freecell.wire.jobs import JobJson, ProblemJson
from service.http.request import JSON, PROBLEM_JSON, request
from service.schemas.components import Components
from service.schemas.derive import schema_of
from service.schemas.parsing import Parser

View = TypeVar("View", bound=Callable[..., Any])

DESCRIPTION: Final = """Solves FreeCell and its one-deck variants, and coaches players.

A card is its rank (`A23456789TJQK`) and its suit (`CDHS`). Indices count from 0.
Errors are `application/problem+json`, with a stable `code` and a `detail` for people."""


class Api(flask_smorest.Api):  # type: ignore[misc]
    ERROR_SCHEMA = schema_of(ProblemJson)
    DEFAULT_RESPONSE_CONTENT_TYPE = PROBLEM_JSON  # For errors. `Routes.answers` sets its own.


class Routes(flask_smorest.Blueprint):  # type: ignore[misc]
    """A blueprint whose answers come from `freecell.wire`; schemas only describe them."""

    ARGUMENTS_PARSER = Parser()

    def on(self, method: str, rule: str, *parameters: Mapping[str, Any]) -> Callable[[View], View]:
        decorator: Callable[[View], View] = self.route(
            rule, methods=[method], parameters=[*parameters]
        )
        return decorator

    def body(self, schema: type[Schema], example: Mapping[str, Any]) -> Callable[[View], View]:
        decorator: Callable[[View], View] = self.arguments(schema(), example=example)
        return decorator

    def query(self, schema: type[Schema]) -> Callable[[View], View]:
        decorator: Callable[[View], View] = self.arguments(schema(), location="query")
        return decorator

    def answers(
        self,
        answer: type | None,
        *,
        may_return_202: bool = False,
        needs_key: bool = True,
        **doc: Any,
    ) -> Callable[[View], View]:
        """Document the response, which is plain text if `answer` is None."""
        responses = {200: _response("The answer", answer)}
        if may_return_202:
            responses[202] = _response("The job outlasted `wait`; ask again at `Location`", JobJson)

        def describe(view: View) -> View:
            doc.update(responses=responses, operationId=view.__name__)
            described: View = self.doc(**doc, **({} if needs_key else {"security": []}))(view)
            return described

        return describe


def parameter(
    place: str, name: str, about: str, example: object = None, **schema: object
) -> dict[str, Any]:
    """Document a path parameter or a header. The view validates it itself."""
    described = {"in": place, "name": name, "description": about, "required": place == "path"}
    return described | {"schema": schema} | ({"example": example} if example else {})


def install(app: Flask, blueprints: Sequence[Routes]) -> None:
    app.config.update(
        API_TITLE="FreeCell service",
        API_VERSION=version("freecell-service"),
        OPENAPI_VERSION="3.1.0",
        API_SPEC_OPTIONS={"info": {"description": DESCRIPTION}, "security": [{}, {"key": []}]},
    )
    api = Api(app, spec_kwargs={"marshmallow_plugin": Components()})
    api.spec.components.security_scheme("key", {"type": "http", "scheme": "bearer"})
    for blueprint in blueprints:
        api.register_blueprint(blueprint)

    @app.get("/openapi.json")
    def document() -> Response:
        """The OpenAPI document. An example may be a function, such as one for today's date."""
        servers = [{"url": request.script_root or "/"}]
        described = orjson.dumps(
            api.spec.to_dict() | {"servers": servers}, lambda example: example()
        )
        return Response(described, content_type=JSON)


def _response(description: str, answer: type | None) -> dict[str, Any]:
    text = {"text/plain": {"schema": {"type": "string"}}}
    content = {JSON: {"schema": schema_of(answer)}} if answer else text
    return {"description": description, "content": content}
