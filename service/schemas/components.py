"""How fields look in the OpenAPI document, so that generated clients need no changes."""

from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import EXCLUDE, fields

from freecell.wire import Json
from service.schemas.fields import Either


class _Converter(OpenAPIConverter):
    def field2property(self, field: fields.Field[Any]) -> Json:
        """Declare enums and places once, so that values from an answer fit a request's types."""
        described = super().field2property(field)
        described.pop("default", None)  # The description has it.
        if isinstance(field, fields.Enum):
            choices = {"type": "string", "enum": [choice.value for choice in field.enum]}
            forms = [self._component(field.enum.__name__, choices)]
        elif isinstance(field, Either):
            forms = self._forms(field)
        else:
            return described
        forms += [{"type": "null"}] if field.allow_none else []
        about = {name: text for name, text in described.items() if name == "description"}
        return about | (forms[0] if len(forms) == 1 else {"anyOf": forms})

    def schema2jsonschema(self, schema: Any) -> Json:
        """Omit `additionalProperties: true`, with which TypeScript accepts misspelt fields."""
        described: Json = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        if schema.opts.unknown == EXCLUDE:
            described.pop("additionalProperties", None)
        return described

    def _forms(self, field: Either) -> list[Json]:
        forms = list(map(self.field2property, field.forms))
        if not all(form.get("$ref", "").endswith("Place") for form in forms):
            return forms
        kinds = (form["$ref"].rpartition("/")[2].removesuffix("Place").lower() for form in forms)
        mapping = {kind: form["$ref"] for kind, form in zip(kinds, forms, strict=True)}
        by_type = {"propertyName": "type", "mapping": mapping}
        return [self._component("Place", {"oneOf": forms, "discriminator": by_type})]

    def _component(self, name: str, schema: Json) -> Json:
        if name not in self.spec.components.schemas:
            self.spec.components.schema(name, schema)
        return {"$ref": f"#/components/schemas/{name}"}


class Components(MarshmallowPlugin):
    Converter = _Converter
