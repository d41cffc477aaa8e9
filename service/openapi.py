"""flask-smorest, set up so that a route's declaration is both its check and its documentation."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final, TypeVar

import flask_smorest
from flask import Flask
from marshmallow import Schema

from service.exchange import JSON, PROBLEM_JSON
from service.parsing import Parser
from service.schemas.parts import MoveToPlay, Position, Problem, RulesToUse

View = TypeVar("View", bound=Callable[..., Any])

DESCRIPTION: Final = """Solves FreeCell, Baker's Game and Eight Off, and coaches their players.

A card is its rank (`A23456789TJQK`) and its suit (`CDHS`). Indices count from 0.
Errors are `application/problem+json`, with a stable `code` and a `detail` for people."""


class Api(flask_smorest.Api):  # type: ignore[misc]
    ERROR_SCHEMA = Problem
    DEFAULT_RESPONSE_CONTENT_TYPE = PROBLEM_JSON  # Of errors; `Routes.answers` names its own.


class Routes(flask_smorest.Blueprint):  # type: ignore[misc]
    """A blueprint whose answers come from `freecell.shapes`; schemas only describe them."""

    ARGUMENTS_PARSER = Parser()

    def get_route(self, rule: str, *parameters: Mapping[str, Any]) -> Callable[[View], View]:
        return self._method_route("GET", rule, parameters)

    def post_route(self, rule: str, *parameters: Mapping[str, Any]) -> Callable[[View], View]:
        return self._method_route("POST", rule, parameters)

    def delete_route(self, rule: str, *parameters: Mapping[str, Any]) -> Callable[[View], View]:
        return self._method_route("DELETE", rule, parameters)

    def body(self, schema: type[Schema], example: Mapping[str, Any]) -> Callable[[View], View]:
        decorator: Callable[[View], View] = self.arguments(schema(), example=example)
        return decorator

    def query(self, schema: type[Schema]) -> Callable[[View], View]:
        decorator: Callable[[View], View] = self.arguments(schema(), location="query")
        return decorator

    def answers(
        self,
        schema: type[Schema] | None,
        *,
        later: type[Schema] | None = None,
        public: bool = False,
    ) -> Callable[[View], View]:
        """No schema means plain text; `later` is a 202's body; a `public` route needs no key."""
        responses = {200: _response("The answer", schema)}
        if later:
            responses[202] = _response("The job outlasted `wait`; ask again at `Location`", later)

        def describe(view: View) -> View:
            doc: dict[str, Any] = {"responses": responses, "operationId": view.__name__}
            described: View = self.doc(**doc, **({"security": []} if public else {}))(view)
            return described

        return describe

    def _method_route(
        self, method: str, rule: str, parameters: Sequence[Mapping[str, Any]]
    ) -> Callable[[View], View]:
        decorator: Callable[[View], View] = self.route(
            rule, methods=[method], parameters=list(parameters)
        )
        return decorator


def parameter(place: str, name: str, description: str, **schema: object) -> dict[str, Any]:
    """Describes a part of the path or a header, which its route checks itself."""
    return {
        "in": place,
        "name": name,
        "description": description,
        "required": place == "path",
        "schema": schema,
    }


def install(app: Flask, blueprints: Sequence[Routes]) -> None:
    app.config.update(
        API_TITLE="FreeCell service",
        API_VERSION="1",
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX="/",
        API_SPEC_OPTIONS={"info": {"description": DESCRIPTION}, "security": [{}, {"key": []}]},
    )
    api = Api(app)
    api.spec.components.security_scheme("key", {"type": "http", "scheme": "bearer"})
    for schema in (Position, MoveToPlay, RulesToUse):  # Requests refer to these by name.
        api.spec.components.schema(schema.__name__, schema=schema)
    for blueprint in blueprints:
        api.register_blueprint(blueprint)


def _response(description: str, schema: type[Schema] | None) -> dict[str, Any]:
    content = {JSON: {"schema": schema}} if schema else {"text/plain": {}}
    return {"description": description, "content": content}
