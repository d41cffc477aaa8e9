"""marshmallow schemas, derived from `freecell.wire`. They check requests, and are the OpenAPI."""
