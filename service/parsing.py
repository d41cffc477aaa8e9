"""Checks a request against its schema, and says what is wrong in the caller's language."""

from collections.abc import Iterable
from typing import Any, NoReturn

from marshmallow import RAISE, Schema, ValidationError, fields, validate
from webargs.flaskparser import FlaskParser

from freecell.messages import N_
from freecell.notation.quoting import excerpt
from service import problems
from service.exchange import request
from service.problems import ProblemError, invalid_field


class Parser(FlaskParser):
    def __init__(self) -> None:
        super().__init__(unknown=RAISE)

    def load_json(self, req: Any, schema: Schema) -> Any:  # noqa: ARG002
        """As everywhere in a game's JSON, null means the same as leaving a field out."""
        if request.query_string:
            _refuse_unknown(request.args, ["lang"])
        body = request.document
        if not isinstance(body, dict):
            raise invalid_field("body", N_("The body must be a JSON object"))
        _refuse_unknown(body, list(schema.fields))
        return {name: value for name, value in body.items() if value is not None}

    def load_querystring(self, req: Any, schema: Schema) -> Any:  # noqa: ARG002
        _refuse_unknown(request.args, list(schema.fields))
        for name, values in request.args.lists():
            if len(values) > 1:
                raise invalid_field(name, N_("{field} is given more than once"))
        return request.args.to_dict()

    def handle_error(self, error: ValidationError, req: Any, schema: Schema, **_: Any) -> NoReturn:  # noqa: ARG002
        """marshmallow's own messages are English, so ours come from the field's declaration."""
        name = next(name for name in schema.fields if name in _failed_names(error))
        if isinstance(error.data, dict) and name not in error.data:
            raise problems.missing_field(name)
        raise _expectation(name, schema.fields[name])


def _refuse_unknown(names: Iterable[str], known: list[str]) -> None:
    for name in names:
        if name not in known:
            raise problems.unknown_field(excerpt(name), known)


def _failed_names(error: ValidationError) -> Any:
    """webargs files the messages under the part of the request that they are about."""
    [messages] = error.messages_dict.values()
    return messages


def _expectation(name: str, field: fields.Field[Any]) -> ProblemError:
    match field, next(iter(field.validators), None):
        case _, validate.OneOf(choices=choices):
            return invalid_field(name, N_("{field} must be {choices:or}"), choices=list(choices))
        case _, validate.Length(min=shortest, max=longest):
            template = N_("{field} must be a text of {minimum} to {maximum} characters")
            return invalid_field(name, template, minimum=shortest, maximum=longest)
        case fields.Integer(), validate.Range(min=lowest, max=highest):
            template = N_("{field} must be a whole number, {minimum} to {maximum}")
            return invalid_field(name, template, minimum=lowest, maximum=highest)
        case _, validate.Range(min=lowest, max=highest, min_inclusive=inclusive):
            template = (
                N_("{field} must be a number of seconds, {minimum} to {maximum}")
                if inclusive
                else N_("{field} must be a number of seconds, above {minimum} and up to {maximum}")
            )
            return invalid_field(name, template, minimum=lowest, maximum=highest)
        case _:
            return invalid_field(
                name, N_("{field} must be {choices:or}"), choices=["true", "false"]
            )
