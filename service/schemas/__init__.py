"""marshmallow schemas: they check requests, and they are the OpenAPI document."""
